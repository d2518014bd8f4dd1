"""Learns a roller's `pattern` from one line, and the number in it that is the die.

The line's words stay as they are, since they tell a result from the roller's other lines. Whatever
may differ at the next roll is left open: its numbers, its padding and its unreadable bytes.
"""

import re
from collections import Counter, deque
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

MOST_SHAPES = 20
LINES_A_SHAPE = 12
MOST_LABELS = 3  # A digit that takes more values than this is a measure, and names nothing.
LONGEST_DIE = 3  # This is in digits.

# A line is split into these pieces. The first kind that matches is taken.
_PIECE = re.compile(
    r"(?P<hex>\b0x[0-9a-f]+\b)"
    r"|(?P<number>(?:(?<![\w-])-)?[0-9]+)"
    r"|(?P<word>[^\W\d]+)"
    r"|(?P<space>\s+)"
    r"|(?P<face>[⚀-⚅])"
    r"|(?P<unreadable>\?+)"
    r"|(?P<sign>(?P<repeated>.)(?P=repeated)*)",
    re.IGNORECASE,
)
_ENDING = "e?[ns]?"
_SIDES = ("4", "6", "8", "10", "12", "20")


class Piece(NamedTuple):
    kind: str
    text: str
    before: str  # This is all of the line that comes before the piece.

    @property
    def may_be_a_die(self) -> bool:
        return self.kind == "number" and self.text.isdigit() and len(self.text) <= LONGEST_DIE

    @property
    def follows_a_word(self) -> bool:
        return self.before.rstrip(" :=#")[-1:].isalpha()

    @property
    def counts_sides(self) -> bool:
        """Says whether this is the number in a word such as "d6"."""
        follows_d = re.search(r"(?<![^\W\d])[dD]$", self.before) is not None
        return follows_d and self.text in _SIDES


class HeardLine(NamedTuple):
    text: str
    labels: tuple[int, ...] = ()  # The numbers at these places say what kind of line it is.

    @property
    def numbers(self) -> list[Piece]:
        return [piece for piece in _pieces(self.text) if piece.kind == "number"]

    def pattern(self, die: Piece) -> str:
        """Returns the pattern for lines like this one, whose die is that number."""
        numbers = self.numbers
        # A number after the die is more likely a count that has happened to repeat.
        labels = [numbers[place] for place in self.labels if place < numbers.index(die)]
        pieces = _pieces(self.text)
        parts = []
        for piece in pieces:
            if piece == die:
                parts.append(_padding_for(piece) + _die_like(piece))
            elif piece in labels or piece.counts_sides:
                parts.append(piece.text)
            elif piece.kind == "word" and _comes_just_before(die, piece):
                parts.append(_singular_or_plural(piece.text))
            elif piece.text.lower() in ("a", "an") and _comes_just_before(piece, die):
                parts.append("an?")
            else:
                parts.append(_anything_like(piece, self.text))
        return "".join(parts)


class HeardLines:
    """Keeps the latest line of each kind, so that chatter cannot push a result out of sight."""

    def __init__(self) -> None:
        self._by_shape: dict[tuple[str, ...], deque[str]] = {}

    def hear(self, line: str) -> None:
        alike = self._by_shape.setdefault(_shape_of(line), deque(maxlen=LINES_A_SHAPE))
        alike.append(line)
        if len(self._by_shape) > MOST_SHAPES:
            oldest = next(iter(self._by_shape))
            del self._by_shape[oldest]

    def latest(self) -> list[HeardLine]:
        """Returns a line of each kind. A new kind comes first, and the others keep their order."""
        shapes = reversed(self._by_shape.values())
        return [line for alike in shapes for line in _latest_of_each_kind(tuple(alike))]


def _pieces(line: str) -> list[Piece]:
    return [
        Piece(found.lastgroup or "", found[0], line[: found.start()])
        for found in _PIECE.finditer(line)
    ]


def _shape_of(line: str) -> tuple[str, ...]:
    """Returns what lines share if they differ only in their numbers and spacing."""
    shape = []
    for piece in _pieces(line):
        if piece.kind in ("word", "sign"):
            shape.append(piece.text.lower())
        elif piece.kind != "space":
            shape.append(f"<{piece.kind}>")
    return tuple(shape)


@lru_cache(maxsize=MOST_SHAPES)  # A roller may chatter, and each line changes only one shape.
def _latest_of_each_kind(alike: tuple[str, ...]) -> list[HeardLine]:
    """Lines of one shape are of several kinds if a number labels them, as in "A0 4" and "A1 37"."""
    numbers = [HeardLine(line).numbers for line in alike]
    columns = zip(*numbers, strict=True)
    labels = tuple(place for place, column in enumerate(columns) if _is_label(column))
    by_kind = {}
    for line, its_numbers in zip(alike, numbers, strict=True):
        # A sensor's large readings must not hide a result that has the same shape.
        has_small_number = any(len(number.text) < LONGEST_DIE for number in its_numbers)
        kind = (not has_small_number, *(its_numbers[place].text for place in labels))
        by_kind[kind] = HeardLine(line, labels)
    return [by_kind[kind] for kind in sorted(by_kind)]


def _is_label(heard: tuple[Piece, ...]) -> bool:
    """A label is a digit after a word, which keeps coming back to a few values, unlike a count."""
    if all(piece.counts_sides for piece in heard):
        return True
    if not all(piece.follows_a_word and len(piece.text) == 1 for piece in heard):
        return False
    digits = [piece.text for piece in heard]
    times_heard = Counter(digits)
    comes_back = len(list(groupby(digits))) > len(times_heard)
    return comes_back and len(times_heard) <= MOST_LABELS and min(times_heard.values()) > 1


def _die_like(number: Piece) -> str:
    """Most dice stop at two digits, which keeps out a sensor's readings."""
    return r"(\d{1,3})" if len(number.text) == LONGEST_DIE else r"(\d\d?)"


def _comes_just_before(piece: Piece, later: Piece) -> bool:
    return later.before.rstrip() == piece.before + piece.text


def _singular_or_plural(word: str) -> str:
    """Allows for "pip" and "pips", and for "Auge" and "Augen"."""
    stem = re.sub(f"{_ENDING}$", "", word, count=1)
    return stem + _ENDING


def _padding_for(number: Piece) -> str:
    """A shorter number may be padded to the width of this one."""
    return r"\s*" if number.before.endswith((":", "=", ",", "[", "(", "|", "#")) else ""


def _anything_like(piece: Piece, line: str) -> str:
    after = line[len(piece.before) + len(piece.text) :]
    match piece.kind:
        case "number":
            return _padding_for(piece) + r"-?\d+"
        case "hex":
            return r"0x[\da-f]+"
        case "face":
            return "[⚀-⚅]"
        case "space":
            parts_words = piece.before[-1:].isalnum() and after.lstrip("-")[:1].isalnum()
            return r"\s+" if parts_words else r"\s*"
        case "unreadable":
            # At either end of a line, it may have been noise that will not come again.
            return r"\?+" if piece.before and after else r"\?*"
        case "sign" if len(piece.text) > 1:
            return re.escape(piece.text[0]) + "+"
    return re.escape(piece.text)
