"""Ragami's main screen: a column for each seat."""

from collections.abc import Sequence
from functools import partial

from companion.games.common import number_in
from companion.games.ragami.entries import Finish, Vp
from companion.games.ragami.state import TARGET, Ragami
from companion.open_play import STANDINGS, OpenPlay
from companion.ui.games.ragami.attempt import Attempt
from companion.ui.games.ragami.conflict import ConflictForm
from companion.ui.games.ragami.details import DICE, ROUNDS
from companion.ui.games.ragami.pending import pending_in_words, pending_seats, pending_vp
from companion.ui.games.ragami.rounds import DieForm, NextRoundForm, draw_conflict_die
from companion.ui.screens.board import Board
from companion.ui.screens.in_play import SEAT_COLUMNS
from companion.ui.screens.numbers import CorrectionPad, SeatCounts
from companion.ui.toolkit import Choice, Choose, Page, theme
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
OF_THE_TABLE = {"round": N_("Round: {n}"), "chips": N_("Chips left: {n}")}
OF_A_SEAT = {
    "vp": N_("VP: {n}"),
    "conflicts": N_("Conflicts: {n}"),
    "cubes": N_("Leftover cubes: {n}"),
}


class Corrections(Choose):
    """A choice of a seat's numbers, or of the table's."""

    def __init__(self, play: OpenPlay[Ragami], seat: int | None) -> None:
        choices = []
        for what, label in (OF_THE_TABLE if seat is None else OF_A_SEAT).items():
            correct = self.opening(CorrectionPad, play, what, seat)
            choices.append(Choice(what, _(label, n=number_in(play.state, what, seat)), correct))
        super().__init__(_("Which number is wrong?"), choices)


