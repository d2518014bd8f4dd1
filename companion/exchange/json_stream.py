"""Reads a large JSON object a value at a time, so that only one is ever in memory."""

import io
import json
import re
from collections.abc import Callable, Iterator
from typing import Any

BLOCK = 2**16
_SPACE = re.compile(r"[ \t\r\n]*")


class TooLong(Exception):
    def __init__(self, longest: int) -> None:
        super().__init__(f"a value is over {longest} characters")
        self.longest = longest


class JsonStream:
    """Raises ValueError, naming the line and column, or TooLong."""

    def __init__(self, file: io.BufferedReader, make_object: Callable[[Any], Any]) -> None:
        encoding = json.detect_encoding(file.peek(4)[:4])
        self._file = io.TextIOWrapper(file, encoding, newline="")
        self._decoder = json.JSONDecoder(object_pairs_hook=make_object)
        self._text, self._at = "", 0
        self._line, self._column = 1, 1  # where the text begins

    def _place(self, at: int) -> tuple[int, int]:
        lines = self._text.count("\n", 0, at)
        column = at - self._text.rfind("\n", 0, at) if lines else self._column + at
        return self._line + lines, column

    def _error(self, cause: str, at: int) -> ValueError:
        return ValueError("{}: line {} column {}".format(cause, *self._place(at)))

    def _read_more(self, longest: int) -> bool:
        """Doubling, so that a long value is tried only a few times."""
        held = len(self._text) - self._at
        if held > longest:
            raise TooLong(longest)
        more = self._file.read(min(max(BLOCK, held), longest + 1 - held))
        if more:
            self._line, self._column = self._place(self._at)
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

    def peek(self) -> str:
        """The next character that is not a space, or none at the end."""
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._text) or not self._read_more(BLOCK):
                return self._text[self._at : self._at + 1]

    def _expect(self, *choices: str) -> str:
        found = self.peek()
        if found not in choices:
            wanted = " or ".join(repr(choice) if choice else "the end" for choice in choices)
            raise self._error(f"Expecting {wanted}", self._at)
        self._at += len(found)
        return found

    def value(self, longest: int) -> Any:
        self.peek()
        while True:
            try:
                value, end = self._decoder.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                is_cut = error.pos > len(self._text) - 12 or error.msg.startswith("Unterminated")
                if not (is_cut and self._read_more(longest)):
                    raise self._error(error.msg, error.pos) from None
            else:
                if end < len(self._text) or not self._read_more(longest):  # A number may go on.
                    self._at = end
                    return value

    def _parts(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        if self.peek() == closing:
            self._expect(closing)
            return
        yield
        while self._expect(",", closing) == ",":
            yield

    def items(self, longest: int) -> Iterator[Any]:
        """Reads each item of a list."""
        return (self.value(longest) for _ in self._parts("[", "]"))

    def keys(self, longest: int) -> Iterator[str]:
        """Reads the keys of the object that is the whole file. The caller reads each value."""
        for _ in self._parts("{", "}"):
            if self.peek() != '"':
                self._expect('"')
            key = self.value(longest)
            self._expect(":")
            yield key
        self._expect("")
