"""Whole games on mock pins, driven from another thread, and a roller on a pty."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory
from msgspec.structs import replace

from hardware.config import ButtonConfig, DiceConfig
from hardware.events import Edge
from hardware.wiring import Wiring
from tests.scenes.common import HAND, TRACK
from tests.table import SILENT, WindowTable
from tests.ui.test_regime_screens import ROUND_TWO
from tests.xvfb import wait_for


class WiredTable(WindowTable):
    def __init__(self, data, window):
        self.roller, self.port = os.openpty()
        self.hand = ThreadPoolExecutor(1)
        dice = DiceConfig(port=os.ttyname(self.port), settle=0)
        super().__init__(data, window, replace(SILENT, buttons=ButtonConfig(True), dice=dice))
        self.loop.wiring = Wiring(self.settings, self.emit)
        self.loop.wiring.start()
        self.until(lambda: {"buttons", "dice"} <= self.working_parts())

    def working_parts(self):
        return {part for part, status in self.app.health.parts.items() if status.ok}

    def emit(self, event):
        """Pins keep real time, and the table simulated time."""
        self.loop.emit(replace(event, at=self.now) if isinstance(event, Edge) else event)

    def until(self, condition):
        def holds_once_settled():
            self.settle()
            return condition()

        wait_for(holds_once_settled, poll=0.002)

    def finger(self, down, x, y):
        raise AssertionError("nobody may touch the glass")

    def button(self, name, down):
        pin = Device.pin_factory.pin(self.settings.buttons.pins[name])
        self.hand.submit(pin.drive_low if down else pin.drive_high).result()
        self.until(lambda: (name in self.app.health.buttons_down) == down)

    def roll(self, *dice):
        self.app.health.roller_lines.clear()
        os.write(self.roller, f"ROLL {' '.join(map(str, dice))}\r\n".encode())
        self.until(lambda: self.app.health.roller_lines)


@pytest.fixture
def wired(tmp_path, window, monkeypatch, no_screen_fails):
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    table = WiredTable(tmp_path, window)
    yield table
    table.close()
    table.hand.shutdown()
    os.close(table.roller)
    os.close(table.port)


def test_reign_on_the_go_button_and_the_seat_buttons(wired):
    wired.choose("Reign", "Start")
    wired.press(*["go"] * 10, "seat1")
    assert wired.reads("banner") == "A zone falls"
    wired.press("seat2", "undo", "seat2")
    wired.hold("seat1")
    wired.choose("Battle", "level 0 2", "level 1 1", "stone 0")
    wired.roll(4)
    wired.roll(5, 6)
    wired.press("go")
    assert wired.reads("header") == "Player 1 beat Player 2, 9 to 7"
    wired.press(*["go"] * 44)
    assert wired.reads("countdown") == "Final battle"
    wired.hold("seat2")
    wired.choose("Out")
    assert wired.reads("headline") == "Player 1 wins"


def test_regime_on_four_buttons(wired):
    wired.choose("Regime", "Start", *TRACK, "By cards")
    wired.choose(*HAND, "Done", *["red", "voice", "1"] * 5, "Done")
    wired.choose("Next round", *ROUND_TWO, "Done", "Done", "Next round", "red")
    assert wired.each("points") == ["12", "0"]
    wired.press("seat2")
    wired.choose("0", "15", "0", "0")
    wired.wait(10)
    assert (wired.reads("headline"), wired.each("total")) == ("Player 1 wins", ["22", "21"])


def test_ragami_with_rolled_conflict_dice(wired):
    wired.choose("Ragami", "The six conflict dice", "Start")
    wired.roll(6, 5, 4, 3, 2, 1)
    wired.press("go", "seat1", "seat1")
    wired.hold("seat2")
    wired.press("seat1", "go")
    assert wired.each("vp") == ["3", "6"]
    wired.press("go")
    wired.roll(4)
    wired.press("go")
    wired.hold("seat1")
    wired.choose("Calculator", "die 1", "pay", "I pay")
    wired.press("prev", "go")
    wired.roll(3)
    wired.choose("Resolve")
    assert (wired.each("vp"), wired.reads("chips")) == (["7", "6"], "17 chips left")
    wired.press(*["seat2"] * 24, "go", "seat1", "seat1", "go", after=0.1)
    wired.wait(10)
    assert (wired.reads("headline"), wired.each("total")) == ("Player 2 wins", ["15", "37"])
