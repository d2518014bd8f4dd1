"""Finds the GPIO chip and claims pins on it. gpiozero and lgpio load on first use."""

import contextlib
import os
import threading
from pathlib import Path
from typing import Any

from hardware.config import ButtonSettings, FeedbackSettings
from hardware.faults import DENIED

DEVICES = Path("/dev")
# The header's chip on a Pi 5, a Pi 4 and earlier models. Its number varies with the kernel.
LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")

# The buttons and the light start on different threads, and must share one factory.
_lock = threading.Lock()


class NoGpio(Exception):
    """No pin can be used; the message says why."""


def pin_factory() -> Any:
    """gpiozero's pin factory: the one already chosen, or lgpio on the header's chip."""
    with _lock:
        try:
            from gpiozero import Device

            if Device.pin_factory is None and "GPIOZERO_PIN_FACTORY" not in os.environ:
                chip = _header_chip()
                from gpiozero.pins.lgpio import LGPIOFactory

                Device.pin_factory = LGPIOFactory(chip=chip)
            Device.ensure_pin_factory()
            return Device.pin_factory
        except NoGpio:
            raise
        except Exception as error:  # Each factory has errors of its own.
            raise NoGpio(f"GPIO did not start ({error})") from error


def _header_chip() -> int:
    nodes = sorted(DEVICES.glob("gpiochip[0-9]*"))
    if not nodes:
        raise NoGpio("this machine has no GPIO pins")
    try:
        import lgpio
    except ImportError:
        raise NoGpio("python3-lgpio is not installed") from None
    except FileNotFoundError:
        raise NoGpio("lgpio needs to start in a folder that it can write to") from None
    for node in nodes:
        number = int(node.name.removeprefix("gpiochip"))
        with contextlib.suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            *_, label = lgpio.gpio_get_chip_info(handle)
            lgpio.gpiochip_close(handle)
            if label in LABELS:
                return number
    if not all(os.access(node, os.R_OK | os.W_OK) for node in nodes):
        raise NoGpio(f"the GPIO chip is {DENIED}")
    raise NoGpio("this machine has no Raspberry Pi GPIO chip")


def start_in_scratch_folder() -> None:
    """Start GPIO for a terminal command, before it has threads.

    Importing lgpio makes a pipe in the working folder, which may be read-only or the service's.
    """
    import tempfile

    with (
        contextlib.suppress(NoGpio, OSError),  # Whoever next asks for a pin reports it.
        tempfile.TemporaryDirectory() as scratch,
        contextlib.chdir(scratch),
    ):
        pin_factory()


def claim_input(pin: int, settings: ButtonSettings) -> Any:
    factory = pin_factory()
    # Not gpiozero's Button, whose hold thread wakes ten times a second.
    from gpiozero import InputDevice

    return InputDevice(pin, pull_up=settings.wired_to == "ground", pin_factory=factory)


def claim_output(part: str, settings: FeedbackSettings) -> Any:
    """The "light" or the "buzzer", switched off."""
    factory = pin_factory()
    from gpiozero import OutputDevice, PWMOutputDevice

    passive = part == "buzzer" and settings.buzzer_type == "passive"
    active_low = settings.buzzer_active_low if part == "buzzer" else settings.light_active_low
    device = PWMOutputDevice if passive else OutputDevice
    return device(settings.pins[part], active_high=not active_low, pin_factory=factory)
