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
from companion.ui.screens.results import Results
from companion.ui.toolkit.layout import HEIGHT, WIDTH
from companion.ui.toolkit.marks import Text
from hardware.config import Config, FeedbackConfig
from hardware.events import Edge, Roll
from tests.phone import PretendLink
from tests.plays import NAMES

SILENT = Config(feedback=FeedbackConfig(speaker=False))
# These keys of a real keyboard stand for the buttons.
KEY_CODES = {
    "go": 32,
    "undo": 8,
    "prev": 276,
    "next": 275,
    "seat1": ord("1"),
    "seat2": ord("2"),
    "seat3": ord("3"),
    "seat4": ord("4"),
    "seat5": ord("5"),
}


class Table:
    """Plays the app without a window, on simulated time."""

    is_appliance = True
    seconds_a_frame = 0  # Waiting through a moment skips the frames that come sooner than this.

    def __init__(self, data, problems=()):
        self.data = data
        self.problems = problems
        self.settings_file = data.with_name(f"{data.name}.toml")
        self.jobs = []  # Each waiting job comes with the callback for its reply.
        self.link = None
        self.wifi = None  # A test that wants Wi-Fi puts a tests.wifi.PretendManager here.
        self.errands = []  # Each waiting errand for the radio comes with its callback.
        self.addresses = ["192.168.1.20"]
        self.now = 0.0
        self.date = 1_800_000_000.0
        self.touches = 0
        self.presses = 0
        self.cues = []
        self.switched_off = False
        self.refusal = None  # The system gives this reason for not switching off.
        self.switch_on()

    def switch_on(self):
        config, _problems = load(self.settings_file)
        self._use(config, hears_every_pin=False)
        device = Device(
            config=config,
            settings_file=self.settings_file,
            cue=lambda name, sound: self.cues.append(name),
            power_off=self.power_off,
            quit=None if self.is_appliance else self.close,
            use=self._use,
            start_job=self._queue_job,
            has_pins=lambda: self.is_appliance,
            has_panel=lambda: self.is_appliance,
            degrees=self._degrees,
            off_page=lambda point: (point[0] / WIDTH, point[1] / HEIGHT),
            serve_phones=self.serve_phones,
            addresses=lambda: self.addresses,
            has_wifi=lambda: self.wifi is not None,
            ask_radio=self._queue_errand,
            has_kept_time=lambda: True,
            clock=lambda: self.now,
            date=lambda: self.date,
        )
        self.app = App(PlayStore(self.data), device, list(self.problems))
        self.inputs = self.app.inputs

    def _use(self, config, hears_every_pin):
        self.in_use = (config, hears_every_pin)

    def _degrees(self):
        config, _hears_every_pin = self.in_use
        rotation = config.display.rotation
        return 0 if rotation == "auto" else rotation

    def _queue_job(self, job, then):
        self.jobs.append((job, then))

    def finish_jobs(self, reply=None):
        """Finishes every waiting job. Each is really done, unless a reply is given."""
        while self.jobs:
            self.finish_job(reply)
        self.settle()

    def finish_job(self, reply=None):
        job, then = self.jobs.pop(0)
        self.app.view.act(partial(then, reply or jobs.do(job)))

    def _queue_errand(self, errand, hear):
        self.errands.append((errand, hear))

    def finish_errands(self):
        """Lets the radio do all that it has been asked, and whatever that leads to."""
        while self.errands:
            errand, hear = self.errands.pop(0)
            self.app.view.act(partial(hear, self.wifi.run(errand)))
            self.settle()

    def serve_phones(self, port, hear):
        self.link = PretendLink(hear)
        return self.link

    def phones_on(self):
        """Switches phones on from a board, and goes back to it."""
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
            deadline = self.app.timers.deadline() or end
            if self.app.stack.motion.is_moving:
                deadline = max(deadline, self.now + self.seconds_a_frame)
            next_stop = min(end, deadline)
            self.now = max(self.now, next_stop) + 1e-9
            self.settle()

    def touch(self, *ids, after=0.6, hold=0):
        for id_ in ids:
            self.wait(after)
            self.watch_flood()
            x, y = self.control(id_).rect.centre
            self.finger(True, x, y)
            self.wait(hold)
            self.finger(False, x, y)
            self.touches += 1

    def touch_at(self, *places):
        """Touches where keys were, before Table view hid them."""
        for place in places:
            self.wait(0.6)
            self.finger(True, *place)
            self.finger(False, *place)

    def places_of_keys(self):
        return {id_: control.rect.centre for id_, control in self.page.controls.items()}

    def press(self, *buttons, after=0.6, hold=0):
        for button in buttons:
            self.wait(after)
            self.watch_flood()
            self.button(button, True)
            self.wait(hold)
            self.button(button, False)
            self.presses += 1

    def hold(self, button):
        self.press(button, hold=0.75)

    def choose(self, *ids):
        """Moves the ring to each control, the shorter way round, and presses GO."""
        for name in ids:
            id_ = self.control(name).id
            group = self._group_of(id_)
            if group is None:
                self._go_to(id_, list(self.page.stops()))
                continue
            if group != self.inputs.ring.group:
                self._go_to(group.id, list(self.page.stops()))
            self._go_to(id_, group.members)

    def _group_of(self, id_):
        for group in self.page.groups.values():
            if id_ in group.members:
                return group
        return None

    def _go_to(self, id_, stops):
        if self.ring not in stops:
            self.press("next", after=0.01)
        forwards = (stops.index(id_) - stops.index(self.ring)) % len(stops)
        backwards = len(stops) - forwards
        presses = ["next"] * forwards if forwards <= backwards else ["prev"] * backwards
        self.press(*presses, after=0.01)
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
        """Fills box after box on the score pad. None passes one over."""
        for number in numbers:
            if number is not None:
                self.touch(*str(number).replace("-", "−"))
            self.touch("confirm")

    def set_up(self, game, players=2, names=NAMES, details=()):
        """Goes from Home to the set-up form, and fills it in as a player would."""
        self._pick_game(game)
        self._set_seat_count(players)
        for seat, name in enumerate(names[:players]):
            if self.reads(f"name {seat}") != name:
                self.touch(f"name {seat}")
                if self.find("Type a name"):
                    self.touch("Type a name")
                self.type_name(name)
        self.touch(*details)

    def _pick_game(self, game):
        if game.lower() == "tally":
            self.touch("tally", "Just a counter")
        elif game.lower() in GAMES:
            self.touch(game.lower())
        else:
            self.touch("tally", "Add a game")
            self.type_name(game)
            if self.screen == "SheetEditor":
                self.touch("Done")

    def _set_seat_count(self, players):
        while self._seat_count() < players:
            self.touch("Players +")
        while self._seat_count() > players:
            self.touch("Players −")

    def _seat_count(self):
        number, *_words = self.reads("Players").split()
        return int(number)

    def start(self, game, players=2, names=NAMES, details=()):
        self.set_up(game, players, names, details)
        self.touch("Start")

    def start_with(self, setup, *entries):
        """Starts a play without its set-up form, and makes the entries without their keys."""
        self.app.view.act(partial(self.app.start, setup, {}))
        self.enter(*entries)

    def enter(self, *entries):
        for entry in entries:
            self.app.open_play.enter(entry)
        self.app.view.act(lambda: None)  # The page is drawn afresh after any action.
        self.settle()

    def watch_flood(self):
        """Lets the winner's moment end, since a touch or a press would only skip it.

        `finger` and `button` never wait.
        """
        while isinstance(self.app.stack.top, Results) and self.app.stack.motion.is_moving:
            self.wait(0.1)

    def watch_finale(self):
        """Waits until the results are at rest."""
        while self.app.stack.top.in_finale:
            self.wait(0.5)

    def lock(self):
        """Goes to Table view, and waits for its notice to pass."""
        self.touch("Menu", "lock")
        self.wait(5)

    def unlock(self):
        self.touch("unlock", hold=0.8)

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
        """Returns a control by its id or, as a player would find it, by its label."""
        controls = self.page.controls
        for id_ in (name, name.lower()):
            if id_ in controls:
                return controls[id_]
        translated = language.catalogue(language.chosen()).gettext(name)
        for control in controls.values():
            if control.label in (name, translated):
                return control
        return None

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
        return control.id if control else None

    @property
    def play(self):
        return self.app.open_play._play

    def stop_saving(self):
        """From now until a restart nothing reaches the card, as just before a power cut."""
        self.app.store.writer.write = lambda *_write: None

    def saved(self):
        """Waits for the real disk, which seems slow on the simulated clock."""
        assert self.app.store.writer.flush(10)
        self.wait(0.3)

    def reads(self, name):
        return self.readout(name).text

    def readout(self, name):
        if name == "subtitle":
            self.saved()  # Until then it may say that saving is behind.
        return self.page.readouts.get(name) or self.page.readouts[name.lower()]

    def each(self, name):
        """Returns the text of a readout for every seat."""
        return [self.reads(f"{name} {seat}") for seat in self.play.state.seats]

    def says(self, words):
        return any(isinstance(mark, Text) and words in mark.text for mark in self.page.marks)


