"""Draws Ragami's main screen, which has a column for each seat."""

from collections.abc import Sequence
from functools import partial

from companion.games.base import Entry
from companion.games.common import number_in
from companion.games.ragami.entries import Vp
from companion.games.ragami.state import Ragami
from companion.open_play import STANDINGS, OpenPlay
from companion.ui.games.ragami.attempt import Attempt
from companion.ui.games.ragami.conflict import ConflictForm
from companion.ui.games.ragami.details import DICE, ROUNDS
from companion.ui.games.ragami.dice import SetDieScreen, draw_conflict_die
from companion.ui.games.ragami.ending import LeftoverCubes
from companion.ui.games.ragami.last_round import (
    ACROSS_THE_ROOM,
    LAST_ROUND,
    above_seats,
    draw_sunset,
    flood_header,
    hides_the_scores,
)
from companion.ui.games.ragami.next_round import NextRoundForm
from companion.ui.games.ragami.pending import pending_in_words, pending_seats
from companion.ui.games.ragami.table_view import draw_race
from companion.ui.games.ragami.words import chips_in_words, ending_in_words, tags_in_words
from companion.ui.screens.board import Board
from companion.ui.screens.in_play import SEAT_COLUMNS
from companion.ui.screens.large_text import width_of
from companion.ui.screens.numbers import CorrectionPad
from companion.ui.toolkit import Action, Choice, Choose, Page, theme
from companion.ui.toolkit.layout import (
    BODY,
    FINGERTIP,
    FOOTER,
    GAP,
    HAIR,
    KEY,
    SMALL_LINE,
    TIGHT,
    WIDE_KEY,
    Fixed,
    Rect,
)
from companion.ui.toolkit.theme import FIGURE, HEADLINE, LARGE, NORMAL, SMALL
from language import N_, _, side_by_side

DIGIT_WIDTH = 28
BAR_HEIGHT = Fixed(TIGHT + HAIR)
# Each seat's column has its scores above its two keys.
SCORES_HEIGHT = Fixed(204)
# Under the sunset, a strip at the foot of the scores says whose keys they are.
STRIP_HEIGHT = Fixed(50)
BADGE_AND_MARGINS = 2  # In the strip, these take this multiple of a name's size.
ON_THE_BOARD = above_seats(BODY.y + SCORES_HEIGHT - STRIP_HEIGHT)

TABLE_NUMBERS = {"round": N_("Round: {n}"), "chips": N_("Chips left: {n}")}
SEAT_NUMBERS = {
    "vp": N_("VP: {n}"),
    "conflicts": N_("Conflicts: {n}"),
    "cubes": N_("Leftover cubes: {n}"),
}


class Corrections(Choose):
    """Asks which of a seat's numbers is wrong or, with no seat, which of the table's."""

    def __init__(self, play: OpenPlay[Ragami], seat: int | None) -> None:
        labels = TABLE_NUMBERS if seat is None else SEAT_NUMBERS
        choices = []
        for what, label in labels.items():
            words = _(label, n=number_in(play.state, what, seat))
            correct = self.opening(CorrectionPad, play, what, seat)
            choices.append(Choice(what, words, correct))
        question = _("Which number is wrong?")
        if seat is not None:
            question = side_by_side(play.state.short_name(seat), question)
        super().__init__(question, choices)


