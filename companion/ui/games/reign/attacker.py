"""Changing a battle's attacker, which means that the turn here was wrong."""

from functools import partial

from companion.basics.refusal import Refused
from companion.games.reign.entries import CatchUp, EndTurn
from companion.games.reign.state import Reign
from companion.play import Step
from companion.ui.games.reign.catching_up import catch_up, turns_passing, zones_falling
from companion.ui.screens.in_play import PlayScreen
from companion.ui.screens.reference import rule_key
from companion.ui.toolkit import Action, Page, theme
from companion.ui.toolkit.layout import BELOW_HEADER, PAD, WIDE_KEY, Rect
from companion.ui.toolkit.theme import LARGE, NORMAL
from language import _

TALLEST_ROW = 160
TWO_LINES = 72


class AttackerQuestion(PlayScreen[Reign]):
    """Shows beside each other seat what it would take to make this that seat's turn."""

    title_font = LARGE

    def seat(self, seat: int, held: bool) -> None:
        raise Refused(_("That press was not counted: finish this page first"))

    def _early_end_turn(self) -> Step | None:
        """Returns the End turn that began this turn, unless the mover is known to have played."""
        if self.state.turn_begun:
            return None
        for step in reversed(self.play.steps):
            if step.entry.ends_turn:
                began_this_turn = _state_after(step).turn == self.state.turn
                return step if isinstance(step.entry, EndTurn) and began_this_turn else None
        return None

    def draw(self, page: Page) -> None:
        state = self.state
        page.title = _("Who attacks?")
        page.right_key = rule_key(self, self.play, "A turn")
        others = [seat for seat in state.standing if seat != state.turn]
        rows = BELOW_HEADER.middle(h=len(others) * TALLEST_ROW).rows(len(others))
        early_end = self._early_end_turn()
        for row, seat in zip(rows, others, strict=True):
            who, offers = row.across(WIDE_KEY, 1)
            page.person_tile(who, self.person(seat))
            # The meaning of an End turn is the seat whose turn it ended.
            if early_end and early_end.meaning() == seat:
                take_back, offers = offers.columns(2)
                self._draw_take_back(page, take_back, early_end)
            self._draw_catch_up(page, offers, seat)

    def _draw_take_back(self, page: Page, rect: Rect, end_turn: Step) -> None:
        zone_fell = _state_after(end_turn).disaster
        effect = _("The zone comes back") if zone_fell else _("It was pressed too soon")
        press = self.finishing(self.play.take_back, end_turn.id)
        _draw_offer(page, rect, "take back", _("Take back End turn"), effect, zone_fell, press)

    def _draw_catch_up(self, page: Page, rect: Rect, seat: int) -> None:
        entry = CatchUp(seat)
        turns = turns_passing(self.state, entry)
        zones = zones_falling(self.state, entry)
        zone_falls = entry.apply(self.state).disaster
        press = partial(catch_up, self.stack, self.play, seat, self.done)
        _draw_offer(page, rect, f"attacker {seat}", turns, zones, zone_falls, press)


def _state_after(step: Step) -> Reign:
    assert isinstance(step.after, Reign)
    return step.after


def _draw_offer(
    page: Page, rect: Rect, id_: str, label: str, effect: str, is_drastic: bool, press: Action
) -> None:
    page.box(rect, theme.KEY)
    first_line, second_line = rect.inset(PAD).middle(h=TWO_LINES).rows(2, gap=0)
    ink = theme.WARNING if is_drastic else theme.MUTED
    page.text(first_line, label, LARGE, name=id_)
    page.text(second_line, effect, NORMAL, ink, bold=is_drastic, name=f"{id_} effect")
    page.target(rect, id_, press, label=label)
