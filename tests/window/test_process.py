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

SPACE = 0x20
BACKSPACE = 0xFF08


@contextlib.contextmanager
def running(data, screen, *arguments):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        address = data / "notify"
        address.unlink(missing_ok=True)
        systemd.bind(str(address))
        systemd.settimeout(30)
        (data / "settings.toml").write_text("[feedback]\nspeaker = false\n")
        environment = dict(os.environ)
        environment.pop("SDL_VIDEODRIVER", None)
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


def saved_play(data):
    _info, play = stored(data)[0]
    return play


def turns(data):
    return saved_play(data).state.turns_ended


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
        for _ in range(3):  # Heard together, these would be one press and two repeats.
            xvfb.click()
            time.sleep(0.6)
        xvfb.key(BACKSPACE)
        time.sleep(0.05)  # Otherwise SDL would take the two for one key that repeats.
        xvfb.key(BACKSPACE, seconds=0.8)  # A hold is Redo.
        app.send_signal(signal.SIGCONT)
        wait_for(lambda: len(saved_play(tmp_path).journal) == 5)
    assert turns(tmp_path) == 3


def test_a_chattering_pointer_counts_once_and_two_quick_clicks_twice(tmp_path, xvfb):
    store(tmp_path, with_info(play_of("ragami", 2)))
    with running(tmp_path, xvfb):
        for x, clicks, away_ms in ((200, 3, 10), (600, 2, 80)):  # These are the seats' +1 VP keys.
            xvfb.move(x, 300)
            for _ in range(clicks):
                xvfb.button(1, away_ms)
                xvfb.button(0, 10)
        wait_for(lambda: saved_play(tmp_path).state.vp[1] == 2)
    assert saved_play(tmp_path).state.vp == (1, 2)


def test_a_portrait_panel_turns_to_landscape_by_itself(tmp_path):
    store(tmp_path, with_info(play_of("reign", 3)))
    with (
        contextlib.closing(Xvfb(720, 1280)) as screen,
        running(tmp_path, screen, "--size", "720x1280"),
    ):
        blue, green, red = screen.grab(40, 1150, 1, 1)[:3]
        assert (red, green, blue) == (0xFF, 0x8A, 0x4C)  # This is the colour of End turn.
        screen.move(40, 1150)
        screen.click()
        wait_for(lambda: turns(tmp_path) == 1)


def test_until_phones_are_on_there_is_no_network_socket_and_no_server(tmp_path, xvfb):
    store(tmp_path, with_info(play_of("reign", 3)))
    with running(tmp_path, xvfb) as app:
        process = Path(f"/proc/{app.pid}")
        open_files = {str(link.readlink()) for link in process.glob("fd/*")}
        rows = []
        for listing in process.glob("net/[tu][cd]p*"):
            rows += listing.read_text().splitlines()
        inodes = [row.split()[9] for row in rows]
        network_sockets = {f"socket:[{inode}]" for inode in inodes}
        assert rows and not open_files & network_sockets
        assert not any(children.read_text() for children in process.glob("task/*/children"))
        assert "aiohttp" not in (process / "maps").read_text()
