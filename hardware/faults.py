"""Why a pin, a port or a panel would not open."""

import errno
from enum import Enum

from language import N_, _


class Fault(Enum):
    """Each value says so of a part."""

    BUSY = N_("{part} is in use by another program")
    DENIED = N_("{part} is not open to this user")
    MISSING = N_("{part} is not plugged in")
    BROKEN = N_("{part} is not working ({cause})")

    def of(self, part: str, cause: str = "") -> "Unusable":
        return Unusable(self, _(self.value, part=part, cause=cause))


class Unusable(Exception):
    """A part cannot be used. The message says why."""

    def __init__(self, fault: Fault, text: str) -> None:
        super().__init__(text)
        self.fault = fault


_BY_ERRNO = {
    errno.EBUSY: Fault.BUSY,
    errno.EAGAIN: Fault.BUSY,  # pyserial's exclusive lock
    errno.EACCES: Fault.DENIED,
    errno.EPERM: Fault.DENIED,
    errno.ENOENT: Fault.MISSING,
    errno.ENODEV: Fault.MISSING,
    errno.ENXIO: Fault.MISSING,
}


def unusable(what: str, error: Exception) -> Unusable:
    """A driver's error as a fault, with a sentence about `what`."""
    if isinstance(error, OSError) and error.errno in _BY_ERRNO:
        return _BY_ERRNO[error.errno].of(what)
    return Fault.BROKEN.of(what, str(error).strip("'") or type(error).__name__)
