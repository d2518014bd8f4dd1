"""Where the Popularity Track's bands and its 18 places go, at any size."""

from functools import cache

from companion.games.regime.track import ROWS, SPACES, spaces_of
from companion.ui.games.regime.parts import LOOKS, draw_band_heading
from companion.ui.toolkit import Page
from companion.ui.toolkit.layout import TIGHT, Fixed, Rect
from companion.ui.toolkit.theme import LARGE, NORMAL

TALL_TRACK = 250  # A track that is taller than this has larger headings.


class TrackLayout:
    def __init__(self, rect: Rect) -> None:
        self.rect = rect
        self._font = LARGE if rect.h > TALL_TRACK else NORMAL
        self._columns = rect.columns(SPACES, TIGHT)
        heading_height = Fixed(self._font + TIGHT)
        self._headings, *lines, _margin = rect.down(heading_height, 1, 1, 1, Fixed(0), gap=TIGHT)
        # These go by row, and then by space.
        self.places = [_places_in(line) for line in lines]

    def band_area(self, band: int, round_number: int) -> Rect:
        spaces = spaces_of(band, round_number)
        return self._columns[spaces[0]].to(self._columns[spaces[-1]])

    def from_space(self, space: int) -> Rect:
        """Returns the area of every row's places, from that space to the last."""
        return self.places[0][space].to(self.places[len(ROWS) - 1][SPACES - 1])

    def draw_bands(self, page: Page, round_number: int) -> None:
        for band in range(len(LOOKS)):
            self.draw_band(page, self.band_area(band, round_number), band)

    def draw_band(self, page: Page, area: Rect, band: int) -> None:
        page.box(area, LOOKS[band].fill)
        # The heading has one space's width, so its room stays the same while a band grows.
        above_places = area._replace(h=self._headings.h + TIGHT)
        heading = above_places.middle(w=self._columns[0].w - TIGHT)
        draw_band_heading(page, heading, band, self._font)


def _places_in(line: Rect) -> list[Rect]:
    return [column.inset(TIGHT) for column in line.columns(SPACES, TIGHT)]


@cache
def track_in(rect: Rect) -> TrackLayout:
    return TrackLayout(rect)
