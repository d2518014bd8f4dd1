"""The app as a process of its own under X, worked by real clicks and keys."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

from companion.ui.toolkit.screen import TOO_NEW
from tests.plays import play_of, store, stored, with_info
from tests.xvfb import Xvfb, wait_for

SPACE, BACKSPACE = 0x20, 0xFF08


@contextlib.contextmanager
def running(data, screen, *arguments):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        address = data / "notify"
        address.unlink(missing_ok=True)
        systemd.bind(str(address))
        systemd.settimeout(30)
        (data / "settings.toml").write_text("[feedback]\nspeaker = false\n")
        environment = {k: v for k, v in os.environ.items() if k != "SDL_VIDEODRIVER"}
        environment |= {"DISPLAY": screen.display, "NOTIFY_SOCKET": str(address)}
        environment |= {"WATCHDOG_USEC": "300000"}
        command = [sys.executable, "-m", "companion", "--data", data]
        command += ["--config", data / "settings.toml", "run", *arguments]
        with subprocess.Popen(command, env=environment) as app:
            try:
                assert systemd.recv(99).startswith(b"EXTEND_TIMEOUT_USEC=")
                assert [systemd.recv(99) for _ in range(5)] == [b"READY=1", *[b"WATCHDOG=1"] * 4]
                wait_for(lambda: any(screen.grab(0, 0, screen.width, screen.height, step=8)))
                time.sleep(TOO_NEW + 0.1)  # A busy machine may have shown it only just now.
                yield app
            finally:
                app.kill()


def turns(data):
    return stored(data)[0][1].state.turns_ended


def test_a_kill_mid_game_resumes_at_the_same_entry_with_the_same_picture(tmp_path, xvfb):
    store(tmp_path, with_info(play_of("reign", 3)))
    with running(tmp_path, xvfb):
        xvfb.move(500, 430)
        for count, press in enumerate([xvfb.click, lambda: xvfb.key(SPACE), xvfb.click], start=1):
            press()
            wait_for(lambda count=count: turns(tmp_path) == count)
            time.sleep(0.55)
        xvfb.key(BACKSPACE)
        wait_for(lambda: turns(tmp_path) == 2)
        time.sleep(0.5)
        before = xvfb.grab(0, 0, 800, 480)
    with running(tmp_path, xvfb):
        wait_for(lambda: xvfb.grab(0, 0, 800, 480) == before)
    assert turns(tmp_path) == 2


def test_sigterm_saves_what_is_pending_and_exits(tmp_path, xvfb):
    store(tmp_path, with_info(play_of("reign", 3)))
    with running(tmp_path, xvfb) as app:
        before = xvfb.grab(90, 150, 150, 150)
        xvfb.key(SPACE)
        wait_for(lambda: xvfb.grab(90, 150, 150, 150) != before, poll=0.0005)
        app.terminate()
        assert app.wait(10) == 0
    assert turns(tmp_path) == 1


def test_keys_and_clicks_made_during_a_stall_keep_their_own_times(tmp_path, xvfb):
    store(tmp_path, with_info(play_of("reign", 3)))
    with running(tmp_path, xvfb) as app:
        app.send_signal(signal.SIGSTOP)
        xvfb.move(500, 430)
        for _ in range(3):  # heard together, these would be one press and two repeats
            xvfb.click()
            time.sleep(0.6)
        xvfb.key(BACKSPACE)
        time.sleep(0.05)  # or SDL would take the two for one key that repeats
        xvfb.key(BACKSPACE, seconds=0.8)  # redo
        app.send_signal(signal.SIGCONT)
        wait_for(lambda: len(stored(tmp_path)[0][1].journal) == 5)
    assert turns(tmp_path) == 3


def test_a_chattering_pointer_counts_once_and_two_quick_clicks_twice(tmp_path, xvfb):
    store(tmp_path, with_info(play_of("ragami", 2)))
    with running(tmp_path, xvfb):
        for x, clicks, away_ms in ((200, 3, 10), (600, 2, 80)):  # each seat's +1 VP
            xvfb.move(x, 300)
            for _ in range(clicks):
                xvfb.button(1, away_ms)
                xvfb.button(0, 10)
        wait_for(lambda: stored(tmp_path)[0][1].state.vp[1] == 2)
    assert stored(tmp_path)[0][1].state.vp == (1, 2)


def test_a_portrait_panel_turns_to_landscape_by_itself(tmp_path):
    store(tmp_path, with_info(play_of("reign", 3)))
    with (
        contextlib.closing(Xvfb(720, 1280)) as screen,
        running(tmp_path, screen, "--size", "720x1280"),
    ):
        assert screen.grab(40, 1150, 1, 1)[:3] == b"\x4c\x8a\xff"  # End turn, as blue, green, red
        screen.move(40, 1150)
        screen.click()
        wait_for(lambda: turns(tmp_path) == 1)


def test_until_phones_are_on_there_is_no_network_socket_and_no_server(tmp_path, xvfb):
    store(tmp_path, with_info(play_of("reign", 3)))
    with running(tmp_path, xvfb) as app:
        process = Path(f"/proc/{app.pid}")
        own = {str(it.readlink()) for it in process.glob("fd/*")}
        rows = [row for it in process.glob("net/[tu][cd]p*") for row in it.read_text().splitlines()]
        assert rows and not own & {f"socket:[{row.split()[9]}]" for row in rows}
        assert not any(it.read_text() for it in process.glob("task/*/children"))
        assert "aiohttp" not in (process / "maps").read_text()
