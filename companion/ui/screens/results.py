"""The ending: the finale, then each total with its working."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from companion.games.base import Entry, Outcome, State
from companion.games.ranking import by_total
from companion.games.setups import house_rules_in_words, title_of
from companion.open_play import OpenPlay
from companion.ui.screens.board import Board
from companion.ui.screens.chart import Chart
from companion.ui.screens.game_view import Routes
from companion.ui.screens.in_play import who_won
from companion.ui.screens.share import Share
from companion.ui.screens.standings import draw_standings
from companion.ui.toolkit import Action, Choice, Cue, Page, short, theme
from companion.ui.toolkit.layout import (
    BODY,
    FOOTER,
    GAP,
    LINE,
    MAIN_KEY,
    SMALL_LINE,
    TIGHT,
    WIDE_KEY,
    Fixed,
)
from companion.ui.toolkit.theme import HEADLINE, LARGE, TITLE
from language import _, listed, side_by_side

BEAT = 1.2  # seconds between bonuses


class Results(Board[State]):
    """No control is the usual one, so that a stray GO starts nothing."""

    def __init__(
        self,
        play: OpenPlay[Any],
        routes: Routes,
        with_finale: bool = False,
        way_back: Action | None = None,
    ) -> None:
        """A past play has a way back to its list, where a game just played has Undo."""
        super().__init__(play, routes)
        self.way_back = way_back
        standings = self.state.outcome().standings if with_finale else ()
        # Each bonus as (stage, seat), in the order that they land.
        self.to_land = sorted(
            (term.stage, seat)
            for seat, standing in enumerate(standings)
            for term in standing.terms
            if term.stage
        )
        self.landed: tuple[int, int] | None = None
        self.in_finale = bool(self.to_land)

    def opened(self) -> None:
        if self.in_finale:
            self.after(BEAT, self._land)

    def _land(self) -> None:
        self.in_finale = self.in_finale and bool(self.to_land)
        if self.in_finale and self.stack.top is self:
            self.landed = self.to_land.pop(0)
            self.stack.notices.cue(Cue.TICK)
            self.after(BEAT, self._land)

    def skip(self) -> bool:
        skipped, self.in_finale = self.in_finale, False
        return skipped

    def undo(self) -> None:
        self.skip()
        if self.way_back:
            self.way_back()
        else:
            super().undo()

    def redo(self) -> None:
        if not self.way_back:
            super().redo()

    def draw_header(self, page: Page) -> None:
        super().draw_header(page)
        if self.way_back:
            page.left_key = Choice("back", _("Back"), self.way_back)
        play, info, setup = self.play, self.play.info, self.state.setup
        if isinstance(play.journal[-1], Entry) and not play.steps[-1].before.finished:
            minutes = _("{n} min", n=info.minutes) if info.minutes else ""
            page.title = side_by_side(short(title_of(setup), 36), info.progress_in_words, minutes)
        rules = house_rules_in_words(setup)
        if play.game.has_title:
            rules = _("Lowest score wins") if play.game.winning(setup) == "lowest" else ""
        elif rules:
            rules = _("House rules: {rules}", rules=rules)
        page.subtitle = side_by_side(rules, self.game_view.results_hint(self.state))

    def draw(self, page: Page) -> None:
        self.draw_header(page)
        setup, outcome = self.state.setup, self.state.outcome()
        if self.in_finale:
            headline, colour = self._latest_bonus(outcome), theme.TEXT
            outcome = self._so_far(outcome)
        else:
            headline, colour = self._winners(outcome)
        columns, is_crowded = self.game_view.columns(self.state), len(setup.players) > 4
        rows_height = (300 if is_crowded else 256) + SMALL_LINE * bool(columns)
        top, rows = BODY.inset(0, -GAP).down(1, Fixed(rows_height), gap=0 if is_crowded else TIGHT)
        if outcome.reason and is_crowded:  # There is no room for it below.
            page.subtitle = outcome.reason
        elif outcome.reason:
            top, reason = top.down(1, LINE, gap=0)
            page.text(reason, outcome.reason, name="reason")
        font = HEADLINE if top.h > HEADLINE and not is_crowded else TITLE
        page.text(top, headline, font, colour, bold=True, name="headline")
        draw_standings(
            self,
            page,
            rows.down(1, Fixed(0), gap=TIGHT)[0],
            setup,
            outcome,
            columns=columns,
            crown=not self.in_finale,
            tap=lambda seat: self.opening(self.game_view.corrections, self.play, seat),
        )
        keys = [Choice("home", _("Home"), self.routes.go_home)]
        if len({self.play.opening.scores(), self.state.scores()}) > 1:
            keys.append(Choice("chart", _("Chart"), self.opening(Chart, self.play)))
        keys.append(Choice("share", _("Share"), self.opening(Share, self.play.info)))
        if self.game_view.settling and (settle := self.game_view.settling(self, self.play)):
            keys.append(settle)
        *rects, again = FOOTER.across(*[1] * len(keys), MAIN_KEY if len(keys) < 4 else WIDE_KEY)
        for rect, key in zip(rects, keys, strict=True):
            page.offer(rect, key, theme.QUIET)
        rematch = partial(self.routes.set_up, setup.game, self.play.info)
        page.key(again, "rematch", _("Play again"), rematch, page.bright, LARGE)

    def _winners(self, outcome: Outcome) -> tuple[str, str]:
        winners, setup = outcome.winners, self.state.setup
        alone = self.state.name(winners[0]) if len(winners) == 1 else ""
        if name := alone or self.game_view.winning_side(self.state):
            return _("{name} wins", name=name), self.person(winners[0]).fill
        if not winners:
            is_one_side = self.play.game.winning(setup) == "together" or len(setup.players) == 1
            return _("The game is lost") if is_one_side else _("Nobody won"), theme.TEXT
        if outcome.reason and len(winners) == len(self.state.seats) > 2:  # A tie has a reason.
            return _("Everyone shares the win"), theme.TEXT
        if len(winners) > 3 or not outcome.reason or setup.teams:
            return who_won(setup, winners), theme.TEXT
        names = listed(short(self.state.name(seat)) for seat in winners)
        return _("{names} share the win", names=names), theme.TEXT

    def _latest_bonus(self, outcome: Outcome) -> str:
        if not self.landed:
            return _("Before the bonuses…")
        stage, seat = self.landed
        term = next(term for term in outcome.standings[seat].terms if term.stage == stage)
        return f"{short(self.state.name(seat))}: +{term.words}"

    def _so_far(self, outcome: Outcome) -> Outcome:
        terms = [
            [term for term in standing.terms if (term.stage, seat) not in self.to_land]
            for seat, standing in enumerate(outcome.standings)
        ]
        return replace(by_total(self.state, terms), reason="")
