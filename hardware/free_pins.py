"""Which of the header's pins may be listened to, when the owner asks to teach the buttons.

The kernel refuses a pin that a program or a driver holds. It does not refuse one that carries a
screen, SPI, I2C or a serial port, and taking that would cut it off. The device tree names those.
"""

import os
import re
import struct
from pathlib import Path

from hardware.gpio import DEVICES

TREE = Path("/proc/device-tree")
HEADER = range(2, 28)  # Pins 0 and 1 are for a HAT's identity.


def has_header() -> bool:
    return TREE.exists() and any(DEVICES.glob("gpiochip*"))


def free_pins() -> list[int]:
    taken: set[int] = set()
    for group in _pin_groups_in_use():
        if _is_on_header(group):
            taken.update(_pins_of(group))
    return [pin for pin in HEADER if pin not in taken]


def _pin_groups_in_use() -> list[Path]:
    """Lists the groups of pins that enabled devices ask for. A device names each by a handle."""
    nodes_by_handle: dict[int, Path] = {}
    wanted_handles: set[int] = set()
    for name, children, files in os.walk(TREE):
        node = Path(name)
        if "phandle" in files:
            handle = _numbers_in(node / "phandle")[0]
            nodes_by_handle[handle] = node
        is_disabled = "status" in files and not (node / "status").read_bytes().startswith(b"ok")
        if is_disabled:
            children.clear()  # The walk then leaves out everything below it.
        elif "pinctrl-0" in files:
            wanted_handles.update(_numbers_in(node / "pinctrl-0"))
    return [node for handle, node in nodes_by_handle.items() if handle in wanted_handles]


def _is_on_header(group: Path) -> bool:
    # A Pi 5 has other controllers whose pins have the same names. The header is the RP1's.
    is_pi_5 = any(TREE.glob("axi/pcie*/rp1"))
    return not is_pi_5 or "rp1" in str(group)


def _pins_of(group: Path) -> list[int]:
    pins = []
    for file in group.rglob("brcm,pins"):
        pins += _numbers_in(file)
    # A Pi 5 gives names, such as "gpio14", where earlier models give numbers.
    for file in group.rglob("pins"):
        if file.is_file():
            pins += [int(number) for number in re.findall(rb"\bgpio(\d+)", file.read_bytes())]
    return pins


def _numbers_in(file: Path) -> list[int]:
    """Reads a property of the device tree, where each number takes four bytes."""
    data = file.read_bytes()
    return list(struct.unpack_from(f">{len(data) // 4}I", data))
