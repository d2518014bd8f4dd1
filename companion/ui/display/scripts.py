"""Names in any script. Kivy gives a text one font and one direction, so it is split into runs."""

import re
import unicodedata
from functools import lru_cache
from typing import Any, NamedTuple

from kivy.core.text import Label

from companion.ui.toolkit.theme import CJK_FONT, NOTO_FONTS

WIDE_FONT = "data/fonts/DejaVuSans.ttf"  # It is Kivy's own, with more symbols than Roboto.
# The room above and below the baseline, for accents and the like, is in shares of the size.
ABOVE = 1.03
BELOW = 0.37
NOT_IN_ROBOTO = re.compile("[^\0-\u052f–’“”…−‹›„]")
# These Unicode categories, of marks and joiners, go with the letter before.
JOINED_CATEGORIES = ("Mn", "Mc", "Me", "Cf")
# These are the shaper's names for the scripts whose own first four letters will not do.
TAGS = {
    "Armenian": "Armn", "Gujarati": "Gujr", "Gurmukhi": "Guru", "Kannada": "Knda", "Khmer": "Khmr",
    "Lao": "Laoo", "Malayalam": "Mlym", "Myanmar": "Mymr", "Oriya": "Orya", "Syriac": "Syrc",
    "Tamil": "Taml", "Adlam": "Adlm",
}  # fmt: skip


class Typeface(NamedTuple):
    font: str = "Roboto"
    script: str = "Latin"  # It is Kivy's default. Any other would stay with the shared font.
    direction: str = "ltr"


ROBOTO = Typeface()
Run = tuple[Typeface, str]


def is_plain(text: str) -> bool:
    """Says whether Roboto will do: for Latin, Greek, Cyrillic and our own punctuation."""
    return text.isascii() or not NOT_IN_ROBOTO.search(text)


@lru_cache(maxsize=1024)
def _typeface_for(letter: str, bold: bool) -> Typeface:
    if is_plain(letter):
        return ROBOTO
    if unicodedata.east_asian_width(letter) in "WF" and CJK_FONT.exists():
        return Typeface(str(CJK_FONT))
    # A letter's name begins with its script's, as in HEBREW LETTER ALEF.
    name = unicodedata.name(letter, "none")
    script = re.split("[ -]", name)[0].title()
    tag = TAGS.get(script, script[:4].ljust(4))
    is_right_to_left = unicodedata.bidirectional(letter) in ("R", "AL")
    return Typeface(_font_for(script, bold), tag, "rtl" if is_right_to_left else "ltr")


def _font_for(script: str, bold: bool) -> str:
    weights = ["Bold", "Regular"] if bold else ["Regular"]
    for weight in weights:
        file = NOTO_FONTS / f"NotoSans{script}-{weight}.ttf"
        if file.exists():
            return str(file)
    return WIDE_FONT


def runs(text: str, bold: bool = False) -> list[Run]:
    """Returns the text's runs from left to right.

    The sentence runs that way, and a name within it may run the other.
    """
    ordered = _runs_as_typed(text, bold)
    kinds = "".join(_kind_of(typeface, letters) for typeface, letters in ordered)
    # Runs from the right with nothing but breaks between them are the words of one name.
    for name in re.finditer("r(-?r)+", kinds):
        start, end = name.span()
        ordered[start:end] = reversed(ordered[start:end])
    return ordered


def _runs_as_typed(text: str, bold: bool) -> list[Run]:
    if not text:
        return []
    found: list[Run] = []
    start = 0
    typeface = _typeface_for(text[0], bold)
    for index, letter in enumerate(text):
        wanted = _typeface_for(letter, bold)
        if wanted != typeface and unicodedata.category(letter) not in JOINED_CATEGORIES:
            found.append((typeface, text[start:index]))
            typeface = wanted
            start = index
    found.append((typeface, text[start:]))
    return found


def _kind_of(typeface: Typeface, letters: str) -> str:
    """Returns "r" for a run from the right, "-" for a break between words, and otherwise "l"."""
    if typeface.direction == "rtl":
        return "r"
    if not letters.strip(" -'’."):
        return "-"
    return "l"


def width_of(text: str, size: int, bold: bool) -> int:
    if is_plain(text):
        width, _height = _extents(ROBOTO, text, size, bold)
        return width
    typed = _runs_as_typed(text, bold)
    return sum(_extents(typeface, run, size, bold)[0] for typeface, run in typed)


@lru_cache(maxsize=512)  # Fitting a text and laying it out ask the same things several times.
def _extents(typeface: Typeface, text: str, size: int, bold: bool) -> tuple[int, int]:
    width, height = _label(typeface, size, bold).get_extents(text)
    return width, height


class PlainLabel(Label):  # type: ignore[misc]
    """Draws text in Roboto alone."""

    def get_extents(self, text: str) -> tuple[int, int]:
        return _extents(ROBOTO, text, self.options["font_size"], self.options["bold"])


class MixedLabel(Label):  # type: ignore[misc]
    """Draws text in several typefaces. Kivy wraps and aligns it through these two methods."""

    def get_extents(self, text: str) -> tuple[int, int]:
        size = self.options["font_size"]
        return width_of(text, size, self.options["bold"]), round((ABOVE + BELOW) * size)

    def _render_text(self, text: str, x: int, y: int) -> None:
        size = self.options["font_size"]
        bold = self.options["bold"]
        baseline = y + round(ABOVE * size)
        for typeface, run in runs(text, bold):
            label = _label(typeface, size, bold)
            self._surface.render(label, run, x, baseline - label.get_ascent())
            width, _height = _extents(typeface, run, size, bold)
            x += width


@lru_cache(maxsize=64)
def _label(typeface: Typeface, size: int, bold: bool) -> Any:
    return Label(
        font_name=typeface.font,
        font_size=size,
        bold=bold and not typeface.font.endswith("-Bold.ttf"),
        font_script_name=typeface.script,
        font_direction=typeface.direction,
    )
