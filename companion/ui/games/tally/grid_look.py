"""What rounds and categories each tell the grid's board about how they are shown."""

from typing import Generic, NamedTuple, TypeVar

from companion.games.tally.grid import Cell, GridTally
from companion.open_play import OpenPlay
from companion.ui.toolkit import Choice, Page, theme
from companion.ui.toolkit.layout import Fixed, Rect

G = TypeVar("G", bound=GridTally)


class Caption(NamedTuple):
    words: str
    ink: str = theme.MUTED


class GridLook(Generic[G]):
    up_label: str
    down_label: str
    label_width: Fixed
    most_lines: int  # No more than this are in view at once.
    needs_caption: bool  # Otherwise it has one only when the sides wrap.
    ends_at_target: bool

    def __init__(self, play: OpenPlay[G]) -> None:
        self.play = play

    def row_being_scored(self) -> int:
        raise NotImplementedError

    def name_on_main_key(self, cell: Cell) -> str:
        """Returns the name by which the main key offers that box."""
        raise NotImplementedError

    def draw_label(self, page: Page, rect: Rect, row: int) -> None:
        raise NotImplementedError

    def caption(self, row: int) -> Caption:
        raise NotImplementedError

    def other_answers_to(self, blanks: list[Cell]) -> list[Choice]:
        """Returns what End game offers for missing scores, besides filling them in."""
        return []
