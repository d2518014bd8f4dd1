"""USB sticks. udisks mounts one for the length of a job, so between jobs it is safe to pull."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from msgspec import Struct

from hardware import system
from hardware.faults import Unusable
from hardware.mounts import MOUNTS

BY_ID = Path("/dev/disk/by-id")
UDEV = Path("/run/udev/data")
BLOCKS = Path("/sys/dev/block")
KINDS = ("vfat", "exfat")
REMOVABLE = ("/media/", "/run/media/")


class Stick(Struct, frozen=True):
    id: str  # of the device and its file system, so that neither a twin nor a reformat passes
    device: str
    label: str = ""
    is_usable: bool = True  # It has FAT or exFAT, and a computer would show it.
    is_read_only: bool = False


def sticks() -> list[Stick]:
    """One for each disk: its largest usable part. A disk that the system itself uses is none."""
    disks: dict[str, list[tuple[int, Stick, str]]] = {}
    for link in sorted(BY_ID.glob("usb-*")):
        with suppress(OSError):  # It has just been pulled.
            number = _number(link)
            facts = dict(
                re.findall(r"(?m)^E:(\w+)=(.*)$", (UDEV / f"b{number}").read_text(errors="replace"))
            )
            size, is_read_only = (int((BLOCKS / number / it).read_text()) for it in ("size", "ro"))
            stick = Stick(
                f"{link.name} {facts.get('ID_FS_UUID', '')}",
                str(link.resolve()),
                facts.get("ID_FS_LABEL", "").replace("_", " "),
                _is_usable(facts),
                bool(is_read_only),
            )
            if size:  # A card reader's empty slot has none.
                disks.setdefault(re.sub(r"-part\d+$", "", link.name), []).append(
                    (size, stick, number)
                )
    return [
        max(parts, key=lambda part: (part[1].is_usable, part[0]))[1]
        for parts in disks.values()
        if all(
            at.startswith(REMOVABLE) for _size, _stick, number in parts for at in _mounts(number)
        )
    ]


def _is_usable(facts: dict[str, str]) -> bool:
    # udisks marks the partitions that computers hide, such as the EFI one that a Mac adds to a
    # stick. It would mount one if asked, but nobody would ever find a backup there.
    if facts.get("UDISKS_IGNORE") == "1":
        return False
    return facts.get("ID_FS_TYPE") in KINDS


def _number(device: Path) -> str:
    number = device.stat().st_rdev
    return f"{os.major(number)}:{os.minor(number)}"


def _mounts(number: str) -> list[str]:
    lines = map(str.split, MOUNTS.read_text(errors="replace").splitlines())
    places = (fields[4] for fields in lines if fields[2] == number)
    return [re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), it) for it in places]


@contextmanager
def mounted(stick: Stick, to_write: bool) -> Iterator[Path]:
    """Unless it is to be written, not a byte of it changes. Raises Unusable or OSError."""

    def udisks(*words: str) -> None:
        system.run("udisksctl", *words, "--no-user-interaction", "--block-device", stick.device)

    if stick not in sticks():  # Another may have taken its device's name.
        raise FileNotFoundError
    number = _number(Path(stick.device))
    if _mounts(number):  # by a job that was killed
        udisks("unmount")
    udisks("mount", "--options", "noexec,nosuid,nodev,noatime," + ("rw" if to_write else "ro"))
    try:
        if not (places := _mounts(number)):
            raise FileNotFoundError
        yield Path(places[0])
    except BaseException:
        with suppress(Unusable):
            udisks("unmount")
        raise
    with nullcontext() if to_write else suppress(Unusable):  # What was read stands.
        udisks("unmount")
