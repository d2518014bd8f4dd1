"""The winner's colour floods the top of the results. Each frame follows from the progress alone."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.ui.screens.large_text import at_size, width_of
from companion.ui.screens.verdict import Verdict
from companion.ui.toolkit import Cue, Moment, Page, Person, theme
from companion.ui.toolkit.layout import GAP, HAIR, PAD, SMALL_LINE, TIGHT, WIDE, Fixed, Point, Rect
from companion.ui.toolkit.motion import (
    between,
    colour_between,
    during,
    faded,
    gently,
    slowing,
)
from companion.ui.toolkit.theme import FIGURE, HEADLINE, LARGE, NORMAL, SMALL, Font

WIN = Moment("win", Cue.WIN)
LOSS = Moment("loss", Cue.FALL)  # A fanfare would mock a table where nobody has won.
STILL = 1.0  # At this progress, a frame is the still picture.

# Each part of the moment lies between these two shares of it.
CREST_RISES = (0.0, 0.24)
COLOUR_RISES = (0.04, 0.32)
HEADLINE_ARRIVES = (0.24, 0.5)
CONFETTI_FALLS = (0.3, 1.0)
CONFETTI_APPEARS = (0.3, 0.5)
STORY_APPEARS = (0.6, 0.9)
LOOKS_FINISHED = 0.45  # By now the headline is all but in place, and the rest is faint.

LARGEST_HEADLINE = 112
HEADLINE_SHARE = 0.78  # The rest of the headline's room is for the tails of its letters.
SHARE_ABOVE_STORY = 0.92  # Here the tails may hang into the space above the story.
HEADLINE_DROP = 24  # The headline starts this far above its place.
MOST_BADGES = 3
BADGE_ROOM = 0.95  # Each badge takes this share of the headline's size.
BADGE_RADIUS = 0.31
BLACK_CORE = 0.8  # This share of the black seat's badge is inside its rim.
LOWEST_STACK = 76  # With less height than this, the story goes beside the headline.
ROOM_FOR_PADDING = 120  # With this much height, the story keeps further from the foot.
ROOMY = 140  # With this much height, the story is larger.
TWO_LINES = Fixed(42)
STORY_MARGIN = 32  # The story keeps this far from each side of its room.
SMALLEST_STORY = 13
CONFETTI_OPACITY = 0.13
FEWEST_CONFETTI = 4  # Fewer than this would look like specks.
CONFETTI_DROP = 14  # Each shape starts this far above its place.


class Confetto(NamedTuple):
    """Says where one of the winner's shapes comes to rest, in shares of the flood's size."""

    across: float
    down: float
    radius: float

    def place_in(self, area: Rect) -> Point:
        x = area.x + self.across * area.w
        y = area.y + self.down * area.h
        lowest = area.bottom - self.radius - GAP
        return x, min(y, lowest)

    def misses(self, taken: Sequence[Rect], area: Rect) -> bool:
        """Says whether it stays clear of those rectangles, all the way down."""
        x, y = self.place_in(area)
        path = Rect(x, y - CONFETTI_DROP, 0, CONFETTI_DROP).inset(-self.radius, -self.radius)
        return not any(_overlap(path, rect) for rect in taken)


CONFETTI = (
    Confetto(0.035, 0.56, 13),
    Confetto(0.965, 0.52, 10),
    Confetto(0.075, 0.80, 17),
    Confetto(0.930, 0.78, 19),
    Confetto(0.060, 0.19, 11),
    Confetto(0.935, 0.21, 13),
    Confetto(0.110, 0.52, 7),
    Confetto(0.885, 0.51, 7),
    Confetto(0.022, 0.86, 6),
    Confetto(0.982, 0.90, 6),
)


class Palette(NamedTuple):
    bands: tuple[str, ...]  # These colours stand side by side.
    ink: str
    crest: str  # This colour runs ahead of the bands.
    keys: theme.Style = theme.QUIET
    has_rim: bool = False  # The crest's colour stays as a line along the foot.


class Rooms(NamedTuple):
    headline: Rect
    story: Rect
    story_font: Font = NORMAL
    headline_share: float = HEADLINE_SHARE


def moment_for(verdict: Verdict) -> Moment:
    return WIN if verdict.winners else LOSS


def palette_for(winners: Sequence[Person]) -> Palette:
    if not winners:
        return Palette((theme.SLATE,), theme.TEXT, crest=theme.KEY)
    if len(winners) > 1:
        return Palette(tuple(winner.fill for winner in winners), theme.INK, crest=theme.SLATE)
    fill = winners[0].fill
    if winners[0].colour == "black":
        # Black alone would not show, so it has the grey rim that its badge has.
        return Palette((theme.BLACK,), theme.TEXT, crest=fill, keys=theme.PLAIN, has_rim=True)
    crest = colour_between(fill, theme.INK, 0.5)
    keys = theme.Style(colour_between(fill, theme.INK, 0.75))
    return Palette((fill,), theme.INK, crest, keys)


def draw_bonus_words(page: Page, room: Rect, words: str) -> None:
    """Draws what stands in the headline's place while the bonuses land."""
    size = min(HEADLINE, HEADLINE_SHARE * room.h, room.w / width_of(words))
    page.text(at_size(room, size), words, FIGURE, name="headline")


