"""`table-companion listen`: prints each button press and each line from the roller."""

import contextlib
import signal
import sys
import time
from queue import Empty, SimpleQueue

from hardware import gpio
from hardware.box import Box
from hardware.config import Settings
from hardware.events import Edge, Event, Ignored, Roll, Status
from hardware.faults import BUSY
from hardware.presses import Press, Presses
from hardware.waiting import time_until

STOP_THE_SERVICE = "If that is the app, stop it first: sudo systemctl stop table-companion"


def listen(settings: Settings) -> int:
    if not settings.buttons.enabled and not settings.dice.port:
        _note("Nothing to listen to: buttons and dice are both off in the settings file.")
        return 1
    events: SimpleQueue[tuple[Event, float]] = SimpleQueue()
    inputs = Settings(buttons=settings.buttons, dice=settings.dice)
    box = Box(inputs, lambda event: events.put((event, time.monotonic())))
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # `listen | head` ends quietly.
    with contextlib.suppress(KeyboardInterrupt), contextlib.closing(box):
        if settings.buttons.enabled:
            gpio.start_in_scratch_folder()
        box.start()
        _print_for_ever(events)
    return 0


def _print_for_ever(events: SimpleQueue[tuple[Event, float]]) -> None:
    presses = Presses()
    advised = False
    while True:
        try:
            event, now = events.get(timeout=time_until(presses.deadline()))
        except Empty:
            event, now = None, time.monotonic()
        _print_presses(presses.due(now))
        match event:
            case Edge(button, down):
                _print_presses(presses.edge(button, down, now))
            case Roll(dice):
                print("roll", *dice, flush=True)
            case Ignored(line):
                print("ignored", line, flush=True)
            case Status(text=text):
                _note(text)
                if BUSY in text and not advised:
                    advised = True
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
    print(text, file=sys.stderr, flush=True)
