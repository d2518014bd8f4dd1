"""The play that is on the table, and keeping it saved."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from companion.games.base import Setup
from companion.play import Operation, Play, Redo, Undo
from companion.storage.card import Card
from companion.ui.screen import look_of

LONGEST_PAUSE = 30 * 60  # a longer wait between entries is a break, not playing time


class Sitting:
    def __init__(
        self, card: Card, play: Play, save: Callable[[Card, Play], None], now: Callable[[], float]
    ) -> None:
        self.card, self.play = card, play
        self.look = look_of(card.setup.game)
        self._save, self._now = save, now
        self._timed = now()

    def shows(self, detail: str) -> bool:
        return self.look.shows(self.card.details, detail)

    def do(self, operation: Operation) -> None:
        was_finished = self.play.state.finished
        self.play.enter(operation)
        pause = max(0, int(self._now() - self._timed))
        self._timed += pause
        played = 0 if was_finished else min(pause, LONGEST_PAUSE)
        self.card = self.card.summing_up(self.play)
        self.save(seconds=self.card.seconds + played)

    def save(self, **changes: Any) -> None:
        """Change the play's card, and save."""
        self.card = replace(self.card, **changes)
        self._save(self.card, self.play)

    def reseat(self, setup: Setup) -> None:
        self.play = Play(setup, self.play.journal)
        self.card = self.card.revised(setup=setup)
        self.save()

    def last_words(self) -> str:
        play = self.play
        if not play.journal:
            return "Nothing entered yet"
        if isinstance(play.journal[-1], Undo):
            return f"Undid: {play.undone[-1].sentence()}"
        again = "Redid: " if isinstance(play.journal[-1], Redo) else ""
        return again + play.done[-1].sentence()
