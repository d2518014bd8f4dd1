"""The standings that follow a round, and its revolution."""

from functools import partial

from companion.games.ranking import by_total
from companion.games.regime.state import Regime
from companion.games.regime.track import FACTION_NAMES, ROUNDS
from companion.open_play import STANDINGS, OpenPlay
from companion.ui.games.regime.parts import LOOKS
from companion.ui.screens.game_view import ScoreColumn
from companion.ui.screens.in_play import PlayScreen
from companion.ui.screens.standings import draw_standings
from companion.ui.toolkit import Choice, Page, Screen
from companion.ui.toolkit.layout import BODY, FOOTER, PAD, TIGHT, WIDE_KEY
from language import N_, _, listed


def score_columns(state: Regime) -> list[ScoreColumn]:
    sums, stages = state.sums(), (1, 2, 0)
    return [
        ScoreColumn(look.id, _(look.heading), [it[band] for it in sums], look.ink, stages[band])
        for band, look in enumerate(LOOKS)
    ]


class RoundStandings(PlayScreen[Regime]):
    def __init__(self, play: OpenPlay[Regime], all_rounds: Screen) -> None:
        super().__init__(play)
        self.all_rounds = all_rounds

    def undo(self) -> None:
        self.close()
        self.stack.bottom.undo()

    def hear_phone(self, before: Regime) -> None:
        if len(self.state.ended) < len(before.ended):
            self.close()

    def draw(self, page: Page) -> None:
        page.title = _("After round {n} of {rounds}", n=len(self.state.ended), rounds=ROUNDS)
        page.left_key = Choice("undo", _("Undo"), self.undo)
        page.right_key = Choice(
            "all rounds", _("All rounds"), partial(self.give_way, self.all_rounds)
        )
        state, outcome, total = self.state, self.state.outcome(), N_("WITH BONUS")
        if not self.play.shows(STANDINGS):
            outcome, total = by_total(state, [it.terms[:1] for it in outcome.standings]), ""
        draw_standings(
            self, page, BODY, state.setup, outcome, columns=score_columns(state), total=total
        )
        revolution, start = FOOTER.across(1, WIDE_KEY)
        page.box(revolution, LOOKS[0].fill)
        top, below = revolution.inset(PAD, TIGHT).rows(2, 0)
        words = _("The three in space 6 fall to space 1.")
        if all(state.now.track):
            fallen = listed(_(FACTION_NAMES[row[0]]) for row in state.now.track)
            words = _("{factions} fall to space 1.", factions=fallen)
        page.text(top, words, bold=True, align="left", name="revolution")
        page.note(
            below, _("The rest return to the grid. If the deck is empty, reshuffle the discards.")
        )
        page.main_key(start, "next round", _("Round {n}", n=state.now.number), self.close)
