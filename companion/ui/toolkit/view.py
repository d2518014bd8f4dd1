"""The page that the stack shows: the top screen, under the header."""

import logging
from collections.abc import Callable
from functools import partial

from companion.basics.refusal import Refused
from companion.ui.toolkit import theme
from companion.ui.toolkit.dimmer import Dimmer
from companion.ui.toolkit.layout import (
    FINGERTIP,
    GAP,
    HAIR,
    HEADER,
    ICON_KEY,
    SLIM_LINE,
    SMALL_LINE,
    WHOLE_PAGE,
    WIDE_KEY,
    Fixed,
    Rect,
)
from companion.ui.toolkit.notices import Cue
from companion.ui.toolkit.page import Action, Choice, Page
from companion.ui.toolkit.screen import Form, Stack
from companion.ui.toolkit.theme import NORMAL, SMALL
from language import _

log = logging.getLogger(__name__)

UNLOCK = "unlock"
LEFT, MIDDLE, RIGHT = HEADER.across(ICON_KEY, 1, ICON_KEY)
# Only this corner unlocks, so that a sleeve or a card lying on the glass does not.
UNLOCK_CORNER = WHOLE_PAGE.down(1, FINGERTIP)[1].across(1, WIDE_KEY)[1]
BESIDE_ERRAND, ERRAND = MIDDLE.across(1, Fixed(230))
SLIM_ERRAND = SLIM_LINE._replace(w=500)


