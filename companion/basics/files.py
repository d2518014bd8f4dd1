"""Writes files so that a power cut leaves either the old one or the whole of the new one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

USUAL_MODE = 0o666  # The umask narrows it.
PRIVATE_MODE = 0o600


@contextmanager
def replacing(final: Path, mode: int | None = None) -> Iterator[Path]:
    """Yields an empty file to fill. It takes the final one's place unless something is raised."""
    new = unfinished_copy_of(final)
    try:
        new.unlink(missing_ok=True)
        # A file that is to have a mode of its own stays private until it gets that mode.
        new.touch(USUAL_MODE if mode is None else PRIVATE_MODE)
        yield new
        if mode is not None:
            new.chmod(mode)
        rename_durably(new, final)
    except BaseException:
        with suppress(OSError):
            new.unlink()
        raise


def write_whole(file: Path, content: bytes, mode: int | None = None) -> None:
    with replacing(file, mode) as new:
        new.write_bytes(content)


def unfinished_copy_of(final: Path) -> Path:
    """Returns where the file is written first. A power cut may leave that behind."""
    return final.with_name(f".{final.name}.new")


def rename_durably(written: Path, final: Path) -> None:
    sync(written)
    written.rename(final)
    sync(final.parent)


def sync(path: Path) -> None:
    handle = os.open(path, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
