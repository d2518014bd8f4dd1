"""Text as textures: which font, and how it is made to fit."""

import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from kivy.core.text import Label

CJK_FONT = Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")
WIDE_FONT = "data/fonts/DejaVuSans.ttf"  # Kivy's own, with more alphabets and symbols than Roboto
SMALLEST = 13  # on the 800 × 480 page
SHRINKS_TO = 0.7


class Lettering(NamedTuple):
    texture: Any
    cut: bool  # it had to end in "…"


def font_for(text: str) -> str:
    """Kivy has no font fallback, so each text gets the one font that has all its letters."""
    rare = [letter for letter in text if letter > "\u052f" and letter not in "–’“”…−‹›"]
    if any(unicodedata.east_asian_width(letter) in "WF" for letter in rare) and CJK_FONT.exists():
        return str(CJK_FONT)
    return WIDE_FONT if rare else "Roboto"


@lru_cache(maxsize=200)
def lettering(
    text: str, size: int, bold: bool, width: int, height: int, wrap: str, scale: float
) -> Lettering:
    """Lengths are in pixels. `wrap` is how lines align, or empty for a single line."""
    smallest = round(SMALLEST * scale)
    is_number = text.lstrip("−+").isdigit()  # which may shrink without limit, but is never cut
    least = (
        6 if is_number else min(size, smallest if wrap else max(smallest, int(size * SHRINKS_TO)))
    )
    options: dict[str, Any] = {"font_name": font_for(text), "bold": bold}
    label = Label(text=text, font_size=size, **options)
    needed, line = label.get_extents(text)
    cut = False
    if needed > width and wrap:
        for smaller in range(size, least - 1, -1):
            if (
                needed * smaller / size * (line * smaller / size) > width * height
                and smaller > least
            ):
                continue
            label = Label(
                text=text, font_size=smaller, text_size=(width, None), halign=wrap, **options
            )
            if label.render()[1] <= height:
                break
        else:
            cut = True
            label = Label(
                text=text, font_size=least, text_size=(width, height), valign="top", **options
            )
    elif needed > width:
        smaller = max(least, size * width // needed)
        while (label := Label(text=text, font_size=smaller, **options)).get_extents(text)[
            0
        ] > width:
            if smaller == least:
                cut, label.text = True, _cut(label, text, width)
                break
            smaller -= 1
    label.refresh()
    label.texture.bind()  # renders now, while the label is still alive
    return Lettering(label.texture, cut)


def _cut(label: Any, text: str, width: int) -> str:
    while text and label.get_extents(f"{text}…")[0] > width:
        text = text[:-1].rstrip()
    return f"{text}…"
