"""Runs in the guest: plays the panel and the buttons, and answers the calls of machine.py."""

import contextlib
import json
import os
import re
import signal
import subprocess
import threading
import time
import traceback
from itertools import count, pairwise
from pathlib import Path

from evdev import AbsInfo, UInput
from evdev import ecodes as e

PORT = Path("/dev/virtio-ports/agent")
TRACING = Path("/sys/kernel/tracing")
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


def taps(x, y, times, seconds, away):
    """Touch one spot several times. Returns the longest that the finger can have been away."""
    breaks = []
    finger(x, y)
    for _ in range(times - 1):
        time.sleep(seconds)
        lifted = time.monotonic()
        finger()
        time.sleep(away)
        finger(x, y)
        breaks.append(time.monotonic() - lifted)
    time.sleep(seconds)
    finger()
    return max(breaks)


def line(pin):
    return max(Path("/sys/devices/platform").glob(f"gpio-sim*/gpiochip*/sim_gpio{pin}"))


def button(pin, down, bounces=0):
    """A button wired to ground. Returns how long its slowest bounce took."""
    level, other = (b"pull-down", b"pull-up") if down else (b"pull-up", b"pull-down")
    with (line(pin) / "pull").open("wb", buffering=0) as pull:
        times = [time.monotonic()]
        for each in [level, other] * bounces + [level]:
            os.pwrite(pull.fileno(), each, 0)
            times.append(time.monotonic())
    return max(later - earlier for earlier, later in pairwise(times))


def press(pin, seconds=0.08, bounces=0):
    slowest = button(pin, True, bounces)
    time.sleep(seconds)
    return max(slowest, button(pin, False, bounces))


@contextlib.contextmanager
def traced(event):
    (TRACING / "trace").write_text("")
    (TRACING / "events" / event / "enable").write_text("1")
    yield
    (TRACING / "events" / event / "enable").write_text("0")


def outputs_after_press(pin, seconds):
    """Each level that each output was set to, from the kernel's trace. Lowest pin first."""
    with traced("gpio/gpio_value"):
        press(pin)
        time.sleep(seconds)
    levels = {}
    for number, level in re.findall(r"(\d+) set (\d)", (TRACING / "trace").read_text()):
        levels.setdefault(int(number), []).append(int(level))
    return [levels[number] for number in sorted(levels)]


def press_on(pin, gap):
    """In the background, until the power goes."""

    def for_ever():
        while True:
            press(pin, gap / 2)
            time.sleep(gap / 2)

    threading.Thread(target=for_ever, daemon=True).start()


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


def wait_until_asleep():
    """The app's loop has finished its frame, which is a while after the picture shows."""
    group = Path("/sys/fs/cgroup/system.slice/table-companion.service/cgroup.procs")
    for _ in range(200):
        with contextlib.suppress(OSError, ValueError):
            pid = min(map(int, group.read_text().split()))
            if "poll" in Path(f"/proc/{pid}/wchan").read_text():
                return
        time.sleep(0.02)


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
