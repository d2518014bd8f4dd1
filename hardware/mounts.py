"""Whether a folder is in memory, where every save succeeds and none outlives the power.

The installer runs this file by itself, so it needs only the standard library.
"""

import os
import sys
from pathlib import Path
from typing import NamedTuple

MOUNTS = Path("/proc/self/mountinfo")


class Mount(NamedTuple):
    kind: str
    source: str
    options: str


def is_in_memory(folder: Path) -> bool:
    """Says whether a folder is in memory, or would be once it is made."""
    mount = _mount_of(folder)
    if mount.kind == "overlay":
        # Writes land in its upper folder. The read-only option of some releases hides that.
        upper = _upper_folder(mount)
        is_hidden = _mount_of(upper).kind == "overlay"
        return is_hidden or is_in_memory(upper)
    return mount.kind in ("tmpfs", "ramfs") or mount.source.startswith(("/dev/zram", "/dev/ram"))


def _upper_folder(overlay: Mount) -> Path:
    _earlier_options, _key, rest = overlay.options.partition("upperdir=")
    folder, _comma, _later_options = rest.partition(",")
    return Path(folder or "/")


def _mount_of(folder: Path) -> Mount:
    folder = folder.resolve()
    # Path.exists would raise in a folder that this user may not enter.
    nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))  # noqa: PTH110
    device = nearest.stat().st_dev
    wanted_number = f"{os.major(device)}:{os.minor(device)}"
    for line in MOUNTS.read_text(errors="replace").splitlines():
        _id, _parent, device_number, *_rest = line.split()
        if device_number == wanted_number:
            _place, _dash, file_system = line.partition(" - ")
            kind, source, options = file_system.split(" ", 2)
            return Mount(kind, source, options)
    return Mount(kind="", source="", options="")


if __name__ == "__main__":
    print("memory" if is_in_memory(Path(sys.argv[1])) else "disk")
