"""Health: what `doctor` finds, in the owner's words."""

from typing import NamedTuple

from companion.basics.job_reply import Job, Reply
from companion.storage.play_store import PlayStore
from companion.ui.device import Device
from companion.ui.health import Health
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
    Rect,
    Tiles,
)
from companion.ui.toolkit.theme import LARGE, NORMAL
from language import N_, _, listed, side_by_side, to_places

BUTTONS = N_("buttons")
ROLLER = N_("dice roller")
CARD = N_("memory card")
WIFI = N_("Wi-Fi")
PINS = BUTTONS, N_("A pin does not work. Check its wire, or teach the buttons again")
FAULTS = Tiles(lowest=76, tallest=80)
# Each part that `doctor` names has the owner's name for it, and advice for when it is not well.
PARTS = {
    "settings": (N_("settings"), N_("The settings file has a mistake, so part of it is off")),
    "display": (N_("screen"), N_("No screen was found. Check its cable")),
    "renderer": (N_("graphics"), N_("The graphics chip is not in use, so the screen is slow")),
    "touch": (N_("touch"), N_("Touch was not found. Check the screen’s ribbon or USB lead")),
    "groups": (N_("permissions"), N_("The app may not use some devices. Install it again")),
    "GPIO": PINS,
    "pin": PINS,
    "pins": PINS,
    "dice": (ROLLER, N_("The dice roller does not answer. Check its cable and its port")),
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
    "Wi-Fi": (WIFI, N_("Wi-Fi is not working. Switch off and on again")),
    "radio": (WIFI, N_("There is no Wi-Fi radio. Phones need an adapter or a cable")),
    "rfkill": (WIFI, N_("The Wi-Fi radio is blocked. Open Settings → Wi-Fi")),
    "country": (WIFI, N_("Wi-Fi needs to know the country. Open Settings → Wi-Fi")),
    "password": (WIFI, N_("A Wi-Fi password seems wrong. Type it again in Settings → Wi-Fi")),
}


class WordedFinding(NamedTuple):
    """Holds one of `doctor`'s findings, with the owner's words. Failures sort before notes."""

    verdict: str
    name: str
    advice: str
    text: str


def _worded(verdict: str, part: str, text: str) -> WordedFinding:
    kind, *_which = part.split()  # A part may say which one it is, as "pin 17" does.
    name, advice = PARTS[kind]
    return WordedFinding(verdict, name, advice, text)


def _room_in_words(free_bytes: int) -> str:
    if free_bytes >= 10**9:
        return _("{n} GB free", n=to_places(free_bytes / 10**9, 1))
    return _("{n} MB free", n=free_bytes // 10**6)


class Checkup(Screen):
    def __init__(self, device: Device, store: PlayStore, health: Health) -> None:
        self.device = device
        self.health = health
        self.data_folder = store.folder.path
        self.reply: Reply | None = None

    def opened(self) -> None:
        job = Job("health", str(self.data_folder), str(self.device.settings_file))
        self.device.start_job(job, self._hear_reply)

    def _hear_reply(self, reply: Reply) -> None:
        self.reply = reply

    def draw(self, page: Page) -> None:
        page.title = _("Health")
        if self.reply is None:
            page.note(BODY, _("Checking…"), LARGE, "center")
        elif self.reply.trouble:
            page.note(BODY, self.reply.trouble, LARGE, "center")
        else:
            self._draw_findings(page, self.reply)
            self._draw_about(page, self.reply)

    def _draw_findings(self, page: Page, reply: Reply) -> None:
        findings = self._findings_in(reply)
        faults = sorted(finding for finding in findings if finding.verdict != "ok")
        top, below = BODY.down(Fixed(76), 1)
        well = self._parts_working_well(findings, faults)
        self._draw_well(page, top, well, has_faults=bool(faults))
        for row, fault in self.tiles(page, below, faults, FAULTS, PAGER):
            self._draw_fault(page, row, fault)

    def _findings_in(self, reply: Reply) -> list[WordedFinding]:
        """Only the app knows for sure that a password was refused, where `doctor` must guess."""
        network = self.health.wifi_refused_by
        if not network:
            return [_worded(*finding) for finding in reply.findings]
        others = [_worded(*finding) for finding in reply.findings if "password" not in finding]
        text = _("{network} refused the last password", network=network)
        return [*others, _worded("note", "password", text)]

    def _parts_working_well(
        self, findings: list[WordedFinding], faults: list[WordedFinding]
    ) -> list[str]:
        """Returns the name of each part that is in use and has no fault."""
        left_out = {fault.name for fault in faults}
        if not self.device.config.buttons.enabled:
            left_out.add(BUTTONS)
        if not self.device.config.dice.port:
            left_out.add(ROLLER)
        names = dict.fromkeys(finding.name for finding in findings)
        return [_(name) for name in names if name not in left_out]

    def _draw_well(self, page: Page, rect: Rect, well: list[str], has_faults: bool) -> None:
        if not well:
            words = ""
        elif has_faults:
            words = _("Working well: {parts}", parts=listed(well))
        else:
            words = _("Everything is working well")
        page.box(rect, theme.TILE if well else theme.BACKGROUND)
        inside = rect.inset(WIDE, TIGHT)
        page.text(inside, words, NORMAL, theme.GOOD, align="left", wrap=True, name="well")

    def _draw_fault(self, page: Page, row: Rect, fault: WordedFinding) -> None:
        page.box(row)
        top, below = row.inset(WIDE, TIGHT).down(LINE, 1, gap=0)
        ink = theme.WARNING if fault.verdict == "FAIL" else theme.TEXT
        page.text(top, _(fault.advice), colour=ink, align="left")
        page.note(below, fault.text)

    def _draw_about(self, page: Page, reply: Reply) -> None:
        version, free_bytes = reply.lines
        room = _room_in_words(int(free_bytes))
        about = side_by_side(_("Version {version}", version=version), room)
        page.note(BESIDE_PAGER.inset(GAP), about, NORMAL, name="about")
