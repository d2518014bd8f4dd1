"""The board of a game with no scores, which only shows who is playing."""

from companion.games.tally.no_scores import NoScoresTally
from companion.open_play import OpenPlay
from companion.ui.games.tally import table_view
from companion.ui.games.tally.board import TallyBoard
from companion.ui.games.tally.sides import SIDES
from companion.ui.games.tally.words import note_on_seat
from companion.ui.screens.log import Log
from companion.ui.toolkit import Page, Screen
from companion.ui.toolkit.layout import BODY, FOOTER, GAP, PAD, WIDE_KEY
from companion.ui.toolkit.theme import NORMAL
from language import _


class NoScoresBoard(TallyBoard[NoScoresTally]):
    @staticmethod
    def corrections(play: OpenPlay[NoScoresTally], seat: int) -> Screen:
        return Log(play)

    def is_anything_scored(self) -> bool:
        return False

    def draw(self, page: Page) -> None:
        self.draw_header(page)
        for rect, seat in self.tiles(page, BODY, self.state.seats, SIDES):
            page.box(rect)
            name, note = rect.inset(PAD).across(5, 2)
            page.person(name, self.person(seat))
            page.note(note, note_on_seat(self.state, seat), align="right")
        words, end = FOOTER.across(1, WIDE_KEY)
        page.note(words.inset(GAP), _("No scores: at the end, say who won"), NORMAL)
        page.main_key(end, "end game", _("End game"), self.end_game)

    def draw_sides_from_afar(self, page: Page) -> None:
        table_view.draw_players(page, self.state)
