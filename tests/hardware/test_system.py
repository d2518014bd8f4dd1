import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from hardware.system import notify, power_off, watchdog_interval
from tests.xvfb import wait_for


@pytest.mark.parametrize("abstract", [False, True])
def test_a_notice_reaches_systemd(tmp_path, monkeypatch, abstract):
    monkeypatch.chdir(tmp_path)  # A socket's name must be short.
    name = f"@table-companion-test-{os.getpid()}" if abstract else "notify"
    monkeypatch.setenv("NOTIFY_SOCKET", name)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(name.replace("@", "\0"))
        notify("READY=1")
        assert systemd.recv(99, socket.MSG_DONTWAIT) == b"READY=1"


def test_nobody_listening_is_no_error(tmp_path, monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "gone"))
    notify("READY=1")
    monkeypatch.delenv("NOTIFY_SOCKET")
    notify("READY=1")


def test_the_watchdog_is_fed_three_times_as_often_as_it_must_be(monkeypatch):
    monkeypatch.setenv("WATCHDOG_USEC", "30000000")
    monkeypatch.setenv("WATCHDOG_PID", str(os.getpid()))
    assert watchdog_interval() == 10
    monkeypatch.setenv("WATCHDOG_PID", str(os.getpid() + 1))
    assert watchdog_interval() is None
    monkeypatch.delenv("WATCHDOG_PID")
    monkeypatch.delenv("WATCHDOG_USEC")
    assert watchdog_interval() is None


def test_powering_off_asks_systemctl_without_waiting(fake_command, tmp_path):
    os.mkfifo(tmp_path / "asked")
    fake_command("systemctl", f'echo "$@" > {tmp_path}/asked')
    refusal = power_off()
    assert (tmp_path / "asked").read_text() == "poweroff --no-ask-password\n"
    assert refusal() is None


@pytest.mark.parametrize(
    ("script", "reason"),
    [(None, "could not be run"), ("echo Access denied >&2; echo More >&2; exit 1", "denied")],
)
def test_a_refusal_to_power_off_gives_its_reason(fake_command, script, reason):
    if script:
        fake_command("systemctl", script)
    refusal = power_off()
    wait_for(refusal)
    assert reason in refusal()
    assert "More" not in refusal()


def test_starting_with_nothing_wired_loads_no_hardware_library():
    program = """
import sys
import companion.settings.reading, hardware.display, hardware.panel, hardware.system
from hardware.wiring import Wiring
box = Wiring(companion.settings.reading.Config(), print)
box.start()
box.close()
print(*sorted({"gpiozero", "gpiod", "serial", "tomllib", "kivy"} & set(sys.modules)))
"""
    checkout = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", program], cwd=checkout) == b"\n"
