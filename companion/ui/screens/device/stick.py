"""A USB stick: backing up to it, and bringing games from it."""

from datetime import datetime
from functools import partial

from companion.basics.job_reply import BACKUP, Reply
from companion.basics.refusal import Refused
from companion.storage.database import StorageError
from companion.storage.play_store import PlayStore
from companion.ui.screens.game_view import Routes
from companion.ui.stick_keeper import StickKeeper
from companion.ui.toolkit import Choice, Page, Screen, theme
from companion.ui.toolkit.layout import BODY, FOOTER, KEY, TIGHT, WIDE, Rect
from companion.ui.toolkit.theme import LARGE, NORMAL, TITLE
from hardware.sticks import Stick
from language import _, day_in_words, harmless

WAIT_FOR_SAVING = 2.0  # This is in seconds.


def last_backup(store: PlayStore) -> str:
    if store.own_notes.backed_up is None:
        return _("Never backed up")
    when = datetime.fromtimestamp(store.own_notes.backed_up)
    return _("Backed up {day}, {time}", day=day_in_words(when), time=f"{when:%H:%M}")


class StickScreen(Screen):
    def __init__(self, routes: Routes, store: PlayStore, keeper: StickKeeper) -> None:
        self.routes = routes
        self.store = store
        self.keeper = keeper

    def _status(self, stick: Stick | None) -> str:
        if self.keeper.is_busy or self.keeper.is_about_to_write:
            return _("Working. Leave the stick in")
        if stick is None:
            return self.keeper.outcome if self.keeper.has_failed else _("Plug in a USB stick")
        if not stick.is_usable:
            return _("This stick is not FAT or exFAT. Format it on a computer first")
        return self.keeper.outcome or _("It is safe to pull out")

    def draw(self, page: Page) -> None:
        keeper = self.keeper
        stick = keeper.sticks[0] if keeper.sticks else None
        label = harmless(stick.label) if stick else ""
        page.title = _("USB stick: {label}", label=label) if label else _("USB stick")
        page.subtitle = last_backup(self.store)
        keys, about, status = BODY.down(5, KEY, 3)
        ink = theme.WARNING if keeper.is_busy or keeper.has_failed else theme.TEXT
        page.text(status, self._status(stick), LARGE, ink, bold=True, wrap=True, name="status")
        if stick and stick.is_usable:
            self._draw_keys(page, keys, stick)
            self._draw_promise(page, about, stick)

    def _draw_keys(self, page: Page, area: Rect, stick: Stick) -> None:
        left, right = area.columns(2)
        is_idle = not self.keeper.is_busy
        back_up = partial(self.keeper.choose, stick) if is_idle else None
        look = partial(self._look_on, stick) if is_idle else None
        page.key(left, "back up", _("Back up to it"), back_up, font=TITLE)
        page.key(right, "bring", _("Bring games from it"), look, font=TITLE)

    def _draw_promise(self, page: Page, rect: Rect, stick: Stick) -> None:
        """Says what will be written to the stick unasked, and offers to stop that."""
        if self.keeper.is_chosen(stick):
            words = _("While this stick is in, each finished game is copied to it")
            forget = partial(self.keeper.forget, stick)
            page.key(FOOTER, "forget", _("Stop backing up to it"), forget, theme.QUIET)
        else:
            words = _("Nothing is written to this stick unless you back up to it")
        page.note(rect, words, NORMAL, "center")

    def _look_on(self, stick: Stick) -> None:
        self.keeper.run("look", stick, partial(self._show_contents, stick))

    def _show_contents(self, stick: Stick, reply: Reply) -> None:
        if reply.trouble:
            raise Refused(_("The stick cannot be read: {cause}", cause=reply.trouble))
        if self.stack.top is self:
            self.open(StickContents(self.routes, self.store, self.keeper, stick, reply.lines))


class StickContents(Screen):
    """Lists the things on a stick that can be brought in."""

    def __init__(
        self, routes: Routes, store: PlayStore, keeper: StickKeeper, stick: Stick, things: list[str]
    ) -> None:
        self.routes = routes
        self.store = store
        self.keeper = keeper
        self.stick = stick
        self.things = things

    def draw(self, page: Page) -> None:
        page.title = _("What do you want to bring in?")
        nothing = _("There is no backup, BG Stats export or score sheet on it")
        for row, thing in self.list_rows(page, self.things, nothing):
            label = harmless(thing)
            if thing == BACKUP:
                label = _("The backup: all games, names and score sheets")
            page.key(row, f"thing {thing}", label, partial(self._bring, thing), suggest=True)

    def _bring(self, thing: str) -> None:
        self.keeper.check_idle()
        if not self.store.writer.flush(WAIT_FOR_SAVING):
            raise Refused(_("The last entries are not saved yet"))
        self.routes.go_home()  # With no play open, no phone can enter what would be lost.
        self.store.close(WAIT_FOR_SAVING)
        bringing = Bringing(self.routes, self.store, self.keeper)
        self.stack.show(bringing)
        self.keeper.run("bring", self.stick, bringing.hear, thing)


class Bringing(Screen):
    """Shows alone and takes no input, since another process has the games meanwhile."""

    def __init__(self, routes: Routes, store: PlayStore, keeper: StickKeeper) -> None:
        self.routes = routes
        self.store = store
        self.keeper = keeper

    def skip(self) -> bool:
        return True

    def draw(self, page: Page) -> None:
        page.text(BODY, _("Bringing it in…"), TITLE, bold=True)

    def hear(self, reply: Reply) -> None:
        try:
            self.store.open()
        except StorageError:  # A command has the games for now.
            self.stack.timers.set("bringing", 1, partial(self.hear, reply))
            return
        self.routes.go_home()
        if reply.trouble:
            lines = [_("Nothing was brought in"), reply.trouble]
            self.stack.open(Brought(lines, self.keeper))
        else:
            self.stack.open(Brought(reply.lines, self.keeper))
            self.keeper.back_up_now()


class Brought(Screen):
    def __init__(self, lines: list[str], keeper: StickKeeper) -> None:
        self.lines = lines
        self.keeper = keeper

    def draw(self, page: Page) -> None:
        page.title = _("The stick is safe to pull out")
        if self.keeper.is_busy:
            page.title = _("Backing up…")
        page.right_key = Choice("done", _("Done"), self.close)
        for row, index in self.list_rows(page, range(len(self.lines))):
            page.box(row)
            inside = row.inset(WIDE, TIGHT)
            line = harmless(self.lines[index])
            is_first = index == 0
            page.text(inside, line, bold=is_first, align="left", wrap=True, name=f"line {index}")
