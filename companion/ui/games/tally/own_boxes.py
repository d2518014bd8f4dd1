"""All of one side's boxes at once."""

from companion.games.score_sheet import Bonus
from companion.games.tally.state import Place, Tally
from companion.open_play import OpenPlay
from companion.ui.games.tally.pad import ScorePad
from companion.ui.games.tally.sides import draw_box, row_name
from companion.ui.screens.in_play import PlayScreen
from companion.ui.toolkit import Page, short
from companion.ui.toolkit.layout import BELOW_HEADER, TALL_KEY, TIGHT, Fixed, Tiles
from language import _, figure

BOXES = Tiles(narrowest=250, tallest=TALL_KEY, side_by_side=True)


class OwnBoxes(PlayScreen[Tally]):
    def __init__(self, play: OpenPlay[Tally], side: int, for_one_box: bool = False) -> None:
        super().__init__(play)
        self.side, self.for_one_box = side, for_one_box

    def _fill(self, place: Place) -> None:
        (self.give_way if self.for_one_box else self.open)(ScorePad(self.play, [place]))

    def draw(self, page: Page) -> None:
        state = self.state
        page.title = name = short(state.side_name(self.side), 24)
        if (total := state.total(self.side)) is not None:
            page.title = _("{name}: {total} in all", name=name, total=figure(total))
        rounds = max(1, len(state.rows)) if state.finished else state.round + 1
        lines: list[int | Bonus] = [
            *range(len(state.sheet.categories) or rounds),
            *state.sheet.bonuses,
        ]
        for rect, line in self.tiles(page, BELOW_HEADER, lines, BOXES):
            rect = rect.middle(w=300)
            label, box = rect.across(1, Fixed(96), gap=TIGHT)
            page.text(label.inset(TIGHT), row_name(state, line), align="right", wrap=True)
            draw_box(page, box, state, line, self.side, self._fill)
            if isinstance(line, int) and self.side in state.missing(line):
                page.suggest(f"box {line} {self.side}")
