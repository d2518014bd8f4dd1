"""The left of the board, where the countdown is, and the ways of correcting it."""

from functools import partial

from companion.games.common import Correct
from companion.games.reign.entries import TakeFallBack
from companion.games.reign.fight import Roll
from companion.games.reign.state import Reign
from companion.ui.games.reign.details import ARMIES
from companion.ui.games.reign.dial import draw_countdown, draw_dial, draw_final_battle
from companion.ui.games.reign.fall import draw_banner
from companion.ui.games.reign.help import RuleQuestion
from companion.ui.games.reign.losses import ArmiesForm, toll_form
from companion.ui.games.reign.rolls import draw_roll
from companion.ui.screens.in_play import PlayScreen
from companion.ui.screens.numbers import CorrectionPad
from companion.ui.screens.reference import rule_key
from companion.ui.toolkit import Action, Choice, Choose, Dial, NumberPad, Page, theme
from companion.ui.toolkit.layout import KEY, PAD, SHORT_KEY, Rect
from language import _


def draw_tracker(page: Page, rect: Rect, state: Reign, roll: Roll | None) -> None:
    """Draws how near the next fall is. A single roll has the middle of it for a moment."""
    if state.disaster or state.final_battle:
        if roll:
            page.box(rect)
            draw_roll(page, rect.inset(PAD, PAD), roll)
        elif state.disaster:
            draw_banner(page, rect, state)
        else:
            draw_final_battle(page, rect)
        return
    face = draw_dial(page, rect, state)
    if roll:
        draw_roll(page, face, roll)
    else:
        draw_countdown(page, face, state.countdown)


class CountdownPanel:
    """Draws the left of the board, and answers the taps there."""

    def __init__(self, board: PlayScreen[Reign]) -> None:
        self._board = board
        self._play = board.play

    # Drawing

    def draw(self, page: Page, rect: Rect, roll: Roll | None) -> None:
        state = self._play.state
        if not state.disaster and not state.final_battle:
            draw_tracker(page, rect, state, roll)
            page.target(rect, "countdown", self._correct_countdown)
            return
        tracker, keys = rect.down(1, KEY)
        draw_tracker(page, tracker, state, roll)
        if not state.disaster:
            page.target(tracker, "countdown", self.correct_fallen_zones)
            page.key(keys, "count armies", _("Count armies"), self._count_armies)
            return
        correct = self._correct_last_fall if state.final_battle else self._correct_countdown
        page.target(tracker, "countdown", correct)
        self._draw_disaster_keys(page, keys)

    def _draw_disaster_keys(self, page: Page, rect: Rect) -> None:
        toll, rules = rect.across(1, SHORT_KEY)
        label = _("Losses") if self._play.shows(ARMIES) else _("Anyone out?")
        page.key(toll, "casualties", label, self._ask_toll)
        page.offer(rules, rule_key(self._board, self._play, "Disasters"), theme.QUIET)

    # The armies

    def _ask_toll(self) -> None:
        self._board.open(toll_form(self._board.stack, self._play))

    def _count_armies(self) -> None:
        self._board.open(ArmiesForm(self._play), afterwards=partial(self._play.switch, ARMIES))

    # Corrections

    def correct_fallen_zones(self) -> None:
        self._board.open(CorrectionPad(self._play, "zones_fallen"))

    def _correct_countdown(self) -> None:
        self._board.open(CorrectionPad(self._play, "countdown", enter=self._enter_countdown))

    def _enter_countdown(self, correction: Correct) -> None:
        if self._play.state.may_have_fallen_early(correction.value):
            self._ask_whether_zone_stands(
                if_standing=partial(self._ask_whose_turn, correction.value),
                if_gone=partial(self._play.enter, correction),
            )
        else:
            self._play.enter(correction)

    def _correct_last_fall(self) -> None:
        """Offers to take the seventh fall back, after which there is no countdown to tap."""
        self._ask_whether_zone_stands(if_standing=self._ask_countdown, if_gone=self._board.close)

    def _ask_whether_zone_stands(self, if_standing: Action, if_gone: Action) -> None:
        question = _("Is the zone that just fell still on the table?")
        answers = [
            Choice("take back", _("Yes: put the zone back"), if_standing),
            Choice("fallen", _("No, it is gone"), if_gone),
        ]
        self._board.stack.open_alone(RuleQuestion(self._play, "Disasters", question, answers))

    def _ask_countdown(self) -> None:
        number = self._play.state.number("countdown")
        dial = Dial(_(number.label), 1, number.low, number.high, self._ask_whose_turn)
        self._board.open(NumberPad(dial))

    def _ask_whose_turn(self, countdown: int) -> None:
        """Asks before taking a fall back, since the press too many also moved the turn on."""
        state = self._play.state
        answers = []
        for seat in state.standing:
            take_back = partial(self._play.enter, TakeFallBack(countdown, seat))
            answers.append(Choice(f"turn {seat}", state.name(seat), take_back))
        self._board.stack.open_alone(Choose(_("Whose turn is it?"), answers))
