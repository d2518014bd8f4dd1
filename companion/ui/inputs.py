"""Touches, buttons, keys and rolls, each turned into one action on the screen."""

from collections.abc import Callable
from functools import partial
from math import dist, inf

from companion.basics.refusal import Refused
from companion.ui.contacts import CHATTER, SAME_SPOT, Contacts, Landing, Lift
from companion.ui.device import Device
from companion.ui.health import Health, button_name
from companion.ui.six_sided import SixSidedOffer, face_for, needs_six_sides
from companion.ui.toolkit import (
    DOUBLE_PRESS,
    TOO_NEW,
    Cue,
    Dial,
    Dimmer,
    NumberPad,
    Ring,
    Screen,
    View,
    theme,
)
from companion.ui.toolkit.layout import TIGHT, WIDTH, Point, Rect
from companion.ui.toolkit.marks import Box, Mark
from companion.ui.toolkit.page import Control, Group
from companion.ui.toolkit.view import LEFT, UNLOCK
from hardware.events import SEAT_BUTTONS, Edge, Event, Ignored, PinPress, Roll, Status
from hardware.faults import Fault
from hardware.presses import HOLD, Press, Presses
from language import _

SHOW_HOLD_FROM = 0.25  # of the way there, so that a tap draws no progress
HOLD_BAR = Rect(0, 0, WIDTH, TIGHT)
FINGER = "finger"
LONG_HOLD = 10.0
LONGEST_WAKING = 3.0  # seconds; after that, a finger left on the glass is only resting


