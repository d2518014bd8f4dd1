import sys
from types import SimpleNamespace

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from hardware import gpio
from hardware.config import ButtonSettings, FeedbackSettings
from hardware.events import Status
from hardware.pin_names import bcm_number


@pytest.fixture
def chips(pins, tmp_path, monkeypatch):
    """Makes a machine whose GPIO chips have these labels, and no factory chosen."""
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(gpio, "DEVICES", tmp_path)

    def make(labels):
        for number in labels:
            (tmp_path / f"gpiochip{number}").touch()
        lgpio = SimpleNamespace(
            error=LookupError,
            gpiochip_open=lambda number: number,
            gpiochip_close=lambda handle: 0,
            gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
        )
        factory = SimpleNamespace(LGPIOFactory=SimpleNamespace)
        monkeypatch.setitem(sys.modules, "lgpio", lgpio)
        monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", factory)

    return make


def test_the_chip_of_a_pi_5_is_found_by_its_label(chips):
    chips({11: "gpio-brcmstb@107d508500", 12: "gpio-brcmstb@107d508520", 15: "pinctrl-rp1"})
    assert gpio.pin_factory().chip == 15


def test_the_chip_of_another_computer_is_left_alone(chips):
    chips({0: "INT34C5:00"})
    with pytest.raises(gpio.NoGpio, match="no Raspberry Pi GPIO chip"):
        gpio.pin_factory()


def test_a_missing_lgpio_is_named(chips, monkeypatch):
    chips({0: "pinctrl-bcm2711"})
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(gpio.NoGpio, match="python3-lgpio"):
        gpio.pin_factory()


def test_the_factory_named_in_the_environment_is_respected(chips, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    assert isinstance(gpio.pin_factory(), MockFactory)


def test_without_gpio_each_part_says_so_once(chips, start_box, heard):
    start_box(buttons=ButtonSettings(enabled=True), feedback=FeedbackSettings(light=12))
    assert set(heard.take(2)) == {
        Status("buttons", False, "no buttons: this machine has no GPIO pins"),
        Status("light", False, "no light: this machine has no GPIO pins"),
    }
    heard.nothing_more()


def test_every_name_that_gpiozero_has_for_a_pin_means_the_same_here():
    for info in MockFactory().board_info.headers["J8"].pins.values():
        number = int(info.name[4:]) if "gpio" in info.interfaces else None
        assert {bcm_number(str(name)) for name in info.names} == {number}
