"""`table-companion doctor`: checks each part of the machine, and says how to fix it."""

import grp
import os
import pwd
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from typing import Literal, NamedTuple

from companion.sheets.sheet_files import read_folder
from companion.storage.database import (
    DISK_ERRORS,
    Damaged,
    Database,
    FromNewerRelease,
    StorageError,
)
from companion.storage.folder import Folder
from companion.storage.repair.mending import checking, open_games
from companion.storage.repair.version1 import Version1
from companion.ui.toolkit.theme import CJK_FONT, NOTO_FONTS
from hardware import gpio
from hardware.config import Config, DiceConfig, FeedbackConfig
from hardware.display import best_monitor, video_driver
from hardware.events import Event, Status
from hardware.faults import Fault, Unusable
from hardware.mounts import is_in_memory
from hardware.panel import Panel
from hardware.renderer import SOFTWARE, renderer
from hardware.roller import open_port, port_path
from hardware.speaker import sound_cards, try_card
from language import harmless

LOCKS = Path("/proc/locks")
IN_THE_APP = "held by the running app"
SLOW_SYNC = 0.25
LITTLE_ROOM = 20_000_000


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]
    part: str
    text: str
    fix: str = ""


Findings = Iterator[Finding]


class Owner(NamedTuple):
    """The app runs as whoever owns the games."""

    account: pwd.struct_passwd | None
    running: int | None  # the app's process

    def must_join(self, groups: str) -> str:
        name = self.account.pw_name if self.account else "$USER"
        return f"sudo usermod -aG {groups} {name}, then restart the machine."


def _owner(data: Path) -> Owner:
    account = None
    with suppress(KeyError):
        account = pwd.getpwuid(data.stat().st_uid if os.path.isdir(data) else os.getuid())  # noqa: PTH112
    return Owner(account, _locked_by(data))


def _locked_by(path: Path) -> int | None:
    """The process that has the lock on a folder or a port."""
    with suppress(OSError):
        inode = path.stat().st_ino
        for line in LOCKS.read_text().splitlines():
            _, kind, *_, process, file, _, _ = line.split()
            if kind == "FLOCK" and file.endswith(f":{inode}"):
                return int(process)
    return None


def doctor(settings: Config, problems: list[str], data: Path) -> int:
    """Print the findings. Returns 1 if any is a failure; a note is only advice."""
    failed = False
    for finding in findings(settings, problems, data):
        # A finding may quote a file or its name, which must not steer the terminal.
        print(f"{finding.verdict:<5}{finding.part:<10}{harmless(finding.text)}", flush=True)
        if finding.fix:
            print(f"{'':<15}Fix: {harmless(finding.fix)}", flush=True)
        failed |= finding.verdict == "FAIL"
    return int(failed)


def findings(settings: Config, problems: list[str], data: Path) -> Findings:
    driver, owner = video_driver(), _owner(data)
    return chain(
        _settings(problems),
        _display(driver),
        _touch(driver, settings, owner),
        _groups(driver, settings, owner),
        _pins(settings, owner),
        _dice(settings.dice, owner),
        _sound(settings.feedback, owner),
        _storage(data),
        _sheets(Folder(data)),
        _font(),
    )


def _settings(problems: list[str]) -> Findings:
    for problem in problems:
        yield Finding("FAIL", "settings", problem, "Correct the file, then restart the app.")
    if not problems:
        yield Finding("ok", "settings", "no mistakes")


def _display(driver: str | None) -> Findings:
    if driver:
        monitor = best_monitor() if driver == "kmsdrm" else None
        yield Finding("ok", "display", f"{monitor.name}, {monitor.mode}" if monitor else driver)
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


def _touch(driver: str | None, settings: Config, owner: Owner) -> Findings:
    chosen = settings.display.touch
    if chosen == "pointer" or (chosen == "auto" and driver == "x11"):
        yield Finding("ok", "touch", "taps come from the pointer")
        return
    events: list[Event] = []
    with closing(Panel(settings.touch, events.append)) as panel:
        panel.start()
    status = next(event for event in events if isinstance(event, Status))
    if status.ok:
        yield Finding("ok", "touch", status.text)
    elif status.fault is Fault.DENIED:
        yield Finding("FAIL", "touch", status.text, owner.must_join("input"))
    else:
        fix = "Check the panel's ribbon, or its USB lead: HDMI carries no touch."
        needed = driver == "kmsdrm" and not (settings.buttons.enabled or panel.has_mouse)
        yield Finding("FAIL" if needed else "note", "touch", status.text, fix)


