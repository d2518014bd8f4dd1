"""The system's date, time and zone, which systemd sets for us."""

import time
from contextlib import suppress
from pathlib import Path

from hardware import system

ZONES = Path("/usr/share/zoneinfo/zone.tab")
OWN_ZONE = Path("/etc/localtime")
FROM_NETWORK = Path("/run/systemd/timesync/synchronized")
CHIP = Path("/sys/class/rtc/rtc0/since_epoch")
BOOT = Path("/proc/sys/kernel/random/boot_id")
UTC = "Etc/UTC"
SECONDS_IN_A_DAY = 86_400
SECONDS_FOR_TIMESYNCD_TO_START = 3


def table_in(file: Path) -> list[list[str]]:
    """Returns the rows of one of tzdata's tables."""
    if not file.exists():
        return []
    lines = file.read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def zones() -> list[str]:
    names = {name for _country, _coordinates, name, *_comments in table_in(ZONES)}
    return sorted({UTC, *names})


def zone() -> str:
    if not OWN_ZONE.is_symlink():
        return UTC
    _folder, _separator, name = str(OWN_ZONE.readlink()).partition("zoneinfo/")
    return name


def this_boot() -> str:
    return BOOT.read_text().strip()


def has_kept_time() -> bool:
    """Says whether the time comes from the network or from a clock chip.

    A Pi with neither starts from whenever it was last switched off.
    """
    with suppress(OSError, ValueError):
        if FROM_NETWORK.exists():
            return True
        chip_time = int(CHIP.read_text())
        return abs(chip_time - time.time()) < SECONDS_IN_A_DAY
    return False


def set_zone(name: str) -> None:
    _timedatectl("set-timezone", name)


def set_time(seconds: int) -> None:
    """Sets the clock, with network time switched off meanwhile.

    systemd refuses while the network is to set the time, even where there is no network.
    """
    began = time.monotonic()
    has_network_time = _timedatectl("show", "--value", "--property=CanNTP").strip() == "yes"

    def wanted_now() -> int:
        return round(seconds + time.monotonic() - began)

    def set_without_network_time() -> None:
        if has_network_time:
            _timedatectl("set-ntp", "false")
        _timedatectl("set-time", f"@{wanted_now()}")

    try:
        set_without_network_time()
    finally:
        if has_network_time:
            _timedatectl("set-ntp", "true")
    if has_network_time:
        # As it starts, timesyncd jumps to the latest time that it ever saw, even a mistyped one.
        time.sleep(SECONDS_FOR_TIMESYNCD_TO_START)
        has_jumped = time.time() > wanted_now() + 60
        if has_jumped and not FROM_NETWORK.exists():
            set_without_network_time()


def _timedatectl(*words: str) -> str:
    return system.run("timedatectl", "--no-ask-password", *words)
