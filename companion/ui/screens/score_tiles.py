"""Scores to be read from across the room: a tile each, with the figures as large as they can be."""

from collections.abc import Sequence
from functools import cached_property
from math import ceil
from typing import NamedTuple

from companion.basics.decimals import Points
from companion.ui.screens.large_text import at_size, width_of
from companion.ui.toolkit import Page, Person, theme
from companion.ui.toolkit.layout import GAP, LINE, SMALL_LINE, TIGHT, Fixed, Rect
from companion.ui.toolkit.theme import FIGURE, HEADLINE, LARGE, NORMAL, SMALL, TITLE, Font
from language import figure

NO_SCORE = "–"
# A tile is best when it is this many times as wide as it is high.
SHAPE = 1.3
SHAPE_WITHOUT_SCORES = 2.6
WIDEST_FIGURE = 0.94  # The rest of a tile's width keeps its score apart from the next.
LONGEST_SHARED = "−999"  # A longer score shrinks by itself, and leaves the others large.
PLACE = Fixed(28)
BONUS_LINE = 32  # A long bonus fits here as two small lines.
EDGE = 4  # The outline of a lit tile is this wide.
BADGE_AND_GAP = 4 / 3  # A name's badge takes this multiple of its size.
ROOM_FOR_A_NAME = 3  # A tile has room for a name that is this multiple of its size.
NAME_FONTS = (HEADLINE, TITLE, LARGE, NORMAL)


class ScoreTile(NamedTuple):
    id: str  # It names the score's readout.
    person: Person
    score: Points | None = None
    note: str = ""
    place: int | None = None
    is_lit: bool = False
    is_away: bool = False
    bonuses: tuple[str, ...] = ()  # The score includes these. Each has a line below it.


def draw_score_tiles(
    page: Page,
    area: Rect,
    tiles: Sequence[ScoreTile],
    has_scores: bool,
    most_across: int | None = None,
) -> None:
    """Draws the tiles in reading order. Without scores, the names are what is large."""
    widths = range(1, len(tiles) + 1)[:most_across]
    grids = [TileGrid(area, tiles, across, has_scores) for across in widths]
    best = max(grids, key=TileGrid.merit)
    best.draw(page)


class TileGrid:
    """Lays the tiles out with that many to a row. They all have the same sizes of text."""

    def __init__(
        self, area: Rect, tiles: Sequence[ScoreTile], across: int, has_scores: bool
    ) -> None:
        self._tiles = tiles
        self._across = across
        self._has_scores = has_scores
        self._rows = area.rows(ceil(len(tiles) / across))
        self._tile = self._rows[0].columns(across)[0]
        self._inside = self._tile.inset(GAP, GAP)
        self._is_roomy = self._inside.h > 90 and self._inside.w > 200

    def merit(self) -> float:
        """Favours a full grid of well-shaped tiles. No score counts, so no tile moves in play."""
        share_filled = len(self._tiles) / (len(self._rows) * self._across)
        best_shape = SHAPE if self._has_scores else SHAPE_WITHOUT_SCORES
        height = self._tile.h - self._bonuses_height
        return share_filled * min(height, self._tile.w / best_shape)

    # Sizes

    @cached_property
    def _name_font(self) -> Font:
        share_of_height = 0.28 if self._has_scores else 3 / 4
        tallest = share_of_height * (self._inside.h - self._note_height - self._bonuses_height)
        longest = max(width_of(tile.person.name) for tile in self._tiles)
        width = BADGE_AND_GAP + max(ROOM_FOR_A_NAME, longest)
        for font in NAME_FONTS:
            if font <= tallest and font * width <= self._inside.w - self._place_width:
                return font
        return NORMAL

    @property
    def _place_width(self) -> Fixed:
        has_places = any(tile.place for tile in self._tiles)
        if not has_places:
            return Fixed(0)
        return PLACE if self._is_roomy else SMALL_LINE

    @property
    def _note_height(self) -> Fixed:
        if not any(tile.note for tile in self._tiles):
            return Fixed(0)
        return LINE if self._is_roomy else SMALL_LINE

    @cached_property
    def _bonuses_height(self) -> Fixed:
        return Fixed(BONUS_LINE * max(len(tile.bonuses) for tile in self._tiles))

    @property
    def _name_height(self) -> Fixed:
        return Fixed(self._name_font + TIGHT)

    @cached_property
    def _figure_size(self) -> float:
        scores = [tile.score or 0 for tile in self._tiles]
        widest = max(width_of(figure(score)) for score in scores)
        widest = min(widest, width_of(LONGEST_SHARED))
        height = self._inside.h - self._name_height - self._note_height - self._bonuses_height
        return min(FIGURE, height, WIDEST_FIGURE * self._inside.w / widest)

    # Drawing

    def draw(self, page: Page) -> None:
        for number, row in enumerate(self._rows):
            first = number * self._across
            tiles = self._tiles[first : first + self._across]
            # A row that is not full is centred.
            width = len(tiles) * (self._tile.w + GAP) - GAP
            for rect, tile in zip(row.middle(w=width).columns(len(tiles)), tiles, strict=True):
                self._draw_tile(page, rect, tile)

    def _draw_tile(self, page: Page, rect: Rect, tile: ScoreTile) -> None:
        page.box(rect)
        if tile.is_lit:
            page.outline(rect, tile.person.fill, line=EDGE)
        score_height = Fixed(self._figure_size if self._has_scores else 0)
        heights = self._name_height, score_height, self._bonuses_height, self._note_height
        content = rect.inset(GAP, GAP).middle(h=sum(heights))
        name, score, bonuses, note = content.down(*heights, gap=0)
        self._draw_name(page, name, tile)
        if self._has_scores:
            self._draw_score(page, at_size(score, score_height), tile)
        font = NORMAL if self._is_roomy else SMALL
        for number, words in enumerate(tile.bonuses):
            line = bonuses._replace(y=bonuses.y + number * BONUS_LINE, h=BONUS_LINE)
            page.text(line, words, font, page.accent, wrap=True)
        page.text(note, tile.note, font, theme.MUTED)

    def _draw_name(self, page: Page, line: Rect, tile: ScoreTile) -> None:
        """Draws the place, the badge and the name, which together are centred."""
        font = self._name_font
        width = self._place_width + font * (BADGE_AND_GAP + width_of(tile.person.name))
        from_start = line.middle(w=width).to(line)
        place, name = from_start.across(self._place_width, 1, gap=0)
        if tile.place:
            place_font = LARGE if self._is_roomy else SMALL
            page.text(place, tile.place, place_font, theme.MUTED, bold=True, align="left")
        page.person(name, tile.person, font, theme.FAINT if tile.is_away else "")

    def _draw_score(self, page: Page, rect: Rect, tile: ScoreTile) -> None:
        if tile.score is None:
            page.text(rect, NO_SCORE, FIGURE, theme.FAINT, name=tile.id)
        else:
            ink = theme.FAINT if tile.is_away else theme.TEXT
            page.numeral(rect, tile.score, FIGURE, ink, name=tile.id)
