"""Checks each value in the settings file, by the type that `hardware.config` gives its key."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, get_args, get_origin

import msgspec

from hardware import config
from hardware.events import SEAT_BUTTONS
from hardware.pin_names import bcm_number
from language import N_, _

# A check returns the value as the app uses it, or raises ValueError with what is wrong.
Check = Callable[[Any], Any]

LONGEST_PATTERN = 500


def shortened(text: str, most: int = 30) -> str:
    """Returns the start of some text from the file, made safe to show."""
    start = "".join(char if char.isprintable() else "?" for char in text[:most])
    if len(text) > most:
        return start + "..."
    return start


def _mistake(value: object, message: str, **values: object) -> ValueError:
    shown = str(value).lower() if isinstance(value, bool) else repr(value)
    return ValueError(_(message, value=shortened(shown), **values))


def _converted(kind: object, message: str, value: object) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        raise _mistake(value, message) from None


def _one_of(choices: tuple[str | int, ...], value: object) -> str | int:
    for choice in choices:
        if str(value).strip().lower() == str(choice):
            return choice
    known = ", ".join(repr(choice) for choice in choices)
    raise _mistake(value, N_("{value} is not one of {known}"), known=known)


def _pin(value: object) -> int | None:
    if value is False or value == "":
        return None
    pin = bcm_number(str(value))
    if pin is None:
        raise _mistake(value, N_('{value} is not a GPIO pin, such as 17, "GPIO17" or "BOARD11"'))
    return pin


def _seats(value: object) -> tuple[int | None, ...]:
    if not isinstance(value, list) or len(value) > len(SEAT_BUTTONS):
        raise _mistake(value, N_("{value} is not a list of up to {n} pins"), n=len(SEAT_BUTTONS))
    return tuple(_pin(pin) for pin in value)


def _port(value: object) -> str:
    if isinstance(value, str) and value.strip().lower() in ("", "auto"):
        return value.strip().lower()
    if not isinstance(value, str) or "/" not in value or not value.isprintable():
        raise _mistake(value, N_('{value} is not "", "auto" or a path such as "/dev/ttyACM0"'))
    return value.strip()


def _pattern(value: object) -> str:
    if not isinstance(value, str) or len(value) > LONGEST_PATTERN:
        raise _mistake(value, N_("{value} is not text of up to 500 characters"))
    try:
        groups = re.compile(value).groups
    except (re.error, OverflowError) as error:
        message = N_("{value} is not a regular expression: {cause}")
        raise _mistake(value, message, cause=shortened(str(error), 60)) from None
    if value and not groups:
        message = N_("{value} is not a pattern with brackets around the dice, such as {example}")
        raise _mistake(value, message, example=r"'d6=(\d+)'")
    return value


def _is_plain_card(name: str) -> bool:
    """Says whether a name is safe to hand to ALSA.

    ALSA reads a name as a small program, which could write a file or run a command.
    """
    if re.search(r"(^|[:=,])\s*(file|tee)\s*:", name):
        return False
    return re.fullmatch(r"[\w :=,.-]{0,80}", name) is not None


def _sound_card(value: object) -> str:
    if not isinstance(value, str) or not _is_plain_card(value):
        message = N_('{value} is not "" or a card’s name in quotes, such as "Headphones"')
        raise _mistake(value, message)
    return value.strip()


def _axis_range(value: object) -> tuple[int, ...]:
    match value:
        case []:
            return ()
        case [int(start), int(end)] if _is_axis_end(start) and _is_axis_end(end) and start != end:
            return start, end
    message = N_("{value} is not [] or two different whole numbers, such as [200, 3900]")
    raise _mistake(value, message)


def _is_axis_end(value: object) -> bool:
    # Python takes true and false for whole numbers, so the exact type is asked.
    return type(value) is int and abs(value) < 2**31


def _true_or_false(value: object) -> Any:
    return _converted(bool, N_("{value} is not true or false, without quotes"), value)


def _baud(value: object) -> Any:
    message = N_("{value} is not a whole number from 300 to 4000000, without quotes")
    return _converted(config.Baud, message, value)


def _seconds(value: object) -> Any:
    message = N_("{value} is not a number of seconds from 0 to 5, without quotes")
    return _converted(config.Seconds, message, value)


_BY_TYPE: dict[object, Check] = {
    bool: _true_or_false,
    config.Pin: _pin,
    config.SeatPins: _seats,
    config.Port: _port,
    config.Baud: _baud,
    config.Pattern: _pattern,
    config.Seconds: _seconds,
    config.SoundCard: _sound_card,
    config.AxisRange: _axis_range,
}


def _check_for(kind: object) -> Check:
    if get_origin(kind) is Literal:
        return partial(_one_of, get_args(kind))
    return _BY_TYPE[kind]


def _checks_for(section: type) -> dict[str, Check]:
    return {key: _check_for(kind) for key, kind in section.__annotations__.items()}


# This holds each check by the name of its section, and then by its key.
CHECKS = {name: _checks_for(section) for name, section in config.Config.__annotations__.items()}
