"""A table of players for tests, screenshots and benchmarks: it taps, presses, rolls and reads."""

from functools import partial

import language
from companion.commands import jobs
from companion.games import GAMES
from companion.phones.messages import Listening
from companion.settings.reading import load
from companion.storage.play_store import PlayStore
from companion.ui.app import App
from companion.ui.device import Device
from companion.ui.toolkit.layout import HEIGHT, WIDTH
from companion.ui.toolkit.marks import Text
from hardware.config import Config, FeedbackConfig
from hardware.events import Edge, Roll
from tests.phone import PretendLink
from tests.plays import NAMES

SILENT = Config(feedback=FeedbackConfig(speaker=False))


class Table:
    """The app without a window, on simulated time."""

    is_appliance = True

    def __init__(self, data, problems=()):
        self.data, self.problems = data, problems
        self.settings_file = data.with_name(f"{data.name}.toml")
        self.jobs, self.link, self.addresses = [], None, ["192.168.1.20"]
        self.now, self.date = 0.0, 1_800_000_000.0
        self.touches = self.presses = 0
        self.cues = []
        self.switched_off, self.refusal = False, None
        self.switch_on()

    def switch_on(self):
        config = load(self.settings_file)[0]
        self.in_use = config, False
        device = Device(
            config=config,
            settings_file=self.settings_file,
            cue=lambda name, sound: self.cues.append(name),
            power_off=self.power_off,
            quit=None if self.is_appliance else self.close,
            use=lambda *in_use: setattr(self, "in_use", in_use),
            start_job=lambda *job: self.jobs.append(job),
            has_pins=lambda: self.is_appliance,
            has_panel=lambda: self.is_appliance,
            degrees=lambda: 0 if (it := self.in_use[0].display.rotation) == "auto" else it,
            off_page=lambda point: (point[0] / WIDTH, point[1] / HEIGHT),
            serve_phones=self.serve_phones,
            addresses=lambda: self.addresses,
            has_kept_time=lambda: True,
            clock=lambda: self.now,
            date=lambda: self.date,
        )
        self.app = App(PlayStore(self.data), device, list(self.problems))
        self.inputs = self.app.inputs

    def finish_jobs(self, reply=None):
        """Each is really done, unless its reply is given."""
        while self.jobs:
            self.finish_job(reply)
        self.settle()

    def finish_job(self, reply=None):
        job, then = self.jobs.pop(0)
        self.app.view.act(partial(then, reply or jobs.do(job)))

    def serve_phones(self, port, hear):
        self.link = PretendLink(hear)
        return self.link

    def phones_on(self):
        """From a board, and back to it."""
        self.touch("Menu", "Phones", "phones on")
        self.report(Listening(8642))
        self.touch("Back")

    def report(self, report):
        self.app.view.act(partial(self.link.hear, report))
        self.settle()

    def pose_as_appliance(self):
        pass

    def plug(self, *sticks):
        self.app.view.act(partial(self.app.hear_sticks, list(sticks)))
        self.settle()

    def power_off(self):
        self.switched_off = True
        return lambda: self.refusal

    def close(self):
        self.app.close()
        assert self.app.store.close(10)

    def restart(self):
        self.close()
        self.switch_on()

    # What a player does

    def finger(self, down, x, y):
        self.inputs.touch(0, down, x, y, self.now)
        self.app.tell_phones()

    def button(self, name, down):
        self.hear(Edge(name, down, self.now))

    def hear(self, event):
        self.inputs.hear(event, self.now)
        self.app.tell_phones()

    def settle(self):
        self.app.advance_to(self.now)
        self.app.tell_phones()

    def wait(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self.now = max(self.now, min(end, self.app.timers.deadline() or end)) + 1e-9
            self.settle()

    def touch(self, *ids, after=0.6, hold=0):
        for id_ in ids:
            self.wait(after)
            x, y = self.control(id_).rect.centre
            self.finger(True, x, y)
            self.wait(hold)
            self.finger(False, x, y)
            self.touches += 1

    def press(self, *buttons, after=0.6, hold=0):
        for button in buttons:
            self.wait(after)
            self.button(button, True)
            self.wait(hold)
            self.button(button, False)
            self.presses += 1

    def hold(self, button):
        self.press(button, hold=0.75)

    def choose(self, *ids):
        """By buttons alone: move the ring to each control, the shorter way round, and press GO."""
        for name in ids:
            id_ = self.control(name).id
            group = next((it for it in self.page.groups.values() if id_ in it.members), None)
            if group and group != self.inputs.ring.group:
                self._go_to(group.id, list(self.page.stops()))
            self._go_to(id_, group.members if group else list(self.page.stops()))

    def _go_to(self, id_, stops):
        if self.ring not in stops:
            self.press("next", after=0.01)
        on = (stops.index(id_) - stops.index(self.ring)) % len(stops)
        self.press(*min(["next"] * on, ["prev"] * (len(stops) - on), key=len), after=0.01)
        assert self.ring == id_, f"the ring cannot reach {id_!r}"
        self.press("go")

    def roll(self, *dice):
        self.hear(Roll(dice, f"ROLL {' '.join(map(str, dice))}"))
        self.settle()

    def type_name(self, name):
        while self.find("Delete"):
            self.touch("Delete")
        self.inputs.typed(name)
        self.touch("Done")

    def type_number(self, number, confirm="Set"):
        self.touch(*str(number), confirm)

    def fill(self, *numbers):
        """Box after box on the score pad. None passes one over."""
        for number in numbers:
            self.touch(*("" if number is None else str(number).replace("-", "−")), "confirm")

    def set_up(self, game, players=2, names=NAMES, details=()):
        """From Home to the set-up sheet, filled in as a player would."""
        if game.lower() in GAMES:
            self.touch(game.lower(), *["Just a counter"] * (game.lower() == "tally"))
        else:
            self.touch("tally", "Add a game")
            self.type_name(game)
            if self.screen == "SheetEditor":
                self.touch("Done")
        while (seats := int(self.reads("Players").split()[0])) != players:
            self.touch("Players +" if seats < players else "Players −")
        for seat, name in enumerate(names[:players]):
            if self.reads(f"name {seat}") != name:
                self.touch(f"name {seat}")
                if self.find("Type a name"):
                    self.touch("Type a name")
                self.type_name(name)
        self.touch(*details)

    def start(self, game, players=2, names=NAMES, details=()):
        self.set_up(game, players, names, details)
        self.touch("Start")

    def go_home(self):
        while self.find("Back"):
            self.touch("Back")
        if self.find("Menu"):
            self.app.stack.top.skip()
            self.touch("Menu", "Home")

    # What a player sees

    @property
    def page(self):
        return self.app.view.page

    def find(self, name):
        """A control by its id or, as a player would find it, by its label."""
        controls = self.page.controls
        labels = name, language.catalogue(language.chosen()).gettext(name)
        labelled = (control for control in controls.values() if control.label in labels)
        return controls.get(name) or controls.get(name.lower()) or next(labelled, None)

    def control(self, name):
        found = self.find(name)
        assert found, f"no {name!r} among {list(self.page.controls)}"
        return found

    @property
    def screen(self):
        return type(self.app.stack.top).__name__

    @property
    def ring(self):
        control = self.inputs.ring.control
        return control and control.id

    @property
    def play(self):
        return self.app.open_play._play

    def saved(self):
        """Wait for the real disk, which seems slow on the simulated clock."""
        assert self.app.store.writer.flush(10)
        self.wait(0.3)

    def reads(self, name):
        return self.readout(name).text

    def readout(self, name):
        return self.page.readouts.get(name) or self.page.readouts[name.lower()]

    def each(self, name):
        """A readout for every seat."""
        return [self.reads(f"{name} {seat}") for seat in self.play.state.seats]

    def says(self, words):
        return any(isinstance(mark, Text) and words in mark.text for mark in self.page.marks)


class WindowTable(Table):
    """The same through Kivy's window: its events go in, and what is read has been painted."""

    def __init__(self, data, window, settings=SILENT, problems=()):
        self.window, self.settings = window, settings
        super().__init__(data, problems)

    def switch_on(self):
        from companion.ui.loop import Loop

        self.loop = Loop(
            self.window,
            PlayStore(self.data),
            self.settings,
            list(self.problems),
            self.settings_file,
            lambda: self.now,
        )
        self.app, self.inputs = self.loop.app, self.loop.inputs
        device = self.app.device
        device.power_off, device.serve_phones = self.power_off, self.serve_phones
        device.addresses = lambda: self.addresses
        self.settle()

    def close(self):
        self.loop.close()
        super().close()

    def settle(self):
        while self.loop.step() and self.link:
            pass

    def finger(self, down, x, y):
        x, y = x / WIDTH, y / HEIGHT
        for _ in range(self.loop.painter.quarters):
            x, y = 1 - y, x
        width, height = self.window.size
        event = "on_mouse_down" if down else "on_mouse_up"
        self.window.kivy.dispatch(event, x * width, y * height, "left", [])
        self.settle()

    def button(self, name, down):
        code = {"go": 32, "undo": 8, "prev": 276, "next": 275}.get(name) or ord(name[-1])
        self.window.kivy.dispatch("on_key_down" if down else "on_key_up", code, 0)
        self.settle()

    def reads(self, name):
        mark = self.readout(name)
        assert not mark.text or mark in self.loop.painter.shown
        return mark.text

    def pose_as_appliance(self):
        """Every screen then applies, though its jobs and its pins are only pretended."""
        device = self.app.device
        device.quit, device.use = None, lambda *_: None
        device.has_pins = device.has_panel = device.has_kept_time = lambda: True
        device.start_job = lambda *job: self.jobs.append(job)

    def screenshot(self):
        from kivy.graphics import opengl as gl
        from PIL import Image

        width, height = self.window.size
        pixels = gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE)
        image = Image.frombytes("RGBA", (width, height), pixels).convert("RGB")
        return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
