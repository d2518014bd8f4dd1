"""The ending: the finale, then each total with its working."""

from functools import partial
from typing import Any, NamedTuple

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
    Rect,
)
from companion.ui.toolkit.theme import HEADLINE, LARGE, TITLE
from language import _, listed, side_by_side

BEAT = 1.2  # This many seconds pass between bonuses.
CROWD = 5  # From this many players, the standings take more of the page.


class FinaleBonus(NamedTuple):
    """Names one seat's bonus. Bonuses land in the order in which these sort."""

    stage: int
    seat: int


def _bonuses_in(outcome: Outcome) -> list[FinaleBonus]:
    bonuses = []
    for seat, standing in enumerate(outcome.standings):
        for term in standing.terms:
            if term.stage:
                bonuses.append(FinaleBonus(term.stage, seat))
    return sorted(bonuses)


class Results(Board[State]):
    """Shows how a play ended. No control is the usual one, so that a stray GO starts nothing."""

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
        self.to_land = _bonuses_in(self.state.outcome()) if with_finale else []
        self.last_landed: FinaleBonus | None = None
        self.in_finale = bool(self.to_land)

    def opened(self) -> None:
        if self.in_finale:
            self.after(BEAT, self._land)

    def _land(self) -> None:
        if not self.to_land:
            self.in_finale = False
        if self.in_finale and self.stack.top is self:
            self.last_landed = self.to_land.pop(0)
            self.stack.notices.cue(Cue.TICK)
            self.after(BEAT, self._land)

    def skip(self) -> bool:
        was_in_finale = self.in_finale
        self.in_finale = False
        return was_in_finale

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
        if self._was_ending_last():
            page.title = self._game_and_length()
        page.subtitle = side_by_side(self._rules_note(), self.game_view.results_hint(self.state))

    def _was_ending_last(self) -> bool:
        """Says whether the last thing done was the entry that ended the game."""
        was_entry = isinstance(self.play.journal[-1], Entry)
        return was_entry and not self.play.steps[-1].before.finished

    def _game_and_length(self) -> str:
        info = self.play.info
        title = short(title_of(self.state.setup), 36)
        minutes = _("{n} min", n=info.minutes) if info.minutes else ""
        return side_by_side(title, info.progress_in_words, minutes)

    def _rules_note(self) -> str:
        game = self.play.game
        setup = self.state.setup
        if game.has_title:
            return _("Lowest score wins") if game.winning(setup) == "lowest" else ""
        rules = house_rules_in_words(setup)
        return _("House rules: {rules}", rules=rules) if rules else ""

    def draw(self, page: Page) -> None:
        self.draw_header(page)
        outcome = self.state.outcome()
        if self.in_finale:
            headline = self._latest_bonus(outcome)
            colour = theme.TEXT
            outcome = self._so_far(outcome)
        else:
            headline, colour = self._headline_and_colour(outcome)
        columns = self.game_view.columns(self.state)
        top, rows = self._split_body(has_headings=bool(columns))
        self._draw_headline(page, top, headline, colour, outcome.reason)
        draw_standings(
            self,
            page,
            rows,
            self.state.setup,
            outcome,
            columns=columns,
            crown=not self.in_finale,
            tap=lambda seat: self.opening(self.game_view.corrections, self.play, seat),
        )
        self._draw_footer(page)

    @property
    def _is_crowded(self) -> bool:
        return len(self.state.setup.players) >= CROWD

    def _split_body(self, has_headings: bool) -> tuple[Rect, Rect]:
        """Returns the room for the headline, and the room for the standings."""
        height: float = 300 if self._is_crowded else 256
        if has_headings:
            height += SMALL_LINE
        gap = 0 if self._is_crowded else TIGHT
        top, below = BODY.inset(0, -GAP).down(1, Fixed(height), gap=gap)
        rows, _margin = below.down(1, Fixed(0), gap=TIGHT)
        return top, rows

    def _draw_headline(
        self, page: Page, rect: Rect, headline: str, colour: str, reason: str
    ) -> None:
        if reason and self._is_crowded:
            page.subtitle = reason  # There is no room for it below the headline.
        elif reason:
            rect, below = rect.down(1, LINE, gap=0)
            page.text(below, reason, name="reason")
        has_room = rect.h > HEADLINE and not self._is_crowded
        font = HEADLINE if has_room else TITLE
        page.text(rect, headline, font, colour, bold=True, name="headline")

    def _draw_footer(self, page: Page) -> None:
        keys = self._quiet_keys()
        shares = [1] * len(keys)
        rematch_width = MAIN_KEY if len(keys) < 4 else WIDE_KEY
        *rects, rematch = FOOTER.across(*shares, rematch_width)
        for rect, key in zip(rects, keys, strict=True):
            page.offer(rect, key, theme.QUIET)
        play_again = partial(self.routes.set_up, self.state.setup.game, self.play.info)
        page.key(rematch, "rematch", _("Play again"), play_again, page.bright, LARGE)

    def _quiet_keys(self) -> list[Choice]:
        keys = [Choice("home", _("Home"), self.routes.go_home)]
        if self.state.scores() != self.play.opening_state.scores():
            keys.append(Choice("chart", _("Chart"), self.opening(Chart, self.play)))
        keys.append(Choice("share", _("Share"), self.opening(Share, self.play.info)))
        if self.game_view.winners_key:
            who_won_key = self.game_view.winners_key(self, self.play)
            if who_won_key:
                keys.append(who_won_key)
        return keys

    def _headline_and_colour(self, outcome: Outcome) -> tuple[str, str]:
        winners = outcome.winners
        if len(winners) == 1:
            name = self.state.name(winners[0])
        else:
            name = self.game_view.winning_side(self.state)
        if name:
            return _("{name} wins", name=name), self.person(winners[0]).fill
        if winners:
            return self._shared_win(outcome), theme.TEXT
        return self._no_win(), theme.TEXT

    def _shared_win(self, outcome: Outcome) -> str:
        winners = outcome.winners
        setup = self.state.setup
        is_tie = bool(outcome.reason)  # A tie has a reason.
        if is_tie and len(winners) > 2 and len(winners) == len(self.state.seats):
            return _("Everyone shares the win")
        if is_tie and len(winners) <= 3 and not setup.teams:
            names = listed(short(self.state.name(seat)) for seat in winners)
            return _("{names} share the win", names=names)
        return who_won(setup, winners)

    def _no_win(self) -> str:
        setup = self.state.setup
        is_one_side = self.play.game.winning(setup) == "together" or len(setup.players) == 1
        return _("The game is lost") if is_one_side else _("Nobody won")

    def _latest_bonus(self, outcome: Outcome) -> str:
        if self.last_landed is None:
            return _("Before the bonuses…")
        stage, seat = self.last_landed
        term = next(term for term in outcome.standings[seat].terms if term.stage == stage)
        return f"{short(self.state.name(seat))}: +{term.words}"

    def _so_far(self, outcome: Outcome) -> Outcome:
        """Returns the outcome without the bonuses that have yet to land."""
        terms_by_seat = []
        for seat, standing in enumerate(outcome.standings):
            waiting = {bonus.stage for bonus in self.to_land if bonus.seat == seat}
            terms_by_seat.append([term for term in standing.terms if term.stage not in waiting])
        return replace(by_total(self.state, terms_by_seat), reason="")
