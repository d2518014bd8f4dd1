"""Checks the screen, the fonts, and whatever is plugged in or wired."""

import grp
import os
import time
from contextlib import closing
from pathlib import Path

from companion.commands.checks.app_user import AppUser, process_locking
from companion.commands.checks.finding import Finding, Findings
from companion.ui.toolkit.theme import CJK_FONT, NOTO_FONTS
from hardware import gpio
from hardware.config import Config, DiceConfig, FeedbackConfig
from hardware.display import best_monitor
from hardware.events import Event, Status
from hardware.faults import Fault, Unusable
from hardware.panel import Panel
from hardware.renderer import SOFTWARE, renderer
from hardware.roller import open_port, port_path
from hardware.speaker import sound_cards, try_card

IN_THE_APP = "held by the running app"


def check_display(driver: str | None) -> Findings:
    if not driver:
        fix = "Connect a screen and restart, or run from a desktop."
        yield Finding("FAIL", "display", "no screen found", fix)
        return
    monitor = best_monitor() if driver == "kmsdrm" else None
    if monitor:
        yield Finding("ok", "display", f"{monitor.name}, {monitor.mode}")
    else:
        yield Finding("ok", "display", driver)


def check_renderer(driver: str | None) -> Findings:
    name = renderer()
    if name is None:
        fix = "sudo apt install libegl1 libgles2 libgl1-mesa-dri"
        yield Finding("FAIL", "renderer", "OpenGL did not start", fix)
    elif name.startswith(SOFTWARE):
        text = f"{name}: drawing in software, which is slow"
        fix = "On a Pi, join the render group and keep dtoverlay=vc4-kms-v3d in config.txt."
        yield Finding("FAIL" if driver == "kmsdrm" else "note", "renderer", text, fix)
    else:
        yield Finding("ok", "renderer", name)


def check_touch(driver: str | None, settings: Config, user: AppUser) -> Findings:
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
        yield Finding("FAIL", "touch", status.text, user.how_to_join("input"))
    else:
        fix = "Check the panel's ribbon, or its USB lead: HDMI carries no touch."
        has_other_input = settings.buttons.enabled or panel.has_mouse
        is_needed = driver == "kmsdrm" and not has_other_input
        yield Finding("FAIL" if is_needed else "note", "touch", status.text, fix)


def check_groups(driver: str | None, settings: Config, user: AppUser) -> Findings:
    account = user.account
    if account is None:
        fix = "sudo ./setup.sh install"
        yield Finding("note", "groups", "the app's user has no account here", fix)
        return
    needed = _needed_groups(driver, settings)
    joined = os.getgrouplist(account.pw_name, account.pw_gid)
    not_joined = [group.gr_name for group in grp.getgrall() if group.gr_gid not in joined]
    lacking = [name for name in not_joined if name in needed]
    is_root = account.pw_uid == 0
    if lacking and not is_root:
        text = f"{account.pw_name} is not in {', '.join(lacking)}"
        yield Finding("FAIL", "groups", text, user.how_to_join(",".join(lacking)))
    else:
        yield Finding("ok", "groups", f"{account.pw_name} has those that it needs")


def _needed_groups(driver: str | None, settings: Config) -> list[str]:
    groups = []
    if driver == "kmsdrm":
        groups += ["video", "render", "input"]
    if settings.buttons.pins or settings.feedback.pins:
        groups.append("gpio")
    if settings.dice.port:
        groups.append("dialout")
    return groups


def check_pins(settings: Config, user: AppUser) -> Findings:
    pins = settings.buttons.pins | settings.feedback.pins
    if not pins:
        yield Finding("ok", "GPIO", "off in the settings")
        return
    try:
        factory = gpio.pin_factory()
    except Unusable as error:
        if error.fault is Fault.DENIED:
            fix = user.how_to_join("gpio")
        else:
            fix = "Pins need a Raspberry Pi; otherwise switch them off in the settings file."
        yield Finding("FAIL", "GPIO", str(error), fix)
        return
    chip = getattr(factory, "node", type(factory).__name__)  # Only our own factory has a node.
    yield Finding("ok", "GPIO", str(chip))
    yield from _check_each_pin(pins, settings, user)


