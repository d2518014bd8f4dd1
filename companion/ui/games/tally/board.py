"""What the score pad's boards share: the header, the menu, and ending the game."""

from collections.abc import Sequence
from functools import partial
from typing import Any, TypeVar

from companion.games.base import COLOURS
from companion.games.setups import title_of
from companion.games.tally.entries import Finish
from companion.games.tally.state import Tally
from companion.open_play import OpenPlay
from companion.ui.games.tally import table_view
from companion.ui.games.tally.ending import who_won_question
from companion.ui.games.tally.grid_look import Caption
from companion.ui.games.tally.joining import Joining
from companion.ui.games.tally.words import aim_in_words, target_reached_in_words
from companion.ui.screens.board import Board
from companion.ui.toolkit import Choice, Choose, Page, Screen, short, theme
from companion.ui.toolkit.layout import GAP, Rect
from companion.ui.toolkit.theme import NORMAL
from language import _, side_by_side

T = TypeVar("T", bound=Tally)


class TallyBoard(Board[T]):
    has_table_view = True

    @staticmethod
    def corrections(play: OpenPlay[Any], seat: int) -> Screen:
        """Returns the screen that a tap on the seat's result opens."""
        raise NotImplementedError

    def is_anything_scored(self) -> bool:
        raise NotImplementedError

    def draw_header(self, page: Page) -> None:
        super().draw_header(page)
        if not self.play.journal:
            page.title = self.game_in_words()

    def game_in_words(self) -> str:
        title = short(title_of(self.state.setup), 32)
        return side_by_side(title, aim_in_words(self.state.sheet))

    def draw_target(self, page: Page, rect: Rect) -> None:
        page.box(rect, theme.WARNING)
        words = target_reached_in_words(self.state.sheet)
        page.text(rect.inset(GAP), words, NORMAL, theme.INK, bold=True, name="target")

    def draw_table_view(self, page: Page) -> None:
        page.title = self.play.last_entry_in_words()
        if self.announces_target():
            table_view.draw_target_reached(page, self.state)
        else:
            table_view.draw_caption(page, self.caption_from_afar())
        self.draw_sides_from_afar(page)

    def announces_target(self) -> bool:
        return self.state.target_reached

    def caption_from_afar(self) -> Caption:
        return Caption(self.game_in_words())

    def draw_sides_from_afar(self, page: Page) -> None:
        table_view.draw_sides(page, self.state)

    def menu(self) -> Sequence[Choice]:
        has_room = len(self.state.seats) < len(COLOURS) or self.state.left
        joining = Joining(self, self.play, self.is_anything_scored)
        return [
            Choice("join", _("Add a player"), joining.ask_who if has_room else None),
            Choice("end game", _("End game"), self.end_game, is_drastic=True),
        ]

    def end_game(self) -> None:
        if not self.state.is_won_by_score:
            self.open(who_won_question(self.play, Finish))
        elif self.is_anything_scored():
            self._end_by_scores()
        else:
            self._ask_about_empty_game()

    def _end_by_scores(self) -> None:
        if self.state.awaits_tie_rule:
            self.open(who_won_question(self.play, Finish))
        else:
            self.play.enter(Finish())

    def _ask_about_empty_game(self) -> None:
        answers = [
            Choice("end anyway", _("End anyway"), partial(self.play.enter, Finish())),
            Choice("discard", _("Delete this game"), self._discard, is_drastic=True, on_lift=True),
        ]
        hint = _("If it is ended, it counts in Statistics")
        self.open(Choose(_("Nothing has been scored"), answers, hint))

    def _discard(self) -> None:
        self.play.discard()
        self.routes.go_home()
        self.stack.notices.say(_("The game is deleted"))
