"""Reads the settings file. A mistake switches off its own section and nothing else."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import msgspec
from msgspec.structs import replace

from companion.basics.toml_file import causes_in_words, read_lines
from hardware import config
from hardware.config import Config
from hardware.events import CORE_BUTTONS, SEAT_BUTTONS
from hardware.pin_names import bcm_number
from language import N_, _

SYSTEM_FILE = Path("/etc/table-companion/settings.toml")
MOST_PROBLEMS = 10
NO_VALUE = N_("invalid value; text needs straight quotes")

Check = Callable[[Any], Any]


def load(path: Path | None) -> tuple[Config, list[str]]:
    """The settings, and a line for each problem. None means the user's file or the system's."""
    path = path or _find()
    if path is None:
        return Config(), []
    problems: list[str] = []
    try:
        with causes_in_words():
            settings = _settings(_parse(read_lines(path), problems), problems)
    except ValueError as error:
        settings, problems = Config(), [*problems, _short(str(error), 80)]
    return settings, [f"{path}: {problem}" for problem in problems[:MOST_PROBLEMS]]


def file_to_change(path: Path | None) -> Path:
    from platformdirs import user_config_path

    return path or _find() or user_config_path("table-companion") / "settings.toml"


def _find() -> Path | None:
    from platformdirs import user_config_path

    files = (user_config_path("table-companion") / "settings.toml", SYSTEM_FILE)
    # Path.exists would raise in a folder that this user may not enter.
    return next((file for file in files if os.path.exists(file)), None)  # noqa: PTH110


def _parse(lines: list[str], problems: list[str]) -> dict[str, Any]:
    """The file's tables, leaving out each section that is not valid TOML."""
    import tomllib

    sections = _section_of_each(lines)
    while len(problems) < MOST_PROBLEMS:
        try:
            return tomllib.loads("\n".join(lines))
        except tomllib.TOMLDecodeError as error:
            cause, _at, place = str(error).rpartition(" (at ")
            at = re.match(r"line (\d+)", place)
            number = int(at[1]) if at else len("\n".join(lines).rstrip().split("\n"))
        section, line = sections[number - 1], lines[number - 1].strip()
        key = re.match(r"\w*", line.lower())
        where = ".".join(filter(None, (section, key and key[0]))) or line
        cause = _(NO_VALUE) if cause == "Invalid value" else _short(cause.lower(), 70)
        problems.append(_("{key}, line {n}: {cause}", key=_short(where), n=number, cause=cause))
        lines = ["" if name == section else old for name, old in zip(sections, lines, strict=True)]
    return {}


def _section_of_each(lines: list[str]) -> list[str]:
    sections, name = [], ""
    for line in lines:
        if heading := re.match(r"\s*\[\s*([a-z]\w*)", line.lower()):
            name = heading[1]
        sections.append(name)
    return sections


def _settings(tables: dict[str, Any], problems: list[str]) -> Config:
    given: dict[str, dict[str, Any]] = {}
    for written, table in tables.items():
        name = written.lower()
        if name not in _CHECKS or not isinstance(table, dict):
            known = ", ".join(f"[{section}]" for section in _CHECKS)
            problems.append(
                _("{key}: settings belong under one of {known}", key=_short(name), known=known)
            )
        elif name in given:
            problems.append(_("{key}: the section appears twice", key=name))
            given[name] = {}
        else:
            given[name] = _section(name, table, problems)
    _share_out_pins(given, problems)
    defaults = Config()
    return Config(**{name: replace(getattr(defaults, name), **given[name]) for name in given})


def _section(name: str, table: dict[str, Any], problems: list[str]) -> dict[str, Any]:
    """A section's checked values, or none of them."""
    checks, values = _CHECKS[name], {}
    for written, value in table.items():
        key = written.lower()
        try:
            if key not in checks:
                raise ValueError(_("unknown key; try {known}", known=", ".join(checks)))
            if key in values:
                raise ValueError(_("appears twice"))
            values[key] = checks[key](value)
        except ValueError as error:
            problems.append(f"{name}.{_short(key)}: {error}")
    return values if len(values) == len(table) else {}


def _share_out_pins(given: dict[str, dict[str, Any]], problems: list[str]) -> None:
    """Refuse a pin that the file names twice. A default pin gives way to a named one."""
    buttons = given.get("buttons", {})
    owners: dict[int, str] = {}
    for name in ("buttons", "feedback") if buttons.get("enabled") else ("feedback",):
        taken = dict(owners)
        for key, pin in _named_pins(given.get(name, {})):
            if pin in taken:
                twice = _("pin {pin} is used twice, also by {other}", pin=pin, other=taken[pin])
                problems.append(f"{name}.{key}: {twice}")
                given[name] = {}
                break
            taken[pin] = f"{name}.{key}"
        else:
            owners = taken
    defaults = Config().buttons
    for key in CORE_BUTTONS:
        if getattr(defaults, key) in owners:
            buttons.setdefault(key, None)
    buttons.setdefault("seats", tuple(None if pin in owners else pin for pin in defaults.seats))


