"""The score pad on a phone: one's own counter, or one's own column."""

from functools import cached_property, partial
from itertools import pairwise

from msgspec.structs import replace

from companion.basics import sums
from companion.games.tally.entries import Add, Score
from companion.games.tally.state import MOST_ROUNDS, Place, Tally
from companion.phones.messages import Request
from companion.phones.views import Actions, Headline, PhoneKey, PhonePad, ScoreBox, Tile
from companion.play import Operation, Step
from companion.ui.games.tally.grid import MissingScores
from companion.ui.games.tally.pad import filling
from companion.ui.games.tally.sides import in_box, members_of, row_name, worth
from companion.ui.phones.game import Offers, PhoneGame
from companion.ui.toolkit import Screen
from language import _, figure, signed

ROUNDS_SHOWN = 30


class OnPhones(PhoneGame[Tally]):
    def headline(self) -> Headline | None:
        words = _("The target of {n} is reached", n=self.state.sheet.target)
        return Headline(words, "", True) if self.state.target_reached else None

    def tiles(self) -> list[Tile]:
        state, playing = self.state, self.state.sides_playing
        has_scores = state.sheet.scoring != "none"
        return [
            Tile(
                state.side_name(side),
                state.setup.colour(side),
                in_box(state.total(side)) or "–" * has_scores,
                members_of(state, side, 4) if side in playing else _("has left"),
            )
            for side in state.sides
        ]

    def actions(self, seat: int, offer: Offers) -> Actions:
        side, scoring = self.state.side_of(seat), self.state.sheet.scoring
        if scoring == "counter":
            return Actions(self._counter(side, offer))
        return Actions() if scoring == "none" else self._column(side, offer)

    def _counter(self, side: int, offer: Offers) -> list[PhoneKey]:
        def add(amount: int, request: Request) -> Add | None:
            amount = amount or sums.total(sums.checked(request.typed))
            return Add(side, amount) if amount else None

        steps = self.state.sheet.steps
        pad = PhonePad(_("Add to {name}’s score", name=self.state.side_name(side)), _("Add"))
        return [
            *(
                offer(PhoneKey(signed(it), signed(it), is_main=it == steps[0]), partial(add, it))
                for it in steps
            ),
            offer(PhoneKey("add", _("Add…"), pad=pad), partial(add, 0)),
        ]

    @cached_property
    def _rows(self) -> dict[int, tuple[str, str]]:
        """Each with its name and its worth. The latest round comes first."""
        state, categories = self.state, self.state.sheet.categories
        rounds = range(min(len(state.rows), MOST_ROUNDS - 1), -1, -1)[:ROUNDS_SHOWN]
        return {
            row: (row_name(state, row), worth(categories[row]) if categories else "")
            for row in range(len(categories)) or rounds
        }

    @cached_property
    def _missing(self) -> dict[int, list[int]]:
        rows = self._rows if self.state.sheet.categories else [self.state.round]
        return {row: self.state.missing(row) for row in rows}

    def _column(self, side: int, offer: Offers) -> Actions:
        state = self.state
        due = [row for row, sides in self._missing.items() if side in sides]
        due = [] if state.sheet.in_turns else due
        following, keys = dict(pairwise(due)), {}

        def fill(row: int, request: Request) -> Score | None:
            return filling(state, Place(row, side), sums.checked(request.typed))

        for row, (name, hint) in self._rows.items():
            count, verb, then = in_box(state.box(row, side)), _("Done"), ""
            if row in following:
                verb = _("Next: {name}", name=self._rows[following[row]][0])
                then = f"box {following[row]}"
            key = PhoneKey(
                f"box {row}", name, basis=count, pad=PhonePad(name, verb, count, hint, then)
            )
            keys[row] = offer(key, partial(fill, row))
        boxes = [ScoreBox(key, in_box(state.points_in(row, side))) for row, key in keys.items()]
        boxes += [
            ScoreBox(
                PhoneKey("", it.label, is_live=False),
                figure(it.points) * state.has_earned(it, side),
            )
            for it in state.sheet.bonuses
        ]
        main = [
            replace(keys[row], label=_("Score {name}", name=keys[row].label), is_main=True)
            for row in due[:1]
        ]
        return Actions(main, boxes)

    def is_own(self, step: Step, seat: int) -> bool:
        side_of = self.state.side_of
        return isinstance(step.entry, Add | Score) and side_of(step.entry.seat) == side_of(seat)

    def waits_for(self, screen: Screen, operation: Operation) -> bool:
        return not isinstance(screen, MissingScores) and super().waits_for(screen, operation)
