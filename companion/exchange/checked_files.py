"""Writes files and reads them back, since a cheap stick may not keep what it is given."""

import os
import shutil
from contextlib import suppress
from filecmp import cmp
from pathlib import Path
from tempfile import NamedTemporaryFile

from companion.basics.files import replacing
from companion.basics.refusal import Refused
from language import _


def copy_checked(source: Path, copy: Path) -> None:
    """Copies a file, and reads the copy back from the disk itself and not from memory."""
    copy.unlink(missing_ok=True)
    try:
        shutil.copyfile(source, copy)
        with copy.open("rb") as file:
            os.fsync(file)
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        if not cmp(source, copy, shallow=False):
            raise Refused(_("the stick does not keep what is written. Use another"))
    except (OSError, Refused):
        with suppress(OSError):
            copy.unlink()
        raise


def replace_with_copy(final: Path, source: Path) -> None:
    """Replaces a file so that it is always whole, either as it was or as it will be."""
    if final.exists() and cmp(source, final, shallow=False):
        return
    with replacing(final) as new:
        copy_checked(source, new)


def replace_checked(final: Path, content: bytes) -> None:
    with NamedTemporaryFile() as source:
        source.write(content)
        source.flush()
        replace_with_copy(final, Path(source.name))
