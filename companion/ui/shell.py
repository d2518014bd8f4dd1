"""What every screen shares: the stack of screens, the open play, notices and the light."""

import logging
import os
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.games.base import Entry, Refused, Setup
from companion.games.setups import title_of, with_every_rule
from companion.play import Operation, Play, Redo, Undo
from companion.storage.card import LATEST_START, Card
from companion.storage.database import StorageError
from companion.storage.shelf import Shelf
from companion.ui import theme
from companion.ui.header import draw_header
from companion.ui.kit import Action, Page
from companion.ui.screen import PlayScreen, S, Screen
from companion.ui.screens.home import Home
from companion.ui.screens.results import Results
from companion.ui.sitting import Sitting
from companion.ui.timers import Timers
from hardware.events import Status

log = logging.getLogger(__name__)

SAVE_CHECK = 0.11  # an entry waits for two checks at most, and the promise is 0.25 s
DIMMED = 0.3


class Device(Struct, frozen=True):
    """What the shell needs from the machine."""

    cue: Callable[[str, bool], None]
    power_off: Callable[[], Callable[[], str | None]]  # as `hardware.system.power_off`
    quit: Action | None  # None on the appliance, which would only start again
    clock: Callable[[], float] = time.monotonic
    date: Callable[[], float] = time.time
    six_sided: bool = False


class Notice(NamedTuple):
    text: str
    colour: str


