"""Lowers the keys and words of a JSON file as it is read, since it may have been typed by hand."""

from collections.abc import Container
from functools import lru_cache
from typing import Any

from companion.basics.refusal import Refused

# Letter case matters only in the values of these keys.
TYPED_AS_IS = (
    "id",
    "players",
    "title",
    "started",
    "names",
    "titles",
    "name",
    "of",
    "tie_breaks",
    "tie_rule",
    "renamed",
    "entered",
    "anonymousname",
)


def lowered_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Makes a JSON object from its keys and values. Raises Refused if a key is given twice."""
    fields: dict[str, Any] = {}
    for written_key, value in pairs:
        key = new_key(written_key, fields)
        fields[key] = value if key in TYPED_AS_IS else _lowered_value(value)
    return fields


def new_key(written: str, seen: Container[str]) -> str:
    """Returns the key in lower case. Raises Refused if it has been seen already."""
    key = lowered(written)
    if key in seen:
        raise Refused(f"the field {key[:40]!r} is given twice in one object")
    return key


def _lowered_value(value: Any) -> Any:
    if isinstance(value, str):
        return lowered(value)
    if isinstance(value, list):
        return [_lowered_value(item) for item in value]
    return value


@lru_cache(maxsize=1024)  # This also makes a long play's many equal words one string.
def lowered(text: str) -> str:
    return text.strip().lower()
