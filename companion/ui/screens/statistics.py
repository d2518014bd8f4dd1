"""Statistics, for each game and for each player."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from companion.basics.refusal import Refused
from companion.games.names import identity
from companion.reports.statistics import (
    Period,
    PlayerFigures,
    by_game,
    counted,
    figures_by_game,
    figures_of,
    plays_with,
    renamed,
)
from companion.storage.play_store import PlayStore
from companion.storage.stored import PlayInfo
from companion.ui.screens.keyboard import Keyboard
from companion.ui.screens.long_list import LongList
from companion.ui.toolkit import Choice, Choose, Column, Columns, Page, Screen, short, theme
from companion.ui.toolkit.layout import (
    BESIDE_PAGER,
    BODY,
    FINGERTIP,
    LINE,
    PAD,
    TIGHT,
    WIDE,
    Fixed,
    Rect,
)
from companion.ui.toolkit.theme import LARGE
from language import N_, _, figure, ngettext, side_by_side, to_places

HEADINGS = {
    "plays": N_("Played"),
    "wins": N_("Wins"),
    "win rate": N_("Win rate"),
    "unopposed": N_("Co-op, solo"),
    "best": N_("Best"),
    "average": N_("Average"),
}
SHARES = {"plays": 0.9, "wins": 0.8, "win rate": 1.2, "unopposed": 1.3, "average": 1.1}
PERIODS: dict[Period, str] = {
    "tonight": N_("Tonight"),
    "this year": N_("This year"),
    "all time": N_("All time"),
}
MOST_PLAYED = 5
ALL_GAMES = ""  # No game has an empty title.

NamedFigures = tuple[str, PlayerFigures]  # The name is a player's or a game's.


def draw_figures(
    screen: Screen, page: Page, area: Rect, lines: Sequence[NamedFigures]
) -> list[tuple[Rect, NamedFigures]]:
    """Draws a table, with only the columns that apply. Returns the rows drawn."""
    figures_table = FiguresTable([figures for _name, figures in lines])
    shown = figures_table.columns
    page.subtitle = side_by_side(page.subtitle, figures_table.caption)
    name_column = Column("", 2.6 if figures_table.has_scores else 2)
    figure_columns = [
        Column(_(HEADINGS[column]), SHARES.get(column, 1), "right") for column in shown
    ]
    table = Columns(page, area, [name_column, *figure_columns], WIDE)
    rows = screen.list_rows(page, lines, area=table.body)
    page.names = tuple(name for _row, (name, _figures) in rows)
    for row, (name, figures) in rows:
        name_cell, *cells = table.cells(row)
        page.box(row)
        page.text(name_cell, name, bold=True, align="left")
        texts = figures_table.in_words(figures)
        for cell, column in zip(cells, shown, strict=True):
            if column in texts:
                page.text(cell, texts[column], LARGE, align="right", name=f"{name} {column}")
    return rows


class FiguresTable:
    """Words the figures. Games against others never share a column with the rest."""

    def __init__(self, everyone: Sequence[PlayerFigures]) -> None:
        self.has_scores = any(figures.best is not None for figures in everyone)
        self._has_opposed = any(figures.against_others.plays for figures in everyone)
        self._has_unopposed = any(figures.unopposed.plays for figures in everyone)
        self._has_fractions = any(figures.has_fractions for figures in everyone)

    @property
    def columns(self) -> list[str]:
        columns = ["plays", "wins", "win rate"]
        if self._has_opposed and self._has_unopposed:
            columns.append("unopposed")
        if self.has_scores:
            columns += ["best", "average"]
        return columns

    @property
    def caption(self) -> str:
        if not self._has_unopposed:
            return ""
        if self._has_opposed:
            return _("Co-op and solo games count apart")
        return _("Co-op and solo games")

    def in_words(self, figures: PlayerFigures) -> dict[str, str]:
        """Returns the text of each column that has any for this line."""
        texts = {}
        main = figures.against_others if self._has_opposed else figures.unopposed
        if main.plays:
            texts["plays"] = str(main.plays)
            texts["wins"] = str(main.wins)
            texts["win rate"] = _("{n}%", n=round(100 * main.wins / main.plays))
        if figures.unopposed.plays:
            texts["unopposed"] = f"{figures.unopposed.wins}/{figures.unopposed.plays}"
        if figures.best is not None:
            texts["best"] = figure(figures.best)
            places = 2 if self._has_fractions else 1
            texts["average"] = to_places(figures.average or 0, places)
        return texts


class Statistics(Screen):
    def __init__(self, store: PlayStore, date: Callable[[], float]) -> None:
        self.store = store
        self.now = date()
        self.picked = ALL_GAMES
        self.show_period("all time")

    def show_period(self, period: Period) -> None:
        self.period = period
        self.counted = counted(self.store.infos(), period, self.now)
        self.games = by_game(self.counted)
        self.show_game(self.picked)

    def show_game(self, picked: str) -> None:
        self.picked = picked
        self.page_number = 0
        self.game = picked
        if picked == ALL_GAMES and len(self.games) == 1:
            [self.game] = self.games  # The only game is shown as if it had been picked.
        is_one_game = self.game != ALL_GAMES
        self.plays = self.games.get(self.game, []) if is_one_game else self.counted
        players = figures_of(self.plays, one_game=is_one_game)
        self.lines = [(figures.name, figures) for figures in players]

    def draw(self, page: Page) -> None:
        game = _("All games") if self.game == ALL_GAMES else short(self.game, 36)
        page.title = ngettext(
            "{game}: {n} finished game", "{game}: {n} finished games", len(self.plays), game=game
        )
        page.right_key = Choice("games", _("Games"), self.opening(GamesPlayed, self))
        if not self.lines:
            page.note(BODY, _("No finished games"), LARGE, "center")
        elif self.game == ALL_GAMES:
            players, games = BODY.across(1, Fixed(240), gap=WIDE)
            self._draw_players(page, players)
            self._draw_most_played(page, games)
        else:
            self._draw_players(page, BODY)
        self._draw_periods(page)

    def _draw_players(self, page: Page, area: Rect) -> None:
        for row, (name, _figures) in draw_figures(self, page, area, self.lines):
            page.target(row, f"player {name}", self.opening(PlayerStatistics, self, name))

    def _draw_most_played(self, page: Page, area: Rect) -> None:
        heading, below = area.down(LINE, 1, gap=TIGHT)
        page.note(heading.inset(PAD), _("Most played"))
        for row, title in zip(below.rows(MOST_PLAYED, TIGHT), self.games, strict=False):
            page.key(row, f"game {title}", "", partial(self.show_game, title))
            words, count = row.inset(PAD).across(1, FINGERTIP, gap=0)
            page.text(words, title, align="left")
            plays = len(self.games[title])
            page.text(count, plays, LARGE, align="right", name=f"plays of {title}")

    def _draw_periods(self, page: Page) -> None:
        for rect, period in zip(BESIDE_PAGER.columns(len(PERIODS), TIGHT), PERIODS, strict=True):
            style = theme.chosen_if(period == self.period)
            page.key(rect, period, _(PERIODS[period]), partial(self.show_period, period), style)


class GamesPlayed(LongList):
    def __init__(self, statistics: Statistics) -> None:
        self.statistics = statistics
        self.plays = {title: len(plays) for title, plays in statistics.games.items()}

    def draw(self, page: Page) -> None:
        page.title = _("Which game? The most played come first")
        show = self.statistics.show_game
        self.draw_list(page, {title: self.finishing(show, title) for title in self.plays})
        page.key(BESIDE_PAGER, "all games", _("All games"), self.finishing(show, ALL_GAMES))


class PlayerStatistics(Screen):
    def __init__(self, everyone: Statistics, name: str) -> None:
        self.everyone = everyone
        self.name = name
        self.lines = figures_by_game(everyone.games, name)

    def draw(self, page: Page) -> None:
        page.title = self.name
        page.subtitle = _(PERIODS[self.everyone.period])
        draw_figures(self, page, BODY, self.lines)
        question = _("A new name for {name}, in every game", name=self.name)
        rename = self.opening(Keyboard, question, self._hear_new_name, self.name)
        page.key(BESIDE_PAGER, "rename throughout", _("Rename everywhere"), rename)

    def _hear_new_name(self, new: str) -> None:
        infos = self.everyone.store.infos()
        changed = renamed(infos, self.name, new)
        plays_of_new = len(plays_with(infos, new))
        if plays_of_new and identity(new) != identity(self.name):
            self._ask_to_join(changed, new, plays_of_new)
        else:
            self._rename(changed, new)

    def _ask_to_join(self, changed: list[PlayInfo], new: str, plays_of_new: int) -> None:
        """Asks before making two players one, since that cannot be undone."""
        both = (self.name, new)
        short_old, short_new = (short(name, names=both) for name in both)
        question = _("Are {old} and {new} one person?", old=short_old, new=short_new)
        hint = ngettext(
            "{new} has {n} game already. Joining the two cannot be undone",
            "{new} has {n} games already. Joining the two cannot be undone",
            plays_of_new,
            new=short_new,
        )
        join = partial(self._rename, changed, new)
        answers = [
            Choice("two people", _("No, keep them apart"), lambda: None),
            Choice("one person", _("Yes, join them"), join, is_drastic=True, on_lift=True),
        ]
        self.stack.top.give_way(Choose(question, answers, hint))

    def _rename(self, changed: list[PlayInfo], new: str) -> None:
        store = self.everyone.store
        for deleted in store.deleted_infos():  # They may yet be brought back.
            with suppress(Refused):
                changed += renamed([deleted], self.name, new)
        for info in changed:
            store.revise(info)
        store.remember(store.preferences.after_renaming(self.name, new))
        self.everyone.show_period(self.everyone.period)
        self.close()
