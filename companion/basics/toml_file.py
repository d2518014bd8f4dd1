"""Reads a TOML file as people really save and type it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from language import _, grouped

MOST_CHARACTERS = 64_000
MOST_NESTING = 100


@contextmanager
def causes_in_words() -> Iterator[None]:
    """Around reading and parsing. Whatever goes wrong becomes a ValueError."""
    try:
        yield
    except OSError as error:
        raise ValueError(_("cannot be read: {cause}", cause=error.strerror)) from None
    except UnicodeDecodeError:
        raise ValueError(_("is not UTF-8 text; save it as UTF-8")) from None
    except RecursionError:
        raise ValueError(_("is nested too deeply")) from None


def read_lines(path: Path) -> list[str]:
    with path.open(encoding="utf-8-sig") as file:
        text = file.read(MOST_CHARACTERS + 1)
    if len(text) > MOST_CHARACTERS:
        raise ValueError(_("is longer than {n} characters", n=grouped(MOST_CHARACTERS)))
    # TOML refuses "True", and the no-break spaces in text copied from a web page.
    text = text.replace("\xa0", " ")
    words = r"""(?i)("(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*)|(?<=[=,\[\s])(?:true|false)\b"""
    lines = re.sub(words, lambda found: found[1] or found[0].lower(), text).split("\n")
    for number, line in enumerate(lines, 1):
        # tomllib's memory grows with the square of a dotted key's length.
        if not line.lstrip().startswith("#") and sum(map(line.count, ".[{")) > MOST_NESTING:
            raise ValueError(_("line {n} is nested too deeply", n=number))
    return lines
