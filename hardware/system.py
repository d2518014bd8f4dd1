"""Talks to systemd: readiness, the watchdog and the power."""

import contextlib
import os
import socket
import threading
from collections.abc import Callable


def is_service() -> bool:
    return "NOTIFY_SOCKET" in os.environ


def notify(message: str) -> None:
    """Send "READY=1", "WATCHDOG=1" or the like, if systemd is listening."""
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    if address.startswith("@"):
        address = "\0" + address[1:]
    with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.sendto(message.encode(), socket.MSG_DONTWAIT, address)


def watchdog_interval() -> float | None:
    """Seconds between pings, such that one may go missing; None without a watchdog."""
    limit = os.environ.get("WATCHDOG_USEC", "")
    ours = os.environ.get("WATCHDOG_PID") in (None, str(os.getpid()))
    return int(limit) / 3e6 if ours and limit.isdecimal() and int(limit) else None


def power_off() -> Callable[[], str | None]:
    """Ask for a shutdown, without waiting. What is returned gives the reason, once refused."""
    answers: list[str | None] = [None]
    threading.Thread(target=lambda: answers.append(_ask_to_power_off()), daemon=True).start()
    return lambda: answers[-1]


def _ask_to_power_off() -> str | None:
    import subprocess

    command = ["systemctl", "poweroff", "--no-ask-password"]
    try:
        done = subprocess.run(command, capture_output=True, errors="replace", timeout=60)
    except subprocess.TimeoutExpired:
        return "systemctl did not answer"
    except OSError as error:
        return f"systemctl could not be run: {error.strerror}"
    if done.returncode == 0:
        return None
    return done.stderr.strip().partition("\n")[0] or "systemctl refused"
