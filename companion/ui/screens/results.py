"""The ending: the finale, then each total with its working."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from companion.games.base import Entry, Outcome, State
from companion.games.ranking import by_total
from companion.games.setups import house_rules_in_words, title_of
from companion.games.words import listed
from companion.ui import theme
from companion.ui.kit import Page, seat_colour, short
from companion.ui.marks import FOOTER, Rect
from companion.ui.screen import PlayScreen
from companion.ui.screens.chart import Chart
from companion.ui.screens.setup import rematch
from companion.ui.screens.share import Share
from companion.ui.screens.standings import draw_standings

if TYPE_CHECKING:
    from companion.ui.shell import Shell

BEAT = 1.2  # seconds between bonuses


class Results(PlayScreen[State]):
    """The ring rests nowhere, so that a stray GO starts nothing."""

    def __init__(self, shell: Shell, finale: bool = False) -> None:
        super().__init__(shell)
        standings = self.state.outcome().standings if finale else ()
        # Each bonus as (stage, seat), in the order that they land.
        self.to_land = sorted(
            (term.stage, seat)
            for seat, standing in enumerate(standings)
            for term in standing.terms
            if term.stage
        )
        self.landed: tuple[int, int] | None = None
        self.in_finale = bool(self.to_land)
        if self.in_finale:
            shell.timers.set("finale", BEAT, self._land)

    def _land(self) -> None:
        self.in_finale = self.in_finale and bool(self.to_land)
        if self.in_finale and self.shell.screen is self:
            self.landed = self.to_land.pop(0)
            self.shell.cue("tick")
            self.shell.timers.set("finale", BEAT, self._land)

    def skip(self) -> bool:
        skipped, self.in_finale = self.in_finale, False
        return skipped

    def undo(self) -> None:
        self.skip()
        super().undo()

    def title(self) -> str:
        sitting = self.shell.sitting
        last = sitting.play.journal[-1]
        if not isinstance(last, Entry) or sitting.play.steps[-1].before.finished:
            return sitting.last_words()
        minutes = sitting.card.minutes
        about = (title_of(self.setup), self.state.progress(), f"{minutes} min" if minutes else "")
        return " · ".join(filter(None, about))

    def subtitle(self) -> str:
        rules = house_rules_in_words(self.setup)
        return (
            f"House rules: {rules}" if rules and not self.shell.sitting.play.game.generic else rules
        )

    def draw(self, page: Page) -> None:
        shell, setup, outcome = self.shell, self.setup, self.state.outcome()
        if self.in_finale:
            headline, colour = self._latest_bonus(outcome), theme.TEXT
            outcome = self._so_far(outcome)
        else:
            headline, colour = self._winners(outcome)
        crowded = len(setup.players) == 5
        top, below = Rect(8, 60, 784, 346).cut_top(38 if crowded else 54, 0)
        reason, rows = below.cut_top(20 if crowded else 28, 0 if crowded else 6)
        if not outcome.reason:
            top = top._replace(h=rows.y - top.y)
        page.text(top, headline, 32 if crowded else 44, colour, bold=True, name="headline")
        page.text(reason, outcome.reason, 16 if crowded else 19, theme.MUTED, name="reason")
        draw_standings(page, rows, setup, outcome, crown=not self.in_finale, tap=self._correct)
        again, keys = FOOTER.cut_right(290)
        home, chart, share = keys.columns(3)
        page.key(home, "Home", shell.home, theme.QUIET)
        page.key(chart, "Chart", partial(self.open, Chart(shell)), theme.QUIET)
        page.key(share, "Share", lambda: self.open(Share(shell)), theme.QUIET)
        press = partial(rematch, shell, shell.sitting.card)
        page.key(again, "Rematch", press, theme.bright(page.accent), 26)

    def _correct(self, seat: int) -> None:
        self.open(self.shell.sitting.look.corrections(self.shell, seat))

    def _winners(self, outcome: Outcome) -> tuple[str, str]:
        first, *others = winners = outcome.winners
        if not others:
            return f"{self.state.name(first)} wins", seat_colour(self.setup, first)
        if len(winners) == len(self.state.seats) > 2:
            return "Everyone shares the win", theme.TEXT
        return f"{listed(short(self.state.name(s)) for s in winners)} share the win", theme.TEXT

    def _latest_bonus(self, outcome: Outcome) -> str:
        if not self.landed:
            return "Before the bonuses…"
        stage, seat = self.landed
        term = next(term for term in outcome.standings[seat].terms if term.stage == stage)
        return f"{short(self.state.name(seat))}: +{term.amount} {term.reason}"

    def _so_far(self, outcome: Outcome) -> Outcome:
        terms = [
            [term for term in standing.terms if (term.stage, seat) not in self.to_land]
            for seat, standing in enumerate(outcome.standings)
        ]
        return replace(by_total(self.state, terms), reason="")
