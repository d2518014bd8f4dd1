"""Plays on the machine and on a twin in this process, and checks that both show the same."""

import json
import time

from PIL import Image, ImageChops, ImageColor

from companion.reports.score import as_json
from companion.settings.reading import load
from companion.storage.stored import Copy
from companion.ui.toolkit import theme
from companion.ui.toolkit.layout import HEIGHT, WIDTH
from hardware.config import ButtonConfig
from tests.plays import stored
from tests.table import Table
from tests.vm.images import WORK
from tests.vm.machine import SERVICE, SETTINGS
from tests.wifi import PretendManager

PINS = ButtonConfig(enabled=True).pins
BUTTONS = "[buttons]\nenabled = true\n"
WIRED = f"""{BUTTONS}
[dice]
port = "auto"
[feedback]
light = 12
buzzer = 13
buzzer_type = "passive"
"""


def painted(marks, size):
    from kivy.graphics import ClearBuffers, ClearColor, Fbo

    from companion.ui.display.brushes import Brushes, Sheaf, rgba

    picture, brushes = Fbo(size=size), Brushes(*size)
    picture.add(ClearColor(*rgba(theme.BACKGROUND)))
    picture.add(ClearBuffers())
    sheaf = Sheaf()
    sheaf.fill(map(brushes.stroke, marks))
    picture.add(sheaf.group)
    picture.draw()
    image = Image.frombytes("RGBA", size, picture.pixels).convert("RGB")
    return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def look_alike(a, b):
    """Two releases of the driver may round an edge differently, but not a whole digit."""
    return sum(ImageChops.difference(a, b).convert("L").histogram()[40:]) < 10


class Players(Table):
    def __init__(self, data, machine, card=0, head=0):
        self.machine, self.output = machine, (card, head)
        self.is_portrait = machine.size[1] > machine.size[0]
        self.on_panel = lambda x, y: (x * machine.size[0], y * machine.size[1])
        super().__init__(data)
        self.wifi = PretendManager()  # The machine has NetworkManager, and so offers Wi-Fi.

    def place(self, id_):
        """Where a control is, in the panel's own numbers."""
        x, y = self.control(id_).rect.centre
        x, y = x / WIDTH, y / HEIGHT
        return list(map(round, self.on_panel(*((1 - y, x) if self.is_portrait else (x, y)))))

    def picture(self):
        picture = self.machine.picture(*self.output)
        return picture.rotate(90, expand=True) if self.is_portrait else picture

    def expected(self):
        return painted(self.inputs.marks(), self.picture().size)

    def sees(self, expected):
        # These two headers hold what a twin cannot know: the hardware's state, and real minutes.
        top = expected.height // 8 if self.screen in ("Home", "Results") else 0
        area = (0, top, *expected.size)
        return look_alike(self.picture().crop(area), expected.crop(area))

    def look(self, seconds=90):
        date, _, settings = self.machine.sh(f"date +%s; cat {SETTINGS}").partition("\n")
        self.settings_file.write_text(settings)
        self.date, self.app.device.config = int(date), load(self.settings_file)[0]
        self.app.view.act(lambda: None)
        self.saved()
        while self.app.notices.showing or getattr(self.app.stack.top, "in_finale", False):
            self.wait(1)
        while self.app.stack.motion.is_moving:
            self.wait(1)
        expected = self.expected()
        try:
            self.machine.until(lambda: self.sees(expected), seconds)
        except AssertionError:
            expected.save(WORK / "expected.png")
            self.picture().save(WORK / "seen.png")
            raise AssertionError(f"the pictures differ: see {WORK}/seen.png") from None
        self.machine.guest("wait_until_asleep")
        time.sleep(1.2)  # A new screen takes no touch at first, and a busy host delays it.

    def shows_a_warning(self):
        """In the header."""
        colours = self.picture().crop((0, 0, WIDTH, 62)).getcolors(WIDTH * 62)
        return any(colour == ImageColor.getrgb(theme.WARNING) for _, colour in colours)

    def touch(self, *ids, **options):
        for id_ in ids:
            self.machine.guest("tap", *self.place(id_))
            self.expect(id_)
            self.look()

    def touch_unseen(self, *ids):
        """On screens that show what a twin cannot know, such as the minute."""
        for id_ in ids:
            self.machine.guest("tap", *self.place(id_))
            self.expect(id_)
            time.sleep(1.5)
            self.machine.guest("wait_until_asleep")
            time.sleep(1.2)

    def expect(self, *ids):
        """On the twin alone."""
        super().touch(*ids)

    def expect_press(self, button, hold=0):
        super().press(button, hold=hold)

    def press(self, *buttons, hold=0, **options):
        for button in buttons:
            self.machine.guest("press", PINS[button], hold or 0.08)
            self.expect_press(button, hold)
            self.look()

    def assert_saved_the_same(self):
        saved = json.loads(self.machine.sh(f"{SERVICE} export | {SERVICE} score --json -"))
        plays = [as_json(Copy.of(*play)) | {"id": ""} for play in stored(self.data)]
        assert [play | {"id": ""} for play in saved] == json.loads(json.dumps(plays))
