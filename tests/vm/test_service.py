"""The unit and the installer: restarts, logins, saving into memory, desktops and switching off."""

import json
import time

from companion.ui.loop import IN_MEMORY
from tests.vm.images import CLONE, GAME
from tests.vm.machine import DATA, SERVICE, SETTINGS

AUTOLOGIN = "[Service]\nExecStart=\nExecStart=-/sbin/agetty --autologin player --noclear %I $TERM\n"
AUTOSTART = f"/etc/xdg/autostart/{SERVICE}.desktop"
AS_PLAYER = "runuser -u player --"
AS_SERVICE = f"runuser -u {SERVICE} --"
VENV_COMMAND = f"/opt/{SERVICE}/venv/bin/{SERVICE}"
VENV_PYTHON = f"/opt/{SERVICE}/venv/bin/python"


def test_it_runs_as_its_own_user_and_shares_its_games_only_through_sudo(machine, mid_game):
    mid_game()
    assert machine.sh(f"ps -o user:20= {machine.service()}") == SERVICE
    assert "sudo" in machine.sh(f"{AS_PLAYER} {SERVICE} export", fails=True)
    machine.sh(f"{AS_PLAYER} sudo {SERVICE} export >/tmp/games.json")
    assert "running" in machine.sh(f"{SERVICE} import /tmp/games.json", fails=True)
    machine.sh(f"systemctl stop {SERVICE}; rm -r {DATA}/*; {SERVICE} import /tmp/games.json")
    assert machine.sh(f"find {DATA} ! -user {SERVICE}") == ""
    machine.sh(f"udevadm verify /etc/udev/rules.d/70-{SERVICE}.rules")


def identity(machine, process):
    """Return a process's users, groups and capabilities."""
    return machine.sh(f"grep -E '^(Uid|Gid|Groups|CapPrm):' /proc/{process}/status")


def test_under_sudo_every_command_has_the_rights_of_the_service_and_no_more(machine):
    def identity_of(command):
        """Hold a command between an empty pipe and a full one, until it has given up root."""
        held = f"sleep 1d | (head -c 65536 /dev/zero; sudo {command} 2>&1) | sleep 1d"
        machine.sh(f"systemd-run --unit=asked --collect --uid=player sh -c '{held}'")
        find = f"pgrep --oldest --uid {SERVICE} --full bin/{SERVICE}"
        try:
            machine.until(lambda: machine.sh(find, fails=None), 90)
            return identity(machine, machine.sh(find))
        finally:
            machine.sh(f"systemctl stop asked; while {find}; do sleep 1; done", fails=None)

    machine.start_afresh()
    expected = identity(machine, machine.service())
    groups = machine.sh(f"id --groups --name {SERVICE}").split()
    assert sorted(groups) == ["audio", "dialout", "gpio", "input", "render", SERVICE, "video"]
    machine.sh(f"systemctl stop {SERVICE}")
    for command in (SERVICE, f"{VENV_COMMAND} --data {DATA}"):
        for words in ("listen", "run", "doctor", "export", "import -", "score -"):
            assert identity_of(f"{command} {words}") == expected, (command, words)
    for command in (
        f"{VENV_COMMAND} listen",
        f"{SERVICE} doctor --data /root/games",
        f"{SERVICE} listen --config /root/settings.toml",
    ):
        assert identity_of(command) == expected, command
    assert machine.sh(f"find {DATA} ! -user {SERVICE}") == ""


def test_under_sudo_the_caller_s_files_are_read_but_root_s_port_and_the_user_site_are_not(machine):
    machine.start_afresh('[dice]\nport = "/dev/tty9"\n')
    machine.sh(f"systemctl stop {SERVICE}")
    site = machine.sh(f"{AS_SERVICE} /usr/bin/python3 -m site --user-site")
    assert site.startswith(DATA)
    machine.write(f"{site}/usercustomize.py", "print('From the user site', flush=True)")
    try:
        assert "From the user site" in machine.sh(f"{AS_SERVICE} {VENV_PYTHON} -c pass")
        for command in (
            f"{AS_PLAYER} sudo {SERVICE} doctor --data {DATA}",
            f"{AS_PLAYER} sudo {VENV_COMMAND} doctor",
            f"{AS_SERVICE} {VENV_COMMAND} doctor",
        ):
            output = machine.sh(command, fails=True)
            assert "dice roller is not open to this user" in output
            assert "From the user site" not in output
        machine.sh(f"systemctl start {SERVICE}; systemctl stop {SERVICE}")
        assert "From the user site" not in machine.sh(f"journalctl --boot --unit {SERVICE}")
    finally:
        machine.sh(f"rm -r {DATA}/.local")

    private = "/home/player/private.json"
    machine.write(private, json.dumps({"format": 1, "plays": [GAME]}))
    machine.sh(f"chown player: {private}; chmod 600 {private}")
    machine.sh(f"{AS_SERVICE} ln -s {private} {DATA}/link.json")
    sudo = f"{AS_PLAYER} sudo {SERVICE}"
    for command in ("score", "import"):
        assert "denied" in machine.sh(f"{sudo} {command} {DATA}/link.json", fails=True)
    assert "Ana" in machine.sh(f"{sudo} score {private}")
    assert machine.sh(f"{sudo} import {private}") == "Imported 1 play"
    assert machine.sh(f"find {DATA} ! -user {SERVICE}") == ""


