"""Touches, buttons, keys and rolls, each turned into one action on the screen."""

from functools import partial
from math import dist, inf

from companion.games.base import Refused
from companion.ui import theme
from companion.ui.header import LEFT, UNLOCK
from companion.ui.kit import Control, Dial, seat_colour
from companion.ui.marks import WIDTH, Box, Mark, Point, Rect
from companion.ui.ring import Ring, ring_around
from companion.ui.screen import DOUBLE_PRESS, TOO_NEW
from companion.ui.screens.keyboard import Keyboard
from companion.ui.screens.menu import open_menu
from companion.ui.screens.number import NumberPad
from companion.ui.shell import Shell
from hardware.events import SEAT_BUTTONS, Edge, Event, Ignored, Roll, Status
from hardware.faults import Fault
from hardware.presses import HOLD, Press, Presses

SAME_SPOT = 40
SHOW_HOLD_FROM = 0.25  # of the way there, so that a tap draws no progress
HOLD_BAR = Rect(0, 0, WIDTH, 4)
FINGER = "finger"
LONGEST_WAKING = 3.0  # seconds; after that, a finger left on the glass is only resting


class Inputs:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.ring = Ring(shell)
        self._presses = Presses()
        self._holding: tuple[int, Control] | None = None  # a finger, on a key that can be held
        self._repeats = 0
        self._waking: dict[int, float] = {}  # the fingers that are waking the screen, since when
        self._woken = -inf  # when the last of them lifted
        self._landed: tuple[float, Point] = -inf, (0, 0)

    def marks(self) -> list[Mark]:
        """The page, with the ring and the signs of pressing on top."""
        shell = self.shell
        marks = [*shell.page.marks, *self.ring.marks()]
        if self._holding:
            marks.append(Box(self._holding[1].rect, theme.PRESSED))
        if pressing := self._presses.progress(shell.timers.moment):
            marks += self._pressing(*pressing)
        return marks

    def _pressing(self, button: str, progress: float) -> list[Mark]:
        """From contact, what the button will work lights up, and a bar waits to show a hold."""
        page, marks = self.shell.page, list[Mark]()
        lit = None
        if button == "go":
            lit = self.ring.control
        elif button == "undo":
            lit = next((c for c in page.controls.values() if c.rect == LEFT), None)
        if lit:
            marks.append(Box(lit.rect, theme.PRESSED))
        if button != FINGER:
            marks.append(Box(HOLD_BAR, self._colour_of(button), 0))
        if progress >= SHOW_HOLD_FROM:
            marks.append(Box(HOLD_BAR._replace(w=WIDTH * progress), theme.TEXT, 0))
        return marks

    def _colour_of(self, button: str) -> str:
        if button in SEAT_BUTTONS and self.shell.is_sitting:
            state, seat = self.shell.sitting.play.state, SEAT_BUTTONS.index(button)
            if seat in state.seats:
                return seat_colour(state.setup, seat)
        return theme.FAINT

    def expected_marks(self) -> list[Mark] | None:
        """What the usual next entry would show, on a screen that has one."""
        page = self.shell.expected_page()
        return [*page.marks, ring_around(page.controls[page.rest])] if page else None

    def hear(self, event: Event, at: float) -> None:
        """Anything from the hardware, or a key standing in for a button."""
        self.shell.tick(at)
        self.shell.act(partial(self._hear, event))

    def _hear(self, event: Event) -> None:
        shell = self.shell
        match event:
            case Edge(button, down, _):
                (shell.buttons_down.add if down else shell.buttons_down.discard)(button)
                if not down and shell.parts.get(f"stuck {button}"):
                    del shell.parts[f"stuck {button}"]
                self._edge(button, down)
            case Roll(dice, line):
                shell.wake()
                shell.roller_lines.append(line)
                self._roll(dice)
            case Ignored(line):
                shell.roller_lines.append(line)
            case Status(part, text, fault):
                was, ok = shell.parts.get(part), fault is None
                shell.parts[part] = event
                is_news = was != event and not (ok and (was is None or was.ok))
                if is_news and not (shell.notice and shell.notice.text in shell.problems):
                    shell.say(text, theme.TEXT if ok else theme.WARNING, 8)

    def typed(self, text: str) -> None:
        if isinstance(screen := self.shell.screen, Keyboard):
            self.shell.act(partial(screen.typed, text))

    @property
    def is_typing(self) -> bool:
        """Someone is typing a name on a real keyboard, so space and digits are text."""
        return isinstance(screen := self.shell.screen, Keyboard) and screen.by_real_keys

    # Touch

    def touch(self, finger: int, down: bool, x: float, y: float, at: float) -> None:
        self.shell.tick(at)
        if down:
            self.shell.act(partial(self._land, finger, x, y))
        elif finger in self._waking:
            if at - self._waking.pop(finger) < LONGEST_WAKING:
                self._woken = at
        elif self._holding and self._holding[0] == finger:
            self.shell.act(partial(self._edge, FINGER, False))
            self._holding = None

    def _land(self, finger: int, x: float, y: float) -> None:
        shell = self.shell
        is_waking = shell.dimmed or self._continues_waking()
        shell.wake()
        if is_waking:
            self._waking[finger] = shell.timers.moment
        if is_waking or self._is_too_soon(x, y) or shell.screen.skip():
            return
        self._landed = shell.timers.moment, (x, y)
        controls = shell.page.controls
        control = next((c for c in controls.values() if c.rect.holds(x, y)), None)
        if shell.locked and control is not controls[UNLOCK]:
            control = controls[UNLOCK]
            self._press(control)
        elif control:
            shell.screen.ring = None
            shell.hush()
            if control.hold:
                self._holding = finger, control
                self._edge(FINGER, True)
            else:
                self._press(control)  # at once: waiting for the finger to lift feels slow

    def _continues_waking(self) -> bool:
        """A second finger, or the rest of a double tap."""
        now = self.shell.timers.moment
        is_touching = any(now - since < LONGEST_WAKING for since in self._waking.values())
        return is_touching or now - self._woken < DOUBLE_PRESS

    def _is_too_soon(self, x: float, y: float) -> bool:
        """On a screen that has just appeared, or the second half of a double tap that opened it."""
        when, where = self._landed
        opened_it = 0 <= self.shell.opened_at - when < TOO_NEW
        again = opened_it and dist(where, (x, y)) < SAME_SPOT
        return self.shell.screen_age < (DOUBLE_PRESS if again else TOO_NEW)

    def _press(self, control: Control) -> None:
        if isinstance(control.press, Dial):
            self.shell.open(NumberPad(self.shell, control.press))
        else:
            control.press()

    # Buttons

    def _edge(self, button: str, down: bool) -> None:
        self.shell.wake()
        self._handle(self._presses.edge(button, down, self.shell.timers.moment))

    def _handle(self, presses: list[Press]) -> None:
        timers = self.shell.timers
        timers.cancel("hold")
        if (deadline := self._presses.deadline()) is not None:
            if on_its_way := self._presses.progress(timers.moment):
                next_frame = max(1 / 30, HOLD * (SHOW_HOLD_FROM - on_its_way[1]))
                deadline = min(deadline, timers.moment + next_frame)
            timers.set_at("hold", deadline, lambda: self._handle(self._presses.due(timers.moment)))
        for press in presses:
            self.shell.act(partial(self._button, press.button, press.kind))

    def _button(self, button: str, kind: str) -> None:
        shell, held = self.shell, kind != "tap"
        if kind == "stuck":
            if button != FINGER:
                text = f"The {button.upper()} button is stuck down, and ignored"
                self._hear(Status(f"stuck {button}", text, Fault.BROKEN))
        elif button == FINGER:
            assert self._holding
            control = self._holding[1]
            if control.id in shell.page.controls:  # a button may have changed the screen meanwhile
                control.hold() if held and control.hold else self._press(control)
        elif button == "undo":
            if self.ring.opened:
                self.ring.press()  # which closes it
            else:
                shell.screen.redo() if held else shell.screen.undo()
        elif shell.screen.skip():
            pass
        elif button == "go":
            open_menu(shell) if held else self.ring.press()
        elif button in ("prev", "next"):
            self._repeats = self._repeats + 1 if held else 0
            self.ring.move(1 if button == "next" else -1, self._repeats)
        elif shell.is_sitting:
            seat = SEAT_BUTTONS.index(button)
            if seat not in shell.sitting.play.state.seats:
                raise Refused(f"Nobody is in seat {seat + 1}")
            shell.screen.seat(seat, held)

    # Dice

    def _roll(self, dice: tuple[int, ...]) -> None:
        shell = self.shell
        screen = shell.screen
        slots = screen.dice_wanted()
        faces = [self._face(value, slot) for value, slot in zip(dice, slots, strict=False)]
        for face in faces:
            screen.take_die(face)
        if dropped := dice[len(faces) :]:
            rolled = " ".join(map(str, dropped))
            shell.say(f"Rolled {rolled}, but no die is waiting", theme.FAINT, 2.5)
        else:
            shell.hush()
            shell.cue("tick")

    def _face(self, value: int, slot: range) -> int:
        accepted = range(1, 7) if self.shell.device.six_sided else slot
        if value not in accepted:
            raise Refused(f"Rolled {value}, but this die runs from {accepted[0]} to {accepted[-1]}")
        return slot[accepted.index(value) * len(slot) // len(accepted)]
