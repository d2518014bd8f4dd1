"""The standings that follow a round, and its revolution."""

from functools import partial

from companion.games.regime.state import BONUS_STAGES, Regime
from companion.games.regime.track import ROUNDS, UNREST
from companion.open_play import STANDINGS, OpenPlay
from companion.ui.games.regime.factions import draw_faction, draw_unknown_faction
from companion.ui.games.regime.parts import LOOKS
from companion.ui.screens.game_view import ScoreColumn
from companion.ui.screens.in_play import PlayScreen
from companion.ui.screens.reference import rule_key
from companion.ui.screens.standings import draw_standings
from companion.ui.toolkit import Choice, Page, Screen, theme
from companion.ui.toolkit.layout import (
    BODY,
    FOOTER,
    GAP,
    HAIR,
    PAD,
    SHORT_KEY,
    SMALL_LINE,
    TIGHT,
    WIDE_KEY,
    Fixed,
    Rect,
)
from language import N_, _

FALLEN_CARDS = Fixed(224)


def score_columns(state: Regime) -> list[ScoreColumn]:
    sums = state.sums()
    columns = []
    for band, look in enumerate(LOOKS):
        values = [score[band] for score in sums]
        stage = BONUS_STAGES.get(band, 0)  # Points earn no bonus, and so have no stage.
        columns.append(ScoreColumn(look.id, _(look.heading), values, look.ink, stage))
    return columns


def totals_with_bonuses(state: Regime) -> str:
    outcome = state.outcome()
    standings = outcome.standings
    totals = [f"{state.short_name(seat)}: {standings[seat].total}" for seat in outcome.order]
    return _("With bonuses · {totals}", totals=", ".join(totals))


class RoundStandings(PlayScreen[Regime]):
    def __init__(self, play: OpenPlay[Regime], all_rounds: Screen) -> None:
        super().__init__(play)
        self.all_rounds = all_rounds

    def undo(self) -> None:
        self.stack.motion.forget()  # There is to be no revolution after all.
        self.close()
        self.stack.bottom.undo()

    def hear_phone(self, before: Regime) -> None:
        if len(self.state.ended) < len(before.ended):
            self.close()

    def draw(self, page: Page) -> None:
        page.title = _("After round {n} of {rounds}", n=len(self.state.ended), rounds=ROUNDS)
        page.left_key = Choice("undo", _("Undo"), self.undo)
        # This goes straight there, since passing by the board would set off the revolution.
        show_all_rounds = partial(self.stack.show, self.stack.bottom, self.all_rounds)
        page.right_key = Choice("all rounds", _("All rounds"), show_all_rounds)
        self._draw_standings(page)
        rules, revolution, key = FOOTER.across(SHORT_KEY, 1, WIDE_KEY)
        self._draw_revolution(page, revolution)
        page.main_key(key, "next round", _("Round {n}", n=self.state.now.number), self.close)
        page.offer(rules, rule_key(self, self.play, "The revolution"), theme.QUIET)

    def _draw_standings(self, page: Page) -> None:
        state = self.state
        rows = BODY
        if self.play.shows(STANDINGS):
            rows, note = BODY.down(1, SMALL_LINE, gap=HAIR)
            words = _(
                "Each total is the points plus the bonuses, as they would be if the game ended now"
            )
            outcome = state.outcome()
            # A tie for first place has no note in its rows, so its sentence goes here.
            page.note(note.inset(PAD), outcome.reason or words, align="right", name="about totals")
            total_heading = N_("WITH BONUS")
        else:
            outcome = state.outcome_by_points_alone()
            total_heading = ""
        columns = score_columns(state)
        draw_standings(self, page, rows, state.setup, outcome, columns=columns, total=total_heading)

    def _draw_revolution(self, page: Page, rect: Rect) -> None:
        page.box(rect, LOOKS[UNREST].fill)
        cards, words = rect.inset(TIGHT, TIGHT).across(FALLEN_CARDS, 1, gap=0)
        rows = self.state.now.track
        for card, ousted in zip(cards.columns(len(rows), TIGHT), rows, strict=True):
            if ousted:
                draw_faction(page, card, ousted[0])
            else:
                draw_unknown_faction(page, card)
        page.text(words.inset(GAP), _("These three fall from space 6 to space 1"), wrap=True)
