"""Reign's main screen: the countdown, a row for each seat, and the key that ends a turn."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.basics.refusal import Refused
from companion.games.base import Entry
from companion.games.reign.entries import EndTurn
from companion.games.reign.fight import Roll
from companion.games.reign.state import Reign
from companion.ui.games.reign import fall, table_view
from companion.ui.games.reign.armies import ArmiesPanel
from companion.ui.games.reign.battle import Referee
from companion.ui.games.reign.countdown import CountdownPanel
from companion.ui.games.reign.details import ARMIES
from companion.ui.games.reign.keys import end_turn_label
from companion.ui.games.reign.outlook import draw_outlook
from companion.ui.games.reign.rolls import draw_roll_in_band, read_rolls
from companion.ui.games.reign.seat import SeatOptions
from companion.ui.screens.board import Board
from companion.ui.screens.in_play import PlayForm
from companion.ui.toolkit import DOUBLE_PRESS, Choice, Page, theme
from companion.ui.toolkit.layout import (
    BELOW_HEADER,
    KEY,
    LINE,
    PAD,
    TALL_KEY,
    WIDE,
    WIDE_KEY,
    Fixed,
)
from companion.ui.toolkit.theme import LARGE, TITLE
from language import N_, _, side_by_side

ABOVE_KEYS, KEYS = BELOW_HEADER.down(1, Fixed(76), gap=PAD)
COUNTDOWN, BESIDE_COUNTDOWN = ABOVE_KEYS.across(Fixed(320), 1, gap=WIDE)
BANNER, _BANNER_KEYS = COUNTDOWN.down(1, KEY)

PAIR_WITHIN = 5  # Two dice within so many seconds are a battle. One alone shows for as long.


class EndedTurn(NamedTuple):
    when: float
    seat: int
    state_after: Reign


class ReignBoard(Board[Reign]):
    seat_hint = N_("Your button: tap to end your turn, hold for battles and losses")
    has_table_view = True
    most_stretch = 1.15  # With more, the dial's caption would run into its ring.
    _last_ended: EndedTurn | None = None
    _roll: Roll | None = None  # This single roll is on show.
    _has_fall_to_show = False  # A zone fell while another screen covered the board.

    def menu(self) -> Sequence[Choice]:
        press = CountdownPanel(self).correct_fallen_zones
        return [Choice("zones", _("Set fallen zones"), press)]

    # Ending a turn

    def seat(self, seat: int, held: bool) -> None:
        if any(isinstance(screen, PlayForm) for screen in self.stack.screens):
            # The press has come through a page of rules, under which a form is half filled.
            raise Refused(_("That press was not counted: finish this page first"))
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

    # Dice

    def hear_roll(self, dice: Sequence[int], is_six_sided: bool) -> bool:
        rolls = read_rolls(dice, is_six_sided)
        if self._roll:
            rolls.insert(0, self._roll)
        self._forget_roll()
        if len(rolls) == 1:
            self._roll = rolls[0]
            self.after(PAIR_WITHIN, self._forget_roll)
        elif rolls:
            self._open_referee(rolls)
        return True

    def _open_referee(self, rolls: Sequence[Roll]) -> None:
        state = self.state
        if not state.pieces[state.turn]:
            name = state.name(state.turn)
            raise Refused(_("{name} is out: end that turn before the next battle", name=name))
        self.open(Referee.opened_by(rolls, self.play, self._press_end_turn))

    def _press_battle(self) -> None:
        """A die that is on show goes along, or else the defender's would take its place."""
        rolls = [self._roll] if self._roll else []
        self._forget_roll()
        self.open(Referee(self.play, rolls=rolls))

    def _forget_roll(self) -> None:
        self._roll = None
        self.stack.timers.cancel(self)

    # A zone falls

    def hear_entry(self, entry: Entry, before: Reign) -> None:
        self._forget_roll()
        has_just_fallen = self.state.zones_fallen > before.zones_fallen
        if self.state.disaster and (has_just_fallen or self._has_fall_to_show):
            self._has_fall_to_show = self is not self.stack.top
            self.play_moment(fall.FALL)

    def on_top(self) -> None:
        self._has_fall_to_show = False

    # The page

    def draw(self, page: Page) -> None:
        self.draw_header(page)
        page.title = self._title()
        progress = self.progress_of(fall.FALL)
        if progress is not None and fall.fills_page(progress):
            fall.draw_fall(page, ABOVE_KEYS, self.state, progress)
            self._draw_keys(page, fall.PLAIN_KEY, fall.BRIGHT_KEY)
            return
        state = self.state
        if state.final_battle and not state.disaster and self.play.shows(ARMIES):
            self._draw_final_battle(page)
        else:
            self._draw_countdown_and_seats(page)
        if progress is not None:
            fall.draw_settling(page, BANNER, progress)
        self._draw_keys(page, theme.PLAIN, page.bright)

    def draw_table_view(self, page: Page) -> None:
        page.title = self._title()
        page.go = self._press_end_turn
        progress = self.progress_of(fall.FALL)
        table_view.draw(page, self.state, self.play.shows(ARMIES), progress, self._roll)

    def passing_sight(self) -> Roll | None:
        return self._roll

    def _title(self) -> str:
        if not self.play.journal:
            return _("{name} begins", name=self.state.name(self.state.turn))
        return self.play.last_entry_in_words()

    def _draw_countdown_and_seats(self, page: Page) -> None:
        CountdownPanel(self).draw(page, COUNTDOWN, self._roll)
        outlook = ArmiesPanel(self).draw_rows(page, BESIDE_COUNTDOWN)
        draw_outlook(page, outlook, self.state)

    def _draw_final_battle(self, page: Page) -> None:
        """Gives the armies the whole width, since there is no countdown any more."""
        if self._roll:
            band, armies = ABOVE_KEYS.down(TALL_KEY, 1)
            draw_roll_in_band(page, band, self._roll)
        else:
            caption, armies = ABOVE_KEYS.down(LINE, 1)
            page.text(caption, _("Final battle"), LARGE, page.accent, bold=True, name="countdown")
        ArmiesPanel(self).draw_columns(page, armies)

    def _draw_keys(self, page: Page, plain: theme.Style, bright: theme.Style) -> None:
        state = self.state
        battle, end_turn = KEYS.across(WIDE_KEY, 1, gap=PAD)
        fight = self._press_battle if state.pieces[state.turn] else None
        page.key(battle, "battle", _("Battle"), fight, plain, LARGE)
        label = end_turn_label(state)
        page.key(end_turn, "end turn", label, self._press_end_turn, bright, TITLE, suggest=True)
