"""Who runs the app, and whether it is running now."""

import os
import pwd
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

LOCKS = Path("/proc/locks")


class AppUser(NamedTuple):
    """Describes the owner of the games, as whom the app runs."""

    account: pwd.struct_passwd | None
    app_process: int | None  # This is None while the app is not running.

    def how_to_join(self, groups: str) -> str:
        name = self.account.pw_name if self.account else "$USER"
        return f"sudo usermod -aG {groups} {name}, then restart the machine."


def app_user_of(data: Path) -> AppUser:
    # Path.is_dir would raise in a folder that this user may not enter.
    user_id = data.stat().st_uid if os.path.isdir(data) else os.getuid()  # noqa: PTH112
    account = None
    with suppress(KeyError):
        account = pwd.getpwuid(user_id)
    return AppUser(account, process_locking(data))


def process_locking(path: Path) -> int | None:
    """Returns the process that has the lock on a folder or a port."""
    with suppress(OSError):
        inode = path.stat().st_ino
        for line in LOCKS.read_text().splitlines():
            _number, kind, *_modes, process, file, _start, _end = line.split()
            if kind == "FLOCK" and file.endswith(f":{inode}"):
                return int(process)
    return None
