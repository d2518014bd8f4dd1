"""Shared kinds of page, each with a key to the rule of Reign that it applies."""

from collections.abc import Callable, Sequence

from companion.games.reign.state import Reign
from companion.open_play import OpenPlay
from companion.ui.screens.numbers import SeatCounts
from companion.ui.screens.reference import rule_key
from companion.ui.toolkit import Choice, Choose, Page


class RuleQuestion(Choose):
    def __init__(
        self,
        play: OpenPlay[Reign],
        topic: str,
        question: str,
        choices: Sequence[Choice],
        hint: str = "",
    ) -> None:
        super().__init__(question, choices, hint)
        self._play = play
        self._topic = topic

    def draw(self, page: Page) -> None:
        super().draw(page)
        page.right_key = rule_key(self, self._play, self._topic)


class CountsByRule(SeatCounts):
    def __init__(
        self,
        play: OpenPlay[Reign],
        topic: str,
        question: str,
        values: tuple[int, ...],
        most: Sequence[int],
        verb: str,
        enter: Callable[[tuple[int, ...]], None],
    ) -> None:
        super().__init__(play, question, values, most, verb, enter)
        self._topic = topic

    def draw(self, page: Page) -> None:
        super().draw(page)
        page.right_key = rule_key(self, self.play, self._topic)