class RagamiBoard(Board[Ragami]):
    seat_hint = N_("Your button: tap for 1 VP, hold to resolve a conflict")

    def menu(self) -> Sequence[Choice]:
        choices = [Choice("end game", _("End game"), self._end_game, is_drastic=True)]
        if self._has_next_round_in_menu():
            choices.append(
                Choice("next round", _("Next round"), self.opening(NextRoundForm, self.play))
            )
        return choices

    def _has_next_round_in_menu(self) -> bool:
        """It is there whenever the board has no key for it, and it may still be needed."""
        if self.play.shows(ROUNDS):
            return self.state.last_round
        return bool(pending_seats(self.play))

    def seat(self, seat: int, held: bool) -> None:
        if held:
            self.state.check_seat(seat)
            self.stack.open_alone(ConflictForm(self.play, seat, Attempt()))
        else:
            self.play.enter(Vp(seat, 1))

    def _end_game(self) -> None:
        def finish(cubes: tuple[int, ...]) -> None:
            self.play.enter(Finish(cubes, pending_vp(self.play)))

        def doubt() -> str:
            return "" if self.state.last_round else _("Nobody has reached {n} VP yet", n=target)

        state, target = self.state, TARGET.of(self.state.setup)
        most = [state.numbers["cubes"].high * (seat not in state.left) for seat in state.seats]
        question, verb = _("Leftover cubes: every 2 are worth 1 VP"), _("Final scores")
        note = ""
        if pending := len(pending_seats(self.play)):
            note = ngettext("{n} pending VP counts too", "{n} pending VP count too", pending)
        self.open(SeatCounts(self.play, question, state.cubes, most, verb, finish, doubt, note))

    def draw(self, page: Page) -> None:
        self.draw_header(page)
        state, shows_rounds = self.state, self.play.shows(ROUNDS)
        bonuses = state.bonuses() if self.play.shows(STANDINGS) else {}
        for column, seat in self.tiles(page, BODY, state.seats, SEAT_COLUMNS):
            self._draw_seat(page, column, seat, bonuses[seat].amount if seat in bonuses else 0)
        about, main = FOOTER.across(1, WIDE_KEY)
        if shows_rounds:
            self._draw_round(page, about)
        elif state.last_round:
            page.box(about, theme.WARNING)
            page.text(
                about, _("Last round: play to its end"), LARGE, theme.INK, bold=True, name="round"
            )
        else:
            words = _(
                "The round in which someone reaches {n} VP is the last", n=TARGET.of(state.setup)
            )
            page.note(about.inset(GAP), words)
        if shows_rounds and not state.last_round:
            page.main_key(
                main, "next round", _("Next round"), self.opening(NextRoundForm, self.play)
            )
        else:
            page.main_key(main, "end game", _("End game"), self._end_game)

    def _draw_round(self, page: Page, rect: Rect) -> None:
        state, is_last = self.state, self.state.last_round
        if self.play.shows(DICE):
            *dice, rect = rect.across(*[KEY] * len(state.dice), 1, gap=TIGHT)
            for slot, cell in enumerate(dice):
                draw_conflict_die(page, cell, state.dice[slot])
                page.target(cell, f"die {slot}", self.opening(DieForm, self.play, slot))
        page.box(rect, theme.WARNING if is_last else theme.TILE)
        top, below = rect.inset(GAP, TIGHT).rows(2, 0)
        title = _("Last round") if is_last else _("Round {n}", n=state.round)
        page.text(top, title, colour=theme.INK if is_last else theme.TEXT, bold=True, name="round")
        chips = ngettext("{n} chip left", "{n} chips left", state.chips)
        page.text(below, chips, SMALL, theme.INK if is_last else theme.MUTED, name="chips")
        page.target(rect, "round", self.opening(Corrections, self.play, None))

    def _tags(self, seat: int) -> str:
        state = self.state
        if seat in state.left:
            return _("has left")
        tags = [_("starts")] if self.play.shows(ROUNDS) and seat == state.first_player else []
        if state.has_trailing_card and seat in state.trailing and any(state.vp):
            tags.append(_("fewest VP") if len(state.trailing) == 1 else _("tied fewest"))
        return "\n".join(tags)

    def _draw_seat(self, page: Page, column: Rect, seat: int, bonus: int) -> None:
        state, person = self.state, self.person(seat)
        page.box(column)
        parts = (3, 7, Fixed(TIGHT + HAIR), FINGERTIP, KEY, KEY)
        name, vp, bar, conflicts, point, resolve = column.inset(GAP, TIGHT).down(*parts, gap=TIGHT)
        page.target(name.to(vp), f"vp {seat}", self.opening(CorrectionPad, self.play, "vp", seat))
        if tags := self._tags(seat):
            name, corner = name.across(1, KEY, gap=HAIR)
            page.text(
                corner, tags, SMALL, page.accent, align="right", wrap=True, name=f"tags {seat}"
            )
        page.person(name, person, ink=person.fill)
        if pending := pending_in_words(self.play, seat):
            vp, below = vp.down(1, SMALL_LINE, gap=0)
            page.text(below, pending, SMALL, page.accent, bold=True, name=f"pending {seat}")
        page.text(vp, state.vp[seat], FIGURE, name=f"vp {seat}")
        page.box(bar, theme.KEY)
        if filled := min(1, state.vp[seat] / TARGET.of(state.setup)):
            page.box(bar._replace(w=max(bar.h, bar.w * filled)), person.fill)

        digits = Fixed(28 * len(str(state.conflicts[seat])))
        number, words, chip = conflicts.across(digits, 1, Fixed(44), gap=TIGHT)
        page.text(number, state.conflicts[seat], HEADLINE, bold=True, name=f"conflicts {seat}")
        page.text(words, _("resolved"), SMALL, theme.MUTED, align="left")
        if bonus:
            page.box(chip.middle(h=LINE), BONUS_FILL, WIDE)
            page.text(chip, f"+{bonus}", colour=page.accent, bold=True, name=f"bonus {seat}")
        correct = self.opening(CorrectionPad, self.play, "conflicts", seat)
        page.target(conflicts, f"conflicts {seat}", correct)

        is_playing = seat not in state.left
        press = partial(self.seat, seat, False) if is_playing else None
        page.key(point, f"+1 {seat}", _("+1 VP"), press, font=LARGE)
        press = partial(self.seat, seat, True) if is_playing else None
        page.key(resolve, f"resolve {seat}", _("Resolve"), press, theme.bright(person.fill), LARGE)
