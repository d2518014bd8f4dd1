"""Finds the GPIO chip and claims pins on it. gpiozero and gpiod load on first use."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hardware.config import ButtonConfig, FeedbackConfig
from hardware.faults import Fault, Unusable, unusable
from language import _

DEVICES = Path("/dev")
CONSUMER = "table-companion"  # The kernel lists the pins that we hold under this name.
# These label the header's chip on a Pi 5, a Pi 4 and earlier models.
# The chip's number is no guide, since it varies with the kernel.
LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def pin_factory() -> Any:
    """Returns gpiozero's pin factory: the one already chosen, or gpiod on the header's chip."""
    try:
        from gpiozero import Device

        if Device.pin_factory is None and "GPIOZERO_PIN_FACTORY" not in os.environ:
            from hardware.gpiod_pins import GpiodFactory

            Device.pin_factory = GpiodFactory(_header_chip(), CONSUMER)
        Device.ensure_pin_factory()
        return Device.pin_factory
    except Unusable:
        raise
    except Exception as error:  # Each factory has errors of its own.
        raise Unusable(Fault.BROKEN, _("GPIO did not start ({error})", error=error)) from error


def _header_chip() -> Path:
    import gpiod

    problem = Unusable(Fault.MISSING, _("this machine has no Raspberry Pi GPIO chip"))
    for node in sorted(DEVICES.glob("gpiochip[0-9]*")):
        try:
            with gpiod.Chip(str(node)) as chip:
                if chip.get_info().label in LABELS:
                    return node
        except PermissionError as error:
            problem = unusable(_("the GPIO chip"), error)
    raise problem


@contextmanager
def using(pin: int) -> Iterator[None]:
    """Turns whatever a pin factory raises into Unusable."""
    from gpiozero import GPIOPinInUse

    try:
        yield
    except GPIOPinInUse as error:
        raise Fault.BUSY.of(_("pin {pin}", pin=pin)) from error
    except Exception as error:
        raise unusable(_("pin {pin}", pin=pin), error) from error


def claim_input(pin: int, settings: ButtonConfig) -> Any:
    # gpiozero's Button is avoided, since its hold thread wakes ten times a second.
    from gpiozero import InputDevice

    return InputDevice(pin, pull_up=settings.wired_to == "ground", pin_factory=pin_factory())


def claim_output(part: str, settings: FeedbackConfig) -> Any:
    """Returns the "light" or the "buzzer", switched off."""
    from gpiozero import OutputDevice, PWMOutputDevice

    if part == "buzzer":
        is_passive = settings.buzzer_type == "passive"
        device_class = PWMOutputDevice if is_passive else OutputDevice
        active_low = settings.buzzer_active_low
    else:
        device_class = OutputDevice
        active_low = settings.light_active_low
    return device_class(settings.pins[part], active_high=not active_low, pin_factory=pin_factory())


def holder(pin: int) -> str | None:
    """Returns the name that a pin's user gave the kernel, or None if the factory cannot tell."""
    from hardware.gpiod_pins import GpiodFactory

    factory = pin_factory()
    if isinstance(factory, GpiodFactory):
        return factory.chip.get_line_info(pin).consumer
    return None
