"""A game's rules in brief."""

from functools import partial

from companion.games.base import Game
from companion.ui.screens.game_view import GameView
from companion.ui.toolkit import theme
from companion.ui.toolkit.layout import BODY, FOOTER, GAP, SMALL_LINE, TALL_KEY, TIGHT, WIDE
from companion.ui.toolkit.page import Page
from companion.ui.toolkit.screen import Screen
from language import _


class Reference(Screen):
    def __init__(self, game: Game, view: GameView) -> None:
        self.game, self.game_view = game, view
        self.topic = next(iter(view.reference))

    def accent(self) -> str:
        return self.game_view.accent

    def title(self) -> str:
        return _("{game}: the rules in brief", game=_(self.game.name))

    def draw(self, page: Page) -> None:
        topics, lines = self.game_view.reference, self.game_view.reference[self.topic]
        page.box(BODY)
        for row, line in zip(
            BODY.inset(WIDE, GAP).rows(len(lines), 0, TALL_KEY), lines, strict=True
        ):
            bullet, words = row.across(SMALL_LINE, 1, gap=TIGHT)
            page.dot(bullet, page.accent, TIGHT)
            page.text(words, _(line), align="left", wrap=True)
        chosen = theme.bright(page.accent) if len(topics) > 1 else theme.QUIET
        for number, (rect, topic) in enumerate(
            zip(FOOTER.columns(len(topics)), topics, strict=True)
        ):
            style = chosen if topic == self.topic else theme.PLAIN
            page.key(
                rect, f"topic {number}", _(topic), partial(setattr, self, "topic", topic), style
            )