def _named_pins(values: dict[str, Any]) -> list[tuple[str, int]]:
    pins = [(key, values.get(key)) for key in (*CORE_BUTTONS, "light", "buzzer")]
    pins += [("seats", pin) for pin in values.get("seats", ())]
    return [(key, pin) for key, pin in pins if pin is not None]


def _short(text: str, most: int = 30) -> str:
    text = "".join(char if char.isprintable() else "?" for char in text[: most + 1])
    return text if len(text) <= most else text[:most] + "..."


def _wrong(value: object, message: str, **values: object) -> ValueError:
    shown = str(value).lower() if isinstance(value, bool) else repr(value)
    return ValueError(_(message, value=_short(shown), **values))


def _as(kind: object, message: str, value: object) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        raise _wrong(value, message) from None


def _one_of(choices: tuple[str | int, ...], value: object) -> str | int:
    for choice in choices:
        if str(value).strip().lower() == str(choice):
            return choice
    raise _wrong(value, N_("{value} is not one of {known}"), known=", ".join(map(repr, choices)))


def _pin(value: object) -> int | None:
    if value is False or value == "":
        return None
    pin = bcm_number(str(value))
    if pin is None:
        raise _wrong(value, N_('{value} is not a GPIO pin, such as 17, "GPIO17" or "BOARD11"'))
    return pin


def _seats(value: object) -> tuple[int | None, ...]:
    if not isinstance(value, list) or len(value) > len(SEAT_BUTTONS):
        raise _wrong(value, N_("{value} is not a list of up to {n} pins"), n=len(SEAT_BUTTONS))
    return tuple(_pin(pin) for pin in value)


def _port(value: object) -> str:
    if isinstance(value, str) and value.strip().lower() in ("", "auto"):
        return value.strip().lower()
    if not isinstance(value, str) or "/" not in value or not value.isprintable():
        raise _wrong(value, N_('{value} is not "", "auto" or a path such as "/dev/ttyACM0"'))
    return value.strip()


def _pattern(value: object) -> str:
    if not isinstance(value, str) or len(value) > 500:
        raise _wrong(value, N_("{value} is not text of up to 500 characters"))
    try:
        groups = re.compile(value).groups
    except (re.error, OverflowError) as error:
        message = N_("{value} is not a regular expression: {cause}")
        raise _wrong(value, message, cause=_short(str(error), 60)) from None
    if value and not groups:
        message = N_("{value} is not a pattern with brackets around the dice, such as {example}")
        raise _wrong(value, message, example=r"'d6=(\d+)'")
    return value


def _is_plain_card(name: str) -> bool:
    """ALSA reads a name as a small program, which could write a file or run a command."""
    if re.search(r"(^|[:=,])\s*(file|tee)\s*:", name):
        return False
    return re.fullmatch(r"[\w :=,.-]{0,80}", name) is not None


def _sound_card(value: object) -> str:
    if not isinstance(value, str) or not _is_plain_card(value):
        raise _wrong(
            value, N_('{value} is not "" or a card’s name in quotes, such as "Headphones"')
        )
    return value.strip()


def _range(value: object) -> tuple[int, ...]:
    whole = isinstance(value, list) and all(type(end) is int and abs(end) < 2**31 for end in value)
    if not (whole and isinstance(value, list) and len(value) == len(set(value)) in (0, 2)):
        raise _wrong(
            value, N_("{value} is not [] or two different whole numbers, such as [200, 3900]")
        )
    return tuple(value)


_BY_TYPE: dict[object, Check] = {
    bool: partial(_as, bool, N_("{value} is not true or false, without quotes")),
    config.Pin: _pin,
    config.SeatPins: _seats,
    config.Port: _port,
    config.Baud: partial(
        _as, config.Baud, N_("{value} is not a whole number from 300 to 4000000, without quotes")
    ),
    config.Pattern: _pattern,
    config.Seconds: partial(
        _as, config.Seconds, N_("{value} is not a number of seconds from 0 to 5, without quotes")
    ),
    config.SoundCard: _sound_card,
    config.AxisRange: _range,
}
_CHECKS = {
    name: {
        key: partial(_one_of, get_args(kind)) if get_origin(kind) is Literal else _BY_TYPE[kind]
        for key, kind in section.__annotations__.items()
    }
    for name, section in Config.__annotations__.items()
}
