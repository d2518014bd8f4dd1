"""How the hardware and the saving are doing, and telling the table when that changes."""

from collections import deque
from functools import partial

from companion.storage.play_store import PlayStore
from companion.ui.toolkit import Notices, Timers, theme
from hardware.events import SEAT_BUTTONS, Status
from language import N_, _

SAVE_CHECK = 0.11  # an entry waits for two checks at most, and the promise is 0.25 s
BUTTON_NAMES = {"go": N_("GO"), "undo": N_("UNDO"), "prev": N_("PREV"), "next": N_("NEXT")}


def button_name(button: str) -> str:
    if button in SEAT_BUTTONS:
        return _("Seat {number}", number=SEAT_BUTTONS.index(button) + 1)
    return _(BUTTON_NAMES[button])


class Health:
    def __init__(
        self, timers: Timers, notices: Notices, store: PlayStore, problems: list[str]
    ) -> None:
        self._timers, self._notices, self._store = timers, notices, store
        self.problems = problems  # with the settings file and the games; they stay until a restart
        self.parts: dict[str, Status] = {}
        self.backup_trouble = ""  # with the last one to a stick
        self.roller_lines: deque[str] = deque(maxlen=5)
        self.buttons_down: set[str] = set()
        store.on_write = self._watch_saving

    @property
    def troubles(self) -> list[str]:
        faults = (part.text for part in self.parts.values() if not part.ok)
        return list(filter(None, (*self.problems, self.backup_trouble, *faults)))

    def hear(self, status: Status) -> None:
        """A fault is announced, and so is its end, but never over a problem."""
        was, showing = self.parts.get(status.part), self._notices.showing
        self.parts[status.part] = status
        stays_well = status.ok and (was is None or was.ok)
        if was != status and not stays_well and not (showing and showing.text in self.problems):
            self._notices.say(status.text, theme.TEXT if status.ok else theme.WARNING, 8)

    def forget_wiring(self) -> None:
        """It is about to start afresh, and will report again."""
        self.parts = {name: part for name, part in self.parts.items() if name == "touch"}
        self.buttons_down.clear()

    def hear_storage(self) -> None:
        while self._store.messages:
            self.problems.append(self._store.messages.pop(0))
            self._notices.warn(self.problems[-1], 60)

    def _watch_saving(self) -> None:
        if not self._timers.is_set("saving"):
            self._timers.set("saving", SAVE_CHECK, partial(self._check, self._store.writer.asked))

    def _check(self, asked: int) -> None:
        writer = self._store.writer
        written = writer.written  # Read once, or a write that ends now leaves the warning up.
        self._notices.dangers.pop("saving", None)
        if written < asked:
            cause = writer.trouble or _("the disk is slow")
            danger = _("Saving is behind ({cause}). Keep the power on", cause=cause)
            self._notices.dangers["saving"] = danger
        if written < writer.asked:
            self._watch_saving()
