"""USB sticks. udisks mounts one for the length of a job, so between jobs it is safe to pull."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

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
    # The id covers the device and its file system, so that neither a twin nor a reformat passes.
    id: str
    device: str
    label: str = ""
    is_usable: bool = True  # It has FAT or exFAT, and a computer would show it.
    is_read_only: bool = False


class _Partition(NamedTuple):
    stick: Stick
    size: int
    device_number: str


def sticks() -> list[Stick]:
    """Lists the largest usable partition of each disk, but for disks that the system uses."""
    found = []
    for partitions in _partitions_by_disk().values():
        if not any(_is_used_by_system(partition) for partition in partitions):
            best = max(partitions, key=lambda each: (each.stick.is_usable, each.size))
            found.append(best.stick)
    return found


def _partitions_by_disk() -> dict[str, list[_Partition]]:
    disks: dict[str, list[_Partition]] = {}
    for link in sorted(BY_ID.glob("usb-*")):
        with suppress(OSError):  # It has just been pulled.
            partition = _partition_at(link)
            if partition.size:  # A card reader's empty slot has none.
                disk = re.sub(r"-part\d+$", "", link.name)
                disks.setdefault(disk, []).append(partition)
    return disks


def _partition_at(link: Path) -> _Partition:
    number = _device_number(link)
    facts = _udev_facts(number)
    size = int((BLOCKS / number / "size").read_text())
    read_only_flag = int((BLOCKS / number / "ro").read_text())
    stick = Stick(
        id=f"{link.name} {facts.get('ID_FS_UUID', '')}",
        device=str(link.resolve()),
        label=facts.get("ID_FS_LABEL", "").replace("_", " "),
        is_usable=_is_usable(facts),
        is_read_only=bool(read_only_flag),
    )
    return _Partition(stick, size, number)


def _udev_facts(device_number: str) -> dict[str, str]:
    """Reads udev's lines about a block device, such as "E:ID_FS_TYPE=vfat"."""
    text = (UDEV / f"b{device_number}").read_text(errors="replace")
    return dict(re.findall(r"(?m)^E:(\w+)=(.*)$", text))


def _is_used_by_system(partition: _Partition) -> bool:
    return any(
        not folder.startswith(REMOVABLE) for folder in _mount_points(partition.device_number)
    )


def _is_usable(facts: dict[str, str]) -> bool:
    # udisks marks the partitions that computers hide, such as the EFI one that a Mac adds to a
    # stick. It would mount one if asked, but nobody would ever find a backup there.
    if facts.get("UDISKS_IGNORE") == "1":
        return False
    return facts.get("ID_FS_TYPE") in KINDS


def _device_number(device: Path) -> str:
    number = device.stat().st_rdev
    return f"{os.major(number)}:{os.minor(number)}"


def _mount_points(device_number: str) -> list[str]:
    folders = []
    for line in MOUNTS.read_text(errors="replace").splitlines():
        _id, _parent, number, _root, folder, *_rest = line.split()
        if number == device_number:
            folders.append(_unescaped(folder))
    return folders


def _unescaped(folder: str) -> str:
    """Restores the spaces and the like, which the kernel writes as octal codes."""
    return re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), folder)


@contextmanager
def mounted(stick: Stick, to_write: bool) -> Iterator[Path]:
    """Mounts a stick, and yields its folder. Raises Unusable or OSError.

    Unless it is to be written, not a byte of it changes.
    """

    def udisks(*words: str) -> None:
        system.run("udisksctl", *words, "--no-user-interaction", "--block-device", stick.device)

    if stick not in sticks():  # Another may have taken its device's name.
        raise FileNotFoundError
    number = _device_number(Path(stick.device))
    if _mount_points(number):  # A job that was killed has left it mounted.
        udisks("unmount")
    access = "rw" if to_write else "ro"
    udisks("mount", "--options", f"noexec,nosuid,nodev,noatime,{access}")
    try:
        folders = _mount_points(number)
        if not folders:
            raise FileNotFoundError
        yield Path(folders[0])
    except BaseException:
        with suppress(Unusable):
            udisks("unmount")
        raise
    if to_write:
        udisks("unmount")
    else:
        with suppress(Unusable):  # What was read stands.
            udisks("unmount")
