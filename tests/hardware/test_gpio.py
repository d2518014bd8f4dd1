import threading
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from hardware import gpio
from hardware.config import ButtonConfig, FeedbackConfig
from hardware.events import Status
from hardware.faults import Fault, Unusable
from hardware.gpiod_pins import SquareWave
from hardware.pin_names import bcm_number
from tests.xvfb import wait_for


@pytest.fixture
def chips(pins, tmp_path, monkeypatch):
    """Makes a machine whose GPIO chips have these labels, and no factory chosen."""
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(gpio, "DEVICES", tmp_path)

    def make(labels):
        def chip(node):
            label = labels[int(Path(node).name.removeprefix("gpiochip"))]
            if isinstance(label, Exception):
                raise label
            return nullcontext(SimpleNamespace(get_info=lambda: SimpleNamespace(label=label)))

        monkeypatch.setattr("gpiod.Chip", chip)
        for number in labels:
            (tmp_path / f"gpiochip{number}").touch()

    return make


def test_the_chip_of_a_pi_5_is_found_by_its_label(chips):
    chips({11: "gpio-brcmstb@107d508500", 12: "gpio-brcmstb@107d508520", 15: "pinctrl-rp1"})
    assert gpio.pin_factory().node.name == "gpiochip15"


@pytest.mark.parametrize(
    ("label", "words"),
    [("INT34C5:00", "no Raspberry Pi GPIO chip"), (PermissionError(13, ""), "not open to this")],
)
def test_a_chip_that_is_foreign_or_forbidden_is_left_alone(chips, label, words):
    chips({0: label})
    with pytest.raises(Unusable, match=words):
        gpio.pin_factory()


def test_the_factory_named_in_the_environment_is_respected(chips, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    assert isinstance(gpio.pin_factory(), MockFactory)


def test_without_gpio_each_part_says_so_once_and_starts_when_it_comes(
    chips, start_wiring, heard, pins, monkeypatch
):
    monkeypatch.setattr("hardware.waiting.RETRY", 0.02)
    start_wiring(buttons=ButtonConfig(enabled=True), feedback=FeedbackConfig(light=12))
    assert heard.take(2) == [
        Status(part, f"no {part}: this machine has no Raspberry Pi GPIO chip", Fault.MISSING)
        for part in ("buttons", "light")
    ]
    heard.nothing_more()
    monkeypatch.setattr(Device, "pin_factory", pins)
    assert set(heard.take(2)) == {Status("buttons", "9 buttons"), Status("light", "light ready")}


@pytest.mark.parametrize("hertz", [247, 1319])
def test_a_passive_buzzers_wave_has_its_pitch_though_every_wake_is_late(monkeypatch, hertz):
    now = 0.0
    rises = []

    def sleep(seconds):
        nonlocal now
        now += seconds + 0.0001
        if now >= 1:
            wave.duty = 0

    clock = SimpleNamespace(monotonic=lambda: now, sleep=sleep)
    monkeypatch.setattr("hardware.gpiod_pins.time", clock)
    wave = SquareWave(SimpleNamespace(drive=rises.append), hertz)
    wave.set_duty(0.5)
    wait_for(lambda: not wave.duty)
    wave.set_duty(0)
    assert (sum(rises), rises[-1]) == (pytest.approx(hertz, abs=1), False)


def test_a_passive_buzzers_note_can_be_ended_while_it_sounds():
    levels = []
    wave = SquareWave(SimpleNamespace(drive=levels.append), 440)
    ending = threading.Thread(target=wave.set_duty, args=(0,), daemon=True)  # It may hang.
    wave.set_duty(0.5)
    try:
        wait_for(lambda: True in levels)
        ending.start()
        ending.join(5)
        assert (ending.is_alive(), wave.duty, levels[-1]) == (False, 0, False)
    finally:
        wave.duty = 0


def test_every_name_that_gpiozero_has_for_a_pin_means_the_same_here():
    for info in MockFactory().board_info.headers["J8"].pins.values():
        number = int(info.name.removeprefix("GPIO")) if "gpio" in info.interfaces else None
        assert {bcm_number(str(name)) for name in info.names} == {number}
