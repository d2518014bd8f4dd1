"""Which names are possible, and when two are one player or one game."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import chain, count

from companion.basics.refusal import Refused
from language import N_, _, chosen, in_every_language

LONGEST_TITLE = 80
LONGEST_NAME = 24
STAND_IN = N_("Player {number}")
MOST_STAND_INS = 24  # two for each seat of the largest table
# Letters and marks that draw nothing, beyond Unicode's format characters.
_BLANKS = (
    "[\\u034f\\u115f\\u1160\\u17b4\\u17b5\\u180b-\\u180f\\u2800\\u3164\\ufe00-\\ufe0f\\uffa0"
    "\\U000e0100-\\U000e01ef]"
)


def identity(name: str) -> str:
    """Names that differ only in case, spacing or invisible characters share one."""
    if not name.isascii():
        seen = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
        name = unicodedata.normalize("NFKC", re.sub(_BLANKS, "", seen))
    return "".join(name.casefold().split())


def with_name(names: Iterable[str], old: str, new: str) -> tuple[str, ...]:
    return tuple(new if identity(name) == identity(old) else name for name in names)


def distinct(names: Iterable[str], most: int) -> tuple[str, ...]:
    different: dict[str, str] = {}
    for name in names:
        different.setdefault(identity(name), name)
    return tuple(different.values())[:most]


def stand_ins(seats: int) -> tuple[str, ...]:
    """Names for seats that nobody has named."""
    return tuple(_(STAND_IN, number=number + 1) for number in range(seats))


def is_stand_in(name: str) -> bool:
    """In any language, since that may have changed."""
    number = name.rpartition(" ")[2]
    return number.isdigit() and (
        name == _(STAND_IN, number=number)
        or name in (it.format(number=number) for it in in_every_language(STAND_IN))
    )


def in_this_language(names: tuple[str, ...]) -> tuple[str, ...]:
    """With stand-ins from other languages translated, unless two would then be alike."""
    foreign = _foreign_stand_ins(chosen())
    if foreign.keys().isdisjoint(names):
        return names
    translated = tuple(foreign.get(name, name) for name in names)
    return translated if len(set(map(identity, translated))) == len(names) else names


@cache
def _foreign_stand_ins(_language: str) -> dict[str, str]:
    return {
        it.format(number=number): own
        for number, own in enumerate(stand_ins(MOST_STAND_INS), 1)
        for it in in_every_language(STAND_IN)
        if it.format(number=number) != own
    }


def numbered(name: str, number: int, longest: int = LONGEST_NAME) -> str:
    return f"{name[: longest - 1 - len(str(number))]} {number}"


def told_apart(name: str, others: Iterable[str]) -> str:
    """With a number after it, if it is blank or one of the others."""
    taken = {"", *map(identity, others)}
    with_numbers = (numbered(name, n) for n in count(2))
    return next(it for it in chain([name], with_numbers) if identity(it) not in taken)


def check_name(name: str, longest: int = LONGEST_NAME) -> None:
    if not identity(name):
        raise Refused(_("A name cannot be blank"))
    if len(name) > longest:
        raise Refused(
            _(
                "The name {name!r}… is over {longest_name} characters",
                name=name[:LONGEST_NAME],
                longest_name=longest,
            )
        )
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        raise Refused(_("The name {name!r} holds a character that cannot be shown", name=name))
