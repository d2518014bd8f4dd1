"""Touches, buttons, keys and rolls, each turned into one action on the screen."""

from collections.abc import Callable
from functools import partial

from companion.basics.refusal import Refused
from companion.ui.device import Device
from companion.ui.health import Health, button_name
from companion.ui.holds import FINGER, SHOW_HOLD_FROM, Holds
from companion.ui.six_sided import SixSidedOffer, needs_six_sides
from companion.ui.toolkit import Action, Cue, Dimmer, Ring, View, theme
from companion.ui.toolkit.dice import face_for
from companion.ui.toolkit.layout import TIGHT, WIDTH, Rect
from companion.ui.toolkit.marks import Box, Mark
from companion.ui.toolkit.page import Control, Group
from companion.ui.toolkit.view import LEFT
from companion.ui.touches import Touches
from hardware.events import SEAT_BUTTONS, Edge, Event, Ignored, PinPress, Roll, Status, lines_of
from hardware.faults import Fault
from hardware.presses import Press
from language import _

HOLD_BAR = Rect(0, 0, WIDTH, TIGHT)


def _do_nothing() -> None:
    pass


class Inputs:
    def __init__(self, view: View, dimmer: Dimmer, health: Health, device: Device) -> None:
        self._view = view
        self._stack = view.stack
        self._timers = view.stack.timers
        self._notices = view.stack.notices
        self._dimmer = dimmer
        self._health = health
        self._device = device
        self.ring = Ring(view)
        # This is called as a finger lands. It returns what to do should that be a long hold.
        self.before_long_hold: Callable[[], Action] = lambda: _do_nothing
        self._holds = Holds(view, dimmer, self._hear_press)
        self._touches = Touches(view, dimmer, self._holds, lambda: self.before_long_hold())
        self._repeats = 0
        self._only_shows_keys = False
        self._may_offer_six_sides = True

    # What comes in

    def touch(
        self,
        finger: int,
        down: bool,
        x: float,
        y: float,
        at: float,
        raw: tuple[int, int] | None = None,
    ) -> None:
        """Hears a finger land or lift. `raw` comes from a panel that the app places itself."""
        self._view.advance_to(at)
        if down:
            self._touches.down(finger, (x, y), at, raw)
        else:
            self._touches.up(finger, (x, y), at)

    def typed(self, text: str) -> None:
        self._view.act(partial(self._stack.top.typed, text))

    def hear(self, event: Event, at: float) -> None:
        """Hears anything else from the hardware, or a key that stands in for a button."""
        self._view.advance_to(at)
        if isinstance(event, Edge | Roll):
            self._touches.cancel_long_hold()
        self._view.act(partial(self._hear, event))

    def _hear(self, event: Event) -> None:
        health = self._health
        match event:
            case Edge(button, down=True):
                health.buttons_down.add(button)
                self._only_shows_keys = self._wakes_to_hidden_keys(button)
                self._holds.down(button, self._timers.now)
            case Edge(button):
                health.buttons_down.discard(button)
                health.parts.pop(f"stuck {button}", None)
                self._holds.up(button, self._timers.now)
            case PinPress(pin):
                self._dimmer.wake()
                self._stack.top.hear_pin(pin)
            case Roll(dice):
                self._dimmer.wake()
                self._hear_lines(event)
                self._stack.motion.end()
                self._roll(dice)
            case Ignored():
                self._hear_lines(event)
            case Status():
                health.hear(event)

    # Buttons

    def _hear_press(self, press: Press) -> None:
        held = press.kind != "tap"
        if press.kind == "stuck":
            self._report_stuck(press.button)
        elif press.button == FINGER:
            self._touches.work_held_control(held)
        else:
            # The finale uses up its first press, unless that is UNDO.
            is_used_up = press.button != "undo" and self._stack.top.skip()
            self._view.act(self._stack.motion.end)
            if not is_used_up:
                self._work(press.button, held)

    def _wakes_to_hidden_keys(self, button: str) -> bool:
        """Says whether the ring's button is pressed on a board that dimmed to Table view."""
        if self._stack.is_locked or not self._view.is_table_view:
            return False
        if button == "go":
            return self._view.page.go is None
        return button in ("prev", "next")

    def _work(self, button: str, held: bool) -> None:
        if self._only_shows_keys and not held:
            self._only_shows_keys = False
            return  # Waking has shown the keys, and nobody saw which one this would work.
        if button == "undo":
            self._undo(held)
        elif button == "go":
            self._go(held)
        elif button == "prev":
            self._move_ring(-1, held)
        elif button == "next":
            self._move_ring(1, held)
        else:
            self._seat(button, held)

    def _report_stuck(self, button: str) -> None:
        if button != FINGER:
            text = _("The {button} button is stuck down, and ignored", button=button_name(button))
            self._health.hear(Status(f"stuck {button}", text, Fault.BROKEN))

    def _undo(self, held: bool) -> None:
        if self.ring.step_out():
            return
        if held:
            self._stack.top.redo()
        else:
            self._stack.top.undo()

    def _go(self, held: bool) -> None:
        if held:
            self._stack.close_all()
            self._stack.bottom.open_menu()
        else:
            self.ring.press()

    def _move_ring(self, by: int, held: bool) -> None:
        if held:
            self._repeats += 1
        else:
            self._repeats = 0
        self.ring.move(by, self._repeats)

    def _seat(self, button: str, held: bool) -> None:
        people = self._stack.bottom.people()
        if not people:
            return
        seat = SEAT_BUTTONS.index(button)
        if seat >= len(people):
            raise Refused(_("Nobody is in seat {number}", number=seat + 1))
        self._stack.top.seat(seat, held)

    # Dice

    def _hear_lines(self, event: Roll | Ignored) -> None:
        for line in lines_of(event):
            self._health.roller_lines.append(line)
            self._stack.top.hear_line(line)

    def _roll(self, dice: tuple[int, ...]) -> None:
        screen = self._stack.top
        is_six_sided = self._device.config.dice.six_sided
        if screen.hear_roll(dice, is_six_sided):
            self._notices.tick()
            return
        rolls = list(zip(dice, screen.dice_wanted(), strict=False))
        too_high = [value for value, die in rolls if needs_six_sides(value, die)]
        if too_high and not is_six_sided and self._may_offer_six_sides:
            self._stack.open(SixSidedOffer(self._device, too_high[0], self._decline_six_sides))
            self._notices.cue(Cue.REFUSAL)
            return
        # Every die is read before any is taken, since reading one may refuse the whole roll.
        faces = [face_for(value, die, is_six_sided) for value, die in rolls]
        for face in faces:
            screen.take_die(face)
        unwanted = dice[len(faces) :]
        if unwanted:
            words = _("Rolled {dice}, but no die is waiting", dice=" ".join(map(str, unwanted)))
            self._notices.say(words, theme.FAINT, 2.5)
        else:
            self._notices.tick()

    def _decline_six_sides(self) -> None:
        self._may_offer_six_sides = False

    # What shows

    def marks(self) -> list[Mark]:
        """Returns the page, with the ring and the signs of pressing on top."""
        marks = [*self._view.page.marks, *self.ring.marks()]
        if control := self._touches.held_control:
            marks.append(Box(control.rect, theme.PRESSED))
        if on_its_way := self._holds.progress():
            button, progress = on_its_way
            marks += self._signs_of_pressing(button, progress)
        return marks

    def _signs_of_pressing(self, button: str, progress: float) -> list[Mark]:
        """From contact, what the button will work lights up, and a bar waits to show a hold."""
        marks: list[Mark] = []
        if control := self._control_worked_by(button):
            marks.append(Box(control.rect, theme.PRESSED))
        if button != FINGER:
            marks.append(Box(HOLD_BAR, self._colour_of(button), radius=0))
        if progress >= SHOW_HOLD_FROM:
            filled = HOLD_BAR._replace(w=WIDTH * progress)
            marks.append(Box(filled, theme.TEXT, radius=0))
        return marks

    def _control_worked_by(self, button: str) -> Control | Group | None:
        if button == "go":
            return self.ring.control
        if button == "undo":
            for control in self._view.page.controls.values():
                if control.rect == LEFT:
                    return control
        return None

    def _colour_of(self, button: str) -> str:
        for seat_button, person in zip(SEAT_BUTTONS, self._stack.bottom.people(), strict=False):
            if seat_button == button:
                return person.fill
        return theme.FAINT
