"""Draws Ragami's main screen, which has a column for each seat."""

from collections.abc import Sequence
from functools import partial

from companion.games.common import number_in
from companion.games.ragami.entries import Finish, Vp
from companion.games.ragami.state import TARGET, Ragami
from companion.open_play import STANDINGS, OpenPlay
from companion.ui.games.ragami.attempt import Attempt
from companion.ui.games.ragami.conflict import ConflictForm
from companion.ui.games.ragami.details import DICE, ROUNDS
from companion.ui.games.ragami.dice import SetDieScreen, draw_conflict_die
from companion.ui.games.ragami.next_round import NextRoundForm
from companion.ui.games.ragami.pending import pending_in_words, pending_seats, pending_vp
from companion.ui.screens.board import Board
from companion.ui.screens.in_play import SEAT_COLUMNS
from companion.ui.screens.numbers import CorrectionPad, SeatCounts
from companion.ui.toolkit import Action, Choice, Choose, Page, theme
from companion.ui.toolkit.layout import (
    BODY,
    FINGERTIP,
    FOOTER,
    GAP,
    HAIR,
    KEY,
    LINE,
    SMALL_LINE,
    TIGHT,
    WIDE,
    WIDE_KEY,
    Fixed,
    Rect,
)
from companion.ui.toolkit.theme import FIGURE, HEADLINE, LARGE, SMALL
from language import N_, _, ngettext

BONUS_FILL = "#17333A"
BONUS_WIDTH = Fixed(44)
DIGIT_WIDTH = 28
BAR_HEIGHT = Fixed(TIGHT + HAIR)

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
        super().__init__(_("Which number is wrong?"), choices)


