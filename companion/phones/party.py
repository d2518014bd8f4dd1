"""The party is everyone who may play by phone. No backup or export reads its file."""

import secrets
from collections.abc import Set
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from companion.basics.files import sync, unfinished_copy_of, write_whole
from companion.phones.limits import MOST_PHONES

LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None of these is mistaken for another.
CODE_LENGTH = 16  # That makes 79 bits.
USUAL_PORT = 8642


def new_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH))


class JoinedPhone(Struct):
    play: str = ""  # This is the id of the play in which it has that seat.
    seat: int | None = None
    name: str = ""  # It finds its seat in the next play by this name.


class Party(Struct):
    idle: int = 0  # Nobody has played for this many seconds, to within a few minutes.
    code: str = msgspec.field(default_factory=new_code)
    port: int = USUAL_PORT
    phones: dict[str, JoinedPhone] = {}  # The keys are their tokens.
    removed: list[str] = []  # These tokens are kept only so that their phones can be told.

    def has_room(self, online: Set[str]) -> bool:
        return len(self.phones) < MOST_PHONES or self._gone_watcher(online) is not None

    def admit(self, token: str, online: Set[str]) -> None:
        """Adds a phone, for which there must be room."""
        if len(self.phones) == MOST_PHONES:
            making_way = self._gone_watcher(online)
            assert making_way is not None
            del self.phones[making_way]
        self.phones[token] = JoinedPhone()

    def drop(self, token: str) -> None:
        """Removes a phone, and changes the code so that it cannot join again."""
        del self.phones[token]
        self.removed = [*self.removed, token][-MOST_PHONES:]
        self.code = new_code()

    def _gone_watcher(self, online: Set[str]) -> str | None:
        """Returns the token of a phone that can make way, since it has no seat and has gone."""
        for token, phone in self.phones.items():
            if phone.seat is None and token not in online:
                return token
        return None


def read(file: Path) -> Party | None:
    with suppress(OSError, ValueError):
        return msgspec.json.decode(file.read_bytes(), type=Party)
    return None


class PartyWriter:
    """Keeps the party's file up to date, on a thread that is not the screen's."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._thread = ThreadPoolExecutor(1, "phones")
        self._saved: bytes | None = None

    def save(self, party: Party) -> None:
        """Writes the party, if it has changed."""
        content = msgspec.json.encode(party)
        if content != self._saved:
            self._saved = content
            self._thread.submit(self._write, content)

    def forget(self) -> None:
        self._saved = None
        self._thread.submit(self._delete)

    def close(self) -> None:
        self._thread.shutdown()

    def _write(self, content: bytes) -> None:
        try:
            write_whole(self._file, content, mode=0o600)
        except OSError:
            self._delete()  # The old file would let a dropped phone back in after a restart.

    def _delete(self) -> None:
        with suppress(OSError):
            self._file.unlink(missing_ok=True)
            unfinished_copy_of(self._file).unlink(missing_ok=True)
            sync(self._file.parent)
