"""Trying out whatever is wired."""

from collections.abc import Callable
from functools import partial

from companion.ui.health import Health, button_name
from companion.ui.toolkit import Page, Screen, theme
from companion.ui.toolkit.layout import BODY, FINGERTIP, FOOTER, GAP, HAIR, KEY, PAD, TIGHT, Rect
from companion.ui.toolkit.theme import SMALL
from hardware.events import CORE_BUTTONS, SEAT_BUTTONS
from language import _


class Hardware(Screen):
    """Every button can be tried here, so UNDO does not leave; Back does."""

    def __init__(self, health: Health, try_out: Callable[[bool], None]) -> None:
        """`try_out` flashes the light, and sounds too if it is given True."""
        self.health, self.try_out = health, try_out

    def undo(self) -> None:
        pass

    def seat(self, seat: int, held: bool) -> None:
        pass

    def draw(self, page: Page) -> None:
        page.title = _("Hardware: press a button, or roll")
        health, buttons = self.health, (*CORE_BUTTONS, *SEAT_BUTTONS)
        lamps, below = BODY.down(FINGERTIP, 1)
        for rect, button in zip(lamps.columns(len(buttons), TIGHT), buttons, strict=True):
            is_down = button in health.buttons_down
            page.box(rect, theme.GOOD if is_down else theme.TILE, FINGERTIP)
            ink = theme.INK if is_down else theme.MUTED
            name, level = rect.inset(TIGHT, TIGHT).rows(2, 0)
            page.text(name, button_name(button), SMALL, ink, bold=True)
            page.text(level, _("down") if is_down else _("up"), SMALL, ink, name=button)

        others, roller = below.across(3, 2)
        page.box(others)
        fine = [part.text for part in health.parts.values() if part.ok and part.part != "dice"]
        lines = [(text, theme.WARNING) for text in health.troubles]
        lines += [(text, theme.TEXT) for text in fine]
        if "buttons" not in health.parts:
            lines.append((_("No buttons have been taught"), theme.MUTED))
        for row, (text, colour) in zip(others.inset(PAD, GAP).rows(4, HAIR), lines, strict=False):
            page.text(row, text, SMALL, colour, align="left", wrap=True)

        draw_roller(page, roller, health)

        light, sound = FOOTER.columns(2)
        page.key(light, "light", _("Test the light"), partial(self.try_out, False), suggest=True)
        page.key(sound, "sound", _("Test buzzer and speaker"), partial(self.try_out, True))


def draw_roller(page: Page, rect: Rect, health: Health) -> None:
    """How it is doing, and its last lines."""
    page.box(rect)
    status, raw = rect.inset(PAD, GAP).down(KEY, 1)
    text, colour = _("No dice roller has been chosen"), theme.MUTED
    if dice := health.parts.get("dice"):
        text, colour = dice.text, theme.GOOD if dice.ok else theme.WARNING
    page.text(status, text, SMALL, colour, align="left", wrap=True, name="roller")
    for row, line in zip(raw.rows(5, 0), health.roller_lines, strict=False):
        page.text(row, line, SMALL, align="left")
