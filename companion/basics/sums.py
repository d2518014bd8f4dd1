"""The sums that the number pad does, as the keys typed: "12+7×2−3"."""

import re
from functools import reduce
from math import prod

from companion.basics.refusal import Refused
from language import _

SIGNS = "−+×"
MOST_DIGITS = 7
MOST_KEYS = 40


def typed(keys: str, key: str) -> str:
    """The sum after one more key. Raises Refused if it cannot take that key."""
    # A second sign replaces the first, and a digit replaces a lone 0.
    keys = keys.rstrip(SIGNS) if key in SIGNS else re.sub(r"(?<!\d)0$", "", keys)
    if key == "×" and not keys:
        raise Refused(_("Type a number before ×"))
    if re.search(rf"\d{{{MOST_DIGITS + 1}}}$", keys + key):
        raise Refused(_("A number has room for {n} digits", n=MOST_DIGITS))
    if len(keys) >= MOST_KEYS:
        raise Refused(_("The sum is full: enter it, and add the rest afterwards"))
    return keys + key


def checked(keys: str) -> str:
    """A sum that was typed elsewhere, as if it had been typed here."""
    return reduce(typed, keys, "")


def total(keys: str) -> int:
    """× comes first, as on paper. A sign that still waits for its number is left out."""
    terms = re.findall(r"([−+]?)(\d+(?:×\d+)*)", keys)
    return sum((-1 if sign == "−" else 1) * prod(map(int, t.split("×"))) for sign, t in terms)


def spaced(keys: str) -> str:
    return re.sub(rf"(?<=\d)([{SIGNS}])", r" \1 ", keys).strip()