class WindowTable(Table):
    """Plays through Kivy's window: its events go in, and what is read has been painted."""

    seconds_a_frame = 0.5  # Painting in software is slow.

    def __init__(self, data, window, settings=SILENT, problems=()):
        self.window = window
        self.settings = settings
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
        self.app = self.loop.app
        self.inputs = self.loop.inputs
        device = self.app.device
        device.power_off = self.power_off
        device.serve_phones = self.serve_phones
        device.addresses = lambda: self.addresses
        device.has_wifi = lambda: self.wifi is not None
        device.ask_radio = self._queue_errand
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
        event = "on_key_down" if down else "on_key_up"
        self.window.kivy.dispatch(event, KEY_CODES[name], 0)
        self.settle()

    def reads(self, name):
        mark = self.readout(name)
        assert not mark.text or mark in self.loop.painter.shown
        return mark.text

    def pose_as_appliance(self):
        """Makes every screen apply, though its jobs and its pins are only pretended."""
        device = self.app.device
        device.quit = None
        device.use = lambda config, hears_every_pin: None
        device.has_pins = lambda: True
        device.has_panel = lambda: True
        device.has_kept_time = lambda: True
        device.start_job = self._queue_job

    def screenshot(self):
        from kivy.graphics import opengl as gl
        from PIL import Image

        width, height = self.window.size
        pixels = gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE)
        image = Image.frombytes("RGBA", (width, height), pixels).convert("RGB")
        return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
