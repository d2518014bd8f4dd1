"""Reads a TOML file as people really save and type it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from language import _, grouped

MOST_CHARACTERS = 64_000
MOST_NESTING = 100
NO_BREAK_SPACE = "\xa0"

_DOUBLE_QUOTED = r'"(?:\\.|[^"\\\n])*"'
_SINGLE_QUOTED = r"'[^'\n]*'"
_COMMENT = r"#.*"
_TRUE_OR_FALSE = r"(?<=[=,\[\s])(?:true|false)\b"


@contextmanager
def errors_in_words() -> Iterator[None]:
    """Turns whatever goes wrong in reading and parsing into a ValueError that says why."""
    try:
        yield
    except OSError as error:
        raise ValueError(_("cannot be read: {cause}", cause=error.strerror)) from None
    except UnicodeDecodeError:
        raise ValueError(_("is not UTF-8 text; save it as UTF-8")) from None
    except RecursionError:
        raise ValueError(_("is nested too deeply")) from None


def read_lines(path: Path) -> list[str]:
    """Returns the file's lines, ready to parse. Raises ValueError if it is too long or deep."""
    with path.open(encoding="utf-8-sig") as file:
        text = file.read(MOST_CHARACTERS + 1)
    if len(text) > MOST_CHARACTERS:
        raise ValueError(_("is longer than {n} characters", n=grouped(MOST_CHARACTERS)))
    # TOML refuses "True", and the no-break spaces in text copied from a web page.
    text = text.replace(NO_BREAK_SPACE, " ")
    text = _with_lower_case_booleans(text)
    lines = text.split("\n")
    for number, line in enumerate(lines, start=1):
        if _is_nested_too_deeply(line):
            raise ValueError(_("line {n} is nested too deeply", n=number))
    return lines


def _with_lower_case_booleans(text: str) -> str:
    def mended(found: re.Match[str]) -> str:
        if found["boolean"]:
            return found["boolean"].lower()
        return found.group()

    # Strings and comments are matched too, so that a "True" inside one is passed over.
    pattern = f"{_DOUBLE_QUOTED}|{_SINGLE_QUOTED}|{_COMMENT}|(?P<boolean>{_TRUE_OR_FALSE})"
    return re.sub(pattern, mended, text, flags=re.IGNORECASE)


def _is_nested_too_deeply(line: str) -> bool:
    """There is a limit because tomllib's memory grows with the square of a dotted key's length."""
    if line.lstrip().startswith("#"):
        return False
    nesting = line.count(".") + line.count("[") + line.count("{")
    return nesting > MOST_NESTING