class Inputs:
    def __init__(self, view: View, dimmer: Dimmer, health: Health, device: Device) -> None:
        self._view, self._dimmer, self._health, self._device = view, dimmer, health, device
        self._stack, self._timers, self._notices = view.stack, view.stack.timers, view.stack.notices
        self.ring = Ring(view)
        # Called as a finger lands. It returns what to do should that finger stay for LONG_HOLD.
        self.before_long_hold: Callable[[], Callable[[], object]] = lambda: lambda: None
        self._presses = Presses()
        self._contacts = Contacts()
        self._holding: tuple[int, Control] | None = None  # a touch, on a key that can be held
        self._tapped: tuple[int, Control] | None = None  # the same, once it has counted as a tap
        self._lifting: tuple[int, Control, Screen] | None = None
        self._repeats = 0
        self._waking: dict[int, float] = {}  # the touches that are waking the screen, since when
        self._woken = -inf  # when the last of them lifted
        self._landed: tuple[float, Point] = -inf, (0, 0)
        self._may_offer_six_sides = True

    def marks(self) -> list[Mark]:
        """The page, with the ring and the signs of pressing on top."""
        marks = [*self._view.page.marks, *self.ring.marks()]
        if self._holding:
            marks.append(Box(self._holding[1].rect, theme.PRESSED))
        if pressing := self._presses.progress(self._timers.moment):
            marks += self._pressing(*pressing)
        return marks

    def _pressing(self, button: str, progress: float) -> list[Mark]:
        """From contact, what the button will work lights up, and a bar waits to show a hold."""
        marks = list[Mark]()
        lit: Control | Group | None = None
        if button == "go":
            lit = self.ring.control
        elif button == "undo":
            lit = next((c for c in self._view.page.controls.values() if c.rect == LEFT), None)
        if lit:
            marks.append(Box(lit.rect, theme.PRESSED))
        if button != FINGER:
            people = dict(zip(SEAT_BUTTONS, self._stack.bottom.people(), strict=False))
            marks.append(Box(HOLD_BAR, people[button].fill if button in people else theme.FAINT, 0))
        if progress >= SHOW_HOLD_FROM:
            marks.append(Box(HOLD_BAR._replace(w=WIDTH * progress), theme.TEXT, 0))
        return marks

    def hear(self, event: Event, at: float) -> None:
        """Anything from the hardware, or a key standing in for a button."""
        self._view.advance_to(at)
        if isinstance(event, Edge | Roll):
            self._timers.cancel("long hold")
        self._view.act(partial(self._hear, event))

    def _hear(self, event: Event) -> None:
        health = self._health
        match event:
            case Edge(button, down=True):
                health.buttons_down.add(button)
                self._edge(button, True)
            case Edge(button):
                health.buttons_down.discard(button)
                health.parts.pop(f"stuck {button}", None)
                self._edge(button, False)
            case PinPress(pin):
                self._dimmer.wake()
                self._stack.top.hear_pin(pin)
            case Roll(dice, line):
                self._dimmer.wake()
                health.roller_lines.append(line)
                self._roll(dice)
            case Ignored(line):
                health.roller_lines.append(line)
            case Status():
                health.hear(event)

    def typed(self, text: str) -> None:
        self._view.act(partial(self._stack.top.typed, text))

    # Touch

    def touch(
        self,
        finger: int,
        down: bool,
        x: float,
        y: float,
        at: float,
        raw: tuple[int, int] | None = None,
    ) -> None:
        """`raw` comes from a panel that the app places itself."""
        self._view.advance_to(at)
        if down:
            self._contact_made(self._contacts.land(finger, (x, y), at), x, y, raw)
        elif lift := self._contacts.lift(finger, (x, y), at):
            self._contact_broken(lift)

    def _contact_made(
        self, landing: Landing, x: float, y: float, raw: tuple[int, int] | None
    ) -> None:
        """The first contact acts at once, and its chatter only keeps the touch going."""
        timers = self._timers
        if landing.is_chatter:
            timers.cancel(("lift", landing.touch))
            self._view.act(partial(self._hold_again, landing.touch))
            return
        self._tapped = None
        timers.cancel("long hold")
        if raw:
            timers.set_at("long hold", timers.moment + LONG_HOLD, self.before_long_hold())
        self._view.act(partial(self._land, landing.touch, x, y, raw))

    def _contact_broken(self, lift: Lift) -> None:
        """A tap's lift acts at once. Whatever chatter would spoil waits to see if any comes."""
        at = self._timers.moment

        def stayed_away() -> None:
            self._timers.cancel("long hold")
            self._lift(lift.touch, at)

        if not lift.is_bounce:
            self._lift(lift.touch, at)
        if lift.is_bounce or self._timers.is_set("long hold"):
            self._timers.set_at(("lift", lift.touch), at + CHATTER, stayed_away)

    def _hold_again(self, touch: int) -> None:
        """A break in the contact has passed for a tap, but the key can still be held."""
        if self._tapped and self._tapped[0] == touch:
            self._holding = self._tapped
            self._edge(FINGER, True)

    def _lift(self, touch: int, at: float) -> None:
        if touch in self._waking:
            if at - self._waking.pop(touch) < LONGEST_WAKING:
                self._woken = at
        elif self._holding and self._holding[0] == touch:
            self._dimmer.wake()
            self._view.act(partial(self._handle, self._presses.edge(FINGER, False, at)))
            self._holding = None
        elif self._lifting and self._lifting[0] == touch:
            _touch, control, screen = self._lifting
            self._lifting = None
            if screen is self._stack.top:
                self._view.act(partial(self._press, control))

    def _land(self, touch: int, x: float, y: float, raw: tuple[int, int] | None) -> None:
        is_waking = self._dimmer.is_dimmed or self._continues_waking()
        self._dimmer.wake()
        if raw and self._stack.top.hear_raw_touch(raw):
            return
        if is_waking:
            self._waking[touch] = self._timers.moment
        if is_waking or self._is_too_soon(x, y) or self._stack.top.skip():
            return
        self._landed = self._timers.moment, (x, y)
        controls = self._view.page.controls
        control = next((c for c in controls.values() if c.rect.holds(x, y)), None)
        if self._stack.is_locked and control is not controls[UNLOCK]:
            self._press(controls[UNLOCK])
        elif control:
            self._stack.top.ring = None
            self._notices.clear()
            if control.hold:
                self._holding = touch, control
                self._edge(FINGER, True)
            elif control.on_lift:
                self._lifting = touch, control, self._stack.top
            else:
                self._press(control)  # at once: waiting for the finger to lift feels slow

    def _continues_waking(self) -> bool:
        """A second finger, or the second half of a double tap."""
        now = self._timers.moment
        is_touching = any(now - since < LONGEST_WAKING for since in self._waking.values())
        return is_touching or now - self._woken < DOUBLE_PRESS

    def _is_too_soon(self, x: float, y: float) -> bool:
        """On a screen that has just appeared, or the second half of a double tap that opened it."""
        when, where = self._landed
        opened_it = 0 <= self._stack.opened_at - when < TOO_NEW
        again = opened_it and dist(where, (x, y)) < SAME_SPOT
        return self._stack.age < (DOUBLE_PRESS if again else TOO_NEW)

    def _press(self, control: Control) -> None:
        if isinstance(control.press, Dial):
            self._stack.open(NumberPad(control.press))
        else:
            control.press()

    # Buttons

    def _edge(self, button: str, down: bool) -> None:
        self._dimmer.wake()
        self._handle(self._presses.edge(button, down, self._timers.moment))

    def _handle(self, presses: list[Press]) -> None:
        timers = self._timers
        timers.cancel("hold")
        if (deadline := self._presses.deadline()) is not None:
            if on_its_way := self._presses.progress(timers.moment):
                next_frame = max(1 / 30, HOLD * (SHOW_HOLD_FROM - on_its_way[1]))
                deadline = min(deadline, timers.moment + next_frame)
            timers.set_at("hold", deadline, lambda: self._handle(self._presses.due(timers.moment)))
        for press in presses:
            self._view.act(partial(self._button, press))

    def _button(self, press: Press) -> None:
        screen, button, held = self._stack.top, press.button, press.kind != "tap"
        if press.kind == "stuck":
            if button != FINGER:
                text = _(
                    "The {button} button is stuck down, and ignored", button=button_name(button)
                )
                self._health.hear(Status(f"stuck {button}", text, Fault.BROKEN))
        elif button == FINGER:
            self._finger(held)
        elif button == "undo":
            self._undo(held)
        elif screen.skip():
            pass
        elif button == "go" and held:
            self._stack.close_all()
            self._stack.bottom.open_menu()
        elif button == "go":
            self.ring.press()
        elif button in ("prev", "next"):
            self._repeats = self._repeats + 1 if held else 0
            self.ring.move(1 if button == "next" else -1, self._repeats)
        elif people := self._stack.bottom.people():
            seat = SEAT_BUTTONS.index(button)
            if seat >= len(people):
                raise Refused(_("Nobody is in seat {number}", number=seat + 1))
            screen.seat(seat, held)

    def _finger(self, held: bool) -> None:
        assert self._holding
        control = self._holding[1]
        if control.id not in self._view.page.controls:  # A button has changed the screen meanwhile.
            return
        if held and control.hold:
            self._tapped = None
            control.hold()
        elif self._tapped is not self._holding:
            self._tapped = self._holding
            self._press(control)

    def _undo(self, held: bool) -> None:
        if self.ring.step_out():
            return
        if held:
            self._stack.top.redo()
        else:
            self._stack.top.undo()

    # Dice

    def _roll(self, dice: tuple[int, ...]) -> None:
        screen = self._stack.top
        rolls = list(zip(dice, screen.dice_wanted(), strict=False))
        is_six_sided = self._device.config.dice.six_sided
        too_high = [value for value, die in rolls if needs_six_sides(value, die)]
        if too_high and not is_six_sided and self._may_offer_six_sides:
            self._stack.open(SixSidedOffer(self._device, too_high[0], self._decline_six_sides))
            self._notices.cue(Cue.REFUSAL)
            return
        faces = [face_for(value, die, is_six_sided) for value, die in rolls]
        for face in faces:
            screen.take_die(face)
        if dropped := " ".join(map(str, dice[len(faces) :])):
            words = _("Rolled {dice}, but no die is waiting", dice=dropped)
            self._notices.say(words, theme.FAINT, 2.5)
        else:
            self._notices.tick()

    def _decline_six_sides(self) -> None:
        self._may_offer_six_sides = False
