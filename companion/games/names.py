"""Says which names are possible, and when two are one player or one game."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import count

from companion.basics.refusal import Refused
from language import N_, _, chosen, in_every_language

LONGEST_TITLE = 80
LONGEST_NAME = 24
STAND_IN = N_("Player {number}")
MOST_STAND_INS = 24  # That is two for each seat of the largest table.

# These are Unicode's categories.
_FORMAT_CHARACTER = "Cf"
_CANNOT_BE_SHOWN = ("Cc", "Cs", "Zl", "Zp")  # They are controls, surrogates and line breaks.
# These letters and marks draw nothing, though they are not format characters.
_BLANKS = (
    "[\\u034f\\u115f\\u1160\\u17b4\\u17b5\\u180b-\\u180f\\u2800\\u3164\\ufe00-\\ufe0f\\uffa0"
    "\\U000e0100-\\U000e01ef]"
)


def identity(name: str) -> str:
    """Returns what names share if they differ only in case, spacing or invisible characters."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", _visible(name))
    return "".join(name.casefold().split())


def _visible(name: str) -> str:
    letters = [letter for letter in name if unicodedata.category(letter) != _FORMAT_CHARACTER]
    return re.sub(_BLANKS, "", "".join(letters))


def with_name(names: Iterable[str], old: str, new: str) -> tuple[str, ...]:
    """Returns the names with the new one in place of the old, however that is spelt."""
    return tuple(new if identity(name) == identity(old) else name for name in names)


def distinct(names: Iterable[str], most: int) -> tuple[str, ...]:
    """Returns the first spelling of each different name, up to `most` of them."""
    spellings: dict[str, str] = {}
    for name in names:
        spellings.setdefault(identity(name), name)
    return tuple(spellings.values())[:most]


def stand_ins(seats: int) -> tuple[str, ...]:
    """Returns names for seats that nobody has named."""
    return tuple(_(STAND_IN, number=seat + 1) for seat in range(seats))


def is_stand_in(name: str) -> bool:
    """Says whether the name is a stand-in in any language, since the language may have changed."""
    _words, _space, number = name.rpartition(" ")
    if not number.isdigit():
        return False
    return name == _(STAND_IN, number=number) or name in _stand_in_in_every_language(number)


def _stand_in_in_every_language(number: int | str) -> list[str]:
    return [wording.format(number=number) for wording in in_every_language(STAND_IN)]


def in_this_language(names: tuple[str, ...]) -> tuple[str, ...]:
    """Returns the names with foreign stand-ins translated, unless two would then be alike."""
    translations = _foreign_stand_ins(chosen())
    if translations.keys().isdisjoint(names):
        return names
    translated = tuple(translations.get(name, name) for name in names)
    identities = set(map(identity, translated))
    if len(identities) < len(names):
        return names
    return translated


@cache
def _foreign_stand_ins(_language: str) -> dict[str, str]:
    """Maps each foreign stand-in to the chosen language's. The argument only keys the cache."""
    translations = {}
    for number, own in enumerate(stand_ins(MOST_STAND_INS), start=1):
        for stand_in in _stand_in_in_every_language(number):
            if stand_in != own:
                translations[stand_in] = own
    return translations


def numbered(name: str, number: int, longest: int = LONGEST_NAME) -> str:
    """Returns the name with the number after it, cut short if both would not fit."""
    ending = f" {number}"
    room = longest - len(ending)
    return name[:room] + ending


def told_apart(name: str, others: Iterable[str]) -> str:
    """Returns the name, with a number after it if it is blank or one of the others."""
    taken = {"", *map(identity, others)}
    numbers = count(2)
    candidate = name
    while identity(candidate) in taken:
        candidate = numbered(name, next(numbers))
    return candidate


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
    if any(unicodedata.category(letter) in _CANNOT_BE_SHOWN for letter in name):
        raise Refused(_("The name {name!r} holds a character that cannot be shown", name=name))
