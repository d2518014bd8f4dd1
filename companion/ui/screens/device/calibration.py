"""Calibrating touch: four targets, then a trial that undoes itself unless it is confirmed."""

from msgspec.structs import asdict, replace

from companion.ui.device import Device
from companion.ui.toolkit import DOUBLE_PRESS, Page, Screen, theme
from companion.ui.toolkit.layout import BODY, HEIGHT, KEY, WIDTH, Fixed, Rect
from companion.ui.toolkit.theme import LARGE, NORMAL, TITLE
from hardware.calibration import calibrated
from hardware.config import TouchConfig
from language import _, ngettext

TARGETS = [(WIDTH * x, HEIGHT * y) for x, y in ((0.1, 0.2), (0.9, 0.2), (0.9, 0.85), (0.1, 0.85))]
PATIENCE = 20  # seconds, for each target and for the trial
# Off both middles and the diagonals, so that touch which is still mirrored or swapped misses it.
KEEP = Rect(70, 290, 240, 72)


class Calibration(Screen):
    def __init__(self, device: Device) -> None:
        self.device = device
        self.taps: list[tuple[int, int]] = []
        self.trial: TouchConfig | None = None
        self._tapped = -DOUBLE_PRESS

    def opened(self) -> None:
        self._count_down(PATIENCE)

    def closed(self) -> None:
        self.device.use(self.device.config, False)

    def _count_down(self, seconds: int) -> None:
        self.seconds = seconds
        if seconds:
            self.after(1, lambda: self._count_down(seconds - 1))
        else:
            self.close()
            self.stack.notices.say(_("Touch is as it was"))

    def hear_raw_touch(self, raw: tuple[int, int]) -> bool:
        if self.trial:
            return False
        now = self.stack.timers.moment
        if min(self.stack.age, now - self._tapped) >= DOUBLE_PRESS:
            self._tapped = now
            self._take(raw)
        return True

    def _take(self, raw: tuple[int, int]) -> None:
        self.taps.append(raw)
        self.stack.notices.tick()
        self._count_down(PATIENCE)
        if len(self.taps) == len(TARGETS):
            self.trial = calibrated(list(map(self.device.off_page, TARGETS)), self.taps)
            self.taps = []
            if self.trial:
                self.device.use(replace(self.device.config, touch=self.trial), False)
            else:
                self.stack.notices.warn(
                    _("One of those missed. Once more, from the first"), PATIENCE
                )

    def _keep(self) -> None:
        assert self.trial
        self.device.change("touch", **asdict(self.trial))
        self.close()
        self.stack.notices.say(_("Touch is calibrated"))

    def draw(self, page: Page) -> None:
        page.title = _("Calibrate touch")
        words, countdown = BODY.middle(w=560).down(KEY, KEY, Fixed(40), 1)[1:3]
        seconds = ngettext("Cancels in {n} second", "Cancels in {n} seconds", self.seconds)
        page.note(countdown, seconds, NORMAL, "center")
        if self.trial:
            page.text(words, _("If touch works well, tap Keep it"), TITLE, bold=True)
            page.key(KEEP, "keep", _("Keep it"), self._keep, theme.CHOSEN, LARGE)
            return
        page.left_key = None  # Every touch is taken for a target.
        page.text(words, _("Tap the middle of the target"), TITLE, bold=True)
        x, y = TARGETS[len(self.taps)]
        target = Rect(x - 28, y - 28, 56, 56)
        for colour, radius in ((theme.WARNING, 26), (theme.BACKGROUND, 19), (theme.TEXT, 5)):
            page.dot(target, colour, radius)
