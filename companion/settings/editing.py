"""Changes the settings file in one step, keeping its comments."""

from pathlib import Path
from typing import Any

from companion.basics.files import replacing
from companion.basics.refusal import Refused
from companion.basics.toml_file import errors_in_words, read_lines
from companion.settings.reading import load
from hardware.config import Config
from language import _


def change(path: Path, section: str, **values: object) -> Config:
    """Changes values in one section, and returns the settings as they then are.

    Raises Refused if it cannot, and leaves the file as it was.
    """
    import tomlkit  # Importing it here spares start-up.

    path = path.resolve()
    try:
        with errors_in_words():
            lines = read_lines(path) if path.exists() else []
            document = tomlkit.parse("\n".join(lines))
        table = document.setdefault(_as_written(document, section), tomlkit.table())
        if not isinstance(table, dict):
            raise ValueError(_("{name} is not a section", name=section))
        _put_values(table, values)
        path.parent.mkdir(parents=True, exist_ok=True)
        mode = path.stat().st_mode & 0o666 if path.exists() else 0o644
        with replacing(path, mode) as new:
            new.write_text(tomlkit.dumps(document), encoding="utf-8")
            config = _read_back(new, section, values)
    except (OSError, ValueError, TypeError, tomlkit.exceptions.TOMLKitError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Refused(_("The settings file cannot be changed: {cause}", cause=cause)) from None
    return config


def _put_values(table: dict[str, Any], values: dict[str, object]) -> None:
    for key, value in values.items():
        written_key = _as_written(table, key)
        toml_value = _for_toml(value)
        # A list that is written anew loses the comments inside it.
        if table.get(written_key) != toml_value:
            table[written_key] = toml_value


def _read_back(file: Path, section: str, values: dict[str, object]) -> Config:
    """Returns a file's settings. Raises ValueError with the cause if they lack those values."""
    config, problems = load(file)
    found = getattr(config, section)
    if all(getattr(found, key) == value for key, value in values.items()):
        return config
    causes = [problem.removeprefix(f"{file}: ") for problem in problems]
    if not causes:
        raise ValueError(_("it would not read back as it was written"))
    # A mistake in this section sorts first, since it is the one in the way.
    raise ValueError(min(causes, key=lambda cause: not cause.startswith(section)))


def _as_written(table: Any, key: str) -> str:
    """Returns a key with whatever capitals it already has in the table."""
    for written in table:
        if str(written).lower() == key:
            return str(written)
    return key


def _for_toml(value: object) -> object:
    if isinstance(value, tuple):
        return [_for_toml(part) for part in value]
    if value is None:
        return False  # TOML has no None, so a pin that is not wired is written as false.
    return value