class Shell:
    def __init__(self, shelf: Shelf, device: Device, problems: list[str]) -> None:
        self.shelf, self.device, self.problems = shelf, device, problems
        self.timers = Timers(device.clock)
        self.stack: list[Screen[Any]] = []
        self.opened_at = self.shown_at = self.timers.moment
        self._is_drawn = False
        self.alarm = ""  # a danger to the games, which the header shows on every screen
        self.notice: Notice | None = None
        self.locked = self.dimmed = self.saving_is_behind = False
        self.parts: dict[str, Status] = {}
        self.roller_lines: deque[str] = deque(maxlen=5)
        self.buttons_down: set[str] = set()
        self._sitting: Sitting | None = None
        self._page: Page | None = None
        self.home()
        if shelf.last and not shelf.last[0].finished:
            card, play = shelf.last
            self.act(partial(self.sit, card, play))
            log.info("Resumed %s with %d entries", card.setup.game, len(play.steps))
        for problem in problems[:1]:
            self.say(problem, theme.WARNING, 30)
        self.hear_storage()
        self.wake()

    # The page

    @property
    def screen(self) -> Screen[Any]:
        return self.stack[-1]

    @property
    def screen_age(self) -> float:
        """How long the screen could have been seen for, when the input being handled was made."""
        return self.timers.moment - self.shown_at

    def note_drawn(self) -> None:
        if not self._is_drawn:
            self.shown_at, self._is_drawn = self.timers.clock(), True

    @property
    def page(self) -> Page:
        if self._page is None:
            try:
                self._page = self._draw()
            except Exception:
                self._recover()
                self._page = self._draw()
        return self._page

    def _draw(self) -> Page:
        page = Page(self.screen.accent())
        self.screen.draw(page)
        draw_header(page, self)
        return page

    def expected_page(self) -> Page | None:
        if not (entry := self.screen.expected()):
            return None
        sitting, play, notice = self.sitting, self.sitting.play, self.notice
        sitting.play, self.notice = play.rehearse(entry), None
        try:
            return self._draw()
        finally:
            sitting.play, self.notice = play, notice

    @property
    def accent(self) -> str:
        return self._sitting.look.accent if self._sitting else theme.TEXT

    def act(self, action: Action) -> None:
        """Every input and timer comes through here, so that nothing can end the app."""
        try:
            action()
        except (Refused, StorageError) as reason:
            self.say(str(reason), theme.WARNING, 6)
            self.cue("refusal")
        except Exception:
            self._recover()
        self._page = None

    def _recover(self) -> None:
        log.exception("%s failed", type(self.screen).__name__)
        if isinstance(self.screen, Home):
            self.shelf.last = None
        self.home()
        self.say("Something went wrong on that screen. Every entry is kept", theme.WARNING, 15)

    def tick(self, moment: float) -> None:
        """Move on to that moment, doing whatever has come due."""
        self.timers.moment = moment
        while action := self.timers.take_due():
            self.act(action)

    def say(self, text: str, colour: str = theme.TEXT, seconds: float = 4) -> None:
        """Show a line in the header for a while. It never needs dismissing."""
        self.notice = Notice(text, colour)
        self.timers.set("notice", seconds, self.hush)

    def hush(self) -> None:
        self.notice = None
        self.timers.cancel("notice")

    def cue(self, name: str) -> None:
        self.device.cue(name, self.shelf.preferences.sound)

    # The stack

    def open(self, screen: Screen[Any]) -> None:
        self.show([*self.stack, screen])

    def close(self, screen: Screen[Any]) -> None:
        if screen in self.stack[1:]:
            self.show(self.stack[: self.stack.index(screen)])

    def close_sheets(self) -> None:
        while len(self.stack) > 1:
            self.screen.back()

    def home(self) -> None:
        self._sitting, self.locked = None, False
        self.show([Home(self)])

    def show(self, stack: list[Screen[Any]]) -> None:
        self.stack, self._is_drawn = stack, False
        self.opened_at, self.shown_at = self.timers.moment, self.timers.clock()
        self.hush()

    # The play

    @property
    def is_sitting(self) -> bool:
        return self._sitting is not None

    @property
    def sitting(self) -> Sitting:
        assert self._sitting, "only a play's own screens may ask"
        return self._sitting

    def state(self, kind: type[S]) -> S:
        state = self.sitting.play.state
        assert isinstance(state, kind)
        return state

    @property
    def root(self) -> PlayScreen[Any]:
        assert isinstance(self.stack[0], PlayScreen)
        return self.stack[0]

    def start(self, setup: Setup, details: dict[str, bool]) -> None:
        setup = with_every_rule(setup, is_new=True)
        play, shelved = Play(setup), self.shelf.last
        now = max(0, min(LATEST_START, int(self.device.date())))
        id_ = f"play-{os.urandom(6).hex()}"
        card = Card(id_, setup, now, max(now, self.shelf.latest_filing + 1), details=details)
        self.sit(card.summing_up(play), play)
        for detail in self.sitting.look.details:
            if detail.ask and self.sitting.shows(detail.key):
                detail.ask(self)
        if shelved and not shelved[0].finished and shelved[1].steps:
            self.say(f"The unfinished {title_of(shelved[0].setup)} is kept in Past games")
        self.sitting.save()
        self._remember_rules(setup)

    def _remember_rules(self, setup: Setup) -> None:
        self.prefer(rules_by_title=self.shelf.preferences.with_rules_of(setup).rules_by_title)

    def sit(self, card: Card, play: Play) -> None:
        self._sitting = Sitting(card, play, self._save, lambda: self.timers.moment)
        self.show([Results(self) if play.state.finished else self.sitting.look.board(self)])
        self.root.resumed()

    def resume(self, card: Card, play: Play) -> None:
        """Open a play from the shelf. An unfinished one is then the one to start in."""
        self.sit(card, play)
        if not play.state.finished:
            self.sitting.save()

    def undo(self) -> None:
        self.enter(Undo())

    def redo(self) -> None:
        self.enter(Redo())

    def enter(self, operation: Operation) -> None:
        sitting = self.sitting
        before = sitting.play.state
        sitting.do(operation)
        after, was_finished = sitting.play.state, before.finished
        if after.setup.house_rules != before.setup.house_rules:
            self._remember_rules(after.setup)
        news = after.news(before) if isinstance(operation, Entry) else None
        self.cue("win" if after.finished > was_finished else news or "tick")
        self.stack[0].ring = None
        self.hush()
        if after.finished != was_finished:
            self.show([sitting.look.board(self) if was_finished else Results(self, finale=True)])
        elif len(self.stack) > 1:
            self.say(sitting.last_words())

    def switch(self, key: str) -> None:
        """Flip a detail of the open play, and remember it for the next."""
        details = self.sitting.look.switched(self.sitting.card.details, key)
        self.sitting.save(details=details)
        self.prefer(
            details={**self.shelf.preferences.details, self.sitting.card.setup.game: details}
        )

    # Saving

    def _save(self, card: Card, play: Play) -> None:
        self.shelf.save(card, play)
        self._watch()

    def revise(self, *cards: Card) -> None:
        for card in cards:
            self.shelf.revise(card)
        self._watch()

    def prefer(self, **changes: Any) -> None:
        self.shelf.remember(replace(self.shelf.preferences, **changes))
        self._watch()

    def _watch(self) -> None:
        if not self.timers.is_set("saving"):
            self.timers.set("saving", SAVE_CHECK, partial(self._check, self.shelf.writer.asked))

    def _check(self, asked: int) -> None:
        writer = self.shelf.writer
        self.saving_is_behind = writer.written < asked
        if writer.written < writer.asked:
            self._watch()

    def hear_storage(self) -> None:
        while self.shelf.news:
            self.problems.append(self.shelf.news.pop(0))
            self.say(self.problems[-1], theme.WARNING, 60)

    # The light

    @property
    def light(self) -> float:
        return self.shelf.preferences.brightness / 10 * (DIMMED if self.dimmed else 1)

    def wake(self) -> None:
        self.dimmed = False
        self.timers.cancel("dim")
        if minutes := self.shelf.preferences.dim_after:
            self.timers.set("dim", 60 * minutes, partial(setattr, self, "dimmed", True))
