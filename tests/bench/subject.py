"""Runs the app or the baseline with mock pins and a stand-in panel, worked from standard input.

Each line is "pin N 0|1", "touch X Y" or "lift". Each line printed is a word and a time.
"""

import os
import runpy
import sys
import threading
import time
from collections import deque
from functools import partial
from importlib import import_module
from pathlib import Path

watched = {}


def tell(word):
    os.write(1, f"{word} {time.monotonic()}\n".encode())


def watch_pixels(*_):
    """With no X server to look at, read the watched pixels back after each frame."""
    from kivy.graphics import opengl as gl

    if "area" in watched:
        x, y, w, h = watched["area"]
        pixels = gl.glReadPixels(x, 480 - y - h, w, h, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE)
        if watched.get("pixels", pixels) != pixels:
            tell("changed")
        watched["pixels"] = pixels


def obey(touch):
    for line in sys.stdin:
        word, *numbers = line.split()
        numbers = list(map(int, numbers))
        if word == "pin":
            from gpiozero import Device

            pin = Device.pin_factory.pin(numbers[0])
            tell("sent")
            pin.drive_high() if numbers[1] else pin.drive_low()
        else:
            tell("sent")
            touch(*numbers)


def run_app(arguments):
    from companion.commands import cli
    from companion.ui import loop
    from hardware.evdev import EVENT, Node
    from hardware.events import Edge
    from hardware.panel import Panel

    folder = Path(arguments[arguments.index("--data") + 1])
    (folder / "event0").unlink(missing_ok=True)
    os.mkfifo(folder / "event0")
    fifo = os.open(folder / "event0", os.O_RDWR)
    panel = Node("multi-touch", x=(0, 799), y=(0, 479))
    loop.Panel = partial(Panel, folder=folder, probe=lambda fd: panel)

    class Watched(loop.Loop):
        def run(self):
            self.window.kivy.bind(on_flip=watch_pixels)
            super().run()

        def emit(self, event):
            if isinstance(event, Edge) and not event.down:
                tell("debounced")
            super().emit(event)

    def touch(x=None, y=None):
        events = [(3, 0x39, -1)] if x is None else [(3, 0x39, 1), (3, 0x35, x), (3, 0x36, y)]
        now = divmod(time.monotonic_ns() // 1000, 10**6)
        os.write(fifo, b"".join(EVENT.pack(*now, *event) for event in [*events, (0, 0, 0)]))

    if (folder / "phones.json").exists():
        import_module("companion.phones.link").EVERY_NETWORK = "127.0.0.1"
    loop.Loop = Watched
    threading.Thread(target=obey, args=[touch], daemon=True).start()
    cli.main(arguments)


def run_baseline():
    sys.argv[1:] = []
    baseline = runpy.run_path(str(Path(__file__).with_name("baseline.py")))
    from kivy.base import EventLoop
    from kivy.core.window import Window
    from kivy.input.provider import MotionEventProvider
    from kivy.input.providers.mtdev import MTDMotionEvent

    queue = deque()

    class Panel(MotionEventProvider):
        """Hands touches over as Kivy's mtdev provider does: by a queue that the loop polls."""

        def update(self, dispatch_fn):
            while queue:
                dispatch_fn(*queue.popleft())

    fingers = []

    def touch(x=None, y=None):
        if x is None:
            queue.append(("end", fingers.pop()))
        else:
            fingers.append(MTDMotionEvent("panel", 1, {"x": x / 800, "y": 1 - y / 480}))
            queue.append(("begin", fingers[0]))

    EventLoop.add_input_provider(Panel("panel", ""))
    Window.bind(on_flip=watch_pixels)
    threading.Thread(target=obey, args=[touch], daemon=True).start()
    baseline["ScoreApp"]().run()


if __name__ == "__main__":
    if area := os.environ.get("WATCH"):
        watched["area"] = tuple(map(int, area.split()))
    run_baseline() if sys.argv[1] == "baseline" else run_app(sys.argv[1:])