def test_the_installer_under_sudo_follows_nothing_in_the_service_s_folders(machine):
    folder = f"/etc/{SERVICE}"
    machine.start_afresh()
    machine.write("/srv/roots/file", "Root's own.")
    machine.write(f"{folder}/desktop-was-on", "")
    machine.write(f"{folder}/venv.py", "open('/srv/roots/imported', 'w')")
    machine.sh(
        f"{AS_SERVICE} ln -sf /srv/roots/made {SETTINGS};"
        f"{AS_SERVICE} ln -s /srv/roots /srv/roots/file {DATA};"
        f"{AS_SERVICE} ln -s /srv/roots /var/cache/{SERVICE}"
    )
    listing = "find /srv/roots -printf '%p %u %m %s\\n'"
    before = machine.sh(listing)
    machine.sh("systemctl set-default multi-user.target")
    setup = f"cd {folder}; {AS_PLAYER} sudo {CLONE}/setup.sh"
    try:
        machine.sh(f"{setup} uninstall")
        assert machine.sh("systemctl get-default") == "multi-user.target"
        machine.sh(f"{setup} install --buttons")
        assert machine.sh(listing) == before
        machine.sh(f"test ! -e /opt/{SERVICE}/desktop-was-on")
        assert machine.sh(f"stat --format '%U %a %F' {SETTINGS}") == f"{SERVICE} 644 regular file"
        machine.sh(f"grep -x 'enabled = true' {SETTINGS}")
    finally:
        machine.sh(f"rm -rf /srv/roots {folder}/{{desktop-was-on,venv.py}}")
    machine.start_afresh()
    machine.ready()


def test_it_is_back_in_the_same_game_after_a_kill_or_a_freeze_but_left_alone_idle(
    machine, mid_game
):
    players, process = mid_game(), machine.service()
    time.sleep(35)
    assert machine.service() == process
    for signal in ("KILL", "STOP"):
        machine.sh(f"kill -{signal} {process}")
        machine.ready(after=process)
        players.look()
        players.touch("End turn")
        process = machine.service()
    assert "Watchdog timeout" in machine.sh(f"journalctl --boot --unit {SERVICE}")


def test_stopping_leaves_a_login_that_asks_for_a_password(machine, mid_game):
    machine.write("/etc/systemd/system/getty@tty1.service.d/autologin.conf", AUTOLOGIN)
    machine.sh("systemctl daemon-reload")
    players = mid_game()
    with machine.plugged("usb-kbd"):
        machine.sh(f"systemctl restart {SERVICE}")
        players.look()
        machine.sh("systemctl is-active getty@tty1", fails=True)

        machine.sh(f"systemctl stop {SERVICE}")
        assert machine.service("Result") == "success"
        machine.until(lambda: "login:" in machine.console(1))
        machine.until(lambda: not players.sees(players.expected()))
        machine.type("player")
        machine.until(lambda: "Password:" in machine.console(1))
        machine.type("meeple1")
        machine.until(lambda: "player@" in machine.console(1))
    machine.sh(f"systemctl start {SERVICE}")
    players.look()
    players.touch("End turn")


def test_games_are_never_saved_into_memory_unawares(machine, players_at):
    overlay = (
        "mkdir -p /run/rw/upper /run/rw/work; chown table-companion: /run/rw/upper;"
        f"mount -t overlay -o lowerdir={DATA},upperdir=/run/rw/upper,workdir=/run/rw/work o {DATA}"
    )
    for mount in (f"mount -t tmpfs tmpfs {DATA}", overlay):
        machine.sh(f"systemctl stop {SERVICE}; {mount}")
        try:
            assert "kept in memory" in machine.sh(f"{CLONE}/setup.sh install", fails=True)
            machine.start_afresh()
            players = players_at(machine)
            players.app.notices.dangers["memory"] = IN_MEMORY
            players.look()
            assert players.shows_a_warning()
            players.touch("Reign", "Start", "End turn")
        finally:
            machine.sh(f"systemctl stop {SERVICE}; umount {DATA}")


def test_a_desktop_is_kept_unless_the_console_is_asked_for_and_uninstall_keeps_the_games(
    machine, mid_game
):
    players, install = mid_game(), f"{AS_PLAYER} sudo {CLONE}/setup.sh install"
    machine.write("/etc/systemd/system/display-manager.service", "[Service]\nExecStart=sleep 1d\n")
    machine.sh(f"systemctl set-default graphical.target; {install}; test -e {AUTOSTART}")
    assert machine.sh("systemctl get-default") == "graphical.target"
    assert machine.service("LoadState") == "not-found"
    assert "reign" in machine.sh(f"{AS_PLAYER} {SERVICE} export")

    machine.sh(f"{AS_PLAYER} sudo {CLONE}/setup.sh uninstall")
    machine.sh(f"test ! -e /opt/{SERVICE} -a ! -e {AUTOSTART} -a -e {SETTINGS}")
    machine.sh("systemctl is-enabled getty@tty1")

    machine.sh(f"{install} --console --buttons; systemctl start {SERVICE}")
    assert machine.sh("systemctl get-default") == "multi-user.target"
    players.look()
    time.sleep(10)
    players.press("go")


def test_switching_off_says_so_first_even_with_somebody_logged_in(machine, mid_game):
    players = mid_game()
    machine.sh("systemd-run --uid player -p PAMName=login -E XDG_SESSION_CLASS=user sleep 1d")
    players.touch("Menu", "Settings", "Shut down")
    machine.guest("tap", *players.place("Switch off"))
    players.expect("Switch off")
    players.look(seconds=10)
    machine.until(lambda: not machine.is_on)
    machine.cut_power()
    machine.power_on()
    players.restart()
    machine.ready()
    players.look()
