"""A counter for each side. The ring rests on none of them, so a stray GO scores nothing."""

from collections.abc import Sequence
from functools import partial

from companion.games.score_sheet import MOST
from companion.games.tally.counter import CounterTally
from companion.games.tally.entries import Add
from companion.open_play import OpenPlay
from companion.ui.games.tally.board import TallyBoard
from companion.ui.games.tally.sides import draw_total, person_of
from companion.ui.screens.numbers import CorrectionPad
from companion.ui.toolkit import Dial, NumberPad, Page, Screen, theme
from companion.ui.toolkit.layout import (
    BODY,
    FINGERTIP,
    FOOTER,
    GAP,
    KEY,
    TIGHT,
    WIDE_KEY,
    Fixed,
    Rect,
    Tiles,
)
from companion.ui.toolkit.theme import LARGE, NORMAL
from language import N_, _, signed

COUNTERS = Tiles(narrowest=124, lowest=160, side_by_side=True, gap=TIGHT)
STACKED_KEYS = Fixed(188)


class CounterBoard(TallyBoard[CounterTally]):
    seat_hint = N_("Your button: tap for your first key, hold to add a number")

    @staticmethod
    def corrections(play: OpenPlay[CounterTally], seat: int) -> Screen:
        return CorrectionPad(play, "score", seat)

    def is_anything_scored(self) -> bool:
        """Says whether a counter has ever moved, even if it has gone back since."""
        start = self.state.sheet.start
        return any(set(step.after.scores()) != {start} for step in self.play.steps)

    def seat(self, seat: int, held: bool) -> None:
        if held:
            self._ask_amount(seat)
        else:
            self._add(seat, self.state.sheet.steps[0])

    def _ask_amount(self, seat: int) -> None:
        state = self.state
        state.adding(seat, 0)  # This refuses someone who has left, before they type a number.
        title = _("Add to {name}’s score", name=state.side_name(state.side_of(seat)))
        dial = Dial(title, 0, -MOST, MOST, partial(self._add, seat))
        self.stack.open_alone(NumberPad(dial, _("Add")))

    def _add(self, seat: int, amount: int) -> None:
        self.play.enter(Add(seat, amount))

    def draw(self, page: Page) -> None:
        self.draw_header(page)
        for tile, side in self.tiles(page, BODY, self.state.sides, COUNTERS):
            self._draw_counter(page, tile, side)
        self._draw_footer(page)

    def _draw_footer(self, page: Page) -> None:
        words, end = FOOTER.across(1, WIDE_KEY)
        if self.state.target_reached:
            self.draw_target(page, words)
            page.main_key(end, "end game", _("End game"), self.end_game)
            return
        if self.play.journal:  # Until the first entry, the header names the game.
            page.note(words.inset(GAP), self.game_in_words(), NORMAL)
        page.key(end, "end game", _("End game"), self.end_game, font=LARGE)

    def _draw_counter(self, page: Page, tile: Rect, side: int) -> None:
        is_tall = tile.h == BODY.h
        keys_height = STACKED_KEYS if is_tall else KEY
        score, keys = tile.inset(TIGHT, TIGHT).down(1, keys_height, gap=TIGHT)
        page.box(tile)
        draw_total(page, score.inset(-TIGHT), self.state, side, tallest=100)
        page.target(score, f"score {side}", self.opening(self.corrections, self.play, side))
        if side in self.state.sides_playing:
            self._draw_keys(page, keys, side, is_tall)
        else:
            page.note(keys, _("has left"), NORMAL, "center")

    def _draw_keys(self, page: Page, area: Rect, side: int, is_tall: bool) -> None:
        steps = self.state.sheet.steps
        if is_tall:
            step_rects, add = _stacked(area, len(steps))
        else:
            step_rects, add = _in_one_row(area, len(steps))
        bright = theme.bright(person_of(self.state, side).fill)
        for rect, step in zip(step_rects, steps, strict=False):
            label = signed(step)
            style = bright if step == steps[0] else theme.PLAIN
            page.key(rect, f"{label} {side}", label, partial(self._add, side, step), style, LARGE)
        ask = partial(self._ask_amount, side)
        page.key(add, f"add {side}", _("Add…"), ask, font=LARGE if is_tall else NORMAL)


def _stacked(area: Rect, steps: int) -> tuple[Sequence[Rect], Rect]:
    """Returns places for the steps' keys, two to a row, and for Add below them."""
    rows = 2 if steps > 2 else 1
    above, add = area.down(rows, 1, gap=TIGHT)
    in_pairs = Tiles(narrowest=above.w / 2 - TIGHT, side_by_side=True, gap=TIGHT)
    return in_pairs.fill(above, steps), add


def _in_one_row(area: Rect, steps: int) -> tuple[Sequence[Rect], Rect]:
    """Returns places for the steps' keys, and for Add. Steps that have no room are left to Add."""
    room = int((area.w + TIGHT) // (FINGERTIP + TIGHT))
    *step_rects, add = area.columns(min(room, steps + 1), TIGHT)
    return step_rects, add
