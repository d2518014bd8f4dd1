"""Text as textures, made to fit."""

import unicodedata
from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

from companion.basics.shortening import Forms, cut
from companion.ui.display.scripts import MixedLabel, PlainLabel, is_plain, width_of
from companion.ui.toolkit.marks import Align

SMALLEST = 13  # This size is on the 800 × 480 page.
SMALLEST_NUMBER = 6  # This one is in pixels.
# A text shrinks to these shares of its size before it is wrapped, or cut.
BEFORE_WRAPPING = 0.88
BEFORE_CUTTING = 0.7
MEASURED_WORDS = 4  # The widest word of a text is among so many of its longest.
MOST_TEXTS = 256  # So many are kept, which is a board's and those of the pages that it opens.

MakeLabel = Callable[..., Any]


class Lettering(NamedTuple):
    texture: Any
    words: str  # This is what it shows.
    cut: bool  # Not all of the text is shown, or a word is broken across lines.


@lru_cache(maxsize=MOST_TEXTS)
def lettering(
    text: str,
    size: int,
    bold: bool,
    width: int,
    height: int,
    wrap: Align | None,
    scale: float,
    shorter: Forms = (),
) -> Lettering:
    """Renders text to fit. Lengths are in pixels. `wrap` aligns lines, or is None for one line."""
    text = unicodedata.normalize("NFC", text)  # macOS keeps accents apart from their letters.
    least = min(size, round(SMALLEST * scale))
    is_one_word = text.isalpha() and is_plain(text)
    if wrap and not is_one_word:  # One word is never broken in two.
        shrunk, fits = _shrunk(text, size, bold, width, _least_unwrapped(wrap, size, least))
        if "\n" in text or not fits:
            make = partial(_label, text, bold=bold, halign=wrap)
            label, fits = _lines(make, text, bold, width, height, range(least, size + 1))
            return Lettering(_render(label), text, cut=not fits)
    else:
        shrunk, fits = _shrunk(text, size, bold, width, _least_uncut(text, size, least))
        if not fits:
            text = _shortened(text, shorter, shrunk, bold, width)
    return Lettering(_one_line(text, shrunk, bold), text, cut=not fits)


def _least_unwrapped(wrap: Align, size: int, least: int) -> int:
    """Paragraphs keep their size, to match each other. A caption would rather be one line."""
    is_paragraph = wrap == "left"
    if is_paragraph:
        return size
    return max(least, int(size * BEFORE_WRAPPING))


def _least_uncut(text: str, size: int, least: int) -> int:
    """A number would rather be tiny than be cut."""
    digits = text.lstrip("−+").replace(".", "").replace(",", "").replace("/", "")
    is_number = digits.isdigit()
    if is_number:
        return SMALLEST_NUMBER
    return max(least, int(size * BEFORE_CUTTING))


def _shrunk(text: str, size: int, bold: bool, width: int, least: int) -> tuple[int, bool]:
    """Returns a size that is shrunk towards the width, and whether the text then fits."""
    while True:
        needed = width_of(text, size, bold)
        fits = needed <= width
        if fits or size <= least:
            return size, fits
        size = max(least, size * width // needed)


def _lines(
    make: MakeLabel, text: str, bold: bool, width: int, height: int, sizes: range
) -> tuple[Any, bool]:
    """Returns a wrapped label that is shrunk to fit with whole words, and whether it does."""
    longest_words = sorted(text.split(), key=len)[-MEASURED_WORDS:]

    def is_too_tall(size: int) -> bool:
        _width, needed = make(size, text_size=(width, None)).render()
        return bool(needed > height)

    def is_too_large(size: int) -> bool:
        breaks_a_word = any(width_of(word, size, bold) > width for word in longest_words)
        return breaks_a_word or is_too_tall(size)

    # Most texts fit as they are, and each other size that is tried opens a font.
    if not is_too_large(sizes[-1]):
        return make(sizes[-1], text_size=(width, None)), True
    fitting_sizes = sizes[: bisect_left(sizes[:-1], True, key=is_too_large)]
    if fitting_sizes:
        return make(fitting_sizes[-1], text_size=(width, None)), True
    if is_too_tall(sizes[0]):
        return make(sizes[0], text_size=(width, height), valign="top"), False
    return make(sizes[0], text_size=(width, None)), False


def _shortened(text: str, shorter: Forms, size: int, bold: bool, width: int) -> str:
    """Returns the first shorter wording that fits, or else as much of the last one as does."""

    def fits(wording: str) -> bool:
        return width_of(wording, size, bold) <= width

    wordings = [unicodedata.normalize("NFC", wording) for wording in shorter]
    first_to_fit = bisect_left(wordings, True, key=fits)
    if first_to_fit < len(wordings):
        return wordings[first_to_fit]
    last = wordings[-1] if wordings else text
    lengths = range(len(last))
    shortest_too_wide = bisect_left(lengths, True, key=lambda length: not fits(cut(last, length)))
    return cut(last, max(0, shortest_too_wide - 1))


@lru_cache(maxsize=MOST_TEXTS)  # Names and digits come round again, in any room and colour.
def _one_line(text: str, size: int, bold: bool) -> Any:
    texture = _render(_label(text, size, bold=bold))
    if text.isascii() and text.isdigit():
        return _trimmed_to_digits(texture)
    return texture


def _label(text: str, size: int, **options: object) -> Any:
    kind = PlainLabel if is_plain(text) else MixedLabel
    return kind(text=text, font_size=size, **options)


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
