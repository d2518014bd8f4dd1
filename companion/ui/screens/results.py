"""The ending: the finale, then each total with its working."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec.structs import replace

from companion.games.base import Entry, Outcome, State
from companion.games.setups import house_rules_in_words, title_of
from companion.open_play import OpenPlay
from companion.ui.screens.board import Board
from companion.ui.screens.bonuses import Bonuses
from companion.ui.screens.chart import Chart
from companion.ui.screens.flood import (
    LOOKS_FINISHED,
    LOWEST_STACK,
    STILL,
    Flood,
    draw_bonus_words,
    moment_for,
)
from companion.ui.screens.game_view import Routes
from companion.ui.screens.menu import ask_what_is_wrong
from companion.ui.screens.score_tiles import ScoreTile, draw_score_tiles
from companion.ui.screens.share import Share
from companion.ui.screens.standings import draw_standings
from companion.ui.screens.verdict import Verdict, verdict_on
from companion.ui.toolkit import Action, Choice, Cue, Page, short, theme
from companion.ui.toolkit.layout import (
    FINGERTIP,
    FOOTER,
    GAP,
    HAIR,
    HEADER,
    MAIN_KEY,
    SMALL_LINE,
    TABLE_AREA,
    TIGHT,
    WHOLE_PAGE,
    WIDE,
    WIDE_KEY,
    Fixed,
    Rect,
)
from companion.ui.toolkit.theme import LARGE
from companion.ui.toolkit.view import LEFT, MIDDLE, RIGHT
from language import _, chosen, side_by_side

BEAT = 1.2  # This many seconds pass between bonuses.
MOST_IN_ONE_COLUMN = 5
MOST_IN_TWO_COLUMNS = 8
MOST_ACROSS_ON_PHONES = 4  # Narrower tiles leave a small phone no room for a name.
ROW_HEIGHTS = {1: 96, 2: 80, 3: 62}  # Any more rows than these are a fingertip high.
FEW = 4  # With more seats than this, Table view gives the standings more of the page.
TALL_TOP = 170  # In a top this tall, the headline has at least GAP of space above its letters.
HEADER_KEYS = {"undo": LEFT, "back": LEFT, "log": MIDDLE, "menu": RIGHT, "unlock": RIGHT}


class Ending(NamedTuple):
    """Keeps what follows from a state in a language, so that no frame works it out again."""

    state: State
    language: str
    outcome: Outcome
    verdict: Verdict


class Results(Board[State]):
    """Shows how a play ended. No control is the usual one, so that a stray GO starts nothing."""

    has_table_view = True
    most_stretch = 2.2  # A phone has no keys now, and the tie-break and bonuses need the height.

    def __init__(self, play: OpenPlay[Any], routes: Routes, way_back: Action | None = None) -> None:
        """A past play has a way back to its list, where a game just played has Undo."""
        super().__init__(play, routes)
        self.way_back = way_back
        self._bonuses: Bonuses | None = None  # It is set from the last entry until the flood.
        self._known_ending: Ending | None = None

    @property
    def _ending(self) -> Ending:
        known = self._known_ending
        if known is None or known.state is not self.state or known.language != chosen():
            verdict = verdict_on(self.play, self.game_view)
            known = Ending(self.state, chosen(), self.state.outcome(), verdict)
            self._known_ending = known
        return known

    # The finale

    @property
    def in_finale(self) -> bool:
        """Says whether the device has yet to finish telling the result."""
        return self._bonuses is not None or self._flood_progress() is not None

    def _flood_progress(self) -> float | None:
        return self.progress_of(moment_for(self._ending.verdict))

    def hear_entry(self, entry: Entry, before: State) -> None:
        # A past play that is ended again is only being corrected.
        if not before.finished and not self.way_back:
            self._begin_finale()

    def on_top(self) -> None:
        """A finale that another screen has covered starts from the beginning."""
        if self._bonuses:
            self._begin_finale()

    def _begin_finale(self) -> None:
        self._bonuses = Bonuses(self.state)
        if self._bonuses.have_all_landed:
            self._go_on()
        else:
            self.after(BEAT, self._go_on)

    def _go_on(self) -> None:
        """Lands the next bonus, or after the last one begins the flood."""
        if self._bonuses is None or self.stack.top is not self:
            return
        if self._bonuses.have_all_landed:
            self._begin_flood()
        else:
            self._bonuses.land_next()
            self.stack.notices.cue(Cue.TICK)
            self.after(BEAT, self._go_on)

    def _begin_flood(self) -> None:
        self._bonuses = None
        self.play_moment(moment_for(self._ending.verdict))

    def skip(self) -> bool:
        """Goes straight to the still picture. The win sounds, if it has not yet.

        Once the winner can be read, the picture looks finished, and so a touch or press acts.
        """
        progress = self._flood_progress()
        is_flood_rising = progress is not None and progress < LOOKS_FINISHED
        if not (self._bonuses or is_flood_rising) or self.stack.top is not self:
            return False
        if self._bonuses:
            self._begin_flood()
        self.stack.motion.end()
        return True

    def undo(self) -> None:
        self._bonuses = None
        if self.way_back:
            self.way_back()
        else:
            super().undo()

    def redo(self) -> None:
        if not self.way_back:
            super().redo()

    def menu(self) -> Sequence[Choice]:
        correct = partial(ask_what_is_wrong, self, self.play, self.game_view)
        return [Choice("correct", _("Correct the result"), correct)]

    # The header

    def draw_header(self, page: Page) -> None:
        super().draw_header(page)
        if self.way_back:
            page.left_key = Choice("back", _("Back"), self.way_back)
        page.title = self._title()
        page.subtitle = side_by_side(self._rules_note(), self.game_view.results_hint(self.state))
        if self.way_back and not page.subtitle:
            page.subtitle = _("Tap a row to correct it")

    def _title(self) -> str:
        if self._was_ending_last():
            return self._game_and_length()
        return self.play.last_entry_in_words()

    def _was_ending_last(self) -> bool:
        """Says whether the last thing done was the entry that ended the game."""
        was_entry = isinstance(self.play.journal[-1], Entry)
        last = self.play.steps[-1]
        return was_entry and (last.entry.completes_ending or not last.before.finished)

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

    # The page with the keys

    def draw(self, page: Page) -> None:
        self.draw_header(page)
        columns = self.game_view.columns(self.state)
        top, rows = self._split_page(has_headings=bool(columns))
        room = _room_for_headline(top, has_subtitle=bool(page.subtitle))
        if room.h < LOWEST_STACK and self._can_spare_header(page):
            # Five seats leave only a strip, and the winner matters more than the game's length.
            page.title = ""
            room = MIDDLE._replace(h=top.bottom - MIDDLE.y)
        if self._bonuses:
            draw_bonus_words(page, room, self._bonuses.latest_in_words())
        else:
            flood = self._flood(top, room)
            flood.draw(page, keep_clear=[HEADER])
            self._suit_header_to(flood, page)
        draw_standings(
            self,
            page,
            rows,
            self.state.setup,
            self._outcome_shown(),
            columns=columns,
            crown=not self._bonuses,
            tap=lambda seat: self.opening(self.game_view.corrections, self.play, seat),
        )
        self._draw_footer(page)

    def _can_spare_header(self, page: Page) -> bool:
        """Says whether the header tells nothing but the game and its length."""
        notices = self.stack.notices
        has_news = page.subtitle or notices.showing or notices.dangers
        return self._was_ending_last() and not has_news

    def _split_page(self, has_headings: bool) -> tuple[Rect, Rect]:
        """Returns the top, which is flooded, and the room for the standings."""
        rows = _rows_for(len(self.state.seats))
        height = rows * ROW_HEIGHTS.get(rows, FINGERTIP)
        if has_headings:
            height += SMALL_LINE
        gap = HAIR if rows == MOST_IN_ONE_COLUMN else TIGHT
        above_footer = WHOLE_PAGE._replace(h=FOOTER.y - gap)
        top, standings = above_footer.down(1, Fixed(height), gap=gap)
        return top, standings.inset(GAP)

    def _outcome_shown(self) -> Outcome:
        return self._bonuses.outcome_so_far() if self._bonuses else self._ending.outcome

    def _flood(self, area: Rect, room: Rect) -> Flood:
        progress = self._flood_progress()
        return Flood(area, room, self._ending.verdict, STILL if progress is None else progress)

    def _suit_header_to(self, flood: Flood, page: Page) -> None:
        if not flood.has_covered(HEADER):
            return
        page.header_keys = flood.palette.keys
        page.header_ink = flood.palette.ink
        if self.ring and self.ring.control in HEADER_KEYS:
            # The white ring would be lost on a pale colour, so it has a dark line behind it.
            behind_ring = HEADER_KEYS[self.ring.control].inset(-7, -7)
            page.outline(behind_ring, theme.INK, radius=19, line=GAP)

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

    # Table view

    def draw_table_view(self, page: Page, most_across: int | None = None) -> None:
        top, room = self._top_from_afar()
        if self._bonuses:
            draw_bonus_words(page, room, self._bonuses.latest_in_words())
        else:
            self._flood(top, room).draw(page)
        crown = not self._bonuses
        self._draw_standings_from_afar(page, self._outcome_shown(), crown, most_across)

    def draw_for_phones(self, page: Page) -> None:
        """The result is the device's to tell, so phones have no winner until its flood is over."""
        has_bonuses_to_show = self._bonuses and not self._bonuses.are_none
        if has_bonuses_to_show or not self.in_finale:
            self.draw_table_view(page, MOST_ACROSS_ON_PHONES)
            return
        _top, room = self._top_from_afar()
        draw_bonus_words(page, room, _("The game ended"))
        without_places = replace(self._ending.outcome, has_places=False)
        self._draw_standings_from_afar(
            page, without_places, crown=False, most_across=MOST_ACROSS_ON_PHONES
        )

    def passing_sight(self) -> object:
        if self._bonuses:
            return "bonuses", self._bonuses.last_landed
        return self.in_finale

    def _top_from_afar(self) -> tuple[Rect, Rect]:
        """Returns the top, which is flooded, and the room for its words."""
        height = Fixed(216 if len(self.state.seats) <= FEW else 148)
        top, _below = WHOLE_PAGE.down(height, 1)
        return top, top.inset(WIDE, GAP)

    def _draw_standings_from_afar(
        self, page: Page, outcome: Outcome, crown: bool, most_across: int | None
    ) -> None:
        page.title = self._title()
        tiles = [self._tile_for(seat, outcome, crown) for seat in outcome.order]
        has_scores = any(tile.score is not None for tile in tiles)
        top, _room = self._top_from_afar()
        _flooded, standings = TABLE_AREA.down(Fixed(top.h), 1, gap=0)
        if any(tile.bonuses for tile in tiles):
            most_across = None  # Another row would leave no height for them.
        draw_score_tiles(page, standings, tiles, has_scores, most_across)

    def _tile_for(self, seat: int, outcome: Outcome, crown: bool) -> ScoreTile:
        standing = outcome.standings[seat]
        # A bonus that has yet to land has a blank line, so that no tile moves in the finale.
        bonuses = tuple(
            f"+{term.words}" if term in standing.terms else ""
            for term in sorted(self._ending.outcome.standings[seat].terms, key=attrgetter("stage"))
            if term.stage and term.amount
        )
        return ScoreTile(
            id=f"total {seat}",
            person=self.person(seat),
            score=standing.total,
            note=standing.note if standing.total is None else "",
            bonuses=bonuses,
            place=standing.place if outcome.has_places else None,
            is_lit=standing.place == 1 and crown,
            is_away=seat in self.state.left,
        )


def _room_for_headline(top: Rect, has_subtitle: bool) -> Rect:
    """A large headline's room reaches into the header, though its letters do not."""
    header_height = HEADER.bottom
    if top.h >= TALL_TOP and not has_subtitle:
        header_height -= GAP
    _header, below_header = top.down(Fixed(header_height), 1, gap=0)
    return below_header.inset(WIDE)


def _rows_for(seats: int) -> int:
    """Returns how many rows the standings take. A crowd goes in columns, to leave the top free."""
    if seats <= MOST_IN_ONE_COLUMN:
        return seats
    columns = 2 if seats <= MOST_IN_TWO_COLUMNS else 3
    return ceil(seats / columns)
