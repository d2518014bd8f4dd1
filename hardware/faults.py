"""Why a pin, a port or a panel would not open."""

import errno
from enum import Enum

from language import N_, _


class Fault(Enum):
    """Names what is wrong with a part. Each value is the sentence that says so."""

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
    errno.EAGAIN: Fault.BUSY,  # pyserial's exclusive lock gives this.
    errno.EACCES: Fault.DENIED,
    errno.EPERM: Fault.DENIED,
    errno.ENOENT: Fault.MISSING,
    errno.ENODEV: Fault.MISSING,
    errno.ENXIO: Fault.MISSING,
}


def unusable(part: str, error: Exception) -> Unusable:
    """Turns a driver's error into a fault, with a sentence about the part."""
    if isinstance(error, OSError) and error.errno in _BY_ERRNO:
        return _BY_ERRNO[error.errno].of(part)
    cause = str(error).strip("'") or type(error).__name__
    return Fault.BROKEN.of(part, cause)
