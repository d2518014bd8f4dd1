"""The play on the table: it takes entries, saves them, and tells whoever listens."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Generic, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from companion.basics.refusal import Refused
from companion.games.base import Entry, Setup, State
from companion.games.names import identity
from companion.games.setups import with_every_rule
from companion.play import Change, Operation, Play, Redo, Step, Strike, Undo
from companion.sheets.game_list import GameList
from companion.storage import labels
from companion.storage.play_store import PlayStore
from companion.storage.stored import LATEST_START, PlayInfo
from language import N_, _, side_by_side

S = TypeVar("S", bound=State, covariant=True)

LONGEST_PAUSE = 30 * 60  # The rest of a longer wait between entries is a break.
LONGEST_SITTING = 5 * 60 * 60  # Where entries come only at the end, a longer wait is a night.


class Detail(Struct, frozen=True):
    """A switch for what the screen shows and asks. It never changes what is valid."""

    key: str
    label: str
    default: bool = False
    needs: "Detail | None" = None

    def is_on(self, details: dict[str, bool]) -> bool:
        return details.get(self.key, self.default) and (not self.needs or self.needs.is_on(details))

    def flipped(self, details: dict[str, bool], others: "tuple[Detail, ...]") -> dict[str, bool]:
        """Switching one on brings what it needs; switching one off takes what needs it."""
        on = not self.is_on(details)
        linked = [self.needs] if on else [other for other in others if other.needs == self]
        return {**details, **{detail.key: on for detail in (self, *linked) if detail}}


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
        self._play = play
        self.game = play.game
        self.is_past = is_past  # It is being looked at or corrected, and is not on the table.
        # Each hears of an operation once it is done, with the state before it.
        self.listeners: list[Callable[[Operation, S], None]] = []
        self.on_phones: frozenset[int] = frozenset()  # the seats that have one
        self.was_by_phone = False  # the last operation
        self._store, self._clock = store, clock
        self._timed_to = clock()
        self._date_less_clock = date - clock()
        self._changed_saved_game = False  # by the last operation
        # By the id of the entry that each was switched on with.
        self._answers: dict[int, Detail] = {}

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
    def opening(self) -> S:
        return cast(S, self._play.opening)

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

    def shows(self, detail: Detail) -> bool:
        return detail.is_on(self.info.details)

    def enter(self, operation: Operation, by_phone: bool = False) -> None:
        """Raises Refused, and changes nothing, if it cannot have happened."""
        before = self.state
        change = self._play.enter(operation)
        self.was_by_phone = by_phone
        if isinstance(change, Step) and (detail := self._answers.get(change.id)):
            details = {**self.info.details, detail.key: isinstance(operation, Redo)}
            self.info = replace(self.info, details=details)
        self.info = self.info.summing_up(self._play)
        if isinstance(operation, Entry):
            self._seat_afresh(len(before.seats))
        if not self.state.finished and not self._store.has_game_in_progress:
            self.is_past = False
        self.save(seconds=self.info.seconds + self._seconds_played(before))
        winning, setup = self._play.game.winning, self.state.setup
        self._changed_saved_game = False
        if winning(setup) != winning(before.setup):
            sheets = GameList(self._store)
            was = sheets.find(setup.title)
            sheets.correct_winning(setup.title, winning(setup))
            self._changed_saved_game = sheets.find(setup.title) != was
        for listener in self.listeners:
            listener(operation, before)

    def _seat_afresh(self, seat: int) -> None:
        """Whoever has just joined is not the one who once sat there and was renamed."""
        if seat in self.state.seats and self.info.setup.late_name(seat):
            self.relabel(labels.without_late_name(self.info, seat))

    def _seconds_played(self, before: State) -> int:
        """Returns how much of the time since the last operation was spent playing."""
        pause = max(0, int(self._clock() - self._timed_to))
        self._timed_to += pause
        if before.finished:
            return 0
        if before.is_scored_at_the_end and pause <= LONGEST_SITTING:
            return pause
        return min(pause, LONGEST_PAUSE)

    def catch_up(self) -> None:
        """Such a game goes on while the device shows Home or restarts, and only the date tells."""
        uncounted = self._timed_to + self._date_less_clock - self.info.timed_to
        if self.info.timed_to and 0 < uncounted <= LONGEST_SITTING:
            self._timed_to -= uncounted

    def undo(self) -> None:
        self.enter(Undo())

    def take_back(self, id_: int) -> None:
        """A sheet's own entry, which a phone may since have followed with another, or undone."""
        done = self._play.done
        if done and isinstance(done[-1], Step) and done[-1].id == id_:
            self.undo()
        elif any(step.id == id_ for step in self._play.steps):
            self.enter(Strike(id_))

    def redo(self) -> None:
        self.enter(Redo())

    def save(self, **changes: Any) -> None:
        timed_to = 0
        if self.state.is_scored_at_the_end and not self.state.finished:
            timed_to = int(self._timed_to + self._date_less_clock)
        self.info = replace(self.info, timed_to=timed_to, **changes)
        self._store.save(self.info, self._play, is_current=not self.is_past)

    def discard(self) -> None:
        self._store.revise(labels.deleted(self.info))

    def switch(self, detail: Detail, others: tuple[Detail, ...] = ()) -> None:
        """Flip a detail, and remember it for the next play."""
        self.save(details=detail.flipped(self.info.details, others))
        remembered = self._store.preferences.details
        self._store.prefer(details={**remembered, self.info.setup.game: self.info.details})

    def switch_on_with_answer(self, detail: Detail) -> None:
        """The last entry gave what the detail needs, so undoing that switches it off again."""
        self._answers[self._play.steps[-1].id] = detail
        self.switch(detail)

    def relabel(self, info: PlayInfo) -> None:
        """Takes corrected names or another title, which the states hold too."""
        self.info = info
        self._play = Play(info.setup, self._play.journal)

    def rename(self, seat: int, name: str) -> None:
        before = self.state.setup
        info = labels.renamed(self.info, seat, name)
        self.relabel(info)
        self._store.revise(info)
        if self.is_past or info.filed < self._store.latest_filing:
            return  # Only the latest table says who is offered next.
        preferences = self._store.preferences.after_reseating(before, self.state.setup, seat)
        if self._is_slip(before.players[seat]):
            preferences = preferences.without_name(before.players[seat])
        self._store.remember(preferences)

    def _is_slip(self, name: str) -> bool:
        """A name that no play has any longer was mistyped, and need not be offered again."""
        with suppress(Refused):
            names = {each for info in self._store.infos() for each in info.final_setup.players}
            return identity(name) not in map(identity, names)
        return False

    def last_entry_in_words(self) -> str:
        also = _("The saved game is changed too") if self._changed_saved_game else ""
        return side_by_side(self._last_operation_in_words(), also)

    def _last_operation_in_words(self) -> str:
        play = self._play
        if not play.journal:
            return _("Nothing entered yet")
        if isinstance(play.journal[-1], Undo):
            return _("Undid: {entry}", entry=play.undone[-1].sentence())
        if isinstance(play.journal[-1], Redo):
            return _("Redid: {entry}", entry=play.done[-1].sentence())
        return play.done[-1].sentence()
