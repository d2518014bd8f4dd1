"""Text as textures, made to fit."""

import unicodedata
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

from kivy.core.text import Label

from companion.ui.display.scripts import MixedLabel, is_plain
from companion.ui.toolkit.marks import Align

SMALLEST = 13  # This size is on the 800 × 480 page.
SMALLEST_NUMBER = 6  # This one is in pixels.
# A text shrinks to these shares of its size before it is wrapped, or cut.
BEFORE_WRAPPING = 0.88
BEFORE_CUTTING = 0.7
MEASURED_WORDS = 4  # The widest word of a text is among so many of its longest.

MakeLabel = Callable[..., Any]


class Lettering(NamedTuple):
    texture: Any
    cut: bool  # Not all of the text is shown, or a word is broken across lines.


@lru_cache(maxsize=96)  # Names and digits come round again, in any colour.
def lettering(
    text: str, size: int, bold: bool, width: int, height: int, wrap: Align | None, scale: float
) -> Lettering:
    """Renders text to fit. Lengths are in pixels. `wrap` aligns lines, or is None for one line."""
    text = unicodedata.normalize("NFC", text)  # macOS keeps accents apart from their letters.
    make = partial(Label if is_plain(text) else MixedLabel, text=text, bold=bold)
    least = min(size, round(SMALLEST * scale))
    is_one_word = text.isalpha() and is_plain(text)
    if wrap and not is_one_word:  # One word is never broken in two.
        label, fits = _one_line(make, text, width, size, _least_unwrapped(wrap, size, least))
        if "\n" in text or not fits:
            label, fits = _lines(partial(make, halign=wrap), text, width, height, size, least)
    else:
        label, fits = _one_line(make, text, width, size, _least_uncut(text, size, least))
        if not fits:
            text = _cut(label, text, width)
    texture = _render(label)
    if text.isascii() and text.isdigit():
        texture = _trimmed_to_digits(texture)
    return Lettering(texture, cut=not fits)


def _least_unwrapped(wrap: Align, size: int, least: int) -> int:
    """Paragraphs keep their size, to match each other. A caption would rather be one line."""
    is_paragraph = wrap == "left"
    if is_paragraph:
        return size
    return max(least, int(size * BEFORE_WRAPPING))


def _least_uncut(text: str, size: int, least: int) -> int:
    """A number would rather be tiny than be cut."""
    is_number = text.lstrip("−+").isdigit()
    if is_number:
        return SMALLEST_NUMBER
    return max(least, int(size * BEFORE_CUTTING))


def _one_line(make: MakeLabel, text: str, width: int, size: int, least: int) -> tuple[Any, bool]:
    """Returns a label that is shrunk towards the width, and whether it then fits."""
    while True:
        label = make(font_size=size)
        needed = label.get_extents(text)[0]
        fits = needed <= width
        if fits or size <= least:
            return label, fits
        size = max(least, size * width // needed)


def _lines(
    make: MakeLabel, text: str, width: int, height: int, size: int, least: int
) -> tuple[Any, bool]:
    """Returns a wrapped label that is shrunk to fit with whole words, and whether it does."""
    longest_words = sorted(text.split(), key=len)[-MEASURED_WORDS:]
    for smaller in range(size, least - 1, -1):
        label = make(font_size=smaller, text_size=(width, None))
        if any(label.get_extents(word)[0] > width for word in longest_words):
            continue
        _width, needed = label.render()
        if needed <= height:
            return label, True
    label = make(font_size=least, text_size=(width, None))
    _width, needed = label.render()
    if needed > height:
        label = make(font_size=least, text_size=(width, height), valign="top")
    return label, False


def _cut(label: Any, text: str, width: int) -> str:
    """Ends the label in "…", early enough to fit. Returns what is left of the text."""
    while text and label.get_extents(label.text)[0] > width:
        text = text[:-1].rstrip()
        label.text = f"{text}…"
    return text


def _render(label: Any) -> Any:
    label.refresh()
    texture = label.texture
    texture.bind()  # This renders it now, while the label is still alive.
    texture.mag_filter = "nearest"
    texture.min_filter = "nearest"
    return texture


def _trimmed_to_digits(texture: Any) -> Any:
    """Large figures change often, and a third of the line is blank."""
    blank = texture.height // 7
    return texture.get_region(0, blank, texture.width, texture.height - 2 * blank)
