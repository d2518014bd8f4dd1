"""Past games: finished and put aside."""

from functools import partial
from typing import Any

from companion.basics.refusal import Refused
from companion.games.setups import title_of
from companion.open_play import OpenPlay
from companion.storage import labels
from companion.storage.play_store import PlayStore
from companion.storage.stored import PlayInfo
from companion.ui.screens.date_form import DateForm
from companion.ui.screens.game_view import Routes
from companion.ui.screens.in_play import who_won
from companion.ui.screens.log import Log
from companion.ui.screens.menu import ask_what_is_wrong
from companion.ui.screens.standings import draw_standings
from companion.ui.screens.statistics import Statistics
from companion.ui.toolkit import Action, Choice, Choose, Page, Screen, short, theme
from companion.ui.toolkit.layout import BESIDE_PAGER, BODY, FOOTER, TIGHT, WIDE, Rect
from companion.ui.toolkit.theme import NORMAL
from language import _, ngettext, side_by_side

MOST_NAMES = 6  # With more players than this, a row only says how many there were.


def with_progress(words: str, info: PlayInfo) -> str:
    """Returns the words, followed by how far the play has got, if that is known."""
    phrases = [words, info.progress_in_words]
    return ", ".join(phrase for phrase in phrases if phrase)


def _title_and_day(info: PlayInfo) -> str:
    return info.in_words(short(title_of(info.setup), 48))


def _verdict(info: PlayInfo) -> str:
    if info.finished:
        return who_won(info.final_setup, info.winners)
    return with_progress(_("Unfinished"), info)


def _who_played(info: PlayInfo) -> str:
    names = info.final_setup.players
    if len(names) > MOST_NAMES:
        return ngettext("{n} player", "{n} players", len(names))
    return ", ".join(names)


def _draw_play(page: Page, row: Rect, info: PlayInfo, accent: str) -> None:
    page.names = info.final_setup.players
    page.box(row)
    game, people, length = row.inset(WIDE, TIGHT).across(2, 5, 1)
    title, day = game.rows(2, 0)
    page.text(title, title_of(info.setup), colour=accent, bold=True, align="left")
    page.note(day, info.day_in_words)
    verdict, players = people.rows(2, 0)
    page.text(verdict, _verdict(info), bold=info.finished, align="left", name=f"verdict {info.id}")
    not_counted = _("Not in statistics") if info.ignored else ""
    page.note(players, side_by_side(not_counted, _who_played(info)), name=f"players {info.id}")
    if info.minutes:
        page.note(length, _("{n} min", n=info.minutes), align="right")


