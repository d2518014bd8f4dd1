"""The standings that follow a round, and its revolution."""

from functools import partial

from companion.games.regime.state import BONUS_STAGES, Regime
from companion.games.regime.track import FACTION_NAMES, ROUNDS, UNREST
from companion.open_play import STANDINGS, OpenPlay
from companion.ui.games.regime.parts import LOOKS
from companion.ui.screens.game_view import ScoreColumn
from companion.ui.screens.in_play import PlayScreen
from companion.ui.screens.standings import draw_standings
from companion.ui.toolkit import Choice, Page, Screen
from companion.ui.toolkit.layout import BODY, FOOTER, PAD, TIGHT, WIDE_KEY, Rect
from language import N_, _, listed


def score_columns(state: Regime) -> list[ScoreColumn]:
    sums = state.sums()
    columns = []
    for band, look in enumerate(LOOKS):
        values = [score[band] for score in sums]
        stage = BONUS_STAGES.get(band, 0)  # Points earn no bonus, and so have no stage.
        columns.append(ScoreColumn(look.id, _(look.heading), values, look.ink, stage))
    return columns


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
        show_all_rounds = partial(self.give_way, self.all_rounds)
        page.right_key = Choice("all rounds", _("All rounds"), show_all_rounds)
        self._draw_standings(page)
        revolution, key = FOOTER.across(1, WIDE_KEY)
        self._draw_revolution(page, revolution)
        page.main_key(key, "next round", _("Round {n}", n=self.state.now.number), self.close)

    def _draw_standings(self, page: Page) -> None:
        state = self.state
        if self.play.shows(STANDINGS):
            outcome = state.outcome()
            total_heading = N_("WITH BONUS")
        else:
            outcome = state.outcome_by_points_alone()
            total_heading = ""
        columns = score_columns(state)
        draw_standings(self, page, BODY, state.setup, outcome, columns=columns, total=total_heading)

    def _draw_revolution(self, page: Page, rect: Rect) -> None:
        page.box(rect, LOOKS[UNREST].fill)
        top, below = rect.inset(PAD, TIGHT).rows(2, 0)
        page.text(top, self._who_falls(), bold=True, align="left", name="revolution")
        advice = _("The rest return to the grid. If the deck is empty, reshuffle the discards.")
        page.note(below, advice)

    def _who_falls(self) -> str:
        rows = self.state.now.track
        knows_all_three = all(rows)
        if not knows_all_three:
            return _("The three in space 6 fall to space 1.")
        fallen = listed(_(FACTION_NAMES[ousted[0]]) for ousted in rows)
        return _("{factions} fall to space 1.", factions=fallen)