def _check_each_pin(pins: dict[str, int], settings: Config, user: AppUser) -> Findings:
    in_the_app = []
    for name, pin in pins.items():
        try:
            yield _try_pin(name, pin, settings)
        except Unusable as error:
            holder = None
            if error.fault is Fault.BUSY:
                holder = gpio.holder(pin)
                # A holder that the factory cannot name is taken to be the app.
                if user.app_process and holder in (None, gpio.CONSUMER):
                    in_the_app.append(str(pin))
                    continue
            text = f"{name}: {error}"
            if holder:
                text += f" ({holder})"
            fix = "Free the pin, or choose another in the settings file."
            yield Finding("FAIL", f"pin {pin}", text, fix)
    if in_the_app:
        yield Finding("ok", "pins", f"{', '.join(in_the_app)}: {IN_THE_APP}")


def _try_pin(name: str, pin: int, settings: Config) -> Finding:
    """Claims a pin for a moment. Raises Unusable if it cannot."""
    is_button = name in settings.buttons.pins
    with gpio.using(pin):
        if is_button:
            device = gpio.claim_input(pin, settings.buttons)
        else:
            device = gpio.claim_output(name, settings.feedback)
        with device:
            time.sleep(0.005)  # The pull resistor must first charge the wire.
            is_held = is_button and device.is_active
    if is_held:
        fix = "Release it, or check its legs and buttons.wired_to."
        return Finding("FAIL", f"pin {pin}", f"{name} is held down", fix)
    return Finding("ok", f"pin {pin}", name)


def check_dice(settings: DiceConfig, user: AppUser) -> Findings:
    if not settings.port:
        yield Finding("ok", "dice", "off in the settings")
        return
    try:
        path = port_path(settings)
        if user.app_process and process_locking(Path(path)) == user.app_process:
            yield Finding("ok", "dice", f"{path}: {IN_THE_APP}")
            return
        with open_port(settings):
            yield Finding("ok", "dice", f"{path} at {settings.baud} baud")
    except Unusable as error:
        if error.fault is Fault.BUSY:
            fix = "Stop that program; it may be ModemManager or a serial monitor."
        elif error.fault is Fault.DENIED:
            fix = user.how_to_join("dialout")
        else:
            fix = "Plug it in with a data cable, and check dice.port in the settings file."
        yield Finding("FAIL", "dice", str(error), fix)


def check_sound(settings: FeedbackConfig, user: AppUser) -> Findings:
    """Tries the sound card. A speaker is optional, so only a card asked for by name can fail."""
    if not settings.speaker:
        yield Finding("ok", "sound", "off in the settings")
        return
    cards = ", ".join(sound_cards())
    card = settings.sound_card or "the default card"
    try:
        try_card(settings.sound_card)
    except Unusable as error:
        text = f"{card} did not open: {error}"
        if error.fault is Fault.MISSING:
            fix = "sudo apt install alsa-utils"
        elif not cards:
            text = "no sound card found"
            fix = "For a speaker, plug in a USB sound card."
        elif not all(os.access(node, os.R_OK) for node in Path("/dev/snd").glob("pcm*p")):
            fix = user.how_to_join("audio")
        else:
            fix = f"Set feedback.sound_card to one of: {cards}"
        yield Finding("FAIL" if settings.sound_card else "note", "sound", text, fix)
    else:
        text = f"{card} opens"
        if cards:
            text += f" (cards: {cards})"
        yield Finding("ok", "sound", text)


def check_fonts() -> Findings:
    fonts = {
        "fonts-wqy-microhei": CJK_FONT,
        "fonts-noto-core": NOTO_FONTS / "NotoSansThai-Bold.ttf",
    }
    missing = [package for package, file in fonts.items() if not file.exists()]
    if missing:
        text = "names in some scripts will show as boxes"
        yield Finding("note", "font", text, f"sudo apt install {' '.join(missing)}")
    else:
        yield Finding("ok", "font", "names in other scripts can be shown")
