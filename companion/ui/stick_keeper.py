"""Which stick is plugged in, what it is busy with, and backing up to a chosen one unasked."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from companion.basics.job_reply import Job, Reply
from companion.basics.refusal import Refused
from companion.storage.own_notes import OwnNotes
from companion.storage.play_store import PlayStore
from companion.ui.device import Device
from companion.ui.health import Health
from companion.ui.toolkit import Notices, Timers
from hardware.sticks import Stick
from language import _

AFTER = 3.0  # seconds, to keep clear of start-up and of the finale


class StickKeeper:
    def __init__(
        self, device: Device, store: PlayStore, timers: Timers, notices: Notices, health: Health
    ) -> None:
        self._device, self._store, self._timers, self._notices = device, store, timers, notices
        self._health = health
        self.notes = OwnNotes.read(store.folder)
        self.sticks: list[Stick] = []  # the latest to arrive first
        self.is_busy = self.has_failed = False
        self.outcome = ""  # of the last backup, until another stick comes
        self._due: list[Stick] = []

    def note(self, **changes: object) -> None:
        self.notes = replace(self.notes, **changes)
        with suppress(OSError):  # A card in trouble says so elsewhere.
            self.notes.write(self._store.folder)

    def is_chosen(self, stick: Stick) -> bool:
        return stick.id in self.notes.sticks

    @property
    def is_about_to_write(self) -> bool:
        return any(it in self.sticks for it in self._due)

    def hear(self, sticks: list[Stick]) -> Stick | None:
        """Returns one that has just arrived, and has yet to be offered."""
        arrived = [it for it in sticks if it not in self.sticks]
        self.sticks = arrived + [it for it in self.sticks if it in sticks]
        if arrived:
            self.outcome, self.has_failed = "", False
        if any(map(self.is_chosen, arrived)):
            self.back_up_soon()
        return next((it for it in arrived if not self.is_chosen(it)), None)

    def choose(self, stick: Stick) -> None:
        self.check_idle()
        if not self.is_chosen(stick):
            self.note(sticks=(*self.notes.sticks, stick.id))
        self._due = [stick]
        self._back_up_next()

    def forget(self, stick: Stick) -> None:
        self.note(sticks=tuple(it for it in self.notes.sticks if it != stick.id))
        self._health.backup_trouble = ""

    def back_up_soon(self) -> None:
        self._due = list(filter(self.is_chosen, self.sticks))
        if self._due:
            self._timers.set("stick", AFTER, self._back_up_next)

    def back_up_now(self) -> None:
        self._due = list(filter(self.is_chosen, self.sticks))
        if self._due:
            self._health.backup_trouble = ""
        self._back_up_next()

    def check_idle(self) -> None:
        if self.is_busy:
            raise Refused(_("The stick is busy. Try again in a moment"))

    def run(self, name: str, stick: Stick, then: Callable[[Reply], object], what: str = "") -> None:
        def finish(reply: Reply) -> None:
            self.is_busy = False
            self._notices.dangers.pop("stick", None)
            then(reply)
            self._back_up_next()

        self.check_idle()
        self.is_busy, self.outcome, self.has_failed = True, "", False
        self._notices.dangers["stick"] = _("The USB stick is in use: leave it in")
        self._device.start_job(Job(name, str(self._store.folder.path), what, stick), finish)

    def _back_up_next(self) -> None:
        self._due = [it for it in self._due if it in self.sticks and self.is_chosen(it)]
        if self._due and not self.is_busy:
            self.run("back_up", self._due.pop(0), self._backed_up)

    def _backed_up(self, reply: Reply) -> None:
        self.has_failed = bool(reply.trouble)
        if reply.trouble:
            self.outcome = _("Not backed up: {cause}", cause=reply.trouble)
            self._notices.warn(self.outcome, 20)
        else:
            self.note(backed_up=int(self._device.date()))
            self.outcome = _("Backed up. The stick is safe to pull out")
            self._notices.say(self.outcome, seconds=6)
            for remark in reply.lines:
                self.outcome = f"{self.outcome}. {remark}"
                self._notices.warn(remark, 20)
        self._health.backup_trouble = self.outcome if reply.trouble else ""
