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
from language import N_, _, figure, ngettext, to_one_place

COLUMNS = {
    "plays": N_("Played"),
    "wins": N_("Wins"),
    "win rate": N_("Win rate"),
    "best": N_("Best"),
    "average": N_("Average"),
}
PERIODS: dict[Period, str] = {
    "tonight": N_("Tonight"),
    "this year": N_("This year"),
    "all time": N_("All time"),
}
MOST_PLAYED = 5

Line = tuple[str, PlayerFigures]


def draw_figures(
    screen: Screen, page: Page, area: Rect, lines: Sequence[Line]
) -> list[tuple[Rect, Line]]:
    """Without the columns for scores, if there are none. Returns the rows drawn."""
    has_scores = any(figures.best is not None for _name, figures in lines)
    shown = list(COLUMNS)[: 5 if has_scores else 3]
    columns = [Column(_(COLUMNS[column]), align="right") for column in shown]
    table = Columns(page, area, [Column("", 3 if has_scores else 2), *columns], WIDE)
    rows = screen.list_rows(page, lines, area=table.body)
    for row, (name, figures) in rows:
        first, *cells = table.cells(row)
        page.box(row)
        page.text(first, name, bold=True, align="left")
        texts = [figures.plays, figures.wins, _("{n}%", n=round(100 * figures.win_rate))]
        if figures.best is not None:
            texts += [figure(figures.best), to_one_place(figures.average or 0)]
        for cell, column, text in zip(cells, shown, texts, strict=False):
            page.text(cell, text, LARGE, align="right", name=f"{name} {column}")
    return rows


class Statistics(Screen):
    def __init__(self, store: PlayStore, date: Callable[[], float]) -> None:
        self.store, self.now = store, date()
        self.picked = ""  # no game, and so all of them
        self.count("all time")

    def count(self, period: Period) -> None:
        self.period = period
        self.counted = counted(self.store.infos(), period, self.now)
        self.games = by_game(self.counted)
        self.show(self.picked)

    def show(self, picked: str) -> None:
        self.picked, self.page_number = picked, 0
        self.game = picked or (next(iter(self.games)) if len(self.games) == 1 else "")
        self.plays = self.games.get(self.game, []) if self.game else self.counted
        self.lines = [(it.name, it) for it in figures_of(self.plays, one_game=bool(self.game))]

    def draw(self, page: Page) -> None:
        game = short(self.game, 36) or _("All games")
        page.title = ngettext(
            "{game}: {n} finished game", "{game}: {n} finished games", len(self.plays), game=game
        )
        page.right_key = Choice("games", _("Games"), self.opening(GamesPlayed, self))
        players, games = (BODY, None) if self.game else BODY.across(1, Fixed(240), gap=WIDE)
        if not self.lines:
            page.note(BODY, _("No finished games"), LARGE, "center")
        else:
            for row, (name, _figures) in draw_figures(self, page, players, self.lines):
                page.target(row, f"player {name}", self.opening(PlayerStatistics, self, name))
            if games:
                self._draw_most_played(page, games)
        for rect, period in zip(BESIDE_PAGER.columns(3, TIGHT), PERIODS, strict=True):
            style = theme.chosen_if(period == self.period)
            page.key(rect, period, _(PERIODS[period]), partial(self.count, period), style)

    def _draw_most_played(self, page: Page, area: Rect) -> None:
        heading, rows = area.down(LINE, 1, gap=TIGHT)
        page.note(heading.inset(PAD), _("Most played"))
        for row, (title, plays) in zip(
            rows.rows(MOST_PLAYED, TIGHT), self.games.items(), strict=False
        ):
            page.key(row, f"game {title}", "", partial(self.show, title))
            words, count = row.inset(PAD).across(1, FINGERTIP, gap=0)
            page.text(words, title, align="left")
            page.text(count, len(plays), LARGE, align="right", name=f"plays of {title}")


class GamesPlayed(LongList):
    def __init__(self, statistics: Statistics) -> None:
        self.statistics = statistics
        self.plays = {title: len(plays) for title, plays in statistics.games.items()}

    def draw(self, page: Page) -> None:
        page.title = _("Which game? The most played come first")
        show = self.statistics.show
        self.draw_list(page, {title: self.finishing(show, title) for title in self.plays})
        page.key(BESIDE_PAGER, "all games", _("All games"), self.finishing(show, ""))


class PlayerStatistics(Screen):
    def __init__(self, everyone: Statistics, name: str) -> None:
        self.everyone, self.name = everyone, name
        self.lines = figures_by_game(everyone.games, name)

    def draw(self, page: Page) -> None:
        page.title, page.subtitle = self.name, _(PERIODS[self.everyone.period])
        draw_figures(self, page, BODY, self.lines)
        question = _("A new name for {name}, in every game", name=self.name)
        rename = self.opening(Keyboard, question, self._ask_to_merge, self.name)
        page.key(BESIDE_PAGER, "rename throughout", _("Rename everywhere"), rename)

    def _ask_to_merge(self, new: str) -> None:
        """If the name is another player's, the two become one, which cannot be undone."""
        infos = self.everyone.store.infos()
        changed = renamed(infos, self.name, new)
        others_plays = plays_with(infos, new)
        if identity(new) == identity(self.name) or not others_plays:
            self._rename(changed, new)
            return
        names = {"old": short(self.name), "new": short(new)}
        question = _("Are {old} and {new} one person?", **names)
        hint = ngettext(
            "{new} has {n} game already. Joining the two cannot be undone",
            "{new} has {n} games already. Joining the two cannot be undone",
            len(others_plays),
            new=short(new),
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
        self.everyone.count(self.everyone.period)
        self.close()
