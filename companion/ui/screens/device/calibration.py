"""Calibrating touch: four targets, then a trial that undoes itself unless it is confirmed."""

from msgspec.structs import asdict, replace

from companion.ui.device import Device
from companion.ui.toolkit import DOUBLE_PRESS, Page, Screen, theme
from companion.ui.toolkit.layout import BODY, HEIGHT, KEY, WIDTH, Fixed, Rect
from companion.ui.toolkit.theme import LARGE, NORMAL, TITLE
from hardware.calibration import calibrated
from hardware.config import TouchConfig
from language import _, ngettext

TARGETS = [
    (0.1 * WIDTH, 0.2 * HEIGHT),
    (0.9 * WIDTH, 0.2 * HEIGHT),
    (0.9 * WIDTH, 0.85 * HEIGHT),
    (0.1 * WIDTH, 0.85 * HEIGHT),
]
PATIENCE = 20  # Each target, and the trial, waits for this many seconds.
# This lies off both middles and the diagonals, so that mirrored or swapped touch misses it.
KEEP = Rect(70, 290, 240, 72)


class Calibration(Screen):
    def __init__(self, device: Device) -> None:
        self.device = device
        self.taps: list[tuple[int, int]] = []
        self.trial: TouchConfig | None = None
        self._tapped_at = -DOUBLE_PRESS

    def opened(self) -> None:
        self._count_down(PATIENCE)

    def closed(self) -> None:
        self.device.use_saved_config()

    def _count_down(self, seconds: int) -> None:
        self.seconds_left = seconds
        if seconds:
            self.after(1, lambda: self._count_down(seconds - 1))
        else:
            self.close()
            self.stack.notices.say(_("Touch is as it was"))

    def hear_raw_touch(self, raw: tuple[int, int]) -> bool:
        if self.trial:
            return False
        now = self.stack.timers.now
        is_too_soon = self.stack.age < DOUBLE_PRESS or now - self._tapped_at < DOUBLE_PRESS
        if not is_too_soon:
            self._tapped_at = now
            self._take(raw)
        return True

    def _take(self, raw: tuple[int, int]) -> None:
        self.taps.append(raw)
        self.stack.notices.tick()
        self._count_down(PATIENCE)
        if len(self.taps) == len(TARGETS):
            self._start_trial()

    def _start_trial(self) -> None:
        targets = [self.device.off_page(target) for target in TARGETS]
        self.trial = calibrated(targets, self.taps)
        self.taps = []
        if self.trial:
            self.device.use_on_trial(replace(self.device.config, touch=self.trial))
        else:
            self.stack.notices.warn(_("One of those missed. Once more, from the first"), PATIENCE)

    def _keep(self) -> None:
        assert self.trial
        self.device.change("touch", **asdict(self.trial))
        self.close()
        self.stack.notices.say(_("Touch is calibrated"))

    def draw(self, page: Page) -> None:
        page.title = _("Calibrate touch")
        _above, words, countdown, _below = BODY.middle(w=560).down(KEY, KEY, Fixed(40), 1)
        seconds = ngettext("Cancels in {n} second", "Cancels in {n} seconds", self.seconds_left)
        page.note(countdown, seconds, NORMAL, "center")
        if self.trial:
            page.text(words, _("If touch works well, tap Keep it"), TITLE, bold=True)
            page.key(KEEP, "keep", _("Keep it"), self._keep, theme.CHOSEN, LARGE)
        else:
            page.left_key = None  # Every touch is taken for a target.
            page.text(words, _("Tap the middle of the target"), TITLE, bold=True)
            self._draw_target(page)

    def _draw_target(self, page: Page) -> None:
        x, y = TARGETS[len(self.taps)]
        target = Rect(x - 28, y - 28, 56, 56)
        page.dot(target, theme.WARNING, 26)
        page.dot(target, theme.BACKGROUND, 19)
        page.dot(target, theme.TEXT, 5)