def _groups(driver: str | None, settings: Config, owner: Owner) -> Findings:
    wanted = ["video", "render", "input"] if driver == "kmsdrm" else []
    wanted += ["gpio"] if settings.buttons.pins or settings.feedback.pins else []
    wanted += ["dialout"] if settings.dice.port else []
    user = owner.account
    if user is None:
        fix = "sudo ./setup.sh install"
        yield Finding("note", "groups", "the app's user has no account here", fix)
        return
    joined = os.getgrouplist(user.pw_name, user.pw_gid)
    lacking = [g.gr_name for g in grp.getgrall() if g.gr_name in wanted and g.gr_gid not in joined]
    if lacking and user.pw_uid != 0:
        text = f"{user.pw_name} is not in {', '.join(lacking)}"
        yield Finding("FAIL", "groups", text, owner.must_join(",".join(lacking)))
    else:
        yield Finding("ok", "groups", f"{user.pw_name} has those that it needs")


def _pins(settings: Config, owner: Owner) -> Findings:
    pins = settings.buttons.pins | settings.feedback.pins
    if not pins:
        yield Finding("ok", "GPIO", "off in the settings")
        return
    try:
        factory = gpio.pin_factory()
    except Unusable as error:
        fix = "Pins need a Raspberry Pi; otherwise switch them off in the settings file."
        denied = error.fault is Fault.DENIED
        yield Finding("FAIL", "GPIO", str(error), owner.must_join("gpio") if denied else fix)
        return
    yield Finding("ok", "GPIO", str(getattr(factory, "node", type(factory).__name__)))
    in_the_app = []
    for name, pin in pins.items():
        try:
            yield _pin(name, pin, settings)
        except Unusable as error:
            holder = gpio.holder(pin) if error.fault is Fault.BUSY else ""
            if owner.running and holder in (None, gpio.CONSUMER):
                in_the_app.append(str(pin))
            else:
                text = f"{name}: {error}" + (f" ({holder})" if holder else "")
                fix = "Free the pin, or choose another in the settings file."
                yield Finding("FAIL", f"pin {pin}", text, fix)
    if in_the_app:
        yield Finding("ok", "pins", f"{', '.join(in_the_app)}: {IN_THE_APP}")


def _pin(name: str, pin: int, settings: Config) -> Finding:
    is_button = name in settings.buttons.pins
    with (
        gpio.using(pin),
        gpio.claim_input(pin, settings.buttons)
        if is_button
        else gpio.claim_output(name, settings.feedback) as device,
    ):
        time.sleep(0.005)  # The pull resistor must first charge the wire.
        held = is_button and device.is_active
    if held:
        fix = "Release it, or check its legs and buttons.wired_to."
        return Finding("FAIL", f"pin {pin}", f"{name} is held down", fix)
    return Finding("ok", f"pin {pin}", name)


def _dice(settings: DiceConfig, owner: Owner) -> Findings:
    if not settings.port:
        yield Finding("ok", "dice", "off in the settings")
        return
    try:
        path = port_path(settings)
        if owner.running and _locked_by(Path(path)) == owner.running:
            yield Finding("ok", "dice", f"{path}: {IN_THE_APP}")
            return
        with open_port(settings):
            yield Finding("ok", "dice", f"{path} at {settings.baud} baud")
    except Unusable as error:
        fixes = {
            Fault.BUSY: "Stop that program; it may be ModemManager or a serial monitor.",
            Fault.DENIED: owner.must_join("dialout"),
        }
        otherwise = "Plug it in with a data cable, and check dice.port in the settings file."
        yield Finding("FAIL", "dice", str(error), fixes.get(error.fault, otherwise))