class PastGames(Screen):
    def __init__(self, routes: Routes, store: PlayStore) -> None:
        self.routes = routes
        self.store = store
        self.just_deleted: list[str] = []  # These are ids.
        store.infos()  # Read now, so that a disk in trouble refuses the key and not the drawing.

    def undo(self) -> None:
        if self.just_deleted:
            self._undo_delete()
        else:
            self.back()

    def draw(self, page: Page) -> None:
        page.title = _("Past games")
        if self.store.deleted_infos():
            page.right_key = Choice("deleted", _("Deleted"), self._open_deleted)
        for row, info in self.list_rows(page, self.store.infos(), _("No games yet")):
            _draw_play(page, row, info, self.routes.view_of(info.setup.game).accent)
            page.target(row, f"play {info.id}", partial(self._offer, info))
        statistics, undo = BESIDE_PAGER.columns(2)
        press = self.opening(Statistics, self.store, self.routes.date)
        page.key(statistics, "statistics", _("Statistics"), press)
        if self.just_deleted:
            page.key(undo, "undo delete", _("Undo delete"), self._undo_delete, theme.CHOSEN)

    def _open_deleted(self) -> None:
        self.just_deleted.clear()
        self.open(DeletedPlays(self.routes, self.store))

    def _offer(self, info: PlayInfo) -> None:
        verb = _("Results") if info.finished else _("Continue")
        delete = partial(self._delete, info)
        choices = [
            Choice("resume", verb, partial(self._resume, info)),
            Choice("log", _("History"), partial(self._open_log, info)),
            Choice("rematch", _("Play again"), partial(self.routes.set_up, info.setup.game, info)),
            *self._correcting_choices(info),
            Choice("date", _("Correct the date"), partial(self._ask_date, info)),
            self._counting_choice(info),
            Choice("delete play", _("Delete"), delete, is_drastic=True, on_lift=True),
        ]
        self.open(Choose(_title_and_day(info), choices))

    def _correcting_choices(self, info: PlayInfo) -> list[Choice]:
        if not info.finished:
            return []
        return [Choice("correct", _("Correct the result"), partial(self._correct, info))]

    def _correct(self, info: PlayInfo) -> None:
        play = self.store.play(info)
        if play is None:
            self.open(ResultOnly(info))
            return
        opened = self.routes.look_at(info, play, self._come_back)
        ask_what_is_wrong(self.stack.bottom, opened, self.routes.view_of(info.setup.game))

    def _counting_choice(self, info: PlayInfo) -> Choice:
        label = _("Count in statistics") if info.ignored else _("Leave out of statistics")
        return Choice("counting", label, partial(self._switch_counting, info))

    def _switch_counting(self, info: PlayInfo) -> None:
        self.store.revise(labels.ignored(info, not info.ignored))
        play = _title_and_day(info)
        if info.ignored:
            self.stack.notices.say(_("Counted in statistics: {play}", play=play))
        else:
            self.stack.notices.say(_("Left out of statistics: {play}", play=play))

    def _ask_date(self, info: PlayInfo) -> None:
        def accept(started: int) -> None:
            self.store.revise(labels.redated(info, started))

        question = _("When did this game of {game} start?", game=short(title_of(info.setup), 36))
        started = self.routes.date() if info.started is None else info.started
        self.open(DateForm(question, started, accept))

    def _resume(self, info: PlayInfo) -> None:
        play = self.store.play(info)
        if play is None:
            self.open(ResultOnly(info))
        elif info.finished:
            self.routes.look_at(info, play, self._come_back)
        else:
            self.routes.resume(info, play)

    def _open_log(self, info: PlayInfo) -> None:
        play = self.store.play(info)
        if play is None:
            self.open(ResultOnly(info))
            return
        opened = self.routes.look_at(info, play, self._come_back)
        if info.finished:
            self.open(Log(opened))
        else:
            self.open(UnfinishedLog(opened, self._come_back))

    def _come_back(self) -> None:
        self.routes.go_home()
        self.stack.open(self)

    def _delete(self, info: PlayInfo) -> None:
        self.store.revise(labels.deleted(info))
        self.just_deleted.append(info.id)
        self.stack.notices.say(_("Deleted {play}", play=_title_and_day(info)))

    def _undo_delete(self) -> None:
        id_ = self.just_deleted.pop()
        for info in self.store.deleted_infos():  # It may have been renamed meanwhile.
            if info.id == id_:
                restore(self, self.store, info)


def restore(screen: Screen, store: PlayStore, info: PlayInfo) -> None:
    store.revise(labels.restored(info))
    screen.stack.notices.say(_("Restored {play}", play=_title_and_day(info)))


class DeletedPlays(Screen):
    def __init__(self, routes: Routes, store: PlayStore) -> None:
        self.routes = routes
        self.store = store

    def draw(self, page: Page) -> None:
        page.title = _("Deleted games: tap one to bring it back")
        for row, info in self.list_rows(page, self.store.deleted_infos(), _("No deleted games")):
            _draw_play(page, row, info, theme.MUTED)
            page.target(row, f"play {info.id}", partial(self._bring_back, info))

    def _bring_back(self, info: PlayInfo) -> None:
        # Otherwise the next play would slide under the finger.
        self.close()
        restore(self, self.store, info)


class UnfinishedLog(Log):
    """Goes back to the list, since the board below has Undo where this screen has Back."""

    def __init__(self, play: OpenPlay[Any], way_back: Action) -> None:
        super().__init__(play)
        self.way_back = way_back

    def back(self) -> None:
        self.way_back()

    def dismiss(self) -> None:
        self.close()

    def seat(self, seat: int, held: bool) -> None:
        raise Refused(_("That press was not counted: finish this page first"))


class ResultOnly(Screen):
    """Shows what is known of a play whose entries are lost, or are refused by these rules."""

    def __init__(self, info: PlayInfo) -> None:
        self.info = info

    def draw(self, page: Page) -> None:
        page.title = _title_and_day(self.info)
        if self.info.finished:
            setup = self.info.final_setup
            draw_standings(self, page, BODY, setup, self.info.stored_outcome, crown=True)
            words = _("This game cannot be opened. Here is its result")
        else:
            words = _("This game cannot be opened")
        page.note(FOOTER, words, NORMAL, "center")
