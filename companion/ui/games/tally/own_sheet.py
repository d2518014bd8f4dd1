"""All of one side's boxes at once."""

from functools import partial

from companion.games.score_sheet import Bonus
from companion.games.tally.state import Place, Tally
from companion.open_play import OpenPlay
from companion.ui.games.tally.pad import ScorePad
from companion.ui.games.tally.sides import draw_box, row_name
from companion.ui.screens.in_play import PlayScreen
from companion.ui.toolkit import theme
from companion.ui.toolkit.layout import BELOW_HEADER, TALL_KEY, TIGHT, Fixed, Rect, Tiles
from companion.ui.toolkit.page import Page, short
from companion.ui.toolkit.theme import LARGE, NORMAL
from language import _, figure, signed

BOXES = Tiles(narrowest=250, tallest=TALL_KEY, side_by_side=True)


class OwnSheet(PlayScreen[Tally]):
    def __init__(self, play: OpenPlay[Tally], side: int, for_one_box: bool = False) -> None:
        super().__init__(play)
        self.side, self.for_one_box = side, for_one_box

    def _fill(self, row: int) -> None:
        (self.give_way if self.for_one_box else self.open)(
            ScorePad(self.play, [Place(row, self.side)])
        )

    def draw(self, page: Page) -> None:
        state = self.state
        page.title = short(state.side_name(self.side), 24)
        if (total := state.total(self.side)) is not None:
            page.title = _("{name}: {total} in all", name=page.title, total=figure(total))
        rounds = max(1, len(state.rows)) if state.finished else state.round + 1
        lines: list[int | Bonus] = [
            *range(len(state.sheet.categories) or rounds),
            *state.sheet.bonuses,
        ]
        for rect, line in self.tiles(page, BELOW_HEADER, lines, BOXES):
            rect = rect.middle(w=300)
            label, box = rect.across(1, Fixed(96), gap=TIGHT)
            page.text(label.inset(TIGHT), row_name(state, line), align="right", wrap=True)
            if isinstance(line, Bonus):
                draw_bonus(page, box, state, line, self.side)
            else:
                draw_box(page, box, state, line, self.side, partial(self._fill, line))
                if self.side in state.missing(line):
                    page.suggest(f"box {line} {self.side}")


def draw_bonus(page: Page, rect: Rect, state: Tally, bonus: Bonus, side: int) -> None:
    name = f"{bonus.name} {side}"
    if state.has_earned(bonus, side):
        page.text(rect, signed(bonus.points), LARGE, theme.GOOD, bold=True, name=name)
    else:
        words = _(
            "{so_far} of {sum}",
            so_far=figure(state.towards(bonus, side) or 0),
            sum=figure(bonus.reaching),
        )
        page.note(rect.middle(h=40), words, NORMAL, "center", name=name)
