"""A game's rules: a list of topics, and a page for each."""

from functools import partial
from typing import Any, Protocol, runtime_checkable

from companion.games.base import Game
from companion.open_play import OpenPlay
from companion.ui.screens.game_view import GameView
from companion.ui.toolkit import Choice, Page, Screen, theme
from companion.ui.toolkit.layout import BELOW_HEADER, BODY, FOOTER, GAP, TALL_KEY, WIDE, Tiles
from companion.ui.toolkit.theme import NORMAL
from language import _

TOPICS = Tiles(narrowest=240, tallest=TALL_KEY)
LETTERS_A_LINE = 74


def rules_key(screen: Screen, game: Game, view: GameView) -> Choice:
    return Choice("rules", _("Rules"), screen.opening(Reference, game, view))


def rule_key(screen: Screen, play: OpenPlay[Any], topic: str) -> Choice:
    """Returns the key to the rule that a page applies. Back leads straight to that page again."""

    def open_rule() -> None:
        board = screen.stack.bottom
        assert isinstance(board, HasGameView)
        screen.open(Reference(play.game, board.game_view, topic))

    return Choice("rules", _("Rules"), open_rule)


@runtime_checkable
class HasGameView(Protocol):
    game_view: GameView


class Reference(Screen):
    def __init__(self, game: Game, view: GameView, topic: str = "") -> None:
        self.game = game
        self.game_view = view
        self.topics = list(view.reference)
        self.topic: int | None = None  # It is None while the list of topics shows.
        self.has_list = not topic and len(self.topics) > 1
        if not self.has_list:
            self.topic = self.topics.index(topic) if topic else 0

    def back(self) -> None:
        if self.topic is None or not self.has_list:
            self.close()
        else:
            self._turn_to(None)

    def _turn_to(self, topic: int | None) -> None:
        self.topic = topic
        self.ring = None

    def draw(self, page: Page) -> None:
        if self.topic is None:
            heading = _("how to play")
            self._draw_topics(page)
        else:
            heading = _(self.topics[self.topic])
            self._draw_rules(page, self.topics[self.topic])
            self._draw_neighbours(page, self.topic)
        page.title = f"{_(self.game.name)}: {heading}"

    def _draw_topics(self, page: Page) -> None:
        for rect, number in self.tiles(page, BELOW_HEADER, range(len(self.topics)), TOPICS):
            press = partial(self._turn_to, number)
            page.key(rect, f"topic {number}", _(self.topics[number]), press, suggest=True)

    def _draw_rules(self, page: Page, topic: str) -> None:
        rules = [_(rule) for rule in self.game_view.reference[topic]]
        page.box(BODY)
        # A rule gets room for its first line and a margin, and more for each further line.
        shares = [1.4 + len(rule) // LETTERS_A_LINE for rule in rules]
        area = BODY.inset(WIDE, GAP).middle(h=40 * sum(shares))
        rows = area.down(*shares, gap=0)
        for row, rule in zip(rows, rules, strict=True):
            if row is not rows[0]:
                divider = row._replace(h=1)
                page.box(divider, theme.KEY, radius=0)
            page.text(row.inset(GAP), rule, align="left", wrap=True)

    def _draw_neighbours(self, page: Page, number: int) -> None:
        """Draws the keys that lead to the topics before and after this one."""
        before, after = FOOTER.columns(2)
        if number > 0:
            label = f"‹ {_(self.topics[number - 1])}"
            page.key(before, "previous", label, partial(self._turn_to, number - 1), theme.QUIET)
        if number + 1 < len(self.topics):
            label = f"{_(self.topics[number + 1])} ›"
            page.main_key(after, "next", label, partial(self._turn_to, number + 1), NORMAL)
