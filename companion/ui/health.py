"""How the hardware and the saving are doing, and telling the table when that changes."""

from collections import deque
from functools import partial

from companion.storage.play_store import PlayStore
from companion.ui.toolkit import Notices, Timers, theme
from hardware.events import SEAT_BUTTONS, Status
from language import N_, _

# An entry waits for two checks at most, and the promise is a warning within 0.25 seconds.
SAVE_CHECK = 0.11
BUTTON_NAMES = {"go": N_("GO"), "undo": N_("UNDO"), "prev": N_("PREV"), "next": N_("NEXT")}


def button_name(button: str) -> str:
    if button in SEAT_BUTTONS:
        return _("Seat {number}", number=SEAT_BUTTONS.index(button) + 1)
    return _(BUTTON_NAMES[button])


class Health:
    def __init__(
        self, timers: Timers, notices: Notices, store: PlayStore, problems: list[str]
    ) -> None:
        self._timers = timers
        self._notices = notices
        self._store = store
        # These are problems with the settings file and the games. They stay until a restart.
        self.problems = problems
        self.parts: dict[str, Status] = {}
        self.backup_trouble = ""  # It says why the last backup to a stick failed.
        self.wifi_refused_by = ""  # This network refused the last password that was tried.
        self.roller_lines: deque[str] = deque(maxlen=5)
        self.buttons_down: set[str] = set()
        store.on_write = self._watch_saving

    @property
    def troubles(self) -> list[str]:
        troubles = list(self.problems)
        troubles.append(self.backup_trouble)
        troubles += [status.text for status in self.parts.values() if not status.ok]
        return [trouble for trouble in troubles if trouble]

    def hear(self, status: Status) -> None:
        """Announces a fault, and also its end, but never over a problem."""
        earlier = self.parts.get(status.part)
        self.parts[status.part] = status
        was_well = earlier is None or earlier.ok
        stays_well = was_well and status.ok
        if status == earlier or stays_well or self._is_showing_problem():
            return
        colour = theme.TEXT if status.ok else theme.WARNING
        self._notices.say(status.text, colour, 8)

    def _is_showing_problem(self) -> bool:
        notice = self._notices.showing
        return notice is not None and notice.text in self.problems

    def forget_wiring(self) -> None:
        """Forgets every part but touch, since the wiring is about to restart and report again."""
        self.parts = {part: status for part, status in self.parts.items() if part == "touch"}
        self.buttons_down.clear()

    def hear_storage(self) -> None:
        while self._store.messages:
            problem = self._store.messages.pop(0)
            self.problems.append(problem)
            self._notices.warn(problem, 60)

    def _watch_saving(self) -> None:
        if not self._timers.is_set("saving"):
            check = partial(self._check, self._store.writer.asked)
            self._timers.set("saving", SAVE_CHECK, check)

    def _check(self, asked: int) -> None:
        """Warns unless that many writes are done, and watches on while any is waiting."""
        writer = self._store.writer
        written = writer.written  # Read once, or a write that ends now leaves the warning up.
        self._notices.dangers.pop("saving", None)
        if written < asked:
            cause = writer.trouble or _("the disk is slow")
            danger = _("Saving is behind ({cause}). Keep the power on", cause=cause)
            self._notices.dangers["saving"] = danger
        if written < writer.asked:
            self._watch_saving()
