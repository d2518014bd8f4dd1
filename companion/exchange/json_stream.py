"""Reads a large JSON object a value at a time, so that only one is ever in memory."""

import io
import json
import re
from collections.abc import Callable, Iterator
from typing import Any

BLOCK = 2**16
LONGEST_TOKEN = 12  # A character that is escaped as a surrogate pair takes this many.
END = ""  # This is the next character at the end of the file.
_SPACE = re.compile(r"[ \t\r\n]*")


class TooLong(Exception):
    def __init__(self, longest: int) -> None:
        super().__init__(f"a value is over {longest} characters")
        self.longest = longest


class JsonStream:
    """Reads from the file as it goes. Raises ValueError, naming the line and column, or TooLong."""

    def __init__(self, file: io.BufferedReader, make_object: Callable[[Any], Any]) -> None:
        encoding = json.detect_encoding(file.peek(4)[:4])
        self._file = io.TextIOWrapper(file, encoding, newline="")
        self._decoder = json.JSONDecoder(object_pairs_hook=make_object)
        self._text = ""  # This is the part of the file that is in memory.
        self._at = 0  # The text before this has been read.
        self._text_line = 1  # The text begins at this line and column of the file.
        self._text_column = 1

    def _line_and_column(self, at: int) -> tuple[int, int]:
        line_ends = self._text.count("\n", 0, at)
        if not line_ends:
            return self._text_line, self._text_column + at
        last_line_end = self._text.rfind("\n", 0, at)
        return self._text_line + line_ends, at - last_line_end

    def _error(self, cause: str, at: int) -> ValueError:
        line, column = self._line_and_column(at)
        return ValueError(f"{cause}: line {line} column {column}")

    def _read_more(self, longest: int) -> bool:
        """Adds to the text, and says whether the file had any more."""
        unread = len(self._text) - self._at
        if unread > longest:
            raise TooLong(longest)
        wanted = max(BLOCK, unread)  # By doubling, a long value is tried only a few times.
        allowed = longest + 1 - unread
        more = self._file.read(min(wanted, allowed))
        if not more:
            return False
        self._text_line, self._text_column = self._line_and_column(self._at)
        self._text = self._text[self._at :] + more
        self._at = 0
        return True

    def peek(self) -> str:
        """Returns the next character that is not a space, or END."""
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._text):
                return self._text[self._at]
            if not self._read_more(BLOCK):
                return END

    def _expect(self, *choices: str) -> str:
        found = self.peek()
        if found not in choices:
            wanted = " or ".join("the end" if choice == END else repr(choice) for choice in choices)
            raise self._error(f"Expecting {wanted}", self._at)
        self._at += len(found)
        return found

    def value(self, longest: int) -> Any:
        """Reads the next value, which may take that many characters."""
        self.peek()
        while True:
            try:
                value, end = self._decoder.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                if self._may_be_cut_short(error) and self._read_more(longest):
                    continue
                raise self._error(error.msg, error.pos) from None
            if end == len(self._text) and self._read_more(longest):
                continue  # A number may go on.
            self._at = end
            return value

    def _may_be_cut_short(self, error: json.JSONDecodeError) -> bool:
        is_near_the_end = error.pos > len(self._text) - LONGEST_TOKEN
        return is_near_the_end or error.msg.startswith("Unterminated")

    def _parts(self, opening: str, closing: str) -> Iterator[None]:
        """Pauses before each part of a list or an object, for the caller to read it."""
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
                self._expect('"')  # This raises the error.
            key = self.value(longest)
            self._expect(":")
            yield key
        self._expect(END)
