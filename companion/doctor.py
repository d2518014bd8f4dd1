"""`table-companion doctor`: checks each part of the machine, and says how to fix it."""

import grp
import os
import pwd
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Literal, NamedTuple

from companion.listen import STOP_THE_SERVICE
from companion.storage import database
from companion.storage.folder import is_sound
from companion.ui.theme import CJK_FONT
from hardware import gpio
from hardware.config import DiceSettings, Settings
from hardware.display import video_driver
from hardware.events import Event, Status
from hardware.faults import BUSY, DENIED, explain
from hardware.panel import Panel
from hardware.renderer import SOFTWARE, renderer
from hardware.roller import NoRoller, open_port

SLOW_SYNC = 0.25
LITTLE_ROOM = 20_000_000


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]
    part: str
    text: str
    fix: str = ""


Findings = Iterator[Finding]


def doctor(settings: Settings, problems: list[str], data: Path) -> int:
    """Print the findings. Returns 1 if any is a failure; a note is only advice."""
    driver = video_driver()
    failed = False
    for finding in chain(
        _settings(problems),
        _display(driver),
        _touch(driver, settings),
        _groups(driver, settings, data),
        _pins(settings),
        _dice(settings.dice),
        _storage(data),
        _extras(),
    ):
        print(f"{finding.verdict:<5}{finding.part:<10}{finding.text}", flush=True)
        if finding.fix:
            print(f"{'':<15}Fix: {finding.fix}", flush=True)
        failed |= finding.verdict == "FAIL"
    return int(failed)


def _settings(problems: list[str]) -> Findings:
    for problem in problems:
        yield Finding("FAIL", "settings", problem, "Correct the file, then restart the app.")
    if not problems:
        yield Finding("ok", "settings", "no mistakes")


def _display(driver: str | None) -> Findings:
    if driver:
        yield Finding("ok", "display", driver)
    else:
        fix = "Connect a screen and restart, or run from a desktop."
        yield Finding("FAIL", "display", "no screen found", fix)
    name = renderer()
    if name is None:
        fix = "sudo apt install libegl1 libgles2 libgl1-mesa-dri"
        yield Finding("FAIL", "renderer", "OpenGL did not start", fix)
    elif name.startswith(SOFTWARE):
        fix = "On a Pi, join the render group and keep dtoverlay=vc4-kms-v3d in config.txt."
        verdict: Literal["note", "FAIL"] = "FAIL" if driver == "kmsdrm" else "note"
        yield Finding(verdict, "renderer", f"{name}: drawing in software, which is slow", fix)
    else:
        yield Finding("ok", "renderer", name)


def _touch(driver: str | None, settings: Settings) -> Findings:
    chosen = settings.display.touch
    if chosen == "pointer" or (chosen == "auto" and driver == "x11"):
        yield Finding("ok", "touch", "taps come from the pointer")
        return
    events: list[Event] = []
    with closing(Panel(events.append)) as panel:
        panel.start()
    status = next(event for event in events if isinstance(event, Status))
    if status.ok:
        yield Finding("ok", "touch", status.text)
    elif DENIED in status.text:
        yield Finding("FAIL", "touch", status.text, _join("input"))
    else:
        fix = "Check the panel's ribbon, or its USB lead: HDMI carries no touch."
        needed = driver == "kmsdrm" and not settings.buttons.enabled
        yield Finding("FAIL" if needed else "note", "touch", status.text, fix)


def _groups(driver: str | None, settings: Settings, data: Path) -> Findings:
    wanted = ["video", "render", "input"] if driver == "kmsdrm" else []
    wanted += ["gpio"] if settings.buttons.pins or settings.feedback.pins else []
    wanted += ["dialout"] if settings.dice.port else []
    try:  # The app runs as whoever owns the games.
        user = pwd.getpwuid(data.stat().st_uid if os.path.isdir(data) else os.getuid())  # noqa: PTH112
    except KeyError:
        fix = "sudo ./setup.sh install"
        yield Finding("note", "groups", "the app's user has no account here", fix)
        return
    joined = os.getgrouplist(user.pw_name, user.pw_gid)
    lacking = [g.gr_name for g in grp.getgrall() if g.gr_name in wanted and g.gr_gid not in joined]
    if lacking and user.pw_uid != 0:
        text = f"{user.pw_name} is not in {', '.join(lacking)}"
        yield Finding("FAIL", "groups", text, _join(",".join(lacking), user.pw_name))
    else:
        yield Finding("ok", "groups", f"{user.pw_name} has those that it needs")


