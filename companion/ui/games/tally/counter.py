"""A counter for each side. The ring rests on none of them, so a stray GO scores nothing."""

from functools import partial

from companion.games.score_sheet import MOST
from companion.games.tally.entries import Add
from companion.ui.games.tally.board import TallyBoard
from companion.ui.games.tally.sides import draw_total, person_of
from companion.ui.screens.numbers import CorrectionPad
from companion.ui.toolkit import Dial, NumberPad, Page, theme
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


class CounterBoard(TallyBoard):
    seat_hint = N_("Your button: tap for your first key, hold to add a number")

    def seat(self, seat: int, held: bool) -> None:
        if not held:
            self.play.enter(Add(seat, self.state.sheet.steps[0]))
            return
        Add(seat, 0).apply(self.state)  # which refuses someone who has left
        title = _("Add to {name}’s score", name=self.state.side_name(self.state.side_of(seat)))
        dial = Dial(title, 0, -MOST, MOST, partial(self._add, seat))
        self.stack.open_alone(NumberPad(dial, _("Add")))

    def _add(self, seat: int, amount: int) -> None:
        if amount:
            self.play.enter(Add(seat, amount))

    def draw(self, page: Page) -> None:
        self.draw_header(page)
        for tile, side in self.tiles(page, BODY, self.state.sides, COUNTERS):
            self._draw_counter(page, tile, side)
        words, end = FOOTER.across(1, WIDE_KEY)
        if self.state.target_reached:
            self.draw_target(page, words)
            page.main_key(end, "end game", _("End game"), self.end_game)
        else:
            page.note(words.inset(GAP), self.about() if self.play.journal else "", NORMAL)
            page.key(end, "end game", _("End game"), self.end_game, font=LARGE)

    def _draw_counter(self, page: Page, tile: Rect, side: int) -> None:
        state, is_tall = self.state, tile.h == BODY.h
        page.box(tile)
        score, keys = tile.inset(TIGHT, TIGHT).down(1, Fixed(188) if is_tall else KEY, gap=TIGHT)
        draw_total(page, score.inset(-TIGHT), state, side, tallest=100)
        page.target(score, f"score {side}", self.opening(CorrectionPad, self.play, "score", side))
        if side not in state.sides_playing:
            page.note(keys, _("has left"), NORMAL, "center")
            return
        steps = state.sheet.steps
        if is_tall:
            above, add = keys.down(2 if len(steps) > 2 else 1, 1, gap=TIGHT)
            rects = Tiles(narrowest=above.w / 2 - TIGHT, side_by_side=True, gap=TIGHT).fill(
                above, len(steps)
            )
        else:  # Those that have no room are left to Add.
            room = int((keys.w + TIGHT) // (FINGERTIP + TIGHT))
            *rects, add = keys.columns(min(room, len(steps) + 1), TIGHT)
        for rect, step in zip(rects, steps, strict=False):
            style = theme.bright(person_of(state, side).fill) if step == steps[0] else theme.PLAIN
            press = partial(self.play.enter, Add(side, step))
            page.key(rect, f"{signed(step)} {side}", signed(step), press, style, LARGE)
        press = partial(self.seat, side, True)
        page.key(add, f"add {side}", _("Add…"), press, font=LARGE if is_tall else NORMAL)
