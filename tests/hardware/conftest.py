import os
import tty
from queue import Empty, SimpleQueue

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

from hardware.config import Config
from hardware.wiring import Wiring


class Heard(SimpleQueue):
    """Holds the events emitted so far. Waiting is generous, as no test here is about speed."""

    def take(self, count):
        return [self.get(timeout=10) for _ in range(count)]

    def until(self, wanted):
        """Returns every event up to the first that is `wanted`, which may be a type."""
        events = self.take(1)
        while wanted not in (events[-1], type(events[-1])):
            events += self.take(1)
        return events

    def nothing_more(self):
        with pytest.raises(Empty):
            self.get(timeout=0.1)


class Cable:
    """Puts a pty behind a fixed name, like a link in /dev/serial/by-id."""

    def __init__(self, path):
        self.path = path
        self.fd = None

    def plug(self):
        self.fd, port = os.openpty()
        tty.setraw(port)
        self.path.symlink_to(os.ttyname(port))
        os.close(port)

    def send(self, data):
        os.write(self.fd, data)

    def unplug(self):
        if self.fd is not None:
            self.path.unlink()
            os.close(self.fd)
            self.fd = None


@pytest.fixture
def heard():
    return Heard()


@pytest.fixture
def pins(monkeypatch):
    factory = MockFactory(pin_class=MockPWMPin)
    monkeypatch.setattr(Device, "pin_factory", factory)
    return factory


@pytest.fixture
def start_wiring(heard, pins):
    wirings = []

    def start(emit=heard.put, **sections):
        wiring = Wiring(Config(**sections), emit)
        wirings.append(wiring)
        wiring.start()
        return wiring

    yield start
    for wiring in wirings:
        wiring.close()


@pytest.fixture
def cable(tmp_path, monkeypatch):
    monkeypatch.setattr("hardware.waiting.RETRY", 0.02)
    cable = Cable(tmp_path / "roller")
    yield cable
    cable.unplug()


@pytest.fixture
def fake_command(tmp_path, monkeypatch):
    """Makes shell scripts the only commands on the PATH."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))

    def make(name, script):
        (folder / name).write_text(f"#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\n")
        (folder / name).chmod(0o755)

    return make
