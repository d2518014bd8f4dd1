"""The device's own settings, and its hardware page."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from companion.games.base import State
from companion.storage.preferences import BRIGHTNESS, DIM_AFTER
from companion.ui import theme
from companion.ui.kit import Dial, Page
from companion.ui.marks import BODY, BODY_AND_FOOTER, FOOTER
from companion.ui.screen import Screen
from hardware.events import CORE_BUTTONS, SEAT_BUTTONS

if TYPE_CHECKING:
    from companion.ui.shell import Shell


class Settings(Screen[State]):
    def title(self) -> str:
        return "Settings"

    def draw(self, page: Page) -> None:
        shell, now = self.shell, self.shell.shelf.preferences
        sound, brightness, dimming, hardware = BODY_AND_FOOTER.rows(4)
        page.switch(sound, "Sound", now.sound, partial(self._adjust, sound=not now.sound))
        dial = Dial("Brightness", now.brightness, BRIGHTNESS[0], BRIGHTNESS[-1], self._brighten)
        page.labelled_stepper(brightness, dial)
        dial = Dial(
            "Dim after minutes idle", now.dim_after, DIM_AFTER[0], DIM_AFTER[-1], self._dim_after
        )
        page.labelled_stepper(dimming, dial, "" if now.dim_after else "never")
        page.key(hardware, "Hardware", partial(self.open, Hardware(shell)))

    def _adjust(self, **changes: object) -> None:
        self.shell.prefer(is_adjusted=True, **changes)

    def _brighten(self, brightness: int) -> None:
        self._adjust(brightness=brightness)

    def _dim_after(self, minutes: int) -> None:
        self._adjust(dim_after=minutes)
        self.shell.wake()


def troubles(shell: Shell) -> list[str]:
    return [*shell.problems, *(part.text for part in shell.parts.values() if not part.ok)]


class Hardware(Screen[State]):
    """Every button can be tried here, so UNDO does not leave; Back does."""

    def title(self) -> str:
        return "Hardware: press a button, or roll"

    def undo(self) -> None:
        pass

    def seat(self, seat: int, held: bool) -> None:
        pass

    def draw(self, page: Page) -> None:
        shell = self.shell
        lamps, below = BODY.cut_top(56)
        buttons = (*CORE_BUTTONS, *SEAT_BUTTONS)
        for rect, button in zip(lamps.columns(len(buttons), 6), buttons, strict=True):
            down = button in shell.buttons_down
            page.box(rect, theme.GOOD if down else theme.CARD, 28)
            ink = theme.INK if down else theme.MUTED
            label = button.upper().replace("SEAT", "Seat ")
            page.text(rect.part(4, 6, rect.w - 8, 26), label, 17, ink, bold=True)
            page.text(
                rect.part(4, 30, rect.w - 8, 20), "down" if down else "up", 14, ink, name=button
            )

        roller, others = below.cut_right(310)
        page.box(others)
        faults = troubles(shell)
        fine = [part.text for part in shell.parts.values() if part.ok and part.part != "dice"]
        lines = [(text, theme.WARNING) for text in faults] + [(text, theme.TEXT) for text in fine]
        if "buttons" not in shell.parts:
            lines.append(("GPIO buttons are off in the settings file", theme.MUTED))
        for row, (text, colour) in zip(others.inset(14, 6).rows(4, 2), lines, strict=False):
            page.text(row, text, 18, colour, align="left", wrap=True)

        page.box(roller)
        status, raw = roller.inset(14, 8).cut_top(64)
        dice = shell.parts.get("dice")
        text = dice.text if dice else "The dice roller is off in the settings file"
        colour = theme.MUTED if not dice else theme.GOOD if dice.ok else theme.WARNING
        page.text(status, text, 18, colour, align="left", wrap=True, name="roller")
        for row, line in zip(raw.rows(5, 0), shell.roller_lines, strict=False):
            page.text(row, line, 17, align="left")

        light, sound = FOOTER.columns(2)
        page.key(light, "Test the light", partial(shell.device.cue, "win", False), rest=True)
        page.key(sound, "Test buzzer and speaker", partial(shell.device.cue, "win", True))
