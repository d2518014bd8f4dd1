"""Whether a folder is in memory, where every save succeeds and none outlives the power.

The installer runs this file by itself, so it needs only the standard library.
"""

import os
import sys
from pathlib import Path

MOUNTS = Path("/proc/self/mountinfo")


def is_in_memory(folder: Path) -> bool:
    """A folder that is yet to be made counts as wherever it would be."""
    kind, source, options = _mount_of(folder)
    if kind == "overlay":
        # Writes land in its upper folder. The read-only option of some releases hides that.
        upper = Path(options.partition("upperdir=")[2].partition(",")[0] or "/")
        return _mount_of(upper)[0] == "overlay" or is_in_memory(upper)
    return kind in ("tmpfs", "ramfs") or source.startswith(("/dev/zram", "/dev/ram"))


def _mount_of(folder: Path) -> list[str]:
    """Its kind, source and options."""
    folder = folder.resolve()
    device = next(p for p in (folder, *folder.parents) if os.path.exists(p)).stat().st_dev  # noqa: PTH110
    for line in MOUNTS.read_text(errors="replace").splitlines():
        if line.split()[2] == f"{os.major(device)}:{os.minor(device)}":
            return line.partition(" - ")[2].split(" ", 2)
    return ["", "", ""]


if __name__ == "__main__":
    print("memory" if is_in_memory(Path(sys.argv[1])) else "disk")
