"""What a check has to say."""

from collections.abc import Iterator
from typing import Literal, NamedTuple


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]  # A note is only advice.
    part: str
    text: str
    fix: str = ""


Findings = Iterator[Finding]
