"""Changes the settings file in one step, keeping its comments."""

from pathlib import Path
from typing import Any

from companion.basics.files import replacing
from companion.basics.refusal import Refused
from companion.basics.toml_file import causes_in_words, read_lines
from companion.settings.reading import load
from hardware.config import Config
from language import _


def change(path: Path, section: str, **values: object) -> Config:
    """Returns the settings as they then are. Raises Refused, and leaves the file as it was."""
    import tomlkit  # here, to spare start-up

    path = path.resolve()
    try:
        with causes_in_words():
            document = tomlkit.parse("\n".join(read_lines(path)) if path.exists() else "")
        table = document.setdefault(_as_written(document, section), tomlkit.table())
        if not isinstance(table, dict):
            raise ValueError(_("{name} is not a section", name=section))
        for key, value in values.items():
            # A list that is written anew loses the comments inside it.
            if table.get(key := _as_written(table, key)) != (value := _for_toml(value)):
                table[key] = value
        path.parent.mkdir(parents=True, exist_ok=True)
        mode = path.stat().st_mode & 0o666 if path.exists() else 0o644
        with replacing(path, mode) as new:
            new.write_text(tomlkit.dumps(document), encoding="utf-8")
            config = _read_back(new, section, values)
    except (OSError, ValueError, TypeError, tomlkit.exceptions.TOMLKitError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Refused(_("The settings file cannot be changed: {cause}", cause=cause)) from None
    return config


def _read_back(file: Path, section: str, values: dict[str, object]) -> Config:
    """Raises ValueError with the cause if the file does not give those values."""
    config, problems = load(file)
    if any(getattr(getattr(config, section), key) != value for key, value in values.items()):
        causes = [problem.removeprefix(f"{file}: ") for problem in problems]
        raise ValueError(min(causes, key=lambda cause: not cause.startswith(section)))
    return config


def _as_written(table: Any, key: str) -> str:
    return next((str(it) for it in table if str(it).lower() == key), key)


def _for_toml(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_for_toml, value))
    return False if value is None else value
