"""Turns a panel's input events into one down and one up for each finger."""

import itertools
from collections import defaultdict

from hardware import evdev
from hardware.config import TouchConfig
from hardware.evdev import Node
from hardware.events import Touch

# All panels share these, so that no two fingers have the same number.
_finger_numbers = itertools.count(1)


class Fingers:
    """Follows the fingers on one panel. The kernel keeps each in a numbered slot."""

    def __init__(self, node: Node, settings: TouchConfig) -> None:
        self._node = node
        self.settings = settings
        self._at = 0.0
        self._slot = node.slot
        self._x: defaultdict[int, int] = defaultdict(int)
        self._y: defaultdict[int, int] = defaultdict(int)
        for slot, (x, y) in enumerate(node.points):
            self._x[slot] = x
            self._y[slot] = y
        self._finger_in_slot: dict[int, int] = {}
        self._landing_slots: set[int] = set()

    def event(self, kind: int, code: int, value: int, at: float) -> list[Touch]:
        self._at = at
        if (kind, code) == (evdev.EV_SYN, evdev.SYN_REPORT):
            return self._land()
        if self._node.kind != "multi-touch":
            return self._single_touch_event(kind, code, value)
        if kind == evdev.EV_ABS:
            return self._multi_touch_event(code, value)
        # A multi-touch panel also imitates a single-touch one, which must not count twice.
        return []

    def lift_all(self) -> list[Touch]:
        touches = []
        for slot in list(self._finger_in_slot):
            touches += self._lift(slot)
        return touches

    def _multi_touch_event(self, code: int, value: int) -> list[Touch]:
        if code == evdev.ABS_MT_SLOT:
            self._slot = value
        elif code == evdev.ABS_MT_POSITION_X:
            self._x[self._slot] = value
        elif code == evdev.ABS_MT_POSITION_Y:
            self._y[self._slot] = value
        elif code == evdev.ABS_MT_TRACKING_ID:
            return self._change_contact(touching=value >= 0)
        return []

    def _single_touch_event(self, kind: int, code: int, value: int) -> list[Touch]:
        if (kind, code) == (evdev.EV_ABS, evdev.ABS_X):
            self._x[self._slot] = value
        elif (kind, code) == (evdev.EV_ABS, evdev.ABS_Y):
            self._y[self._slot] = value
        elif kind == evdev.EV_KEY and code in (evdev.BTN_TOUCH, evdev.BTN_LEFT):
            # A panel may report one contact by both.
            is_repeat = value != 0 and self._slot in self._finger_in_slot
            if not is_repeat:
                return self._change_contact(touching=value > 0)
        return []

    def _change_contact(self, touching: bool) -> list[Touch]:
        """Lifts the slot's finger. A new one lands later, since its position may still follow."""
        if touching:
            self._landing_slots.add(self._slot)
        else:
            self._landing_slots.discard(self._slot)
        return self._lift(self._slot)

    def _land(self) -> list[Touch]:
        touches = []
        for slot in sorted(self._landing_slots):
            finger = next(_finger_numbers)
            self._finger_in_slot[slot] = finger
            touches.append(self._touch(finger, slot, down=True))
        self._landing_slots.clear()
        return touches

    def _lift(self, slot: int) -> list[Touch]:
        if slot not in self._finger_in_slot:
            return []
        finger = self._finger_in_slot.pop(slot)
        return [self._touch(finger, slot, down=False)]

    def _touch(self, finger: int, slot: int, down: bool) -> Touch:
        settings = self.settings
        raw_x = self._x[slot]
        raw_y = self._y[slot]
        x = _share_along(settings.x_range or self._node.x, raw_x)
        y = _share_along(settings.y_range or self._node.y, raw_y)
        if settings.swap_xy:
            x, y = y, x
        if settings.invert_x:
            x = 1 - x
        if settings.invert_y:
            y = 1 - y
        return Touch(finger, down, x, y, self._at, raw=(raw_x, raw_y))


def _share_along(ends: tuple[int, ...], value: int) -> float:
    """Returns how far a value lies from one end to the other, from 0 to 1."""
    start, end = ends
    length = (end - start) or 1
    share = (value - start) / length
    return min(max(share, 0.0), 1.0)