class Flood:
    """Draws one frame over an area, with the headline and the story in the room given for them."""

    def __init__(self, area: Rect, room: Rect, verdict: Verdict, progress: float) -> None:
        self._area = area
        self._room = room
        self._verdict = verdict
        self._progress = progress
        self.palette = palette_for(verdict.winners)

    def has_covered(self, rect: Rect) -> bool:
        """Says whether the colour has come as far as the middle of that rectangle."""
        return self._covered(COLOUR_RISES).holds(*rect.centre)

    def draw(self, page: Page, keep_clear: Sequence[Rect] = ()) -> None:
        """No confetti falls on the words, or on the rectangles that are to be kept clear."""
        rooms = _rooms_for(self._verdict, self._room)
        self._draw_colour(page)
        self._draw_confetti(page, [*keep_clear, *self._taken_by_words(rooms)])
        self._draw_headline(page, rooms)
        if self._verdict.story:
            self._draw_story(page, rooms.story, rooms.story_font)

    # The colour

    def _covered(self, part: tuple[float, float]) -> Rect:
        """A winner's colour rises from the standings. With no winner, grey comes down."""
        area = self._area
        height = area.h * gently(during(self._progress, *part))
        top = area.bottom - height if self._verdict.winners else area.y
        return Rect(area.x, top, area.w, height)

    def _draw_colour(self, page: Page) -> None:
        palette = self.palette
        covered = self._covered(COLOUR_RISES)
        crest = self._covered(CREST_RISES)
        if crest.h > covered.h:
            page.box(crest, palette.crest, radius=0)
        if not covered.h:
            return
        bands = covered.columns(len(palette.bands), gap=0)
        for band, colour in zip(bands, palette.bands, strict=True):
            page.box(band, colour, radius=0)
        if palette.has_rim:
            _above, rim = self._area.down(1, Fixed(HAIR), gap=0)
            page.box(rim, palette.crest, radius=0)

    def _draw_confetti(self, page: Page, taken: Sequence[Rect]) -> None:
        """The winners' shapes drift down, and stay as a faint pattern."""
        appeared = during(self._progress, *CONFETTI_APPEARS)
        winners = self._verdict.winners
        if not appeared or not winners:
            return
        area = self._area
        fallen = slowing(during(self._progress, *CONFETTI_FALLS))
        ink = faded(self.palette.ink, CONFETTI_OPACITY * appeared)
        confetti = [confetto for confetto in CONFETTI if confetto.misses(taken, area)]
        if len(confetti) < FEWEST_CONFETTI:
            return
        for confetto in confetti:
            winner = winners[int(confetto.across * len(winners))]  # It rests on this one's band.
            x, rest = confetto.place_in(area)
            y = between(rest - CONFETTI_DROP, rest, fallen)
            page.badge(x, y, winner, confetto.radius, ink)

    # The words

    @property
    def _badges(self) -> tuple[Person, ...]:
        winners = self._verdict.winners
        return winners if len(winners) <= MOST_BADGES else ()

    @property
    def _headline_width(self) -> float:
        """Returns the width of the badges and the headline, as a multiple of their size."""
        return len(self._badges) * BADGE_ROOM + width_of(self._verdict.headline)

    def _headline_size(self, rooms: Rooms) -> int:
        tallest = rooms.headline_share * rooms.headline.h
        widest = rooms.headline.w / self._headline_width
        return int(min(LARGEST_HEADLINE, tallest, widest))

    def _taken_by_words(self, rooms: Rooms) -> list[Rect]:
        headline_width = self._headline_size(rooms) * self._headline_width
        taken = [rooms.headline.middle(w=headline_width).inset(-WIDE)]
        if self._verdict.story:
            story_width = rooms.story_font * width_of(self._verdict.story)
            taken.append(rooms.story.middle(w=story_width).inset(-GAP))
        return taken

    def _draw_headline(self, page: Page, rooms: Rooms) -> None:
        """Draws the winners' badges and the headline, which together are centred."""
        words = self._verdict.headline
        badges = self._badges
        size = self._headline_size(rooms)

        arrived = slowing(during(self._progress, *HEADLINE_ARRIVES))
        ink = faded(self.palette.ink, arrived)
        line = at_size(rooms.headline, size)
        line = line._replace(y=between(line.y - HEADLINE_DROP, line.y, arrived))
        if not badges:
            page.text(line, words, FIGURE, ink, name="headline")
            return
        from_start = line.middle(w=size * self._headline_width).to(line)
        badge_widths = [Fixed(size * BADGE_ROOM)] * len(badges)
        *badge_rects, after_badges = from_start.across(*badge_widths, 1, gap=0)
        for rect, winner in zip(badge_rects, badges, strict=True):
            self._draw_badge(page, rect, winner, size * BADGE_RADIUS, arrived)
        page.text(after_badges, words, FIGURE, ink, align="left", name="headline")

    def _draw_badge(
        self, page: Page, rect: Rect, winner: Person, radius: float, opacity: float
    ) -> None:
        x = rect.x + radius + TIGHT
        _x, y = rect.centre
        page.badge(x, y, winner, radius, faded(self.palette.ink, opacity))
        if self.palette.has_rim:
            page.badge(x, y, winner, BLACK_CORE * radius, faded(theme.BLACK, opacity))

    def _draw_story(self, page: Page, rect: Rect, font: Font) -> None:
        ink = faded(self.palette.ink, during(self._progress, *STORY_APPEARS))
        page.text(rect, self._verdict.story, font, ink, wrap=True, name="story")