class RagamiBoard(Board[Ragami]):
    seat_hint = N_("Your button: tap for 1 VP, hold to resolve a conflict")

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

    # Ending the game

    def _end_game(self) -> None:
        state = self.state
        most_cubes = state.numbers["cubes"].high
        limits = [0 if seat in state.left else most_cubes for seat in state.seats]
        form = SeatCounts(
            self.play,
            _("Leftover cubes: every 2 are worth 1 VP"),
            state.cubes,
            limits,
            _("Final scores"),
            self._enter_finish,
            self._doubt_about_ending,
            self._note_about_pending_vp(),
        )
        self.open(form)

    def _enter_finish(self, cubes: tuple[int, ...]) -> None:
        self.play.enter(Finish(cubes, pending_vp(self.play)))

    def _doubt_about_ending(self) -> str:
        if self.state.last_round:
            return ""
        return _("Nobody has reached {n} VP yet", n=TARGET.of(self.state.setup))

    def _note_about_pending_vp(self) -> str:
        pending = len(pending_seats(self.play))
        if not pending:
            return ""
        return ngettext("{n} pending VP counts too", "{n} pending VP count too", pending)

    # Drawing

    def draw(self, page: Page) -> None:
        self.draw_header(page)
        bonuses = self.state.bonuses() if self.play.shows(STANDINGS) else {}
        for column, seat in self.tiles(page, BODY, self.state.seats, SEAT_COLUMNS):
            bonus = bonuses[seat].amount if seat in bonuses else 0
            self._draw_seat(page, column, seat, bonus)
        self._draw_footer(page)

    def _draw_footer(self, page: Page) -> None:
        shows_rounds = self.play.shows(ROUNDS)
        about, main_key = FOOTER.across(1, WIDE_KEY)
        if shows_rounds:
            self._draw_dice_and_round(page, about)
        else:
            self._draw_when_it_ends(page, about)
        if shows_rounds and not self.state.last_round:
            page.main_key(main_key, "next round", _("Next round"), self._next_round)
        else:
            page.main_key(main_key, "end game", _("End game"), self._end_game)

    def _draw_when_it_ends(self, page: Page, rect: Rect) -> None:
        if self.state.last_round:
            page.box(rect, theme.WARNING)
            words = _("Last round: play to its end")
            page.text(rect, words, LARGE, theme.INK, bold=True, name="round")
        else:
            target = TARGET.of(self.state.setup)
            words = _("The round in which someone reaches {n} VP is the last", n=target)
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
        chips = ngettext("{n} chip left", "{n} chips left", self.state.chips)
        top, below = rect.inset(GAP, TIGHT).rows(2, 0)
        page.box(rect, fill)
        page.text(top, title, colour=title_ink, bold=True, name="round")
        page.text(below, chips, SMALL, chips_ink, name="chips")
        page.target(rect, "round", self.opening(Corrections, self.play, None))

    def _draw_seat(self, page: Page, column: Rect, seat: int, bonus: int) -> None:
        page.box(column)
        rows = column.inset(GAP, TIGHT).down(3, 7, BAR_HEIGHT, FINGERTIP, KEY, KEY, gap=TIGHT)
        name, vp, bar, conflicts, vp_key, resolve_key = rows
        page.target(name.to(vp), f"vp {seat}", self.opening(CorrectionPad, self.play, "vp", seat))
        self._draw_name(page, name, seat)
        self._draw_vp(page, vp, seat)
        self._draw_bar(page, bar, seat)
        self._draw_conflicts(page, conflicts, seat, bonus)
        self._draw_seat_keys(page, vp_key, resolve_key, seat)

    def _draw_name(self, page: Page, rect: Rect, seat: int) -> None:
        tags = "\n".join(self._tags(seat))
        if tags:
            rect, corner = rect.across(1, KEY, gap=HAIR)
            page.text(
                corner, tags, SMALL, page.accent, align="right", wrap=True, name=f"tags {seat}"
            )
        person = self.person(seat)
        page.person(rect, person, ink=person.fill)

    def _tags(self, seat: int) -> list[str]:
        state = self.state
        if seat in state.left:
            return [_("has left")]
        tags = []
        if self.play.shows(ROUNDS) and seat == state.first_player:
            tags.append(_("starts"))
        if state.has_trailing_card and seat in state.trailing and any(state.vp):
            is_alone = len(state.trailing) == 1
            tags.append(_("fewest VP") if is_alone else _("tied fewest"))
        return tags

    def _draw_vp(self, page: Page, rect: Rect, seat: int) -> None:
        pending = pending_in_words(self.play, seat)
        if pending:
            rect, below = rect.down(1, SMALL_LINE, gap=0)
            page.text(below, pending, SMALL, page.accent, bold=True, name=f"pending {seat}")
        page.text(rect, self.state.vp[seat], FIGURE, name=f"vp {seat}")

    def _draw_bar(self, page: Page, bar: Rect, seat: int) -> None:
        """Shows how far the seat has come towards the VP target."""
        page.box(bar, theme.KEY)
        vp = self.state.vp[seat]
        if vp:
            share = min(1, vp / TARGET.of(self.state.setup))
            width = max(bar.h, bar.w * share)
            page.box(bar._replace(w=width), self.person(seat).fill)

    def _draw_conflicts(self, page: Page, row: Rect, seat: int, bonus: int) -> None:
        resolved = str(self.state.conflicts[seat])
        number_width = Fixed(DIGIT_WIDTH * len(resolved))
        number, words, badge = row.across(number_width, 1, BONUS_WIDTH, gap=TIGHT)
        page.text(number, resolved, HEADLINE, bold=True, name=f"conflicts {seat}")
        page.text(words, _("resolved"), SMALL, theme.MUTED, align="left")
        if bonus:
            page.box(badge.middle(h=LINE), BONUS_FILL, WIDE)
            page.text(badge, f"+{bonus}", colour=page.accent, bold=True, name=f"bonus {seat}")
        correct = self.opening(CorrectionPad, self.play, "conflicts", seat)
        page.target(row, f"conflicts {seat}", correct)

    def _draw_seat_keys(self, page: Page, vp_key: Rect, resolve_key: Rect, seat: int) -> None:
        add_one_vp: Action | None = None
        resolve: Action | None = None
        if seat not in self.state.left:
            add_one_vp = partial(self._add_one_vp, seat)
            resolve = partial(self._resolve, seat)
        seat_style = theme.bright(self.person(seat).fill)
        page.key(vp_key, f"+1 {seat}", _("+1 VP"), add_one_vp, font=LARGE)
        page.key(resolve_key, f"resolve {seat}", _("Resolve"), resolve, seat_style, LARGE)
