"""Small pieces of English that sentences share."""

import re
from collections.abc import Iterable

# Characters that steer a terminal, break a line or reverse the text that follows.
CONTROLS = "[\\x00-\\x1f\\x7f-\\x9f\\u2028-\\u202e\\u2066-\\u2069]"


def harmless(text: str) -> str:
    return text if text.isprintable() else re.sub(CONTROLS, "?", text)


def plural(number: int, thing: str) -> str:
    return thing if number == 1 else f"{thing}s"


def count(number: int, thing: str) -> str:
    return f"{number} {plural(number, thing)}"


def listed(parts: Iterable[object]) -> str:
    *most, last = map(str, parts)
    return f"{', '.join(most)} and {last}" if most else last


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
