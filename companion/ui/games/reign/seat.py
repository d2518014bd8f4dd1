"""What one seat can do: catch up, fight, handle stones, or go out."""

from functools import partial

from msgspec.structs import replace

from companion.games.base import Entry, put
from companion.games.common import Correct
from companion.games.reign import entries
from companion.games.reign.state import Reign
from companion.open_play import OpenPlay
from companion.ui.games.reign.battle import Referee
from companion.ui.games.reign.details import ARMIES, STONES
from companion.ui.games.reign.losses import enter_loss, lose
from companion.ui.games.reign.stones import with_stone
from companion.ui.screens.in_play import PlayScreen
from companion.ui.screens.numbers import CorrectionPad
from companion.ui.toolkit import DOUBLE_PRESS, Choice, Choose, Page, short
from companion.ui.toolkit.layout import BELOW_HEADER, TALL_KEY
from companion.ui.toolkit.theme import LARGE, TITLE
from language import N_, _, listed, ngettext


class SeatForm(PlayScreen[Reign]):
    def __init__(self, play: OpenPlay[Reign], seat: int) -> None:
        super().__init__(play)
        self.own = seat
        if seat != self.state.turn:
            self.seat_hint = N_("Your button: tap again to catch up")

    def seat(self, seat: int, held: bool) -> None:
        """Pressing again accepts the offer to catch up. Any other press is for the board."""
        if seat != self.own or held or seat == self.state.turn:
            self.close()
            super().seat(seat, held)
        elif self.stack.age >= DOUBLE_PRESS:
            self._catch_up()

    def draw(self, page: Page) -> None:
        page.title = self.state.name(self.own)
        state, seat = self.state, self.own
        top, below = BELOW_HEADER.down(TALL_KEY, 1)
        if seat in state.left:
            page.note(top, _("Has left the game"), LARGE, "center")
            return
        if not state.pieces[seat]:
            page.note(top, _("Out of the game"), LARGE, "center")
            press = partial(self._set, "pieces")
            page.key(below.rows(3)[0], "pieces", _("Put back in the game"), press)
            return
        if seat == state.turn:
            page.main_key(top, "battle", _("Battle"), partial(self._fight, None), TITLE)
        else:
            missed = entries.CatchUp(seat).apply(state).turns_ended - state.turns_ended
            label = ngettext(
                "It’s my turn: catch up {n} turn", "It’s my turn: catch up {n} turns", missed
            )
            page.main_key(top, "catch up", label, self._catch_up, TITLE)
        choices = self._choices()
        cells = below.rows(2) if len(choices) <= 2 else below.grid(2, (len(choices) + 1) // 2)
        for rect, choice in zip(cells, choices, strict=False):
            page.offer(rect, choice, font=LARGE)

    def _choices(self) -> list[Choice]:
        state, seat, choices = self.state, self.own, list[Choice]()

        def offer(id_: str, label: str, entry: Entry, is_drastic: bool = False) -> None:
            choices.append(Choice(id_, label, partial(self.done, entry), is_drastic))

        if self.play.shows(ARMIES):
            press = partial(self._lose, 1, entries.Lose(seat))
            choices.append(Choice("lose", _("Lost a piece"), press))
            label = _("Pieces: {n}", n=state.pieces[seat])
            choices.append(Choice("pieces", label, partial(self._set, "pieces")))
        if self.play.shows(STONES):
            offer("collect", _("Collected a stone"), entries.CollectStone(seat))
            use = partial(self.done, entries.UseStone(seat))
            press = partial(with_stone, self.stack, self.play, seat, use)
            choices.append(Choice("spend", _("Spent a stone"), press))
            label = _("Stones: {n}", n=state.stones[seat])
            choices.append(Choice("stones", label, partial(self._set, "stones")))
        if seat != state.turn:
            offer("my turn", _("My turn, keep the countdown"), entries.SetTurn(seat))
        if seat != state.turn and state.pieces[state.turn]:
            choices.append(Choice("battle", _("Battle"), partial(self._fight, seat)))
        out = entries.Out((seat,))
        if state.disaster or not state.leaves_turn_in_doubt(out.apply(state)):
            press = partial(self._lose, state.pieces[seat], out)
            choices.append(
                Choice("out", ngettext("Out", "They are out", 1), press, is_drastic=True)
            )
        else:
            offer("out before", _("Out before this turn"), replace(out, before_turn=True), True)
            offer("out during", _("Out in this turn"), replace(out, before_turn=False), True)
        return choices

    def _fight(self, defender: int | None) -> None:
        self.give_way(Referee(self.play, defender))

    def _lose(self, pieces: int, loss: entries.Loss) -> None:
        self.close()
        lose(self.stack, self.play, self.own, pieces, loss)

    def _catch_up(self) -> None:
        plain = entries.CatchUp(self.own)
        in_doubt = tuple(self.state.may_have_played_before(self.own))
        if not in_doubt:
            self.close()
            self.play.enter(plain)
            return
        answers = [
            Choice("no", _("No"), partial(self.play.enter, plain)),
            Choice("yes", _("Yes"), partial(self.play.enter, replace(plain, also_played=in_doubt))),
        ]
        names = listed(short(self.state.name(other)) for other in in_doubt)
        question = _("Did {names} play a turn before going out?", names=names)
        self.give_way(Choose(question, answers))

    def _set(self, what: str) -> None:
        def enter(entry: Correct) -> None:
            if what == "pieces" and (self.state.finished or not entry.value):
                pieces = put(self.state.pieces, self.own, entry.value)
                enter_loss(self.stack, self.play, entries.CountArmies(pieces))
            else:
                self.play.enter(entry)

        self.give_way(CorrectionPad(self.play, what, self.own, enter))