class View:
    def __init__(
        self,
        stack: Stack,
        dimmer: Dimmer,
        start_afresh: Callable[[], None],
        has_seat_buttons: Callable[[], bool],
    ) -> None:
        """`start_afresh` shows a screen that is safe, after one has failed."""
        self.stack = stack
        self._dimmer = dimmer
        self._start_afresh = start_afresh
        self._has_seat_buttons = has_seat_buttons
        self._page: Page | None = None
        self._was_table_view = False

    @property
    def is_table_view(self) -> bool:
        """A locked or dimmed board shows its Table view, except while the ring is in use."""
        screen = self.stack.top
        is_wanted = self.stack.is_locked or self._dimmer.is_dimmed
        return is_wanted and screen.has_table_view and screen.ring is None

    @property
    def page(self) -> Page:
        if self._page is None or self._was_table_view != self.is_table_view:
            self._was_table_view = self.is_table_view
            try:
                self._page = self._draw()
            except Exception:
                self._recover()
                self._page = self._draw()
        return self._page

    def act(self, action: Action) -> None:
        """Does an action. Every input and timer comes through here, so none can end the app."""
        try:
            action()
        except Refused as reason:
            self.stack.notices.warn(str(reason), 6)
            self.stack.notices.cue(Cue.REFUSAL)
        except Exception:
            self._recover()
        self._page = None

    def wake(self) -> None:
        self._dimmer.wake()

    def advance_to(self, time: float) -> None:
        """Does whatever has come due by then."""
        self.stack.timers.now = time
        while action := self.stack.timers.take_due():
            self.act(action)

    def _recover(self) -> None:
        log.exception("%s failed", type(self.stack.top).__name__)
        self._start_afresh()
        self.stack.notices.warn(_("Something went wrong on that screen. Every entry is kept"), 15)

    def _draw(self) -> Page:
        screen = self.stack.top
        names = tuple(person.name for person in self.stack.bottom.people())
        page = Page(self.stack.accent, names)
        if self.is_table_view:
            screen.draw_table_view(page)
            self._draw_slim_line(page)
            return page
        if screen is not self.stack.bottom:
            page.left_key = Choice("back", _("Back"), screen.back)
        screen.draw(page)
        self._draw_header_keys(page)
        self._draw_header_words(page)
        return page

    def _draw_header_keys(self, page: Page) -> None:
        if page.left_key:
            page.offer(LEFT, page.left_key, page.header_keys)
            if not self.stack.top.is_board:
                page.suggest(page.left_key.id)
        if key := page.title_key:
            room = BESIDE_ERRAND if self._errand else MIDDLE
            page.target(room, key.id, key.press, label=key.label)
        if errand := self._errand:
            _draw_errand(page, errand, ERRAND, ERRAND)
        if self.stack.is_locked:
            page.offer(RIGHT, self._unlock_key(), theme.CHOSEN)
        elif page.right_key:
            page.offer(RIGHT, page.right_key, page.header_keys)

    @property
    def _errand(self) -> Choice | None:
        return None if isinstance(self.stack.top, Form) else self.stack.notices.errand

    def _draw_slim_line(self, page: Page) -> None:
        """Keeps the last entry and any warning in sight, beside the way out of Table view."""
        notices = self.stack.notices
        words, unlock = SLIM_LINE.across(1, WIDE_KEY)
        if notices.showing:
            text, colour = notices.showing
        elif notices.latest_danger:
            text = notices.latest_danger
            colour = theme.WARNING
        else:
            text = page.title
            colour = theme.MUTED
        if errand := self._errand:
            reach = SLIM_ERRAND._replace(y=UNLOCK_CORNER.y, h=UNLOCK_CORNER.h)
            _draw_errand(page, errand, SLIM_ERRAND, reach)
        else:
            page.text(words, text, SMALL, page.header_ink or colour, align="left", name="header")
        if self.stack.is_locked:
            key = self._unlock_key()
            page.text(
                unlock, _("Hold to unlock"), SMALL, page.header_ink or theme.MUTED, align="right"
            )
            page.target(UNLOCK_CORNER, key.id, key.press, hold=key.hold, label=key.label)

    def _unlock_key(self) -> Choice:
        hint = partial(self.stack.notices.say, _("To use the screen, hold Unlock"))
        return Choice(UNLOCK, _("Unlock"), hint, hold=self._unlock)

    def _unlock(self) -> None:
        self.stack.is_locked = False

    def _draw_header_words(self, page: Page) -> None:
        area = _room_for_words(page)
        if self._errand:
            area = area._replace(w=BESIDE_ERRAND.right - area.x)
        subtitle, colour = self._subtitle(page)
        if subtitle:
            area, below = area.down(1, SMALL_LINE, gap=0)
            page.text(below, subtitle, SMALL, page.header_ink or colour, name="subtitle")

        screen = self.stack.top
        notice = self.stack.notices.showing
        if notice:
            page.text(
                area,
                notice.text,
                NORMAL,
                page.header_ink or notice.colour,
                wrap=True,
                name="header",
            )
        elif screen.is_board:
            page.text(
                area, page.title, NORMAL, page.header_ink or theme.MUTED, wrap=True, name="header"
            )
        else:
            page.text(area, page.title, screen.title_font, bold=True, wrap=True, name="header")

    def _subtitle(self, page: Page) -> tuple[str, str]:
        """Returns the small words under the title, and their colour."""
        notices = self.stack.notices
        if notices.latest_danger:
            return notices.latest_danger, theme.WARNING
        if notices.showing:
            return "", theme.MUTED
        return page.subtitle or self._seat_hint(), theme.MUTED

    def _seat_hint(self) -> str:
        hint = self.stack.top.seat_hint
        return _(hint) if hint and self._has_seat_buttons() else ""


def _draw_errand(page: Page, errand: Choice, rect: Rect, reach: Rect) -> None:
    page.box(rect, theme.CHOSEN.fill)
    page.text(rect.inset(GAP, HAIR), errand.label, SMALL, theme.CHOSEN.ink, bold=True, wrap=True)
    page.target(reach, errand.id, errand.press, label=errand.label)


def _room_for_words(page: Page) -> Rect:
    if page.left_key:
        return MIDDLE
    if page.right_key:
        return HEADER.to(MIDDLE)
    return HEADER
