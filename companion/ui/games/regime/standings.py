"""The standings that follow a round, and its revolution."""

from functools import partial

from msgspec.structs import replace

from companion.games.base import Outcome
from companion.games.ranking import by_total
from companion.games.regime.state import Regime
from companion.open_play import STANDINGS, OpenPlay
from companion.ui.games.regime.parts import BAND_FILL, BAND_INK, draw_faction
from companion.ui.screens.in_play import PlayScreen
from companion.ui.screens.standings import draw_standings
from companion.ui.toolkit import theme
from companion.ui.toolkit.layout import BODY, FOOTER, GAP, PAD, WIDE_KEY
from companion.ui.toolkit.page import Choice, Page
from companion.ui.toolkit.screen import Screen
from companion.ui.toolkit.theme import SMALL
from language import N_, _

UNKNOWN = (N_("colour?"), N_("title?"), N_("rank?"))


class RoundStandings(PlayScreen[Regime]):
    def __init__(self, play: OpenPlay[Regime], all_rounds: Screen) -> None:
        super().__init__(play)
        self.all_rounds = all_rounds

    def title(self) -> str:
        if self.play.shows(STANDINGS):
            return _("After round {n}, with bonuses as they stand", n=len(self.state.ended))
        return _("After round {n}", n=len(self.state.ended))

    def right_key(self) -> Choice:
        return Choice("all rounds", _("All rounds"), partial(self.give_way, self.all_rounds))

    def undo(self) -> None:
        self.close()
        self.play.undo()

    def _outcome(self) -> Outcome:
        state, outcome = self.state, self.state.outcome()
        if not self.play.shows(STANDINGS):
            outcome = by_total(state, [standing.terms[:1] for standing in outcome.standings])
        notes = (_("{unrest} Unrest, {calm} Calm", **score._asdict()) for score in state.sums())
        pairs = zip(outcome.standings, notes, strict=True)
        return Outcome(tuple(replace(it, note=it.note or note) for it, note in pairs))

    def draw(self, page: Page) -> None:
        now = self.state.now
        draw_standings(self, page, BODY, self.state.setup, self._outcome())
        revolution, start = FOOTER.across(1, WIDE_KEY)
        page.box(revolution, BAND_FILL[0])
        words, *cells = revolution.inset(PAD, GAP).across(4, 3, 3, 3)
        top, below = words.rows(2, 0)
        page.text(top, _("REVOLUTION"), SMALL, BAND_INK[0], bold=True, align="left")
        page.text(below, _("Space 6 falls to 1"), SMALL, align="left")
        for cell, unknown, ousted in zip(cells, UNKNOWN, now.track, strict=True):
            page.box(cell, theme.BACKGROUND, GAP)
            if ousted:
                draw_faction(page, cell, ousted[0])
            else:
                page.note(cell, _(unknown), align="center")
        page.main_key(start, "next round", _("Round {n}", n=now.number), self.close)
