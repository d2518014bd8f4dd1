"""Under sudo, a command gives up root before it uses anything that another user can write.

The service owns the appliance's settings and games. Whatever they name, be it a link, a port or
a sound card, must therefore be opened with no more rights than the service has.
"""

import fcntl
import os
import pwd
import stat
import termios
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.basics.refusal import Refused

ROOT = 0
NO_GROUP = 65534
FIRST_PERSON = 1000  # Lower numbers belong to the system's services.
MOST_LINKS = 40  # The kernel follows no more than this either.
NO_HOME = "/nonexistent"


def owners_along(path: Path) -> set[int]:
    """Returns every user but root who owns a step on the way to a path.

    The owner of the last step is not enough, since the owner of a folder can put a link in it
    to a file of root's.
    """
    owners = set()
    reached = Path("/")
    steps = list(path.absolute().parts)
    links = 0
    while steps and links <= MOST_LINKS:
        step = reached / steps.pop(0)
        try:
            facts = step.lstat()
            owners.add(facts.st_uid)
            if stat.S_ISLNK(facts.st_mode):
                steps = [*step.readlink().parts, *steps]
                links += 1
            else:
                reached = step
        except OSError:
            break
    return owners - {ROOT}


def owner_of(*paths: Path) -> int:
    """Returns the user whom root must become to use these paths, or ROOT if nothing need change.

    Whoever typed sudo has root's rights anyway, and so gives way to any other owner.
    """
    if not is_root():
        return ROOT
    owners: dict[int, Path] = {}
    for path in paths:
        for owner in owners_along(path):
            owners[owner] = path
    if len(owners) > 1:
        owners.pop(_caller(), None)
    if len(owners) > 1:
        claims = " and ".join(f"{name_of(owner)} can change {owners[owner]}" for owner in owners)
        raise Refused(f"{claims}; run this as one of them, and not as root")
    return next(iter(owners), ROOT)


def is_root() -> bool:
    return os.geteuid() == ROOT


def name_of(user: int) -> str:
    account = _account(user)
    return account.pw_name if account else f"user {user}"


@contextmanager
def rights_to_read(path: Path) -> Iterator[None]:
    """Borrows the rights of a path's owner. Root keeps its own for its files and its caller's."""
    owner = owner_of(path)
    if owner in (ROOT, _caller()):
        yield
        return
    own_group = os.getegid()
    own_groups = os.getgroups()
    groups = _groups(owner)
    os.setgroups(groups)
    os.setegid(groups[0])
    os.seteuid(owner)
    try:
        yield
    finally:
        os.seteuid(ROOT)
        os.setegid(own_group)
        os.setgroups(own_groups)


def become(user: int) -> None:
    """Takes on a user's identity and groups for good.

    This is done in place, and not by starting the command again. The kernel then keeps that
    user's other processes out of this one, which holds the caller's terminal and files.
    """
    groups = _groups(user)
    os.setgroups(groups)
    os.setgid(groups[0])
    os.setuid(user)
    _change_environment(user)


def leave_terminal() -> None:
    """Keeps this process and its children from typing into the shell that started it.

    Printing, reading and Ctrl+C go on working.
    """
    if os.getsid(0) == os.getpid():
        return  # No shell is waiting, and leaving would hang the terminal up.
    with suppress(OSError), Path("/dev/tty").open("rb", buffering=0) as terminal:
        fcntl.ioctl(terminal, termios.TIOCNOTTY)


def _caller() -> int:
    number = os.environ.get("SUDO_UID", "")
    return int(number) if number.isdecimal() else ROOT


def _account(user: int) -> pwd.struct_passwd | None:
    try:
        return pwd.getpwuid(user)
    except KeyError:  # The games may be on a card from another machine.
        return None


def _groups(user: int) -> list[int]:
    """Returns a user's groups, with their own first."""
    account = _account(user)
    if account is None:
        return [NO_GROUP]
    joined = set(os.getgrouplist(account.pw_name, account.pw_gid))
    return [account.pw_gid, *joined - {account.pw_gid}]


def _change_environment(user: int) -> None:
    for name in list(os.environ):
        if name.startswith("XDG_") or name == "TMPDIR":  # These name root's folders.
            del os.environ[name]
    account = _account(user)
    if account and user >= FIRST_PERSON:
        os.environ["HOME"] = account.pw_dir
    else:
        # The service's home is the data folder, where ALSA and Mesa would look for instructions.
        os.environ["HOME"] = NO_HOME
    os.environ["USER"] = name_of(user)
    os.environ["LOGNAME"] = name_of(user)
    os.environ["PYTHONNOUSERSITE"] = "1"
    os.environ["MESA_SHADER_CACHE_DISABLE"] = "true"  # It would be made among the games.
