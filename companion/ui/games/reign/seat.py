"""What one seat can do: catch up, fight, handle stones, or go out."""

from functools import partial
from math import ceil

from msgspec.structs import replace

from companion.games.base import put
from companion.games.common import Correct
from companion.games.reign import entries
from companion.games.reign.state import Reign
from companion.open_play import OpenPlay
from companion.ui.games.reign.battle import Referee
from companion.ui.games.reign.catching_up import catch_up
from companion.ui.games.reign.details import ARMIES, STONES
from companion.ui.games.reign.losses import enter_loss, lose
from companion.ui.games.reign.stones import with_stone
from companion.ui.screens.in_play import PlayScreen
from companion.ui.screens.numbers import CorrectionPad
from companion.ui.screens.reference import rule_key
from companion.ui.toolkit import DOUBLE_PRESS, Choice, Page
from companion.ui.toolkit.layout import BELOW_HEADER, TALL_KEY
from companion.ui.toolkit.theme import LARGE, TITLE
from language import N_, _, ngettext

TOP, BELOW_TOP = BELOW_HEADER.down(TALL_KEY, 1)


class SeatOptions(PlayScreen[Reign]):
    def __init__(self, play: OpenPlay[Reign], seat: int) -> None:
        super().__init__(play)
        self.own_seat = seat
        # This is settled on opening, so that no phone can put Out under a finger.
        self._is_final_battle = self.state.final_battle
        if not self._is_own_turn:
            self.seat_hint = N_("Your button: tap again to catch up")

    @property
    def _is_own_turn(self) -> bool:
        return self.own_seat == self.state.turn

    def seat(self, seat: int, held: bool) -> None:
        """Takes a second tap as accepting the offer to catch up. Any other is for the board."""
        accepts_offer = seat == self.own_seat and not held and not self._is_own_turn
        if not accepts_offer:
            self.close()
            super().seat(seat, held)
        elif self.stack.age >= DOUBLE_PRESS:
            self._catch_up()

    # The page

    def draw(self, page: Page) -> None:
        page.title = self.state.name(self.own_seat)
        page.right_key = rule_key(self, self.play, self._topic())
        if self.own_seat in self.state.left:
            page.note(TOP, _("Has left the game"), LARGE, "center")
        elif not self.state.pieces[self.own_seat]:
            page.note(TOP, _("Out of the game"), LARGE, "center")
            first_row = BELOW_TOP.rows(3)[0]
            page.key(first_row, "pieces", _("Put back in the game"), self._correct_pieces)
        elif self._is_final_battle:
            self._draw_going_out_keys(page)
            self._draw_choices(page, self._final_battle_choices())
            # A stray GO must not put anyone out.
            page.usual = "battle" if self._is_own_turn else "catch up"
        else:
            self._draw_main_key(page)
            self._draw_choices(page, self._choices() + self._going_out_choices())

    def _topic(self) -> str:
        return "Power Stones" if self.play.shows(STONES) else "A turn"

    def _draw_main_key(self, page: Page) -> None:
        if self._is_own_turn:
            page.main_key(TOP, "battle", _("Battle"), self._fight, TITLE)
            return
        caught_up = entries.CatchUp(self.own_seat).apply(self.state)
        missed = caught_up.turns_ended - self.state.turns_ended
        label = ngettext(
            "It’s my turn: catch up {n} turn", "It’s my turn: catch up {n} turns", missed
        )
        page.main_key(TOP, "catch up", label, self._catch_up, TITLE)

    def _draw_going_out_keys(self, page: Page) -> None:
        """Going out comes first in the final battle, since that is how the game ends."""
        choices = self._going_out_choices()
        for cell, choice in zip(TOP.columns(len(choices)), choices, strict=True):
            page.main_key(cell, choice.id, choice.label, choice.press, TITLE)

    def _draw_choices(self, page: Page, choices: list[Choice]) -> None:
        if len(choices) <= 2:
            cells = list(BELOW_TOP.rows(2))
        else:
            cells = BELOW_TOP.grid(across=2, down=ceil(len(choices) / 2))
        for cell, choice in zip(cells, choices, strict=False):
            page.offer(cell, choice, font=LARGE)

    # The choices

    def _choices(self) -> list[Choice]:
        choices = []
        if self.play.shows(ARMIES):
            choices += self._army_choices()
        if self.play.shows(STONES):
            choices += self._stone_choices()
        if not self._is_own_turn:
            choices += self._out_of_turn_choices()
        return choices

    def _final_battle_choices(self) -> list[Choice]:
        if self._is_own_turn:
            return [Choice("battle", _("Battle"), self._fight), *self._choices()]
        return self._choices()

    def _army_choices(self) -> list[Choice]:
        seat = self.own_seat
        return [
            Choice("lose", _("Lost a piece"), partial(self._lose, 1, entries.Lose(seat))),
            Choice("pieces", _("Pieces: {n}", n=self.state.pieces[seat]), self._correct_pieces),
        ]

    def _stone_choices(self) -> list[Choice]:
        seat = self.own_seat
        collect = partial(self.done, entries.CollectStone(seat))
        return [
            Choice("collect", _("Collected a stone"), collect),
            Choice("spend", _("Spent a stone"), self._spend_stone),
            Choice("stones", _("Stones: {n}", n=self.state.stones[seat]), self._correct_stones),
        ]

    def _out_of_turn_choices(self) -> list[Choice]:
        if self._is_final_battle:
            choices = [Choice("catch up", _("It’s my turn"), self._catch_up)]
        else:
            take_turn = partial(self.done, entries.SetTurn(self.own_seat))
            choices = [Choice("my turn", _("My turn, keep the countdown"), take_turn)]
        if self.state.pieces[self.state.turn]:
            defend = partial(self._fight, defender=self.own_seat)
            choices.append(Choice("battle", _("Battle"), defend))
        return choices

    def _going_out_choices(self) -> list[Choice]:
        state = self.state
        out = entries.Out((self.own_seat,))
        if state.disaster or not state.leaves_turn_in_doubt(out.apply(state)):
            press = partial(self._lose, state.pieces[self.own_seat], out)
            return [Choice("out", ngettext("Out", "They are out", 1), press, is_drastic=True)]
        out_before = partial(self.done, replace(out, before_turn=True))
        out_during = partial(self.done, replace(out, before_turn=False))
        return [
            Choice("out before", _("Out before this turn"), out_before, is_drastic=True),
            Choice("out during", _("Out in this turn"), out_during, is_drastic=True),
        ]

    # What they do

    def _fight(self, defender: int | None = None) -> None:
        self.give_way(Referee(self.play, defender))

    def _lose(self, pieces: int, loss: entries.Loss) -> None:
        self.close()
        lose(self.stack, self.play, self.own_seat, pieces, loss)

    def _spend_stone(self) -> None:
        use = partial(self.done, entries.UseStone(self.own_seat))
        with_stone(self.stack, self.play, self.own_seat, use)

    def _catch_up(self) -> None:
        self.close()
        catch_up(self.stack, self.play, self.own_seat, self.play.enter)

    def _correct_stones(self) -> None:
        self.give_way(CorrectionPad(self.play, "stones", self.own_seat))

    def _correct_pieces(self) -> None:
        self.give_way(CorrectionPad(self.play, "pieces", self.own_seat, self._enter_pieces))

    def _enter_pieces(self, correction: Correct) -> None:
        # Putting a seat out, or reopening the game, may leave the turn in doubt.
        if correction.value == 0 or self.state.finished:
            pieces = put(self.state.pieces, self.own_seat, correction.value)
            enter_loss(self.stack, self.play, entries.CountArmies(pieces))
        else:
            self.play.enter(correction)
