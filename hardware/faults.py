"""Says in a few words why a pin, a port or a panel would not open."""

import errno

BUSY = "in use by another program"
DENIED = "not open to this user"
MISSING = "not plugged in"

_BY_ERRNO = {
    errno.EBUSY: BUSY,
    errno.EAGAIN: BUSY,  # pyserial's exclusive lock
    errno.EACCES: DENIED,
    errno.EPERM: DENIED,
    errno.ENOENT: MISSING,
    errno.ENODEV: MISSING,
    errno.ENXIO: MISSING,
}


def explain(error: Exception) -> str:
    """Words that can follow "The pin is" or "The port is"."""
    if isinstance(error, OSError) and error.errno in _BY_ERRNO:
        return _BY_ERRNO[error.errno]
    # lgpio's errors carry only a quoted sentence.
    text = str(error).strip("'") or type(error).__name__
    return BUSY if "busy" in text or "in use" in text else f"not working ({text})"
