"""Every word that a player sees passes through here, as a whole sentence with its plural.

The names are gettext's own, so that its tools find the messages. Values go in by name.
"""

import re
from collections.abc import Iterable
from datetime import date
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pkgutil import get_data

# These characters steer a terminal, break a line or reverse the text that follows.
CONTROLS = "[\\x00-\\x1f\\x7f-\\x9f\\u2028-\\u202e\\u2066-\\u2069]"

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "de": "Deutsch", "es": "Español", "pt": "Português"}

_chosen = ENGLISH
_translations = NullTranslations()


@cache
def catalogue(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    compiled = get_data(__name__, f"{code}.mo") or b""
    return GNUTranslations(BytesIO(compiled))


def choose(code: str) -> None:
    global _chosen, _translations
    _translations = catalogue(code)
    _chosen = code


def chosen() -> str:
    return _chosen


def in_every_language(message: str) -> list[str]:
    return [catalogue(code).gettext(message) for code in LANGUAGES]


def _(message: str, /, **values: object) -> str:
    return _translations.gettext(message).format(**values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    return _translations.ngettext(one, many, n).format(n=n, **values)


def N_(message: str) -> str:
    """Marks a message in a constant. Whoever shows it passes it through `_`."""
    return message


def on_sheet(name: str) -> str:
    """Translates the name of a score sheet's row, if it is one that the shipped sheets use."""
    return _translations.pgettext("score sheet", name)


def listed(parts: Iterable[object]) -> str:
    """Joins the parts as in "Ana, Ben and Cyrus"."""
    *most, last = map(str, parts)
    if not most:
        return last
    return _("{most} and {last}", most=", ".join(most), last=last)


def side_by_side(*parts: str) -> str:
    """Joins phrases that each stand alone. Empty ones are left out."""
    return " · ".join(filter(None, parts))


def day_in_words(day: date) -> str:
    months = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()
    return _("{day} {month} {year}", day=day.day, month=months[day.month - 1], year=day.year)


def figure(number: int | Decimal) -> str:
    """Writes a number with a real minus sign, and the language's decimal sign."""
    if isinstance(number, Decimal):
        return _with_own_marks(f"{number.normalize():f}")
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    """Writes a number with its sign, even if that is a plus."""
    return f"{number:+}".replace("-", "−")


def grouped(number: int) -> str:
    """Writes a number with a mark between its thousands."""
    return _with_own_marks(f"{number:,}")


def to_places(number: float | Decimal, places: int) -> str:
    """Writes a number with so many decimal places. A half rounds up, as it does on paper."""
    with localcontext(rounding=ROUND_HALF_UP):
        return _with_own_marks(f"{Decimal(number):.{places}f}")


def _with_own_marks(number: str) -> str:
    """Swaps the English marks in a number for those of the chosen language."""
    # Translators: only the two marks matter, for thousands and for decimals.
    example = _("1,000.5")
    thousands_mark, decimal_mark = [mark for mark in example if not mark.isdigit()]
    own_marks = {",": thousands_mark, ".": decimal_mark, "-": "−"}
    return number.translate(str.maketrans(own_marks))


def harmless(text: str) -> str:
    """Returns the text with a question mark in place of each control character."""
    if text.isprintable():
        return text
    return re.sub(CONTROLS, "?", text)