def _pins(settings: Settings) -> Findings:
    if not settings.buttons.pins and not settings.feedback.pins:
        yield Finding("ok", "GPIO", "off in the settings")
        return
    gpio.start_in_scratch_folder()
    try:
        factory = gpio.pin_factory()
    except gpio.NoGpio as error:
        fix = "Pins need a Raspberry Pi with python3-lgpio; otherwise switch them off."
        yield Finding("FAIL", "GPIO", str(error), _join("gpio") if DENIED in str(error) else fix)
        return
    chip = getattr(factory, "chip", None)
    yield Finding("ok", "GPIO", type(factory).__name__ if chip is None else f"gpiochip{chip}")
    for name, pin in (settings.buttons.pins | settings.feedback.pins).items():
        yield _pin(name, pin, settings)


def _pin(name: str, pin: int, settings: Settings) -> Finding:
    is_button = name in settings.buttons.pins
    try:
        with (
            gpio.claim_input(pin, settings.buttons)
            if is_button
            else gpio.claim_output(name, settings.feedback)
        ) as device:
            time.sleep(0.005)  # The pull resistor must first charge the wire.
            held = is_button and device.is_active
    except Exception as error:  # Each pin factory has errors of its own.
        cause = explain(error)
        fix = STOP_THE_SERVICE if cause == BUSY else "Choose another pin in the settings file."
        return Finding("FAIL", f"pin {pin}", f"{name} is {cause}", fix)
    if held:
        fix = "Release it, or check its legs and buttons.wired_to."
        return Finding("FAIL", f"pin {pin}", f"{name} is held down", fix)
    return Finding("ok", f"pin {pin}", name)


def _dice(settings: DiceSettings) -> Findings:
    if not settings.port:
        yield Finding("ok", "dice", "off in the settings")
        return
    try:
        with open_port(settings) as port:
            yield Finding("ok", "dice", f"{port.name} at {settings.baud} baud")
    except NoRoller as error:
        fixes = {BUSY: STOP_THE_SERVICE, DENIED: _join("dialout")}
        otherwise = "Plug it in with a data cable, and check dice.port in the settings file."
        fix = next((fix for cause, fix in fixes.items() if cause in str(error)), otherwise)
        yield Finding("FAIL", "dice", str(error), fix)


def _storage(data: Path) -> Findings:
    try:
        # Before the first game there is no folder, and a check should not make one.
        folder = next(path for path in (data, *data.absolute().parents) if path.exists())
        room = shutil.disk_usage(folder).free
        seconds = _sync_time(folder)
    except OSError as error:
        fix = "Run as the folder's owner, or choose another with --data. Check the card."
        yield Finding("FAIL", "storage", f"cannot write in {data}: {error.strerror}", fix)
        return
    text = f"{data}, {room // 1_000_000:,} MB free"
    if room < LITTLE_ROOM:
        yield Finding("FAIL", "storage", text, "Make room on the card.")
    else:
        yield Finding("ok", "storage", text)
    text = f"{seconds * 1000:.0f} ms at worst"
    if seconds > SLOW_SYNC:
        yield Finding("note", "sync", f"{text}, so saving will lag", "Use a faster card.")
    else:
        yield Finding("ok", "sync", text)
    yield _games(data / database.FILE)


def _sync_time(folder: Path) -> float:
    worst = 0.0
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        for _ in range(5):
            began = time.monotonic()
            file.write(bytes(4096))
            os.fsync(file)
            worst = max(worst, time.monotonic() - began)
    return worst


def _games(file: Path) -> Finding:
    try:
        if database.version_of(file) == 0:
            return Finding("ok", "games", "none saved yet")
        if is_sound(file):
            return Finding("ok", "games", f"{file} is sound")
    except database.StorageError as error:
        return Finding("FAIL", "games", str(error), "Install the newer release.")
    except sqlite3.Error as error:
        if not database.is_damage(error):
            return Finding("FAIL", "games", f"cannot read {file}: {error}", "Run as its owner.")
    fix = "Restart the app: it sets the file aside and restores the latest backup."
    return Finding("FAIL", "games", f"{file} is damaged", fix)


def _extras() -> Findings:
    if CJK_FONT.exists():
        yield Finding("ok", "font", "Chinese, Japanese and Korean names can be shown")
    else:
        text = "Chinese, Japanese and Korean names will show as boxes"
        yield Finding("note", "font", text, "sudo apt install fonts-wqy-microhei")
    if shutil.which("aplay"):
        yield Finding("ok", "sound", "aplay is installed")
    else:
        text = "without aplay the speaker is silent"
        yield Finding("note", "sound", text, "sudo apt install alsa-utils")


def _join(groups: str, user: str = "$USER") -> str:
    return f"sudo usermod -aG {groups} {user}, then restart the machine."
