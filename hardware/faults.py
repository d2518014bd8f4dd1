"""Why a pin, a port or a panel would not open."""

import errno
from enum import Enum


class Fault(Enum):
    """Each value can follow "The pin is" or "The port is"."""

    BUSY = "in use by another program"
    DENIED = "not open to this user"
    MISSING = "not plugged in"
    BROKEN = "not working"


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
        fault = _BY_ERRNO[error.errno]
        return Unusable(fault, f"{what} is {fault.value}")
    cause = str(error).strip("'") or type(error).__name__
    return Unusable(Fault.BROKEN, f"{what} is {Fault.BROKEN.value} ({cause})")
