"""`table-companion listen`: prints each button press, touch and line from the roller."""

import contextlib
import signal
import sys
import time
from queue import Empty, SimpleQueue

from hardware.config import Config
from hardware.events import Edge, Event, Ignored, Roll, Status, Touch
from hardware.faults import Fault
from hardware.panel import Panel
from hardware.presses import Press, Presses
from hardware.waiting import time_until
from hardware.wiring import Wiring
from language import harmless

NOTHING_THERE = "Nothing to listen to: no panel, and buttons and dice are off in the settings file."
STOP_THE_SERVICE = "If that is the app, stop it first: sudo systemctl stop table-companion"


def listen(settings: Config) -> int:
    events: SimpleQueue[Event] = SimpleQueue()

    def keep_touches(event: Event) -> None:
        if isinstance(event, Touch):
            events.put(event)

    wiring = Wiring(Config(buttons=settings.buttons, dice=settings.dice), events.put)
    panel = Panel(settings.touch, keep_touches)
    with (
        contextlib.suppress(KeyboardInterrupt),
        contextlib.closing(wiring),
        contextlib.closing(panel),
    ):
        panel.start()
        if not (settings.buttons.enabled or settings.dice.port or panel.found):
            _note(NOTHING_THERE)
            return 1
        _end_quietly_on_signals()
        if panel.found:
            _note("touch panel ready")
        wiring.start()
        _print_for_ever(events, wiring)
    return 0


def _end_quietly_on_signals() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # This is for `listen | head`.


def _print_for_ever(events: SimpleQueue[Event], wiring: Wiring) -> None:
    presses = Presses()
    has_advised = False
    while True:
        try:
            event = events.get(timeout=time_until(presses.deadline()))
        except Empty:
            now = time.monotonic()
            wiring.catch_up()
            if events.empty():  # A release that was on its way comes before a hold.
                _print_presses(presses.due(now))
            continue
        match event:
            case Edge(button, down, at):
                _print_presses(presses.due(at))
                _print_presses(presses.edge(button, down, at))
            case Touch(down=True, x=x, y=y, raw=(raw_x, raw_y)):
                print(f"touch {raw_x} {raw_y}: {x:.0%} across, {y:.0%} down", flush=True)
            case Roll(dice):
                print("roll", *dice, flush=True)
            case Ignored(line):
                print("ignored", line, flush=True)
            case Status(text=text, fault=fault):
                _note(text)
                if fault is Fault.BUSY and not has_advised:
                    has_advised = True
                    _note(STOP_THE_SERVICE)


def _print_presses(presses: list[Press]) -> None:
    for press in presses:
        if press.kind == "stuck":
            _note(f"button {press.button} is stuck down, so it is ignored")
        elif press.kind == "tap":
            print("button", press.button, flush=True)
        else:
            print("button", press.button, press.kind, flush=True)


def _note(text: str) -> None:
    print(harmless(text), file=sys.stderr, flush=True)