def _sound(settings: FeedbackConfig, owner: Owner) -> Findings:
    """A speaker is optional, so only a card that was asked for by name can fail."""
    if not settings.speaker:
        yield Finding("ok", "sound", "off in the settings")
        return
    cards, card = ", ".join(sound_cards()), settings.sound_card or "the default card"
    try:
        try_card(settings.sound_card)
    except Unusable as error:
        text = f"{card} did not open: {error}"
        if error.fault is Fault.MISSING:
            fix = "sudo apt install alsa-utils"
        elif not cards:
            text, fix = "no sound card found", "For a speaker, plug in a USB sound card."
        elif not all(os.access(node, os.R_OK) for node in Path("/dev/snd").glob("pcm*p")):
            fix = owner.must_join("audio")
        else:
            fix = f"Set feedback.sound_card to one of: {cards}"
        yield Finding("FAIL" if settings.sound_card else "note", "sound", text, fix)
    else:
        yield Finding("ok", "sound", f"{card} opens" + (f" (cards: {cards})" if cards else ""))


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
    if is_in_memory(data):
        fix = "Switch the overlay file system off in raspi-config, or choose a folder on a disk."
        yield Finding("FAIL", "storage", f"{data} is in memory: games are lost at switch-off", fix)
    elif room < LITTLE_ROOM:
        yield Finding("FAIL", "storage", text, "Make room on the card.")
    else:
        yield Finding("ok", "storage", text)
    text = f"{seconds * 1000:.0f} ms at worst"
    if seconds > SLOW_SYNC:
        yield Finding("note", "sync", f"{text}, so saving will lag", "Use a faster card.")
    else:
        yield Finding("ok", "sync", text)
    yield from _games(Folder(data))


def _sync_time(folder: Path) -> float:
    worst = 0.0
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        for _ in range(5):
            began = time.monotonic()
            file.write(bytes(4096))
            os.fsync(file)
            worst = max(worst, time.monotonic() - began)
    return worst


def _games(folder: Folder) -> Findings:
    if folder.is_new():
        yield Finding("ok", "games", "none saved yet")
        return
    try:
        with open_games(folder, thoroughly=True) as db:
            db.try_writing()
        yield Finding("ok", "games", f"{folder.file} is sound")
    except FromNewerRelease as error:
        yield Finding("FAIL", "games", str(error), "Install the newer release.")
    except Damaged as error:
        if _is_version_1(folder.file):
            yield Finding("note", "games", "they are upgraded when the app next starts")
        else:
            yield Finding("FAIL", "games", str(error), "Restart the app, which mends it.")
    except DISK_ERRORS as error:
        yield Finding("FAIL", "games", f"cannot use {folder.file}: {error}", "Run as its owner.")
    files = [file for file in folder.backups() if file.parent == folder.latest_backup.parent]
    faults = [fault for file in files if (fault := _fault_in(file))]
    for fault in faults:
        yield Finding("note", "backups", fault, "Nothing: the others cover for it.")
    if sound := len(files) - len(faults):
        yield Finding("ok", "backups", f"{sound} sound")
    else:
        yield Finding("note", "backups", "there is no sound one", "Start the app, which makes one.")


def _is_version_1(file: Path) -> bool:
    old = Version1.open(file)
    if old:
        old.close()
    return old is not None


def _fault_in(backup: Path) -> str | None:
    try:
        if not _is_version_1(backup):
            with Database.open(backup) as db:
                list(checking(db))
    except (StorageError, *DISK_ERRORS) as error:
        return str(error)
    return None


def _sheets(folder: Folder) -> Findings:
    try:
        games, problems = read_folder(folder.sheets)
    except OSError as error:
        text = f"cannot read {folder.sheets}: {error.strerror}"
        yield Finding("FAIL", "sheets", text, "Run as the folder's owner.")
        return
    for problem in problems:
        yield Finding("FAIL", "sheets", problem, f"Correct the file in {folder.sheets}.")
    if games:
        yield Finding("ok", "sheets", f"{len(games)} of your own")


def _font() -> Findings:
    fonts = {
        "fonts-wqy-microhei": CJK_FONT,
        "fonts-noto-core": NOTO_FONTS / "NotoSansThai-Bold.ttf",
    }
    if missing := " ".join(package for package, file in fonts.items() if not file.exists()):
        text = "names in some scripts will show as boxes"
        yield Finding("note", "font", text, f"sudo apt install {missing}")
    else:
        yield Finding("ok", "font", "names in other scripts can be shown")
