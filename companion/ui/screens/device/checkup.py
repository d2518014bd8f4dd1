"""Health: what `doctor` finds, in the owner's words."""

from companion.basics.job_reply import Job, Reply
from companion.storage.play_store import PlayStore
from companion.ui.device import Device
from companion.ui.toolkit import Page, Screen, theme
from companion.ui.toolkit.layout import (
    BESIDE_PAGER,
    BODY,
    GAP,
    LINE,
    PAGER,
    TIGHT,
    WIDE,
    Fixed,
    Tiles,
)
from companion.ui.toolkit.theme import LARGE, NORMAL
from language import N_, _, listed, side_by_side, to_one_place

PINS = N_("buttons"), N_("A pin does not work. Check its wire, or teach the buttons again")
CARD = N_("memory card")
FAULTS = Tiles(lowest=76, tallest=80)
# For each part that `doctor` names: what the owner calls it, and what to do if it is not well.
PARTS = {
    "settings": (N_("settings"), N_("The settings file has a mistake, so part of it is off")),
    "display": (N_("screen"), N_("No screen was found. Check its cable")),
    "renderer": (N_("graphics"), N_("The graphics chip is not in use, so the screen is slow")),
    "touch": (N_("touch"), N_("Touch was not found. Check the screen’s ribbon or USB lead")),
    "groups": (N_("permissions"), N_("The app may not use some devices. Install it again")),
    "GPIO": PINS,
    "pin": PINS,
    "pins": PINS,
    "dice": (
        N_("dice roller"),
        N_("The dice roller does not answer. Check its cable and its port"),
    ),
    "sound": (N_("sound"), N_("There is no sound. For a speaker, choose a sound card")),
    "storage": (CARD, N_("The memory card has no safe room for games. Back up to a stick now")),
    "sync": (CARD, N_("The memory card is slow to save. A newer one would be safer")),
    "games": (N_("saved games"), N_("The saved games need repair. Switch off and on again")),
    "backups": (
        N_("backups"),
        N_("A backup on the card is missing or damaged. Back up to a stick"),
    ),
    "sheets": (N_("score sheets"), N_("One of your score sheets has a mistake")),
    "font": (N_("letters"), N_("Names in some alphabets cannot be drawn")),
}


class Checkup(Screen):
    reply: Reply | None = None

    def __init__(self, device: Device, store: PlayStore) -> None:
        self.device, self.data = device, store.folder.path

    def opened(self) -> None:
        job = Job("health", str(self.data), str(self.device.settings_file))
        self.device.start_job(job, lambda reply: setattr(self, "reply", reply))

    def draw(self, page: Page) -> None:
        page.title = _("Health")
        reply = self.reply
        if reply is None or reply.trouble:
            page.note(BODY, reply.trouble if reply else _("Checking…"), LARGE, "center")
            return
        found = [(verdict, *PARTS[part.split()[0]], text) for verdict, part, text in reply.findings]
        unwell = sorted(it for it in found if it[0] != "ok")
        config = self.device.config
        is_in_use = {PINS[0]: config.buttons.enabled, PARTS["dice"][0]: config.dice.port}
        well = [
            _(name)
            for name in dict.fromkeys(it[1] for it in found)
            if all(it[1] != name for it in unwell) and is_in_use.get(name, True)
        ]
        fine, faults = BODY.down(Fixed(76), 1)
        page.box(fine, theme.TILE if well else theme.BACKGROUND)
        words = _("Working well: {parts}", parts=listed(well)) if well else ""
        if well and not unwell:
            words = _("Everything is working well")
        page.text(
            fine.inset(WIDE, TIGHT), words, NORMAL, theme.GOOD, align="left", wrap=True, name="well"
        )
        for row, (verdict, _name, advice, text) in self.tiles(page, faults, unwell, FAULTS, PAGER):
            page.box(row)
            top, below = row.inset(WIDE, TIGHT).down(LINE, 1, gap=0)
            ink = theme.WARNING if verdict == "FAIL" else theme.TEXT
            page.text(top, _(advice), colour=ink, align="left")
            page.note(below, text)
        version, free = reply.lines
        room = (
            _("{n} GB free", n=to_one_place(int(free) / 1e9))
            if int(free) >= 1e9
            else _("{n} MB free", n=int(free) // 10**6)
        )
        about = side_by_side(_("Version {version}", version=version), room)
        page.note(BESIDE_PAGER.inset(GAP), about, NORMAL, name="about")
