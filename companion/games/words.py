"""Small pieces of English that sentences share."""

from collections.abc import Iterable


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
