"""Past games: finished and shelved."""

from __future__ import annotations

from calendar import monthrange
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from companion.games.base import State
from companion.games.setups import title_of
from companion.games.words import listed
from companion.storage.card import YEARS, Card
from companion.ui import theme
from companion.ui.kit import Dial, Page, short
from companion.ui.marks import BODY, FOOTER, Rect
from companion.ui.screen import Choice, Screen, Sheet, look_of
from companion.ui.screens.choose import Choose
from companion.ui.screens.log import Log
from companion.ui.screens.paged import BESIDE_PAGER, Paged
from companion.ui.screens.setup import rematch
from companion.ui.screens.standings import draw_standings
from companion.ui.screens.statistics import Statistics

if TYPE_CHECKING:
    from companion.ui.shell import Shell


def day_of(card: Card) -> str:
    return f"{card.date.astimezone():%-d %b %Y}" if card.date else "no date"


class PastGames(Paged):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.deleted: list[Card] = []
        shell.shelf.cards()  # so that a disk in trouble refuses the key, not the drawing

    def title(self) -> str:
        return "Past games"

    def undo(self) -> None:
        self._restore() if self.deleted else self.back()

    def draw(self, page: Page) -> None:
        for row, card in self.rows(page, self.shell.shelf.cards(), "No games yet"):
            self._draw_play(page, row, card)
        statistics, restore = BESIDE_PAGER.columns(2)
        page.key(statistics, "Statistics", lambda: self.open(Statistics(self.shell)))
        if self.deleted:
            page.key(restore, "Undo delete", self._restore, theme.CHOSEN)

    def _draw_play(self, page: Page, row: Rect, card: Card) -> None:
        page.box(row)
        game, rest = row.inset(16, 5).cut_left(190)
        length, people = rest.cut_right(84)
        title, day = game.rows(2, 0)
        accent = look_of(card.setup.game).accent
        page.text(title, title_of(card.setup), 21, accent, bold=True, align="left")
        page.note(day, day_of(card), 17)
        verdict, players = people.rows(2, 0)
        if card.winners:
            text = f"{listed(map(short, card.winners))} won"
        else:
            text = ", ".join(filter(None, ("Unfinished", card.progress)))
        page.text(verdict, text, 21, bold=card.finished, align="left", name=f"verdict {card.id}")
        page.note(players, ", ".join(card.setup.players), 17)
        page.note(length, f"{card.minutes} min" if card.minutes else "", 18, "right")
        page.target(row, f"play {card.id}", partial(self._offer, card))

    def _offer(self, card: Card) -> None:
        shell = self.shell
        choices: list[Choice] = [
            ("Results" if card.finished else "Resume", partial(self._resume, card)),
            ("Log", partial(self._open_log, card)),
            ("Rematch", partial(rematch, shell, card)),
            ("Correct the date", lambda: self.open(DateSheet(shell, card))),
            ("Delete", partial(self._delete, card)),
        ]
        self.open(Choose(shell, f"{title_of(card.setup)}, {day_of(card)}", choices))

    def _resume(self, card: Card) -> None:
        if play := self.shell.shelf.play(card):
            self.shell.resume(card, play)
        else:
            self.open(StoredResult(self.shell, card))

    def _open_log(self, card: Card) -> None:
        if play := self.shell.shelf.play(card):
            self.shell.sit(card, play)
        self.open(Log(self.shell) if play else StoredResult(self.shell, card))

    def _delete(self, card: Card) -> None:
        self.deleted.append(card.revised(deleted=True))
        self.shell.revise(self.deleted[-1])
        self.shell.say(f"Deleted {title_of(card.setup)}, {day_of(card)}")

    def _restore(self) -> None:
        card = self.deleted.pop()
        self.shell.revise(card.revised(deleted=False))
        self.shell.say(f"Restored {title_of(card.setup)}, {day_of(card)}")


class StoredResult(Screen[State]):
    """All that is known of a play whose entries are lost, or are not ones that these rules take."""

    def __init__(self, shell: Shell, card: Card) -> None:
        super().__init__(shell)
        self.card = card

    def title(self) -> str:
        return f"{title_of(self.card.setup)}, {day_of(self.card)}"

    def draw(self, page: Page) -> None:
        card = self.card
        words = "This play cannot be replayed" + (": its saved result" if card.finished else "")
        page.note(FOOTER, words, 22, "center")
        if card.finished:
            draw_standings(page, BODY, card.setup, card.stored_outcome, crown=True)


class When(Struct, frozen=True):
    day: int
    month: int
    year: int
    hour: int
    minute: int


class DateSheet(Sheet[State, When]):
    def __init__(self, shell: Shell, card: Card) -> None:
        at = datetime.fromtimestamp(shell.device.date() if card.started is None else card.started)
        year = max(YEARS[1], min(YEARS[-2], at.year))
        super().__init__(shell, When(at.day, at.month, year, at.hour, at.minute))
        self.card = card

    def title(self) -> str:
        return f"When did this {title_of(self.card.setup)} start?"

    def draw(self, page: Page) -> None:
        when = self.draft
        # A year short of each end, so that no time zone can take a date outside them.
        limits = {"day": (1, 31), "month": (1, 12), "year": (YEARS[1], YEARS[-2])}
        limits |= {"hour": (0, 23), "minute": (0, 59)}
        for row, (field, (low, high)) in zip(BODY.rows(5, 6), limits.items(), strict=True):
            dial = Dial(field.title(), getattr(when, field), low, high, partial(self._set, field))
            page.labelled_stepper(row, dial)
        day = min(when.day, monthrange(when.year, when.month)[1])
        date = datetime(when.year, when.month, day, when.hour, when.minute)
        label = f"Set to {date:%-d %b %Y, %H:%M}"
        page.main_key(FOOTER, label, partial(self._save, int(date.timestamp())), id_="Set")

    def _set(self, field: str, value: int) -> None:
        self.change(field, **{field: value})

    def _save(self, started: int) -> None:
        self.shell.revise(self.card.revised(started=started, filed=started))
        self.close()
