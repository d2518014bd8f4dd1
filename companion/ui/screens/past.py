"""Past games: finished and put aside."""

from functools import partial

from companion.games.setups import title_of
from companion.storage.saved_games import SavedGames
from companion.storage.stored import PlayInfo
from companion.ui.screens.date_sheet import DateSheet
from companion.ui.screens.game_view import Routes
from companion.ui.screens.in_play import who_won
from companion.ui.screens.log import Log
from companion.ui.screens.standings import draw_standings
from companion.ui.screens.statistics import Statistics
from companion.ui.toolkit import Choice, Choose, Page, Screen, short, theme
from companion.ui.toolkit.layout import BESIDE_PAGER, BODY, FOOTER, TIGHT, WIDE, Rect
from companion.ui.toolkit.theme import NORMAL
from language import _, day_in_words, ngettext


def day_of(info: PlayInfo) -> str:
    return day_in_words(info.date.astimezone()) if info.date else _("no date")


def named(info: PlayInfo) -> str:
    return f"{short(title_of(info.setup), 48)}, {day_of(info)}"


class PastGames(Screen):
    def __init__(self, routes: Routes, saved: SavedGames) -> None:
        self.routes, self.saved = routes, saved
        self.deleted: list[PlayInfo] = []
        saved.infos()  # Read now, so that a disk in trouble refuses the key and not the drawing.

    def undo(self) -> None:
        if self.deleted:
            self._restore()
        else:
            self.back()

    def draw(self, page: Page) -> None:
        page.title = _("Past games")
        for row, info in self.list_rows(page, self.saved.infos(), _("No games yet")):
            self._draw_play(page, row, info)
        statistics, restore = BESIDE_PAGER.columns(2)
        press = self.opening(Statistics, self.saved, self.routes.date)
        page.key(statistics, "statistics", _("Statistics"), press)
        if self.deleted:
            page.key(restore, "undo delete", _("Undo delete"), self._restore, theme.CHOSEN)

    def _draw_play(self, page: Page, row: Rect, info: PlayInfo) -> None:
        page.box(row)
        game, people, length = row.inset(WIDE, TIGHT).across(2, 5, 1)
        title, day = game.rows(2, 0)
        accent = self.routes.view_of(info.setup.game).accent
        page.text(title, title_of(info.setup), colour=accent, bold=True, align="left")
        page.note(day, day_of(info))
        verdict, players = people.rows(2, 0)
        if info.finished:
            text = who_won(info.final_setup, info.winners)
        else:
            text = ", ".join(filter(None, (_("Unfinished"), info.progress_in_words)))
        page.text(verdict, text, bold=info.finished, align="left", name=f"verdict {info.id}")
        names = info.final_setup.players
        counted = ngettext("{n} player", "{n} players", len(names))
        page.note(players, ", ".join(names) if len(names) <= 6 else counted)
        page.note(length, _("{n} min", n=info.minutes) if info.minutes else "", align="right")
        page.target(row, f"play {info.id}", partial(self._offer, info))

    def _offer(self, info: PlayInfo) -> None:
        verb, delete = _("Results") if info.finished else _("Continue"), partial(self._delete, info)
        choices = [
            Choice("resume", verb, partial(self._resume, info)),
            Choice("log", _("History"), partial(self._open_log, info)),
            Choice("rematch", _("Play again"), partial(self.routes.set_up, info.setup.game, info)),
            Choice("date", _("Correct the date"), partial(self._ask_date, info)),
            Choice("delete play", _("Delete"), delete, is_drastic=True, on_lift=True),
        ]
        self.open(Choose(named(info), choices))

    def _ask_date(self, info: PlayInfo) -> None:
        def accept(started: int) -> None:
            self.saved.revise(info.revised(started=started, filed=started))

        question = _("When did this game of {game} start?", game=short(title_of(info.setup), 36))
        started = self.routes.date() if info.started is None else info.started
        self.open(DateSheet(question, started, accept))

    def _resume(self, info: PlayInfo) -> None:
        if play := self.saved.play(info):
            self.routes.resume(info, play)
        else:
            self.open(StoredResult(info))

    def _open_log(self, info: PlayInfo) -> None:
        play = self.saved.play(info)
        self.open(Log(self.routes.look_at(info, play)) if play else StoredResult(info))

    def _delete(self, info: PlayInfo) -> None:
        self.deleted.append(info.revised(deleted=True))
        self.saved.revise(self.deleted[-1])
        self.stack.notices.say(_("Deleted {play}", play=named(info)))

    def _restore(self) -> None:
        info = self.deleted.pop()
        self.saved.revise(info.revised(deleted=False))
        self.stack.notices.say(_("Restored {play}", play=named(info)))


class StoredResult(Screen):
    """All that is known of a play whose entries are lost, or are not ones that these rules take."""

    def __init__(self, info: PlayInfo) -> None:
        self.info = info

    def draw(self, page: Page) -> None:
        page.title = named(self.info)
        words = _("This game cannot be opened")
        if self.info.finished:
            words = _("This game cannot be opened. Here is its result")
            draw_standings(
                self, page, BODY, self.info.final_setup, self.info.stored_outcome, crown=True
            )
        page.note(FOOTER, words, NORMAL, "center")
