"""Which stick is plugged in, what it is busy with, and backing up to a chosen one unasked."""

from collections.abc import Callable

from companion.basics.job_reply import Job, Reply
from companion.basics.refusal import Refused
from companion.storage.play_store import PlayStore
from companion.ui.device import Device
from companion.ui.health import Health
from companion.ui.toolkit import Notices, Timers
from hardware.sticks import Stick
from language import _

BACKUP_DELAY = 3.0  # This many seconds keep a backup clear of start-up and of the finale.


class StickKeeper:
    def __init__(
        self, device: Device, store: PlayStore, timers: Timers, notices: Notices, health: Health
    ) -> None:
        self._device = device
        self._store = store
        self._timers = timers
        self._notices = notices
        self._health = health
        self.sticks: list[Stick] = []  # The latest to arrive comes first.
        self.is_busy = False
        self.has_failed = False
        self.outcome = ""  # It says how the last backup went, until another stick comes.
        self._due: list[Stick] = []  # These are waiting for a backup.

    def is_chosen(self, stick: Stick) -> bool:
        return stick.id in self._store.own_notes.sticks

    @property
    def is_about_to_write(self) -> bool:
        return any(stick in self.sticks for stick in self._due)

    def hear(self, sticks: list[Stick]) -> Stick | None:
        """Takes the sticks that are in now. Returns one that is new and has yet to be offered."""
        arrived = [stick for stick in sticks if stick not in self.sticks]
        stayed = [stick for stick in self.sticks if stick in sticks]
        self.sticks = arrived + stayed
        if arrived:
            self._forget_outcome()
        if any(self.is_chosen(stick) for stick in arrived):
            self.back_up_soon()
        for stick in arrived:
            if not self.is_chosen(stick):
                return stick
        return None

    def choose(self, stick: Stick) -> None:
        """Backs up to the stick now, and from now on whenever it is in."""
        self.check_idle()
        if not self.is_chosen(stick):
            self._store.note(sticks=(*self._store.own_notes.sticks, stick.id))
        self._due = [stick]
        self._back_up_next()

    def forget(self, stick: Stick) -> None:
        others = tuple(id_ for id_ in self._store.own_notes.sticks if id_ != stick.id)
        self._store.note(sticks=others)
        self._health.backup_trouble = ""

    def back_up_soon(self) -> None:
        self._due = self._chosen_sticks()
        if self._due:
            self._timers.set("stick", BACKUP_DELAY, self._back_up_next)

    def back_up_now(self) -> None:
        self._due = self._chosen_sticks()
        if self._due:
            self._health.backup_trouble = ""
        self._back_up_next()

    def check_idle(self) -> None:
        if self.is_busy:
            raise Refused(_("The stick is busy. Try again in a moment"))

    def run(self, name: str, stick: Stick, then: Callable[[Reply], object], what: str = "") -> None:
        """Starts the named job on the stick, and hands its reply to `then`."""

        def finish(reply: Reply) -> None:
            self.is_busy = False
            self._notices.dangers.pop("stick", None)
            then(reply)
            self._back_up_next()

        self.check_idle()
        self.is_busy = True
        self._forget_outcome()
        self._notices.dangers["stick"] = _("The USB stick is in use: leave it in")
        job = Job(name, str(self._store.folder.path), what, stick)
        self._device.start_job(job, finish)

    def _chosen_sticks(self) -> list[Stick]:
        """Returns the sticks that are in, and that the owner has chosen to back up to."""
        return [stick for stick in self.sticks if self.is_chosen(stick)]

    def _forget_outcome(self) -> None:
        self.outcome = ""
        self.has_failed = False

    def _back_up_next(self) -> None:
        chosen = self._chosen_sticks()
        self._due = [stick for stick in self._due if stick in chosen]
        if self._due and not self.is_busy:
            self.run("back_up", self._due.pop(0), self._hear_backup)

    def _hear_backup(self, reply: Reply) -> None:
        if reply.trouble:
            self._report_failure(reply.trouble)
        else:
            self._report_success(reply.lines)

    def _report_failure(self, cause: str) -> None:
        self.has_failed = True
        self.outcome = _("Not backed up: {cause}", cause=cause)
        self._notices.warn(self.outcome, 20)
        self._health.backup_trouble = self.outcome

    def _report_success(self, remarks: list[str]) -> None:
        self.has_failed = False
        self._store.note(backed_up=int(self._device.date()))
        self.outcome = _("Backed up. The stick is safe to pull out")
        self._notices.say(self.outcome, seconds=6)
        for remark in remarks:
            self.outcome = f"{self.outcome}. {remark}"
            self._notices.warn(remark, 20)
        self._health.backup_trouble = ""
