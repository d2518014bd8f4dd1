"""Reign's main screen: the countdown, a row for each seat, and the key that ends a turn."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.games.reign.entries import EndTurn
from companion.games.reign.state import Reign
from companion.ui.games.reign.armies import ArmiesPanel
from companion.ui.games.reign.battle import Referee
from companion.ui.games.reign.countdown import CountdownPanel
from companion.ui.games.reign.details import ARMIES
from companion.ui.games.reign.seat import SeatOptions
from companion.ui.screens.board import Board
from companion.ui.toolkit import DOUBLE_PRESS, Choice, Page, short
from companion.ui.toolkit.layout import BELOW_HEADER, LINE, PAD, WIDE, WIDE_KEY, Fixed
from companion.ui.toolkit.theme import LARGE, TITLE
from language import N_, _, side_by_side

ABOVE_KEYS, KEYS = BELOW_HEADER.down(1, Fixed(84), gap=WIDE)
COUNTDOWN, SEATS = ABOVE_KEYS.across(Fixed(284), 1)


class EndedTurn(NamedTuple):
    when: float
    seat: int
    state_after: Reign


class ReignBoard(Board[Reign]):
    seat_hint = N_("Your button: tap to end your turn, hold for battles and losses")
    _last_ended: EndedTurn | None = None

    def menu(self) -> Sequence[Choice]:
        press = CountdownPanel(self).correct_fallen_zones
        return [Choice("zones", _("Set fallen zones"), press)]

    # Ending a turn

    def seat(self, seat: int, held: bool) -> None:
        if held:
            self.open(SeatOptions(self.play, seat))
        elif self._has_just_ended_turn(seat):
            self._warn_of_second_press()
        elif seat == self.state.turn:
            self._end_turn()
        else:
            self.open(SeatOptions(self.play, seat))

    def hear_phone(self, before: Reign) -> None:
        super().hear_phone(before)
        if self.state.turns_ended > before.turns_ended:
            self._note_ended_turn(before.turn)

    def _press_end_turn(self) -> None:
        if self._turn_just_ended():
            self._warn_of_second_press()
        else:
            self._end_turn()

    def _end_turn(self) -> None:
        mover = self.state.turn
        self.play.enter(EndTurn())
        self._note_ended_turn(mover)

    def _note_ended_turn(self, seat: int) -> None:
        self._last_ended = EndedTurn(self.stack.timers.now, seat, self.state)

    def _turn_just_ended(self) -> EndedTurn | None:
        """Returns the turn that ended a moment ago, if nothing else has happened since."""
        ended = self._last_ended
        if ended is None or ended.state_after is not self.state:
            return None
        is_soon = self.stack.timers.now - ended.when < DOUBLE_PRESS
        return ended if is_soon else None

    def _has_just_ended_turn(self, seat: int) -> bool:
        ended = self._turn_just_ended()
        return ended is not None and ended.seat == seat

    def _warn_of_second_press(self) -> None:
        first_press = self.play.last_entry_in_words()
        self.stack.notices.warn(side_by_side(_("Second press ignored"), first_press), 2)

    # The page

    def draw(self, page: Page) -> None:
        self.draw_header(page)
        if not self.play.journal:
            page.title = _("Turn over a Disaster Card, and begin")
        state = self.state
        if state.final_battle and not state.disaster and self.play.shows(ARMIES):
            self._draw_final_battle(page)
        else:
            CountdownPanel(self).draw(page, COUNTDOWN)
            ArmiesPanel(self).draw_rows(page, SEATS)
        self._draw_keys(page)

    def _draw_final_battle(self, page: Page) -> None:
        """Gives the armies the whole width, since there is no countdown any more."""
        caption, armies = ABOVE_KEYS.down(LINE, 1)
        page.text(caption, _("Final battle"), LARGE, page.accent, bold=True, name="countdown")
        ArmiesPanel(self).draw_columns(page, armies)

    def _draw_keys(self, page: Page) -> None:
        state = self.state
        battle, end_turn = KEYS.across(WIDE_KEY, 1, gap=PAD)
        fight = self.opening(Referee, self.play) if state.pieces[state.turn] else None
        page.key(battle, "battle", _("Battle"), fight, font=LARGE)
        label = _("End {name}’s turn", name=short(state.name(state.turn), 16))
        page.main_key(end_turn, "end turn", label, self._press_end_turn, TITLE)
