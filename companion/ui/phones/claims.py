"""A phone may claim a seat that another phone has. One tap on the device hands it over."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from companion.open_play import OpenPlay
from companion.phones.party import Party
from companion.ui.toolkit import DOUBLE_PRESS, Choice, Stack
from language import N_, _

CLAIM_TIMER = "seat claim"
SECONDS_ON_OFFER = 60
UNANSWERED = N_("Nobody gave you the seat on the device. You can ask again")
SEAT_LOST = N_("Your seat was given to another phone")


class Claim(NamedTuple):
    token: str
    seat: int
    name: str
    hand_over: Callable[[], None]

    @property
    def label(self) -> str:
        return _("Give {name}’s seat to the new phone", name=self.name)


class Claims:
    """Offers one claim at a time in the device's header, where it holds nothing up."""

    def __init__(self, stack: Stack, on_change: Callable[[], None]) -> None:
        self._stack = stack
        self._on_change = on_change
        self._play_id: str | None = None
        self._waiting: list[Claim] = []
        self._news: dict[str, str] = {}  # Each token leads to words that are marked with N_.

    def _claim_of(self, token: str) -> Claim | None:
        return next((claim for claim in self._waiting if claim.token == token), None)

    def news_for(self, token: str) -> str:
        if claim := self._claim_of(token):
            return _("On the device, tap “{key}”", key=claim.label)
        return _(self._news[token]) if token in self._news else ""

    def add(self, claim: Claim) -> None:
        earlier = self._claim_of(claim.token)
        if earlier is None or earlier.seat != claim.seat:
            self.withdraw(claim.token)
            self._become([*self._waiting, claim])

    def withdraw(self, token: str) -> None:
        """Forgets a phone's claim and its news, since it has moved on."""
        self._news.pop(token, None)
        self._become([claim for claim in self._waiting if claim.token != token])

    def tell_loser(self, token: str) -> None:
        self._news[token] = SEAT_LOST

    def follow(self, party: Party, play: OpenPlay[Any] | None) -> None:
        """Forgets the claims that no longer stand, since their play or their phone has gone."""
        play_id = play.info.id if play else None
        if play_id != self._play_id:
            self._play_id = play_id
            self.forget()
        self._become([claim for claim in self._waiting if claim.token in party.phones])

    def forget(self) -> None:
        self._news = {}
        self._become([])

    def _become(self, waiting: list[Claim]) -> None:
        has_new_first = waiting[:1] != self._waiting[:1]
        self._waiting = waiting
        if has_new_first:
            self._offer_first()
        self._on_change()

    def _offer_first(self) -> None:
        timers = self._stack.timers
        if not self._waiting:
            self._stack.notices.errand = None
            timers.cancel(CLAIM_TIMER)
            return
        claim = self._waiting[0]
        grant = partial(self._grant, claim, offered_at=timers.now)
        self._stack.notices.errand = Choice("give seat", claim.label, grant)
        timers.set(CLAIM_TIMER, SECONDS_ON_OFFER, partial(self._let_lapse, claim))

    def _grant(self, claim: Claim, offered_at: float) -> None:
        if self._stack.timers.now - offered_at < DOUBLE_PRESS:
            return  # That touch was meant for whatever was there before.
        self.withdraw(claim.token)
        claim.hand_over()
        self._stack.notices.tick()

    def _let_lapse(self, claim: Claim) -> None:
        self.withdraw(claim.token)
        self._news[claim.token] = UNANSWERED
