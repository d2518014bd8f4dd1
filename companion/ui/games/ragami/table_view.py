"""Draws Ragami's Table view: a tower for each seat, which climbs towards the finish line."""

from functools import cache

from companion.games.ragami.state import Ragami
from companion.open_play import STANDINGS, OpenPlay
from companion.ui.games.ragami.details import DICE, ROUNDS
from companion.ui.games.ragami.dice import draw_conflict_die
from companion.ui.games.ragami.pending import pending_in_words
from companion.ui.games.ragami.words import chips_in_words, ending_in_words, tags_in_words
from companion.ui.screens.in_play import people_in
from companion.ui.toolkit import Page, Person, theme
from companion.ui.toolkit.layout import (
    GAP,
    LINE,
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
from language import _, ngettext, side_by_side, signed

STATUS_HEIGHT = Fixed(46)
FINISH_HEIGHT = Fixed(24)
NAME_HEIGHT = Fixed(40)
STATUS, RACE = TABLE_AREA.down(STATUS_HEIGHT, 1)
FINISH_LINE, TOWERS = RACE.down(FINISH_HEIGHT, 1, gap=0)


def draw_race(page: Page, play: OpenPlay[Ragami]) -> None:
    state = play.state
    _draw_status(page, play)
    _draw_finish_line(page, state.target)
    bonuses = state.bonuses() if play.shows(STANDINGS) else {}
    columns = TOWERS.columns(len(state.seats))
    for seat, person in enumerate(people_in(state.setup)):
        lane, name, conflicts, tags = columns[seat].down(1, NAME_HEIGHT, LINE, SMALL_LINE, gap=0)
        bonus = bonuses[seat].amount if seat in bonuses else 0
        _draw_tower(page, lane, name, play, seat, person)
        _draw_conflicts(page, conflicts, state.conflicts[seat], bonus, seat)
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


def _draw_tower(
    page: Page, lane: Rect, name: Rect, play: OpenPlay[Ragami], seat: int, person: Person
) -> None:
    """Draws a tower on its name. The VP sit on its roof until they fit inside it."""
    state = play.state
    height = lane.h * state.share_of_target(seat)
    roof = lane.bottom - height
    fill = theme.FAINT if seat in state.left else person.fill
    page.box(lane, radius=0)
    page.box(Rect(lane.x, roof, lane.w, height + name.h), fill, radius=0)
    page.box(name._replace(h=2), theme.BACKGROUND, radius=0)
    page.person(name.inset(GAP), person, LARGE, theme.INK)

    figure = lane.inset(TIGHT)._replace(h=lane.h / 2)
    if height >= figure.h:
        figure = figure._replace(y=roof)
        ink = theme.INK
    else:
        figure = figure._replace(y=roof - figure.h)
        ink = fill
    page.numeral(figure, state.vp[seat], FIGURE, ink, name=f"vp {seat}")

    pending = pending_in_words(play, seat)
    if pending:
        # It goes at whichever end of the lane is further from the VP.
        top_line, _between, bottom_line = lane.inset(GAP, TIGHT).down(SMALL_LINE, 1, SMALL_LINE)
        line = top_line if figure.centre[1] > lane.centre[1] else bottom_line
        page.box(line, page.accent, radius=GAP)
        page.text(line, pending, SMALL, theme.INK, bold=True, name=f"pending {seat}")


def _draw_conflicts(page: Page, rect: Rect, resolved: int, bonus: int, seat: int) -> None:
    words = ngettext("{n} resolved", "{n} resolved", resolved)
    if bonus:
        words = side_by_side(words, signed(bonus))
    page.text(rect, words, NORMAL, name=f"resolved {seat}")
