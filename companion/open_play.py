"""The play on the table: it takes entries, saves them, and tells whoever listens."""

import os
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from companion.games.base import Entry, Setup, State
from companion.games.setups import with_every_rule
from companion.play import Change, Operation, Play, Redo, Step, Strike, Undo
from companion.storage import labels
from companion.storage.play_store import PlayStore
from companion.storage.playing_time import PlayingTime
from companion.storage.recent_names import remember_new_name
from companion.storage.stored import LATEST_START, PlayInfo
from language import N_, _, side_by_side

S = TypeVar("S", bound=State, covariant=True)


class Detail(Struct, frozen=True):
    """A detail switches what the screen shows and asks. It never changes what is valid."""

    key: str
    label: str
    default: bool = False
    needs: "Detail | None" = None

    def is_on(self, details: dict[str, bool]) -> bool:
        if self.needs and not self.needs.is_on(details):
            return False
        return details.get(self.key, self.default)

    def flipped(self, details: dict[str, bool], others: "tuple[Detail, ...]") -> dict[str, bool]:
        """Returns the details with this one switched over.

        Switching it on brings what it needs. Switching it off takes whatever needs it.
        """
        flipped = dict(details)
        if self.is_on(details):
            flipped[self.key] = False
            for other in others:
                if other.needs == self:
                    flipped[other.key] = False
        else:
            flipped[self.key] = True
            if self.needs:
                flipped[self.needs.key] = True
        return flipped


STANDINGS = Detail("standings", N_("Standings so far"), default=True)


