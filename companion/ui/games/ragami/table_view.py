"""Draws Ragami's Table view: a tower for each seat, which climbs towards the finish line."""

from functools import cache

from companion.games.ragami.state import Ragami, resolved_in_words
from companion.open_play import STANDINGS, OpenPlay
from companion.ui.games.ragami.details import DICE, ROUNDS
from companion.ui.games.ragami.dice import draw_conflict_die
from companion.ui.games.ragami.pending import pending_in_words, pending_seats
from companion.ui.games.ragami.words import chips_in_words, ending_in_words, tags_in_words
from companion.ui.screens.in_play import people_in
from companion.ui.toolkit import Page, Person, theme
from companion.ui.toolkit.layout import (
    GAP,
    PAD,
    SHORT_KEY,
    SMALL_LINE,
    TABLE_AREA,
    TIGHT,
    Fixed,
    Rect,
)
from companion.ui.toolkit.marks import Box
from companion.ui.toolkit.theme import FIGURE, LARGE, NORMAL, SMALL, TITLE
from language import _

STATUS_HEIGHT = Fixed(46)
FINISH_HEIGHT = Fixed(24)
NAME_HEIGHT = Fixed(36)
VP_HEIGHT = Fixed(120)
PENDING_HEIGHT = Fixed(32)
CONFLICTS_HEIGHT = Fixed(28)
PILL_HEIGHT = Fixed(32)
PILL_WIDTH = 164
NO_ROOM = Fixed(0)
STATUS, RACE = TABLE_AREA.down(STATUS_HEIGHT, 1)
FINISH_LINE, TOWERS = RACE.down(FINISH_HEIGHT, 1, gap=0)


def draw_race(page: Page, play: OpenPlay[Ragami]) -> None:
    state = play.state
    _draw_status(page, play)
    _draw_finish_line(page, state.target)
    shows_bonuses = play.shows(STANDINGS)
    bonuses = state.bonuses() if shows_bonuses else {}
    # Every column has the same rows, so that the figures stand on one line.
    pending_height = PENDING_HEIGHT if pending_seats(play) else NO_ROOM
    bonus_height = PILL_HEIGHT if shows_bonuses else NO_ROOM
    score_height = Fixed(VP_HEIGHT + pending_height)
    columns = TOWERS.columns(len(state.seats))
    for seat, person in enumerate(people_in(state.setup)):
        tower, score, conflicts, bonus, tags = columns[seat].down(
            1, score_height, CONFLICTS_HEIGHT, bonus_height, SMALL_LINE, gap=0
        )
        fill = theme.FAINT if seat in state.left else person.fill
        _draw_tower(page, tower, state.share_of_target(seat), person, fill)
        _draw_score(page, score, play, seat, fill)
        resolved = resolved_in_words(state.conflicts[seat])
        page.text(conflicts, resolved, NORMAL, name=f"resolved {seat}")
        if seat in bonuses:
            _draw_bonus(page, bonus, int(bonuses[seat].amount), seat)
        page.text(tags, tags_in_words(play, seat), SMALL, page.accent, name=f"tags {seat}")


def _draw_status(page: Page, play: OpenPlay[Ragami]) -> None:
    state = play.state
    room = STATUS
    if play.shows(DICE):
        die_widths = [STATUS_HEIGHT] * len(state.dice)
        room, *cells = STATUS.across(1, *die_widths, gap=TIGHT)
        for cell, face in zip(cells, state.dice, strict=True):
            draw_conflict_die(page, cell, face)
    if state.last_round:
        page.box(room, theme.WARNING)
        words = ending_in_words(state)
        page.text(room.inset(PAD), words, TITLE, theme.INK, bold=True, name="round")
    elif play.shows(ROUNDS):
        number, chips = room.inset(GAP).columns(2)
        page.text(
            number, _("Round {n}", n=state.round), TITLE, bold=True, align="left", name="round"
        )
        page.text(chips, chips_in_words(state), LARGE, theme.MUTED, align="right", name="chips")
    else:
        page.text(room, ending_in_words(state), LARGE, theme.MUTED)


def _draw_finish_line(page: Page, target: int) -> None:
    left, label, right = FINISH_LINE.across(1, SHORT_KEY, 1, gap=0)
    page.marks += _chequers(left)
    page.marks += _chequers(right)
    page.box(label, theme.TEXT, radius=0)
    page.text(label, _("{vp} VP", vp=target), NORMAL, theme.INK, bold=True, name="target")


@cache
def _chequers(rect: Rect) -> tuple[Box, ...]:
    upper, lower = rect.rows(2, gap=0)
    count = round(rect.w / upper.h)
    squares = upper.columns(count, gap=0)[0::2] + lower.columns(count, gap=0)[1::2]
    return tuple(Box(square, theme.TEXT, radius=0) for square in squares)


def _draw_tower(page: Page, rect: Rect, share: float, person: Person, fill: str) -> None:
    """Draws a tower on its name, that share of the way up to the finish line."""
    lane, name = rect.down(1, NAME_HEIGHT, gap=0)
    height = lane.h * share
    page.box(lane, radius=0)
    page.box(Rect(lane.x, lane.bottom - height, lane.w, height + name.h), fill, radius=0)
    page.box(name._replace(h=2), theme.BACKGROUND, radius=0)
    page.person(name.inset(GAP), person, LARGE, theme.INK)


def _draw_score(page: Page, rect: Rect, play: OpenPlay[Ragami], seat: int, ink: str) -> None:
    """Draws the VP, with any that are pending directly under them."""
    figure, below = rect.inset(TIGHT).down(VP_HEIGHT, 1, gap=0)
    page.box(rect, radius=0)
    page.numeral(figure, play.state.vp[seat], FIGURE, ink, name=f"vp {seat}")
    pending = pending_in_words(play, seat)
    if pending:
        line = below._replace(h=below.h - TIGHT)
        page.text(line, pending, LARGE, ink, bold=True, name=f"pending {seat}")


def _draw_bonus(page: Page, rect: Rect, bonus: int, seat: int) -> None:
    if not bonus:
        return
    pill = rect.middle(w=PILL_WIDTH)
    words = _("+{n} bonus", n=bonus)
    page.box(pill, page.accent, radius=pill.h / 2)
    page.text(pill.inset(GAP), words, LARGE, theme.INK, bold=True, name=f"bonus {seat}")
