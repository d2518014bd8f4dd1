"""What a finger on the glass does: it wakes the screen, or taps or holds a control."""

from collections.abc import Callable
from functools import partial
from math import dist, inf
from typing import NamedTuple

from companion.ui.contacts import CHATTER, SAME_SPOT, Contacts, Landing, Lift
from companion.ui.holds import FINGER, Holds
from companion.ui.toolkit import (
    DOUBLE_PRESS,
    TOO_NEW,
    Action,
    Dial,
    Dimmer,
    NumberPad,
    Screen,
    View,
)
from companion.ui.toolkit.layout import Point
from companion.ui.toolkit.page import Control
from companion.ui.toolkit.view import UNLOCK

LONG_HOLD = 10.0
LONGEST_WAKING = 3.0  # After so many seconds, a finger left on the glass is only resting.


class _TouchOnKey(NamedTuple):
    touch: int
    control: Control
    screen: Screen


class Touches:
    def __init__(
        self, view: View, dimmer: Dimmer, holds: Holds, before_long_hold: Callable[[], Action]
    ) -> None:
        """`before_long_hold` is called as a finger lands, and returns what a long hold will do."""
        self._view = view
        self._stack = view.stack
        self._timers = view.stack.timers
        self._dimmer = dimmer
        self._holds = holds
        self._before_long_hold = before_long_hold
        self._contacts = Contacts()

        self._holding: _TouchOnKey | None = None  # This touch is on a key that can be held.
        self._tapped: _TouchOnKey | None = None  # This one was, and has counted as a tap.
        self._awaiting_lift: _TouchOnKey | None = None  # This one's key acts when it lifts.

        self._waking_since: dict[int, float] = {}  # These touches are waking the screen.
        self._woken_at = -inf  # The last of them lifted then.

        self._last_landed_at = -inf
        self._last_place: Point = (0, 0)

    @property
    def held_control(self) -> Control | None:
        return self._holding.control if self._holding else None

    def cancel_long_hold(self) -> None:
        self._timers.cancel("long hold")

    # Contacts, of which a chattering panel makes several for one touch

    def down(self, finger: int, place: Point, at: float, raw: tuple[int, int] | None) -> None:
        self._contact_made(self._contacts.land(finger, place, at), place, raw)

    def up(self, finger: int, place: Point, at: float) -> None:
        if lift := self._contacts.lift(finger, place, at):
            self._contact_broken(lift)

    def _contact_made(self, landing: Landing, place: Point, raw: tuple[int, int] | None) -> None:
        """The first contact acts at once, and its chatter only keeps the touch going."""
        if landing.is_chatter:
            self._timers.cancel(("lift", landing.touch))
            self._view.act(partial(self._hold_again, landing.touch))
            return
        self._tapped = None
        self.cancel_long_hold()
        if raw:
            due = self._timers.now + LONG_HOLD
            self._timers.set_at("long hold", due, self._before_long_hold())
        self._view.act(partial(self._land, landing.touch, place, raw))

    def _contact_broken(self, lift: Lift) -> None:
        """A tap's lift acts at once. Whatever chatter would spoil waits to see if any comes."""
        at = self._timers.now

        def stayed_away() -> None:
            self.cancel_long_hold()
            self._lift(lift.touch, at)

        if not lift.is_bounce:
            self._lift(lift.touch, at)
        if lift.is_bounce or self._timers.is_set("long hold"):
            self._timers.set_at(("lift", lift.touch), at + CHATTER, stayed_away)

    def _hold_again(self, touch: int) -> None:
        """A break in the contact has passed for a tap, but the key can still be held."""
        if self._tapped and self._tapped.touch == touch:
            self._holding = self._tapped
            self._holds.down(FINGER, self._timers.now)

    # Landing

    def _land(self, touch: int, place: Point, raw: tuple[int, int] | None) -> None:
        is_waking = self._dimmer.is_dimmed or self._continues_waking()
        self._dimmer.wake()
        if raw and self._stack.top.hear_raw_touch(raw):
            return
        if is_waking:
            self._waking_since[touch] = self._timers.now
            return
        if self._is_too_soon(place):
            return
        # What counts is the key that showed under the finger, which a moment may have hidden.
        page = self._view.page
        is_used_up = self._stack.top.skip()
        self._stack.motion.end()
        if is_used_up:
            return
        self._last_landed_at = self._timers.now
        self._last_place = place

        control = page.control_at(*place)
        if self._stack.is_locked and not self._works_while_locked(control):
            self._press(page.controls[UNLOCK])  # A tap on it only says how to unlock.
        elif control:
            self._land_on(control, touch)

    def _works_while_locked(self, control: Control | None) -> bool:
        if control is None:
            return False
        errand = self._stack.notices.errand
        return control.id == UNLOCK or (errand is not None and control.id == errand.id)

    def _land_on(self, control: Control, touch: int) -> None:
        screen = self._stack.top
        screen.ring = None
        self._stack.notices.clear()
        if control.hold:
            self._holding = _TouchOnKey(touch, control, screen)
            self._holds.down(FINGER, self._timers.now)
        elif control.on_lift:
            self._awaiting_lift = _TouchOnKey(touch, control, screen)
        else:
            self._press(control)  # Waiting for the finger to lift would feel slow.

    def _continues_waking(self) -> bool:
        """Says whether this is a waking touch's second finger, or the rest of its double tap."""
        now = self._timers.now
        is_touching = any(now - since < LONGEST_WAKING for since in self._waking_since.values())
        return is_touching or now - self._woken_at < DOUBLE_PRESS

    def _is_too_soon(self, place: Point) -> bool:
        """Says whether the screen has only just appeared, or this double tap opened it."""
        last_touch_opened_it = 0 <= self._stack.opened_at - self._last_landed_at < TOO_NEW
        if last_touch_opened_it and dist(self._last_place, place) < SAME_SPOT:
            return self._stack.age < DOUBLE_PRESS
        return self._stack.age < TOO_NEW

    # Lifting, and holding

    def _lift(self, touch: int, at: float) -> None:
        if touch in self._waking_since:
            since = self._waking_since.pop(touch)
            if at - since < LONGEST_WAKING:
                self._woken_at = at
        elif self._holding and self._holding.touch == touch:
            self._view.act(partial(self._holds.up, FINGER, at))
            self._holding = None
        elif self._awaiting_lift and self._awaiting_lift.touch == touch:
            lifted = self._awaiting_lift
            self._awaiting_lift = None
            if lifted.screen is self._stack.top:
                self._view.act(partial(self._press, lifted.control))

    def work_held_control(self, held: bool) -> None:
        """Works the key under the finger, now that the touch has proved a tap or a hold."""
        assert self._holding
        control = self._holding.control
        if control.id not in self._view.page.controls:  # A button has changed the screen meanwhile.
            return
        if held and control.hold:
            self._tapped = None
            control.hold()
        elif self._tapped is not self._holding:
            self._tapped = self._holding
            self._press(control)

    def _press(self, control: Control) -> None:
        if isinstance(control.press, Dial):
            self._stack.open(NumberPad(control.press))
        else:
            control.press()
