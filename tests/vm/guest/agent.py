"""Runs in the guest: plays the panel and the buttons, and answers the calls of machine.py."""

import json
import os
import signal
import subprocess
import time
import traceback
from itertools import count
from pathlib import Path

from evdev import AbsInfo, UInput
from evdev import ecodes as e

PORT = Path("/dev/virtio-ports/agent")
touch_ids = count(1)
panel = None


def sh(command):
    done = subprocess.run(
        ["bash", "-c", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    return done.returncode, done.stdout


def unplug_panel():
    global panel
    if panel:
        panel.close()
    panel = None


def plug_panel(width, height, kind="multi-touch"):
    """As the official displays speak, or a resistive panel, or one that poses as a mouse."""
    global panel, panel_kind, contact
    unplug_panel()
    axes = {e.ABS_X: width - 1, e.ABS_Y: height - 1}
    if kind == "multi-touch":
        axes |= {e.ABS_MT_SLOT: 9, e.ABS_MT_TRACKING_ID: 65535}
        axes |= {e.ABS_MT_POSITION_X: width - 1, e.ABS_MT_POSITION_Y: height - 1}
    panel_kind, contact = kind, e.BTN_LEFT if kind == "absolute mouse" else e.BTN_TOUCH
    ranges = [(axis, AbsInfo(0, 0, top, 0, 0, 0)) for axis, top in axes.items()]
    traits = [e.INPUT_PROP_DIRECT] if kind == "multi-touch" else []
    panel = UInput({e.EV_KEY: [contact], e.EV_ABS: ranges}, name=kind, input_props=traits)


def finger(x=None, y=None):
    """Land a finger, or with no place, lift it."""
    down = x is not None
    panel.write(e.EV_KEY, contact, int(down))  # before the place, as some panels do
    axes = {e.ABS_X: x, e.ABS_Y: y} if down else {}
    if panel_kind == "multi-touch":
        axes[e.ABS_MT_TRACKING_ID] = next(touch_ids) if down else -1
        axes |= {e.ABS_MT_POSITION_X: x, e.ABS_MT_POSITION_Y: y} if down else {}
    for axis, value in axes.items():
        panel.write(e.EV_ABS, axis, value)
    panel.syn()


def tap(x, y, seconds=0.08):
    finger(x, y)
    time.sleep(seconds)
    finger()


def line(pin):
    return max(Path("/sys/devices/platform").glob(f"gpio-sim*/gpiochip*/sim_gpio{pin}"))


def button(pin, down, bounces=0):
    """A button wired to ground."""
    level, other = (b"pull-down", b"pull-up") if down else (b"pull-up", b"pull-down")
    with (line(pin) / "pull").open("wb", buffering=0) as pull:
        for each in [level, other] * bounces + [level]:
            os.pwrite(pull.fileno(), each, 0)


def press(pin, seconds=0.08, bounces=0):
    button(pin, True, bounces)
    time.sleep(seconds)
    button(pin, False, bounces)


def changes_after_press(pin, output, seconds):
    """How often an output pin was seen to change, and the level that it was left at."""
    with (line(output) / "value").open("rb", buffering=0) as value:
        changes, level = 0, os.pread(value.fileno(), 1, 0)
        press(pin)
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            was, level = level, os.pread(value.fileno(), 1, 0)
            changes += was != level
    return changes, int(level)


def wakes_a_second(pid, seconds):
    def switches():
        return sum(
            int(row.split()[1])
            for status in Path(f"/proc/{pid}/task").glob("*/status")
            for row in status.read_text().splitlines()
            if row.startswith("voluntary")
        )

    before = switches()
    time.sleep(seconds)
    return (switches() - before) / seconds


def send_signal(pid, name):
    os.kill(int(pid), signal.Signals[name])


def clock():
    return time.monotonic()


def answer(request):
    name, arguments = json.loads(request)
    try:
        return {"value": globals()[name](*arguments)}
    except Exception:
        return {"error": traceback.format_exc()}


def main():
    for word in Path("/proc/cmdline").read_text().split():
        if word.startswith("panel="):
            plug_panel(*map(int, word.removeprefix("panel=").split("x")))
    while not PORT.exists():
        time.sleep(0.2)
    with PORT.open("r+b", buffering=0) as port:
        pending = b""
        while True:
            pending += port.read(65536)
            *requests, pending = pending.split(b"\n")
            for request in requests:
                reply = json.dumps(answer(request)).encode() + b"\n"
                while reply:
                    reply = reply[port.write(reply) :]


if __name__ == "__main__":
    main()