class OpenPlay(Generic[S]):
    def __init__(
        self,
        info: PlayInfo,
        play: Play,
        store: PlayStore,
        clock: Callable[[], float],
        date: float,
        is_past: bool = False,
    ) -> None:
        self.info = info
        self.game = play.game
        self.is_past = is_past  # It is being looked at or corrected, and is not on the table.
        # Each hears of an operation once it is done, with the state before it.
        self.listeners: list[Callable[[Operation, S], None]] = []
        self.on_phones: frozenset[int] = frozenset()  # These seats have a phone.
        self.phones_away: frozenset[int] = frozenset()  # These seats' phones are not connected.
        self.was_by_phone = False  # The last operation came from a phone.
        # A listener may say here what else the last operation changed, in words marked with N_.
        self.remark: str | None = None
        self._play = play
        self._store = store
        self._time = PlayingTime(clock, date)
        # Each of these details is kept by the id of the entry that it was switched on with.
        self._answered_details: dict[int, Detail] = {}

    @classmethod
    def start(
        cls,
        setup: Setup,
        details: dict[str, bool],
        date: float,
        store: PlayStore,
        clock: Callable[[], float],
    ) -> "OpenPlay[Any]":
        play = Play(with_every_rule(setup, is_new=True))
        started = max(0, min(LATEST_START, int(date)))
        filed = max(started, store.latest_filing + 1)
        info = PlayInfo(f"play-{os.urandom(6).hex()}", play.setup, started, filed, details=details)
        opened = cls(info.summing_up(play), play, store, clock, date)
        opened.save()
        store.remember(store.preferences.after_starting(play.setup, details))
        return opened

    @property
    def state(self) -> S:
        return cast(S, self._play.state)

    @property
    def opening_state(self) -> S:
        return cast(S, self._play.opening_state)

    @property
    def journal(self) -> Sequence[Operation]:
        return self._play.journal

    @property
    def steps(self) -> Sequence[Step]:
        return self._play.steps

    @property
    def done(self) -> Sequence[Change]:
        return self._play.done

    @property
    def undone(self) -> Sequence[Change]:
        return self._play.undone

    @property
    def struck(self) -> Sequence[Step]:
        return self._play.struck

    @property
    def recent_names(self) -> tuple[str, ...]:
        return self._store.preferences.names

    # Operations

    def enter(self, operation: Operation, by_phone: bool = False) -> None:
        """Raises Refused, and changes nothing, if the operation cannot have happened."""
        before = self.state
        change = self._play.enter(operation)
        self.was_by_phone = by_phone
        self.remark = None
        if isinstance(change, Step):
            self._follow_answer(change, is_redone=isinstance(operation, Redo))
        self.info = self.info.summing_up(self._play)
        if isinstance(operation, Entry):
            self._seat_afresh(len(before.seats))
        if not self.state.finished and not self._store.has_game_in_progress:
            self.is_past = False
        self.save(seconds=self.info.seconds + self._time.count(before))
        for listener in self.listeners:
            listener(operation, before)

    def undo(self) -> None:
        self.enter(Undo())

    def redo(self) -> None:
        self.enter(Redo())

    def take_back(self, id_: int) -> None:
        """Takes back a form's own entry, which a phone may since have followed or undone."""
        done = self._play.done
        if done and isinstance(done[-1], Step) and done[-1].id == id_:
            self.undo()
        elif any(step.id == id_ for step in self._play.steps):
            self.enter(Strike(id_))

    def last_entry_in_words(self) -> str:
        words = self._last_operation_in_words()
        if self.remark:
            return side_by_side(words, _(self.remark))
        return words

    def _last_operation_in_words(self) -> str:
        play = self._play
        if not play.journal:
            return _("Nothing entered yet")
        if isinstance(play.journal[-1], Undo):
            return _("Undid: {entry}", entry=play.undone[-1].sentence())
        if isinstance(play.journal[-1], Redo):
            return _("Redid: {entry}", entry=play.done[-1].sentence())
        return play.done[-1].sentence()

    # Saving

    def save(self, **changes: Any) -> None:
        self.info = replace(self.info, timed_to=self._time.date_to_store(self.state), **changes)
        self._store.save(self.info, self._play, is_current=not self.is_past)

    def attach_answers(self, answers: str) -> None:
        """Saves nothing, so that the answers reach the disk only with the entry that follows."""
        self.info = replace(self.info, answers=answers)

    def discard(self) -> None:
        self._store.revise(labels.deleted(self.info))

    def catch_up(self) -> None:
        """Counts the time since the play was last open, if the game went on meanwhile."""
        self._time.catch_up(self.info.timed_to)

    # Details

    def shows(self, detail: Detail) -> bool:
        return detail.is_on(self.info.details)

    def switch(self, detail: Detail, others: tuple[Detail, ...] = ()) -> None:
        """Flips a detail, and remembers it for the next play."""
        self.save(details=detail.flipped(self.info.details, others))
        remembered = self._store.preferences.details
        self._store.prefer(details={**remembered, self.info.setup.game: self.info.details})

    def switch_on_with_answer(self, detail: Detail) -> None:
        """The last entry gave what the detail needs, so undoing that switches it off again."""
        self._answered_details[self._play.steps[-1].id] = detail
        self.switch(detail)

    def _follow_answer(self, step: Step, is_redone: bool) -> None:
        """Switches a detail off as its answer is undone, and on as that is redone."""
        if detail := self._answered_details.get(step.id):
            self.info = replace(self.info, details={**self.info.details, detail.key: is_redone})

    # Names

    def relabel(self, info: PlayInfo) -> None:
        """Takes corrected names or another title, which the states hold too."""
        self.info = info
        self._play = Play(info.setup, self._play.journal)

    def rename(self, seat: int, name: str) -> None:
        before = self.state.setup
        info = labels.renamed(self.info, seat, name)
        self.relabel(info)
        self._store.revise(info)
        is_latest_table = not self.is_past and info.filed >= self._store.latest_filing
        if is_latest_table:  # No other table says who is offered next.
            remember_new_name(self._store, before, self.state.setup, seat)

    def _seat_afresh(self, seat: int) -> None:
        """Whoever has just joined is not the one who once sat there and was renamed."""
        if seat in self.state.seats and self.info.setup.late_name(seat):
            self.relabel(labels.without_late_name(self.info, seat))
