"""The kernel's input devices: their events, and what kind of device each is (linux/input.h)."""

import fcntl
import struct
import time
from typing import Literal, NamedTuple

from msgspec import Struct

# An event holds seconds, microseconds, a type, a code and a value.
EVENT = struct.Struct("llHHi")

EV_SYN = 0
EV_KEY = 1
EV_REL = 2
EV_ABS = 3

SYN_REPORT = 0
SYN_DROPPED = 3

FIRST_BUTTON = 0x100  # The codes below it are a keyboard's.
BTN_LEFT = 0x110
BTN_TOOL_PEN = 0x140
BTN_TOOL_FINGER = 0x145
BTN_TOUCH = 0x14A

REL_X = 0

ABS_X = 0x00
ABS_Y = 0x01
ABS_RESERVED = 0x2E
ABS_MT_SLOT = 0x2F
ABS_MT_POSITION_X = 0x35
ABS_MT_POSITION_Y = 0x36
ABS_MT_TRACKING_ID = 0x39

INPUT_PROP_POINTER = 0
INPUT_PROP_DIRECT = 1

# `_ask` makes a whole request out of one of these numbers.
_EVIOCGPHYS = 0x07
_EVIOCGPROP = 0x09
_EVIOCGMTSLOTS = 0x0A
_EVIOCGBIT = 0x20
_EVIOCGABS = 0x40
_IOC_READ = 2

_EVIOCSCLOCKID = 0x400445A0  # This is a whole request.

_KEYBOARD_KEYS = (1 << FIRST_BUTTON) - 1
_MOST_SLOTS = 64


class Node(Struct, frozen=True):
    """Describes one /dev/input/event* device. "mouse" covers touchpads, and may have keys too."""

    kind: Literal["multi-touch", "single-touch", "mouse", "keys", "other"]
    x: tuple[int, int] = (0, 1)
    y: tuple[int, int] = (0, 1)
    # This is where it is plugged in, which the nodes of one panel share.
    socket: str = ""
    # The kernel reports only changes, so these are where each slot and the slot number start.
    points: tuple[tuple[int, int], ...] = ()
    slot: int = 0

    @property
    def is_panel(self) -> bool:
        return self.kind in ("multi-touch", "single-touch")


class _Axis(NamedTuple):
    value: int
    lowest: int
    highest: int

    @property
    def ends(self) -> tuple[int, int]:
        return self.lowest, self.highest


def probe(fd: int) -> Node:
    """Learns what a device is, and has its events stamped by the monotonic clock."""
    fcntl.ioctl(fd, _EVIOCSCLOCKID, struct.pack("i", time.CLOCK_MONOTONIC))
    keys = _bits(fd, _EVIOCGBIT + EV_KEY)
    axes = _bits(fd, _EVIOCGBIT + EV_ABS)
    traits = _bits(fd, _EVIOCGPROP)

    is_touchpad = _has(traits, INPUT_PROP_POINTER) or _has(keys, BTN_TOOL_FINGER)
    is_tablet = _has(keys, BTN_TOOL_PEN)
    # Some USB panels pose as mice, but give a place where a mouse gives a movement.
    poses_as_mouse = _has(keys, BTN_LEFT) and not _gives_movements(fd)
    has_contact = _has(keys, BTN_TOUCH) or poses_as_mouse
    seems_a_panel = has_contact and not is_touchpad and not is_tablet
    is_on_screen = _has(traits, INPUT_PROP_DIRECT) or seems_a_panel
    # A controller with very many axes spills into the multi-touch codes, and the reserved one.
    has_slots = _has(axes, ABS_MT_SLOT, ABS_MT_POSITION_X) and not _has(axes, ABS_RESERVED)

    if is_on_screen and has_slots:
        return _multi_touch_node(fd)
    if is_on_screen and has_contact and _has(axes, ABS_X, ABS_Y):
        return _single_touch_node(fd)
    if _has(keys, BTN_LEFT):
        return Node("mouse")
    if keys & _KEYBOARD_KEYS:
        return Node("keys")
    return Node("other")


def _gives_movements(fd: int) -> bool:
    return _has(_bits(fd, _EVIOCGBIT + EV_REL), REL_X)


def _multi_touch_node(fd: int) -> Node:
    slot = _axis(fd, ABS_MT_SLOT)
    slot_count = slot.highest + 1
    xs = _value_in_each_slot(fd, ABS_MT_POSITION_X, slot_count)
    ys = _value_in_each_slot(fd, ABS_MT_POSITION_Y, slot_count)
    return Node(
        "multi-touch",
        x=_axis(fd, ABS_MT_POSITION_X).ends,
        y=_axis(fd, ABS_MT_POSITION_Y).ends,
        socket=_socket(fd),
        points=tuple(zip(xs, ys, strict=True)),
        slot=slot.value,
    )


def _single_touch_node(fd: int) -> Node:
    x = _axis(fd, ABS_X)
    y = _axis(fd, ABS_Y)
    point = (x.value, y.value)
    return Node("single-touch", x=x.ends, y=y.ends, socket=_socket(fd), points=(point,))


def _ask(fd: int, number: int, buffer: bytes) -> bytes:
    """Returns the kernel's answer to a request, which is built as its _IOC macro builds it."""
    request = _IOC_READ << 30 | len(buffer) << 16 | ord("E") << 8 | number
    return fcntl.ioctl(fd, request, buffer)


def _bits(fd: int, number: int) -> int:
    return int.from_bytes(_ask(fd, number, bytes(96)), "little")


def _has(bits: int, *codes: int) -> bool:
    return all(bits & (1 << code) for code in codes)


def _axis(fd: int, code: int) -> _Axis:
    answer = _ask(fd, _EVIOCGABS + code, bytes(24))
    value, lowest, highest, _fuzz, _flat, _resolution = struct.unpack("6i", answer)
    return _Axis(value, lowest, highest)


def _value_in_each_slot(fd: int, code: int, slot_count: int) -> list[int]:
    # The buffer starts with the code, and the kernel fills in the values after it.
    layout = struct.Struct(f"{1 + min(slot_count, _MOST_SLOTS)}i")
    buffer = struct.pack("i", code).ljust(layout.size, b"\0")
    _code, *values = layout.unpack(_ask(fd, _EVIOCGMTSLOTS, buffer))
    return values


def _socket(fd: int) -> str:
    """Returns where a device is plugged in, such as "usb-1.2" out of "usb-1.2/input1"."""
    try:
        answer = _ask(fd, _EVIOCGPHYS, bytes(256))
    except OSError:  # Many built-in panels have none.
        return ""
    path, _end, _padding = answer.partition(b"\0")
    socket, _separator, _number = path.decode(errors="replace").partition("/input")
    return socket