class RagamiBoard(Board[Ragami]):
    seat_hint = N_("Your button: tap for 1 VP, hold to resolve a conflict")
    has_table_view = True

    def menu(self) -> Sequence[Choice]:
        choices = [Choice("end game", _("End game"), self._end_game, is_drastic=True)]
        if self._has_next_round_in_menu():
            choices.append(Choice("next round", _("Next round"), self._next_round))
        return choices

    def _has_next_round_in_menu(self) -> bool:
        """Says whether Next round may still be needed, though the board has no key for it."""
        if self.play.shows(ROUNDS):
            return self.state.last_round
        return bool(pending_seats(self.play))

    def seat(self, seat: int, held: bool) -> None:
        if held:
            self._resolve(seat)
        else:
            self._add_one_vp(seat)

    def _add_one_vp(self, seat: int) -> None:
        self.play.enter(Vp(seat, 1))

    def _resolve(self, seat: int) -> None:
        self.state.check_seat(seat)
        self.stack.open_alone(ConflictForm(self.play, seat, Attempt()))

    def _next_round(self) -> None:
        self.open(NextRoundForm(self.play))

    def _end_game(self) -> None:
        self.open(LeftoverCubes(self.play))

    def hear_entry(self, entry: Entry, before: Ragami) -> None:
        if self.state.last_round and not before.last_round:
            self.play_moment(LAST_ROUND)

    # Drawing

    def draw(self, page: Page) -> None:
        self.draw_header(page)
        progress = self.progress_of(LAST_ROUND)
        bonuses = self.state.bonuses() if self.play.shows(STANDINGS) else {}
        for column, seat in self.tiles(page, BODY, self.state.seats, SEAT_COLUMNS):
            page.box(column)
            scores, keys = column.inset(GAP).down(SCORES_HEIGHT, 1, gap=0)
            if progress is None:
                bonus = int(bonuses[seat].amount) if seat in bonuses else 0
                self._draw_scores(page, scores, seat, bonus)
            else:
                self._draw_under_sunset(page, scores, seat, progress)
            self._draw_seat_keys(page, keys, seat)
        self._draw_footer(page)
        if progress is not None:
            draw_sunset(page, self.state, progress, ON_THE_BOARD)
            flood_header(page, progress, ON_THE_BOARD)

    def draw_table_view(self, page: Page) -> None:
        page.title = self.play.last_entry_in_words()
        progress = self.progress_of(LAST_ROUND)
        if not hides_the_scores(progress):
            draw_race(page, self.play)
        if progress is not None:
            draw_sunset(page, self.state, progress, ACROSS_THE_ROOM)

    def _draw_footer(self, page: Page) -> None:
        shows_rounds = self.play.shows(ROUNDS)
        about, main_key = FOOTER.across(1, WIDE_KEY)
        if shows_rounds:
            self._draw_dice_and_round(page, about)
        else:
            self._draw_when_it_ends(page, about)
        if self.state.last_round:
            page.main_key(main_key, "end game", _("End game"), self._end_game)
        elif shows_rounds:
            page.main_key(main_key, "next round", _("Next round"), self._next_round)
        else:
            page.key(main_key, "end game", _("End game"), self._end_game, theme.QUIET, suggest=True)

    def _draw_when_it_ends(self, page: Page, rect: Rect) -> None:
        words = ending_in_words(self.state)
        if self.state.last_round:
            # On a fill, these words would look like a key.
            page.text(rect, words, LARGE, theme.WARNING, bold=True, name="round")
        else:
            page.note(rect.inset(GAP), words)

    def _draw_dice_and_round(self, page: Page, rect: Rect) -> None:
        if not self.play.shows(DICE):
            self._draw_round(page, rect)
            return
        dice = self.state.dice
        die_widths = [KEY] * len(dice)
        *cells, beside_dice = rect.across(*die_widths, 1, gap=TIGHT)
        for slot, cell in enumerate(cells):
            draw_conflict_die(page, cell, dice[slot])
            page.target(cell, f"die {slot}", self.opening(SetDieScreen, self.play, slot))
        self._draw_round(page, beside_dice)

    def _draw_round(self, page: Page, rect: Rect) -> None:
        if self.state.last_round:
            title = _("Last round")
            fill = theme.WARNING
            title_ink = theme.INK
            chips_ink = theme.INK
        else:
            title = _("Round {n}", n=self.state.round)
            fill = theme.TILE
            title_ink = theme.TEXT
            chips_ink = theme.MUTED
        chips = chips_in_words(self.state)
        top, below = rect.inset(GAP, TIGHT).rows(2, 0)
        page.box(rect, fill)
        page.text(top, title, colour=title_ink, bold=True, name="round")
        page.text(below, chips, SMALL, chips_ink, name="chips")
        page.target(rect, "round", self.opening(Corrections, self.play, None))

    def _draw_scores(self, page: Page, rect: Rect, seat: int, bonus: int) -> None:
        upper, lower = _split_scores(rect)
        bar, conflicts = lower.down(BAR_HEIGHT, 1, gap=HAIR)
        self._draw_name_and_vp(page, upper, seat)
        self._draw_bar(page, bar, seat)
        self._draw_conflicts(page, conflicts, seat, bonus)
        for what, area in (("vp", upper), ("conflicts", lower)):
            correct = self.opening(CorrectionPad, self.play, what, seat)
            page.target(area, f"{what} {seat}", correct)

    def _draw_under_sunset(self, page: Page, rect: Rect, seat: int, progress: float) -> None:
        """Draws what the sky has yet to hide, and the strip that it never hides."""
        if not hides_the_scores(progress):
            upper, _lower = _split_scores(rect)
            self._draw_name_and_vp(page, upper, seat)
        vp = self.state.vp[seat]
        person = self.person(seat)
        _sky, strip = rect.down(1, STRIP_HEIGHT, gap=0)
        name_width = NORMAL * (BADGE_AND_MARGINS + width_of(person.name))
        figure_width = Fixed(DIGIT_WIDTH * len(str(vp)) + HAIR)
        both = strip.middle(w=name_width + figure_width)
        name, figure = both.across(1, figure_width, gap=TIGHT)
        page.person(name, person, NORMAL, person.fill)
        page.numeral(figure, vp, HEADLINE, person.fill, name=f"vp {seat}")

    def _draw_name_and_vp(self, page: Page, rect: Rect, seat: int) -> None:
        name, vp, tags = rect.down(Fixed(36), 1, SMALL_LINE, gap=0)
        person = self.person(seat)
        page.person(name, person, ink=person.fill)
        self._draw_vp(page, vp, seat)
        if words := tags_in_words(self.play, seat):
            page.text(tags, words, SMALL, page.accent, name=f"tags {seat}")

    def _draw_vp(self, page: Page, rect: Rect, seat: int) -> None:
        pending = pending_in_words(self.play, seat)
        if pending:
            rect, below = rect.down(1, SMALL_LINE, gap=0)
            page.text(below, pending, SMALL, page.accent, bold=True, name=f"pending {seat}")
        page.numeral(rect, self.state.vp[seat], FIGURE, name=f"vp {seat}")

    def _draw_bar(self, page: Page, bar: Rect, seat: int) -> None:
        """Shows how far the seat has come towards the VP target."""
        page.box(bar, theme.KEY)
        share = self.state.share_of_target(seat)
        if share:
            width = max(bar.h, bar.w * share)
            page.box(bar._replace(w=width), self.person(seat).fill)

    def _draw_conflicts(self, page: Page, row: Rect, seat: int, bonus: int) -> None:
        resolved = str(self.state.conflicts[seat])
        number_width = Fixed(DIGIT_WIDTH * len(resolved))
        number, words = row.across(number_width, 1, gap=GAP)
        page.text(number, resolved, HEADLINE, bold=True, name=f"conflicts {seat}")
        if bonus:
            words, below = words.middle(h=2 * SMALL_LINE).rows(2, 0)
            promise = _("+{bonus} at the end", bonus=bonus)
            page.text(below, promise, SMALL, page.accent, align="left", name=f"bonus {seat}")
        page.text(words, _("resolved"), SMALL, theme.MUTED, align="left")

    def _draw_seat_keys(self, page: Page, rect: Rect, seat: int) -> None:
        vp_key, resolve_key = rect.inset(0, TIGHT).rows(2, TIGHT)
        add_one_vp: Action | None = None
        resolve: Action | None = None
        if seat not in self.state.left:
            add_one_vp = partial(self._add_one_vp, seat)
            resolve = partial(self._resolve, seat)
        seat_style = theme.bright(self.person(seat).fill)
        page.key(vp_key, f"+1 {seat}", _("+1 VP"), add_one_vp, font=LARGE)
        page.key(resolve_key, f"resolve {seat}", _("Resolve"), resolve, seat_style, LARGE)


def _split_scores(rect: Rect) -> tuple[Rect, ...]:
    """Returns the room for a seat's name and VP, and the room for its conflicts."""
    return rect.inset(0, HAIR).down(1, FINGERTIP, gap=HAIR)