def _rooms_for(verdict: Verdict, room: Rect) -> Rooms:
    if not verdict.story:
        return Rooms(room, room)
    if room.h < LOWEST_STACK:
        return _rooms_in_a_strip(verdict, room)
    is_roomy = room.h >= ROOMY
    font = LARGE if is_roomy else NORMAL
    needs_two_lines = width_of(verdict.story) * SMALL > room.w - 2 * STORY_MARGIN
    height = TWO_LINES if needs_two_lines else Fixed(font + GAP)
    margin = Fixed(PAD if room.h >= ROOM_FOR_PADDING else GAP)
    headline, story, _margin = room.down(1, height, margin, gap=0)
    return Rooms(headline.inset(WIDE), story.inset(STORY_MARGIN), font, SHARE_ABOVE_STORY)


def _rooms_in_a_strip(verdict: Verdict, strip: Rect) -> Rooms:
    """The story goes beside the headline, unless that leaves a long headline too small."""
    left, right = strip.columns(2, gap=WIDE)
    is_headline_long = width_of(verdict.headline) * LARGE > left.w
    is_story_one_line = width_of(verdict.story) * SMALLEST_STORY <= strip.w
    if is_headline_long and is_story_one_line:
        headline, story = strip.down(1, SMALL_LINE, gap=0)
        return Rooms(headline, story, SMALL)
    return Rooms(left, right)


def _overlap(one: Rect, other: Rect) -> bool:
    share_columns = one.x < other.right and other.x < one.right
    share_rows = one.y < other.bottom and other.y < one.bottom
    return share_columns and share_rows
