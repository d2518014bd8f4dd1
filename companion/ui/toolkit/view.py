"""The page that the stack shows: the top screen, under the header."""

import logging
from collections.abc import Callable
from functools import partial

from companion.basics.refusal import Refused
from companion.ui.toolkit import theme
from companion.ui.toolkit.layout import HEADER, ICON_KEY, SMALL_LINE, Rect
from companion.ui.toolkit.notices import Cue
from companion.ui.toolkit.page import Action, Choice, Page
from companion.ui.toolkit.screen import Stack
from companion.ui.toolkit.theme import NORMAL, SMALL
from language import _

log = logging.getLogger(__name__)

UNLOCK = "unlock"
LEFT, MIDDLE, RIGHT = HEADER.across(ICON_KEY, 1, ICON_KEY)


class View:
    def __init__(
        self, stack: Stack, start_afresh: Callable[[], None], has_seat_buttons: Callable[[], bool]
    ) -> None:
        """`start_afresh` shows a screen that is safe, after one has failed."""
        self.stack, self._start_afresh = stack, start_afresh
        self._has_seat_buttons = has_seat_buttons
        self._page: Page | None = None

    @property
    def page(self) -> Page:
        if self._page is None:
            try:
                self._page = self._draw()
            except Exception:
                self._recover()
                self._page = self._draw()
        return self._page

    def act(self, action: Action) -> None:
        """Every input and timer comes through here, so that nothing can end the app."""
        try:
            action()
        except Refused as reason:
            self.stack.notices.warn(str(reason), 6)
            self.stack.notices.cue(Cue.REFUSAL)
        except Exception:
            self._recover()
        self._page = None

    def advance_to(self, moment: float) -> None:
        """Do whatever has come due by then."""
        self.stack.timers.moment = moment
        while action := self.stack.timers.take_due():
            self.act(action)

    def _recover(self) -> None:
        log.exception("%s failed", type(self.stack.top).__name__)
        self._start_afresh()
        self.stack.notices.warn(_("Something went wrong on that screen. Every entry is kept"), 15)

    def _draw(self) -> Page:
        screen = self.stack.top
        page = Page(self.stack.accent)
        if screen is not self.stack.bottom:
            page.left_key = Choice("back", _("Back"), screen.back)
        screen.draw(page)
        left, right = page.left_key, page.right_key
        if left:
            page.offer(LEFT, left, theme.QUIET)
            if not screen.is_board:
                page.suggest(left.id)
        if key := page.title_key:
            page.target(MIDDLE, key.id, key.press, label=key.label)
        if self.stack.is_locked:
            page.offer(RIGHT, self._unlock_key(), theme.CHOSEN)
        elif right:
            page.offer(RIGHT, right, theme.QUIET)
        self._draw_title(page, MIDDLE if left else HEADER.to(MIDDLE) if right else HEADER)
        return page

    def _unlock_key(self) -> Choice:
        hint = partial(self.stack.notices.say, _("The screen is locked: hold Unlock"))
        unlock = partial(setattr, self.stack, "is_locked", False)
        return Choice(UNLOCK, _("Unlock"), hint, hold=unlock)

    def _draw_title(self, page: Page, area: Rect) -> None:
        screen, notices = self.stack.top, self.stack.notices
        is_question = not (notices.showing or screen.is_board)
        title = page.title, theme.TEXT if is_question else theme.MUTED
        text, colour = notices.showing or title
        danger = next(reversed(notices.dangers.values()), "")
        hint = _(screen.seat_hint) if screen.seat_hint and self._has_seat_buttons() else ""
        if small := danger or ("" if notices.showing else page.subtitle or hint):
            area, below = area.down(1, SMALL_LINE, gap=0)
            page.text(
                below, small, SMALL, theme.WARNING if danger else theme.MUTED, name="subtitle"
            )
        font = screen.title_font if is_question else NORMAL
        page.text(area, text, font, colour, bold=is_question, wrap=True, name="header")
