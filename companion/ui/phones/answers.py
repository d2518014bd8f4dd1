"""Remembers how each phone's requests have fared, so that one sent again never counts twice.

The answers are saved in the same write as the play's journal. After a power cut the two therefore
agree, and a phone sends again exactly what was lost.
"""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Struct

from companion.open_play import OpenPlay
from companion.phones.limits import MOST_UNANSWERED
from companion.phones.messages import Request
from companion.play import Operation


class Answer(Struct, array_like=True):
    number: int = 0  # Every request up to this one has been answered.
    refusals: list[tuple[int, str]] = []  # These numbers were refused, and the phone has not heard.

    def take(self, request: Request) -> None:
        self.number = request.number
        self.refusals = [refusal for refusal in self.refusals if refusal[0] > request.heard]

    def refuse(self, reason: str) -> None:
        """Marks the latest request as refused."""
        self.refusals = [*self.refusals, (self.number, reason)][-MOST_UNANSWERED:]


def _stand_in_for(token: str) -> str:
    """A token is a secret, and the games are copied to sticks."""
    return sha256(token.encode()).hexdigest()[:12]


class Answers:
    def __init__(self, saved: str = "") -> None:
        self._answers = msgspec.json.decode(saved or "{}", type=dict[str, Answer])

    def to(self, token: str) -> Answer:
        return self._answers.setdefault(_stand_in_for(token), Answer())

    def keep_only(self, tokens: Iterable[str]) -> None:
        self._answers = {_stand_in_for(token): self.to(token) for token in tokens}

    def enter(self, operation: Operation, play: OpenPlay[Any]) -> None:
        """Enters a phone's operation, so that it is saved together with its answer."""
        play.attach_answers(self._as_text())
        play.enter(operation, by_phone=True)

    def save_with(self, play: OpenPlay[Any]) -> None:
        answers = self._as_text()
        if play.info.answers != answers:
            play.save(answers=answers)

    def _as_text(self) -> str:
        given = {phone: answer for phone, answer in self._answers.items() if answer.number}
        return msgspec.json.encode(given).decode() if given else ""
