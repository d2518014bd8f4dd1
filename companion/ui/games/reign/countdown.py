"""The board's countdown, the banner for a zone that falls, and the ways of correcting both."""

from functools import partial

from companion.games.common import Correct
from companion.games.reign.entries import TakeFallBack
from companion.games.reign.state import ZONES, Reign
from companion.ui.games.reign.details import ARMIES
from companion.ui.games.reign.losses import ArmiesForm, toll_form
from companion.ui.screens.in_play import PlayScreen
from companion.ui.screens.numbers import CorrectionPad
from companion.ui.toolkit import Action, Choice, Choose, Dial, NumberPad, Page, shapes, theme
from companion.ui.toolkit.layout import GAP, KEY, LINE, PAD, TIGHT, Rect
from companion.ui.toolkit.marks import Shape
from companion.ui.toolkit.theme import FIGURE, HEADLINE, INK, NORMAL, TITLE
from language import _, ngettext

ZONE_MARGIN = 2  # This many degrees are left clear at each end of a zone's arc.
# Each pair is an arc's inner and outer edge, as shares of the ring's radius.
STANDING_EDGES = (0.8, 1.0)
FALLEN_EDGES = (0.89, 0.91)


def draw_zones(page: Page, rect: Rect, fallen: int, colour: str) -> None:
    """Draws a ring with an arc for each zone. A fallen one is a thin line."""
    radius = rect.h / 2 - TIGHT
    for zone in range(ZONES):
        start = 360 * zone / ZONES + ZONE_MARGIN
        end = 360 * (zone + 1) / ZONES - ZONE_MARGIN
        inner, outer = FALLEN_EDGES if zone < fallen else STANDING_EDGES
        arc = shapes.arc(start, end, inner * radius, outer * radius)
        falls_next = zone == fallen
        page.marks.append(Shape(rect.centre, arc, colour if falls_next else theme.SLATE))


class CountdownPanel:
    """Draws the left of the board, and answers the taps there."""

    def __init__(self, board: PlayScreen[Reign]) -> None:
        self._board = board
        self._play = board.play

    # Drawing

    def draw(self, page: Page, rect: Rect) -> None:
        state = self._play.state
        if state.disaster:
            self._draw_disaster(page, rect)
        elif state.final_battle:
            self._draw_final_battle(page, rect)
        else:
            self._draw_countdown(page, rect)

    def _draw_countdown(self, page: Page, rect: Rect) -> None:
        countdown = self._play.state.countdown
        ring, caption = rect.down(1, LINE, gap=0)
        face = self._draw_ring(page, ring)
        colour = page.accent if countdown == 1 else theme.TEXT
        page.text(face, countdown, FIGURE, colour, name="countdown")
        words = ngettext("turn until a zone falls", "turns until a zone falls", countdown)
        page.note(caption, words, NORMAL, "center")
        page.target(rect, "countdown", self._correct_countdown)

    def _draw_final_battle(self, page: Page, rect: Rect) -> None:
        ring, key = rect.down(1, KEY, gap=0)
        face = self._draw_ring(page, ring).middle(w=150)
        words = _("Final battle")
        page.text(face, words, HEADLINE, page.accent, bold=True, wrap=True, name="countdown")
        page.target(ring, "countdown", self.correct_fallen_zones)
        page.key(key, "count armies", _("Count armies"), self._count_armies)

    def _draw_ring(self, page: Page, rect: Rect) -> Rect:
        """Draws the zones, and returns the room inside them."""
        state = self._play.state
        draw_zones(page, rect, state.zones_fallen, page.accent)
        # Two digits must be smaller than one, to fit inside the ring.
        height = 190 if state.countdown < 10 else 144
        return rect.middle(184, height)

    def _draw_disaster(self, page: Page, rect: Rect) -> None:
        banner, key = rect.down(1, KEY)
        page.box(banner, page.accent)
        headline, advice, bottom = banner.inset(GAP, PAD).down(3, 3, 4)
        page.text(headline, _("A zone falls"), HEADLINE, INK, bold=True, name="banner")
        page.text(advice, self._disaster_advice(), colour=INK, wrap=True)
        if self._play.state.final_battle:
            page.text(bottom, _("Final battle"), TITLE, INK, bold=True, name="countdown")
            page.target(banner, "countdown", self._correct_last_fall)
        else:
            self._draw_next_countdown(page, bottom)
            page.target(banner, "countdown", self._correct_countdown)
        label = _("Losses") if self._play.shows(ARMIES) else _("Anyone out?")
        page.key(key, "casualties", label, self._ask_toll)

    def _disaster_advice(self) -> str:
        if self._play.state.final_battle:
            then = _("Only the centre is left.")
        else:
            then = _("Turn over a new card.")
        return _("Remove the zone on the card.") + "\n" + then

    def _draw_next_countdown(self, page: Page, rect: Rect) -> None:
        countdown = self._play.state.countdown
        number, label = rect.columns(2, PAD)
        page.text(number, countdown, FIGURE, INK, align="right", name="countdown")
        words = ngettext("turn until\nthe next", "turns until\nthe next", countdown)
        page.text(label, words, colour=INK, align="left", wrap=True)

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
        self._board.stack.open_alone(Choose(question, answers))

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
