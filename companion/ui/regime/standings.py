"""The standings that follow a round, and its revolution."""

from msgspec.structs import replace

from companion.games.base import Outcome
from companion.games.ranking import by_total
from companion.games.regime.state import Regime
from companion.games.regime.track import ROWS
from companion.ui import theme
from companion.ui.kit import Page
from companion.ui.marks import BODY, FOOTER
from companion.ui.regime.parts import BAND_FILL, BAND_INK, draw_faction
from companion.ui.screen import STANDINGS, Choice, Screen
from companion.ui.screens.standings import draw_standings


class RoundStandings(Screen[Regime]):
    def title(self) -> str:
        bonuses = ", with bonuses as they stand" if self.shows(STANDINGS.key) else ""
        return f"After round {len(self.state.ended)}{bonuses}"

    def corner(self) -> Choice:
        from companion.ui.regime.rounds import AllRounds  # which leads back here

        return "All rounds", lambda: self.give_way(AllRounds(self.shell))

    def undo(self) -> None:
        self.close()
        self.shell.undo()

    def _outcome(self) -> Outcome:
        state = self.state
        outcome = state.outcome()
        if not self.shows(STANDINGS.key):
            outcome = by_total(state, [standing.terms[:1] for standing in outcome.standings])
        standings = tuple(
            replace(standing, note=standing.note or f"{score.unrest} Unrest, {score.calm} Calm")
            for standing, score in zip(outcome.standings, state.sums(), strict=True)
        )
        return Outcome(standings)

    def draw(self, page: Page) -> None:
        now = self.state.now
        draw_standings(page, BODY, self.setup, self._outcome())
        start, revolution = FOOTER.cut_right(190)
        page.box(revolution, BAND_FILL[0])
        words, cells = revolution.inset(12, 10).cut_left(170)
        top, below = words.inset(0, -4).rows(2, 0)
        page.text(top, "REVOLUTION", 17, BAND_INK[0], bold=True, align="left")
        page.text(below, "Space 6 falls to 1", 17, align="left")
        for cell, row, ousted in zip(cells.columns(len(ROWS), 6), ROWS, now.track, strict=True):
            page.box(cell, theme.BACKGROUND, 8)
            if ousted:
                draw_faction(page, cell, ousted[0], 19)
            else:
                page.note(cell, f"{row}?", 18, "center")
        page.main_key(start, f"Round {now.number}", self.close, id_="Next round")
