"""Reads the settings file. A mistake switches off its own section and nothing else."""

import os
import re
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from companion.basics.toml_file import errors_in_words, read_lines
from companion.settings.values import CHECKS, shortened
from hardware.config import ButtonConfig, Config
from hardware.events import CORE_BUTTONS
from language import N_, _

SYSTEM_FILE = Path("/etc/table-companion/settings.toml")
MOST_PROBLEMS = 10
NO_VALUE = N_("invalid value; text needs straight quotes")


def load(path: Path | None) -> tuple[Config, list[str]]:
    """Returns the settings, and a line for each problem.

    Without a path, it reads the user's file or else the system's.
    """
    path = path or _find()
    if path is None:
        return Config(), []
    problems: list[str] = []
    try:
        with errors_in_words():
            tables = _parse(read_lines(path), problems)
            settings = _settings(tables, problems)
    except ValueError as error:
        settings = Config()
        problems.append(shortened(str(error), 80))
    return settings, [f"{path}: {problem}" for problem in problems[:MOST_PROBLEMS]]


def file_to_change(path: Path | None) -> Path:
    return path or _find() or _user_file()


def _user_file() -> Path:
    from platformdirs import user_config_path

    return user_config_path("table-companion") / "settings.toml"


def _find() -> Path | None:
    for file in (_user_file(), SYSTEM_FILE):
        # Path.exists would raise in a folder that this user may not enter.
        if os.path.exists(file):  # noqa: PTH110
            return file
    return None


def _parse(lines: list[str], problems: list[str]) -> dict[str, Any]:
    """Returns the file's tables, leaving out each section that is not valid TOML."""
    import tomllib

    sections = _section_of_each(lines)
    while len(problems) < MOST_PROBLEMS:
        text = "\n".join(lines)
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            cause, number = _cause_and_line_number(error, text)
        faulty_section = sections[number - 1]
        where = _key_on(lines[number - 1], faulty_section)
        problems.append(_("{key}, line {n}: {cause}", key=shortened(where), n=number, cause=cause))
        # Its lines are blanked and not removed, so that the others keep their numbers.
        lines = [
            "" if section == faulty_section else line
            for section, line in zip(sections, lines, strict=True)
        ]
    return {}


def _cause_and_line_number(error: Exception, text: str) -> tuple[str, int]:
    """Takes apart a message of tomllib's, such as "Invalid value (at line 3, column 6)"."""
    message, _at, place = str(error).rpartition(" (at ")
    cause = _(NO_VALUE) if message == "Invalid value" else shortened(message.lower(), 70)
    found = re.match(r"line (\d+)", place)
    if found:
        return cause, int(found[1])
    # The mistake is at the end of the document.
    return cause, len(text.rstrip().split("\n"))


def _key_on(line: str, section: str) -> str:
    """Returns as much of "section.key" as is known, or failing that the line itself."""
    line = line.strip()
    names = []
    if section:
        names.append(section)
    if key := re.match(r"\w+", line.lower()):
        names.append(key[0])
    return ".".join(names) or line


def _section_of_each(lines: list[str]) -> list[str]:
    sections = []
    name = ""
    for line in lines:
        if heading := re.match(r"\s*\[\s*([a-z]\w*)", line.lower()):
            name = heading[1]
        sections.append(name)
    return sections


def _settings(tables: dict[str, Any], problems: list[str]) -> Config:
    given: dict[str, dict[str, Any]] = {}
    for written, table in tables.items():
        name = written.lower()
        if name not in CHECKS or not isinstance(table, dict):
            known = ", ".join(f"[{section}]" for section in CHECKS)
            problems.append(
                _("{key}: settings belong under one of {known}", key=shortened(name), known=known)
            )
        elif name in given:
            problems.append(_("{key}: the section appears twice", key=name))
            given[name] = {}
        else:
            given[name] = _section(name, table, problems)
    _share_out_pins(given, problems)
    defaults = Config()
    sections = {name: replace(getattr(defaults, name), **values) for name, values in given.items()}
    return Config(**sections)


def _section(name: str, table: dict[str, Any], problems: list[str]) -> dict[str, Any]:
    """Returns a section's checked values, or none of them if any is wrong."""
    checks = CHECKS[name]
    values = {}
    for written, value in table.items():
        key = written.lower()
        try:
            if key not in checks:
                raise ValueError(_("unknown key; try {known}", known=", ".join(checks)))
            if key in values:
                raise ValueError(_("appears twice"))
            values[key] = checks[key](value)
        except ValueError as error:
            problems.append(f"{name}.{shortened(key)}: {error}")
    if len(values) < len(table):
        return {}
    return values


def _share_out_pins(given: dict[str, dict[str, Any]], problems: list[str]) -> None:
    """Refuses a pin that the file names twice. A default pin gives way to a named one."""
    buttons = given.get("buttons", {})
    names = ("buttons", "feedback") if buttons.get("enabled") else ("feedback",)
    users: dict[int, str] = {}
    for name in names:
        try:
            users = _with_pins_of(name, given.get(name, {}), users)
        except ValueError as error:
            problems.append(str(error))
            given[name] = {}
    _drop_default_pins(buttons, taken=set(users))


def _with_pins_of(name: str, values: dict[str, Any], users: dict[int, str]) -> dict[int, str]:
    """Returns the key that uses each pin, with one more section's. Raises ValueError on a clash."""
    users = dict(users)
    for key, pin in _named_pins(values):
        if pin in users:
            twice = _("pin {pin} is used twice, also by {other}", pin=pin, other=users[pin])
            raise ValueError(f"{name}.{key}: {twice}")
        users[pin] = f"{name}.{key}"
    return users


def _named_pins(values: dict[str, Any]) -> list[tuple[str, int]]:
    pins = [(key, values.get(key)) for key in (*CORE_BUTTONS, "light", "buzzer")]
    pins += [("seats", pin) for pin in values.get("seats", ())]
    return [(key, pin) for key, pin in pins if pin is not None]


def _drop_default_pins(buttons: dict[str, Any], taken: set[int]) -> None:
    """Leaves a button unwired if the file does not name its pin, and its default is taken."""
    defaults = ButtonConfig()
    for key in CORE_BUTTONS:
        if getattr(defaults, key) in taken:
            buttons.setdefault(key, None)
    default_seats = tuple(None if pin in taken else pin for pin in defaults.seats)
    buttons.setdefault("seats", default_seats)
