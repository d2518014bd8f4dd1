"""Does the number pad's sums. A sum is kept as the keys that were typed, such as "12+7×2−3"."""

import re
from collections.abc import Callable
from decimal import Decimal
from math import prod
from typing import TypeVar

from companion.basics.refusal import Refused
from language import _

N = TypeVar("N", int, Decimal)

SIGNS = "−+×"
MOST_DIGITS = 7
MOST_KEYS = 40

_LONE_ZERO_AT_END = r"(?<!\d)0$"
_TOO_MANY_DIGITS_AT_END = rf"\d{{{MOST_DIGITS + 1}}}$"
_SIGN_AND_PRODUCT = r"([−+]?)([\d.]+(?:×[\d.]+)*)"
_SIGN_AFTER_DIGIT = rf"(?<=\d)([{SIGNS}])"


def typed(keys: str, key: str) -> str:
    """Returns the sum after one more key. Raises Refused if it cannot take that key."""
    keys = _without_what_is_replaced(keys, key)
    if key == "×" and not keys:
        raise Refused(needs_a_number())
    if re.search(_TOO_MANY_DIGITS_AT_END, keys + key):
        raise Refused(number_is_full())
    if len(keys) >= MOST_KEYS:
        raise Refused(sum_is_full())
    return keys + key


def needs_a_number() -> str:
    return _("Type a number before ×")


def number_is_full() -> str:
    return _("A number has room for {n} digits", n=MOST_DIGITS)


def sum_is_full() -> str:
    return _("The sum is full: enter it, and add the rest afterwards")


def _without_what_is_replaced(keys: str, key: str) -> str:
    """A second sign replaces the first, and a digit replaces a lone 0."""
    if key in SIGNS:
        return keys.rstrip(SIGNS)
    return re.sub(_LONE_ZERO_AT_END, "", keys)


def checked(keys: str) -> str:
    """Returns a sum that was typed elsewhere as it would be if it had been typed here."""
    accepted = ""
    for key in keys:
        accepted = typed(accepted, key)
    return accepted


def is_blank(keys: str) -> bool:
    """Says whether the sum has no number yet. A sign alone is not one."""
    return not keys.strip(SIGNS)


def total(keys: str) -> int:
    """Works out the sum, with × first as on paper. A sign with no number yet is left out."""
    return total_of(keys, int)


def total_of(keys: str, number: Callable[[str], N]) -> N:
    """Works out a sum of that kind of number."""
    result = number("0")
    for sign, product in re.findall(_SIGN_AND_PRODUCT, keys):
        amount = prod(number(factor) for factor in product.split("×"))
        if sign == "−":
            result -= amount
        else:
            result += amount
    return result


def spaced(keys: str) -> str:
    """Returns the sum with a space on each side of every sign but a leading one."""
    return re.sub(_SIGN_AFTER_DIGIT, r" \1 ", keys).strip()
