"""Grants or refuses what each phone asks, and tells it how it has fared."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.basics.refusal import Refused
from companion.open_play import OpenPlay
from companion.phones.messages import Asked, Request
from companion.phones.party import Party
from companion.phones.views import OwnView
from companion.ui.phones import seating, showing, undoing
from companion.ui.phones.answers import Answers
from companion.ui.phones.claims import Claim, Claims
from companion.ui.phones.game import Offers, PhoneGame, game_of
from companion.ui.toolkit import View
from language import _

# The page has these keys in every game.
SIT_KEY = "sit"
CLAIM_KEY = "claim"


class Requests:
    def __init__(self, view: View, on_change: Callable[[], None]) -> None:
        self._view = view
        self._answers = Answers()
        self._claims = Claims(view.stack, on_change)

    def resume(self, saved_answers: str) -> None:
        self._answers = Answers(saved_answers)

    def forget(self) -> None:
        self._answers = Answers()
        self._claims.forget()

    def follow(self, party: Party, play: OpenPlay[Any] | None) -> None:
        """Forgets whatever belongs to a phone or a play that has gone, and saves the rest."""
        self._answers.keep_only([*party.phones, *party.removed])
        self._claims.follow(party, play)
        if play:
            self._answers.save_with(play)

    # Answering

    def answer(self, asked: Asked, party: Party, play: OpenPlay[Any] | None) -> bool:
        """Answers a request, and says whether it was granted."""
        if asked.token not in party.phones:
            return False
        answer = self._answers.to(asked.token)
        if asked.request.number <= answer.number:
            return False  # This is a repeat.
        answer.take(asked.request)
        try:
            self._grant(asked, party, play)
        except Refused as reason:
            answer.refuse(str(reason))
            return False
        return True

    def _grant(self, asked: Asked, party: Party, play: OpenPlay[Any] | None) -> None:
        request = asked.request
        phone = party.phones[asked.token]
        if asked.is_late:
            raise Refused(_("It reached the device too late"))
        if not play or request.play != play.info.id:
            raise Refused(_("That game is no longer open"))
        seating.seat_everyone(party, play)
        if request.key == CLAIM_KEY and seating.is_anothers(request.seat, phone, play):
            assert request.seat is not None
            self._claim(asked.token, request.seat, party, play)
        elif request.key in (SIT_KEY, CLAIM_KEY):
            seating.sit(party, phone, request.seat, play)
            self._claims.withdraw(asked.token)
        elif phone.seat is None or request.seat != phone.seat:
            raise Refused(_("That seat is no longer yours"))
        else:
            self._enter(request, phone.seat, play)

    def _enter(self, request: Request, seat: int, play: OpenPlay[Any]) -> None:
        # The keys are worked out afresh, so a press counts only if it still means the same.
        game = game_of(play)
        offers = Offers()
        undoing.undo_key(game, seat, offers)
        showing.actions(game, seat, offers)
        operation = offers.operation_for(request)
        if operation is None:
            return
        _board, *open_screens = self._view.stack.screens
        if any(game.waits_for(screen, operation) for screen in open_screens):
            raise Refused(_("The device was busy. Finish there, then try again"))
        self._answers.enter(operation, play)
        undoing.remember(play, seat, operation)

    # Changing phones

    def _claim(self, token: str, seat: int, party: Party, play: OpenPlay[Any]) -> None:
        self._claims.follow(party, play)
        hand_over = partial(self._hand_over, token, seat, party, play)
        self._claims.add(Claim(token, seat, play.state.short_name(seat), hand_over))
        self._view.wake()

    def _hand_over(self, token: str, seat: int, party: Party, play: OpenPlay[Any]) -> None:
        for old_token, phone in party.phones.items():
            if phone.seat == seat:
                seating.sit(party, phone, None, play)
                self._claims.tell_loser(old_token)
        seating.sit(party, party.phones[token], seat, play)

    # Telling the phone

    def own_view(self, token: str, game: PhoneGame[Any] | None, seat: int | None) -> OwnView:
        answer = self._answers.to(token)
        if game is None or seat is None:
            news = self._claims.news_for(token)
            return OwnView(answer.number, answer.refusals, news=news)
        actions = showing.actions(game, seat, Offers())
        undo = undoing.undo_key(game, seat, Offers())
        return OwnView(answer.number, answer.refusals, seat, actions, undo)
