"""The score pad from across the room: every side's total, under one line about the game."""

from companion.games.tally.state import Tally
from companion.ui.games.tally.grid_look import Caption
from companion.ui.games.tally.sides import members_of, person_of
from companion.ui.games.tally.words import note_on_seat, target_reached_in_words
from companion.ui.screens.score_tiles import ScoreTile, draw_score_tiles
from companion.ui.toolkit import Page, Person, theme
from companion.ui.toolkit.layout import GAP, TABLE_AREA, Fixed
from companion.ui.toolkit.theme import TITLE
from language import _

CAPTION, TILES = TABLE_AREA.down(Fixed(48), 1)
MOST_MEMBERS = 3  # A team's tile names no more than these.


def draw_caption(page: Page, caption: Caption) -> None:
    room = CAPTION.inset(GAP)
    page.text(room, caption.words, TITLE, caption.ink, bold=True, wrap=True, name="caption")


def draw_target_reached(page: Page, state: Tally) -> None:
    page.box(CAPTION, theme.WARNING)
    words = target_reached_in_words(state.sheet)
    page.text(CAPTION.inset(GAP), words, TITLE, theme.INK, bold=True, name="target")


def draw_sides(page: Page, state: Tally) -> None:
    """Draws each side's total. The leaders are outlined, unless all are level."""
    leaders = state.leaders
    if leaders == state.sides_playing:
        leaders = []
    tiles = [_tile_of_side(state, side, side in leaders) for side in state.sides]
    draw_score_tiles(page, TILES, tiles, has_scores=True)


def _tile_of_side(state: Tally, side: int, is_leading: bool) -> ScoreTile:
    is_away = side not in state.sides_playing
    return ScoreTile(
        id=f"score {side}",
        person=person_of(state, side),
        score=state.total(side),
        note=_("has left") if is_away else members_of(state, side, MOST_MEMBERS),
        is_lit=is_leading,
        is_away=is_away,
    )


def draw_players(page: Page, state: Tally) -> None:
    """Draws who is playing a game with no scores, with team-mates next to each other."""
    seats = sorted(state.seats, key=state.side_of)
    tiles = [
        ScoreTile(
            id=f"score {seat}",
            person=Person(state.name(seat), state.setup.colour(seat)),
            note=note_on_seat(state, seat),
            is_away=seat in state.left,
        )
        for seat in seats
    ]
    draw_score_tiles(page, TILES, tiles, has_scores=False)
