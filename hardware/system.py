"""Talks to systemd: readiness, the watchdog and the power."""

import contextlib
import os
import socket
import threading
from collections.abc import Callable

from hardware.faults import Fault, Unusable

PINGS_WITHIN_LIMIT = 3


def is_service() -> bool:
    return "NOTIFY_SOCKET" in os.environ


def notify(message: str) -> None:
    """Sends "READY=1", "WATCHDOG=1" or the like, if systemd is listening."""
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    if address.startswith("@"):  # This marks an abstract socket, which has no file.
        address = "\0" + address.removeprefix("@")
    with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.sendto(message.encode(), socket.MSG_DONTWAIT, address)


def watchdog_interval() -> float | None:
    """Returns the seconds between pings, such that one may go missing, or None if unwatched."""
    is_ours = os.environ.get("WATCHDOG_PID") in (None, str(os.getpid()))
    limit = os.environ.get("WATCHDOG_USEC", "")
    if not is_ours or not limit.isdecimal():
        return None
    microseconds = int(limit)
    if microseconds == 0:
        return None
    return microseconds / (PINGS_WITHIN_LIMIT * 1e6)


def power_off() -> Callable[[], str | None]:
    """Asks for a shutdown without waiting. Returns a function that gives the reason, if refused."""
    refusal: str | None = None

    def ask() -> None:
        nonlocal refusal
        try:
            run("systemctl", "poweroff", "--no-ask-password")
        except Unusable as error:
            refusal = str(error)

    threading.Thread(target=ask, daemon=True).start()
    return lambda: refusal


def run(program: str, *words: str) -> str:
    """Returns what a program printed. Raises Unusable with its own first line of complaint."""
    import subprocess

    try:
        done = subprocess.run([program, *words], capture_output=True, errors="replace", timeout=60)
    except subprocess.TimeoutExpired:
        raise Unusable(Fault.BROKEN, f"{program} did not answer") from None
    except OSError as error:
        raise Unusable(Fault.MISSING, f"{program} could not be run: {error.strerror}") from None
    if done.returncode:
        first_line, _newline, _rest = done.stderr.strip().partition("\n")
        raise Unusable(Fault.BROKEN, first_line or f"{program} refused")
    return done.stdout
