"""The kernel's input devices: their events, and what kind of device each is (linux/input.h)."""

import fcntl
import struct
import time
from typing import Literal

from msgspec import Struct

EVENT = struct.Struct("llHHi")  # seconds, microseconds, type, code, value

EV_SYN, EV_KEY, EV_REL, EV_ABS = 0, 1, 2, 3
SYN_REPORT, SYN_DROPPED = 0, 3
BTN_LEFT, BTN_TOOL_PEN, BTN_TOOL_FINGER, BTN_TOUCH = 0x110, 0x140, 0x145, 0x14A
REL_X = 0
ABS_X, ABS_Y, ABS_RESERVED = 0x00, 0x01, 0x2E
ABS_MT_SLOT, ABS_MT_POSITION_X, ABS_MT_POSITION_Y, ABS_MT_TRACKING_ID = 0x2F, 0x35, 0x36, 0x39
INPUT_PROP_POINTER, INPUT_PROP_DIRECT = 0, 1

# The numbers of the EVIOCG... requests.
_PHYS, _PROP, _MTSLOTS, _BIT, _ABS = 0x07, 0x09, 0x0A, 0x20, 0x40
_SET_CLOCK = 0x400445A0
FIRST_BUTTON = 0x100  # the codes below it are a keyboard's
_KEYBOARD_KEYS = (1 << FIRST_BUTTON) - 1


class Node(Struct, frozen=True):
    """One /dev/input/event* device. "mouse" covers touchpads, and may have keys too."""

    kind: Literal["multi-touch", "single-touch", "mouse", "keys", "other"]
    x: tuple[int, int] = (0, 1)
    y: tuple[int, int] = (0, 1)
    # Where it is plugged in, which the nodes of one panel share.
    socket: str = ""
    # The kernel reports only changes, so these are where each slot and the slot number start.
    points: tuple[tuple[int, int], ...] = ()
    slot: int = 0

    @property
    def is_panel(self) -> bool:
        return self.kind in ("multi-touch", "single-touch")


def probe(fd: int) -> Node:
    """Learn what a device is, and have its events stamped by the monotonic clock."""
    fcntl.ioctl(fd, _SET_CLOCK, struct.pack("i", time.CLOCK_MONOTONIC))
    keys, axes, traits = _bits(fd, _BIT + EV_KEY), _bits(fd, _BIT + EV_ABS), _bits(fd, _PROP)
    touchpad = _has(traits, INPUT_PROP_POINTER) or _has(keys, BTN_TOOL_FINGER)
    # Some USB panels pose as mice, but give a place where a mouse gives a movement.
    poses = _has(keys, BTN_LEFT) and not _has(_bits(fd, _BIT + EV_REL), REL_X)
    has_contact = _has(keys, BTN_TOUCH) or poses
    on_screen = _has(traits, INPUT_PROP_DIRECT) or (
        has_contact and not touchpad and not _has(keys, BTN_TOOL_PEN)
    )
    # A controller with very many axes spills into the multi-touch codes, and the reserved one.
    slotted = _has(axes, ABS_MT_SLOT, ABS_MT_POSITION_X) and not _has(axes, ABS_RESERVED)
    if on_screen and slotted:
        slot, (_, last) = _axis(fd, ABS_MT_SLOT)
        xs, ys = (_slots(fd, code, last + 1) for code in (ABS_MT_POSITION_X, ABS_MT_POSITION_Y))
        (_, x), (_, y) = _axis(fd, ABS_MT_POSITION_X), _axis(fd, ABS_MT_POSITION_Y)
        return Node("multi-touch", x, y, _socket(fd), tuple(zip(xs, ys, strict=True)), slot)
    if on_screen and _has(axes, ABS_X, ABS_Y) and has_contact:
        (at_x, x), (at_y, y) = _axis(fd, ABS_X), _axis(fd, ABS_Y)
        return Node("single-touch", x, y, _socket(fd), ((at_x, at_y),))
    if _has(keys, BTN_LEFT):
        return Node("mouse")
    return Node("keys" if keys & _KEYBOARD_KEYS else "other")


def _ask(fd: int, number: int, buffer: bytes) -> bytes:
    request = 2 << 30 | len(buffer) << 16 | ord("E") << 8 | number
    return fcntl.ioctl(fd, request, buffer)


def _bits(fd: int, number: int) -> int:
    return int.from_bytes(_ask(fd, number, bytes(96)), "little")


def _has(bits: int, *codes: int) -> bool:
    return all(bits >> code & 1 for code in codes)


def _axis(fd: int, code: int) -> tuple[int, tuple[int, int]]:
    value, low, high, *_ = struct.unpack("6i", _ask(fd, _ABS + code, bytes(24)))
    return value, (low, high)


def _slots(fd: int, code: int, count: int) -> tuple[int, ...]:
    layout = struct.Struct(f"{min(count, 64) + 1}i")
    return layout.unpack(_ask(fd, _MTSLOTS, struct.pack("i", code).ljust(layout.size, b"\0")))[1:]


def _socket(fd: int) -> str:
    try:
        place = _ask(fd, _PHYS, bytes(256))
    except OSError:  # Many built-in panels have none.
        return ""
    return place.partition(b"\0")[0].decode(errors="replace").partition("/input")[0]
