import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest
import serial

from companion.commands.listen import listen
from hardware.config import Config
from hardware.panel import Panel

# This listens on mock pins, which another thread drives from lines such as "5 low".
PROGRAM = """
import signal, sys, threading
from gpiozero import Device
from gpiozero.pins.mock import MockFactory
from companion.commands.listen import listen
from hardware.config import ButtonConfig, DiceConfig, Config

def fingers():
    for line in open(0, "rb", buffering=0):
        pin, level = line.decode().split()
        getattr(Device.pin_factory.pin(pin), "drive_" + level)()
        print("driven", file=sys.stderr, flush=True)

signal.alarm(30)
Device.pin_factory = MockFactory()
threading.Thread(target=fingers, daemon=True).start()
sys.exit(listen(Config(ButtonConfig(enabled=True), DiceConfig(port=sys.argv[1]))))
"""


@pytest.fixture
def port():
    roller, port = os.openpty()
    yield roller, os.ttyname(port)
    os.close(roller)
    os.close(port)


def start(path):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [sys.executable, "-c", PROGRAM, path]
    return subprocess.Popen(command, cwd=Path(__file__).parents[1], text=True, bufsize=1, **pipes)


def lines(stream, count=1):
    return [stream.readline().strip() for _ in range(count)]


def test_each_input_is_printed_as_it_arrives_until_ctrl_c(port):
    roller, path = port
    with start(path) as app:

        def drive(order):
            print(order, file=app.stdin)
            assert lines(app.stderr) == ["driven"]

        assert sorted(lines(app.stderr, 2)) == ["9 buttons", "dice roller ready"]
        drive("5 low")
        time.sleep(0.03)
        drive("5 high")
        assert lines(app.stdout) == ["button go"]
        drive("6 low")
        assert lines(app.stdout) == ["button undo hold"]
        drive("6 high")
        os.write(roller, b"READY\r\nROLL 3 5\r\n")
        assert lines(app.stdout, 2) == ["ignored READY", "roll 3 5"]
        app.send_signal(signal.SIGINT)
        assert (app.communicate(), app.returncode) == (("", ""), 0)


def test_a_port_that_the_app_holds_brings_advice_and_sigterm_ends_cleanly(port):
    _, path = port
    with serial.Serial(path, exclusive=True), start(path) as app:
        assert "sudo systemctl stop table-companion" in " ".join(lines(app.stderr, 3))
        app.terminate()
        assert (app.communicate(), app.returncode) == (("", ""), 0)


def test_with_everything_off_there_is_nothing_to_listen_to(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr("companion.commands.listen.Panel", partial(Panel, folder=tmp_path))
    assert listen(Config()) == 1
    assert "off in the settings file" in capsys.readouterr().err
