"""The country whose rules the radio follows. Raspberry Pi OS blocks the radio until it has one."""

import re

from hardware import clock, system
from hardware.faults import Unusable
from hardware.wifi.trouble import Trouble, WifiFailed

NAMES = clock.ZONES.with_name("iso3166.tab")
WORLD = "00"  # The kernel has this code while it knows no country.


def countries() -> dict[str, str]:
    """Returns each country's name, by its code."""
    return dict(clock.table_in(NAMES))


def country_of_zone() -> str:
    """Returns the code of the time zone's country, or nothing for a zone such as UTC."""
    zone = clock.zone()
    for code, _coordinates, name, *_comments in clock.table_in(clock.ZONES):
        if name == zone:
            return code
    return ""


def country() -> str:
    try:
        rules = system.run("/usr/sbin/iw", "reg", "get")
    except Unusable:  # Without a radio, the kernel keeps no such rules.
        return ""
    # The system's own rules come first, and then those of any radio that keeps its own.
    found = re.search(r"^country (\w\w):", rules, re.MULTILINE)
    if found is None or found[1] == WORLD:
        return ""
    return found[1]


def set_country(code: str) -> None:
    unit = f"table-companion-country@{code}.service"
    try:
        system.run("systemctl", "start", "--no-ask-password", unit)
    except Unusable as error:
        raise WifiFailed(Trouble.OTHER, str(error)) from None
