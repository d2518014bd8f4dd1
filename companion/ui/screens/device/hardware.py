"""Trying out whatever is wired."""

from collections.abc import Callable, Iterator
from functools import partial

from companion.ui.health import Health, button_name
from companion.ui.toolkit import Page, Screen, theme
from companion.ui.toolkit.layout import BODY, FINGERTIP, FOOTER, GAP, HAIR, KEY, PAD, TIGHT, Rect
from companion.ui.toolkit.theme import SMALL
from hardware.events import CORE_BUTTONS, SEAT_BUTTONS
from language import _


class Hardware(Screen):
    """Shows the hardware live. Every button can be tried, so only Back leaves, and not UNDO."""

    def __init__(self, health: Health, try_out: Callable[[bool], None]) -> None:
        """`try_out` flashes the light, and sounds too if it is given True."""
        self.health = health
        self.try_out = try_out

    def undo(self) -> None:
        pass

    def seat(self, seat: int, held: bool) -> None:
        pass

    def draw(self, page: Page) -> None:
        page.title = _("Hardware: press a button, or roll")
        lamps, below = BODY.down(FINGERTIP, 1)
        reports, roller = below.across(3, 2)
        self._draw_lamps(page, lamps)
        self._draw_reports(page, reports)
        draw_roller(page, roller, self.health)
        light, sound = FOOTER.columns(2)
        page.key(light, "light", _("Test the light"), partial(self.try_out, False), suggest=True)
        page.key(sound, "sound", _("Test buzzer and speaker"), partial(self.try_out, True))

    def _draw_lamps(self, page: Page, area: Rect) -> None:
        buttons = (*CORE_BUTTONS, *SEAT_BUTTONS)
        for rect, button in zip(area.columns(len(buttons), TIGHT), buttons, strict=True):
            is_down = button in self.health.buttons_down
            page.box(rect, theme.GOOD if is_down else theme.TILE, FINGERTIP)
            ink = theme.INK if is_down else theme.MUTED
            name, level = rect.inset(TIGHT, TIGHT).rows(2, 0)
            page.text(name, button_name(button), SMALL, ink, bold=True)
            page.text(level, _("down") if is_down else _("up"), SMALL, ink, name=button)

    def _draw_reports(self, page: Page, area: Rect) -> None:
        page.box(area)
        rows = area.inset(PAD, GAP).rows(4, HAIR)
        for row, (text, colour) in zip(rows, self._reports(), strict=False):
            page.text(row, text, SMALL, colour, align="left", wrap=True)

    def _reports(self) -> Iterator[tuple[str, str]]:
        """Yields the text and colour of each report, with the troubles first."""
        for trouble in self.health.troubles:
            yield trouble, theme.WARNING
        for status in self.health.parts.values():
            if status.ok and status.part != "dice":  # The roller has a box of its own.
                yield status.text, theme.TEXT
        if "buttons" not in self.health.parts:
            yield _("No buttons have been taught"), theme.MUTED


def roller_status(health: Health) -> tuple[str, str]:
    """Returns how the roller is doing, and the colour in which to say so."""
    status = health.parts.get("dice")
    if status is None:
        return _("No dice roller has been chosen"), theme.MUTED
    return status.text, theme.GOOD if status.ok else theme.WARNING


def draw_roller(page: Page, rect: Rect, health: Health) -> None:
    """Draws how the roller is doing, and the last lines that it sent."""
    page.box(rect)
    status, raw = rect.inset(PAD, GAP).down(KEY, 1)
    text, colour = roller_status(health)
    page.text(status, text, SMALL, colour, align="left", wrap=True, name="roller")
    for row, line in zip(raw.rows(5, 0), health.roller_lines, strict=False):
        page.text(row, line, SMALL, align="left")
