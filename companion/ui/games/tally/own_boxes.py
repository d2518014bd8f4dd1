"""All of one side's boxes at once."""

from companion.games.tally.grid import Cell, GridTally
from companion.open_play import OpenPlay
from companion.ui.games.tally.boxes import GridLine, box_id, draw_box, line_name
from companion.ui.games.tally.pad import ScorePad
from companion.ui.screens.in_play import PlayScreen
from companion.ui.toolkit import Page
from companion.ui.toolkit.layout import BELOW_HEADER, TALL_KEY, TIGHT, Fixed, Tiles
from language import _, figure

BOXES = Tiles(narrowest=250, tallest=TALL_KEY, side_by_side=True)


class OwnBoxes(PlayScreen[GridTally]):
    def __init__(self, play: OpenPlay[GridTally], side: int, for_one_box: bool = False) -> None:
        """With `for_one_box`, it closes as soon as a box is picked."""
        super().__init__(play)
        self.side = side
        self.for_one_box = for_one_box

    def _fill(self, cell: Cell) -> None:
        pad = ScorePad(self.play, [cell])
        if self.for_one_box:
            self.give_way(pad)
        else:
            self.open(pad)

    def draw(self, page: Page) -> None:
        state = self.state
        page.title = self._title()
        lines: list[GridLine] = [*state.rows_reached, *state.sheet.bonuses]
        for tile, line in self.tiles(page, BELOW_HEADER, lines, BOXES):
            label, box = tile.middle(w=300).across(1, Fixed(96), gap=TIGHT)
            page.text(label.inset(TIGHT), line_name(state, line), align="right", wrap=True)
            draw_box(page, box, state, line, self.side, self._fill)
            if isinstance(line, int) and self.side in state.missing(line):
                page.suggest(box_id(line, self.side))

    def _title(self) -> str:
        name = self.state.short_side_name(self.side, 24)
        total = self.state.total(self.side)
        if total is None:
            return name
        return _("{name}: {total} in all", name=name, total=figure(total))
