"""Commands that root starts on another user's settings and games. tests/vm does it with sudo."""

import json
import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from companion.basics.refusal import Refused
from companion.commands import owner
from tests.xvfb import wait_for

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="only root can change user")

CHECKOUT = Path(__file__).parents[1]
SERVICE = pwd.getpwnam("daemon")
CALLER = pwd.getpwnam("nobody")
ROOTS_GROUP = 4321
PLAY = {"id": "1", "game": "reign", "players": ["Ana", "Ben"], "entries": []}
RECORD = json.dumps({"format": 1, "plays": [PLAY]})

# This runs a command, and then tells who it had become.
PROGRAM = """
import json, os, sys
from companion.commands.cli import main
status = main()
print(json.dumps([os.getresuid(), os.getresgid(), os.getgroups(), dict(os.environ)]))
sys.exit(status)
"""

needs_open_checkout = pytest.mark.skipif(
    not all(folder.stat().st_mode & 0o001 for folder in (CHECKOUT, *CHECKOUT.parents)),
    reason="other users cannot reach this checkout",
)


class Appliance:
    def __init__(self, top):
        self.top = top
        self.data = self.folder("data", SERVICE)
        self.home = self.folder("home", CALLER)
        self.settings = self.file(self.folder("etc", SERVICE) / "settings.toml", SERVICE, "")

    def folder(self, name, account):
        folder = self.top / name
        folder.mkdir(mode=0o700)
        os.chown(folder, account.pw_uid, account.pw_gid)
        return folder

    def file(self, path, account, text):
        path.write_text(text)
        path.chmod(0o600)
        os.chown(path, account.pw_uid, account.pw_gid)
        return path

    def sudo(self, *words, program=PROGRAM, cwd=CHECKOUT):
        """Run a command as the wrapper would. Returns what it printed."""
        paths = ["--data", self.data, "--config", self.settings]
        roots = {"SUDO_UID": str(CALLER.pw_uid), "XDG_CACHE_HOME": "/root/.cache"}
        done = subprocess.run(
            [sys.executable, "-c", program, *paths, *words],
            cwd=cwd,
            env=os.environ | roots | {"DISPLAY": ":64999", "SDL_VIDEODRIVER": ""},
            extra_groups=[ROOTS_GROUP],
            input=RECORD,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert "Traceback" not in done.stderr, done.stderr
        *lines, last = done.stdout.splitlines()
        self.users, self.own_groups, self.groups, self.environment = json.loads(last)
        return "\n".join(lines) + done.stderr

    def assert_ran_as(self, account):
        assert self.users == [account.pw_uid] * 3
        assert self.own_groups == [account.pw_gid] * 3
        assert sorted(self.groups) == sorted(os.getgrouplist(account.pw_name, account.pw_gid))


@pytest.fixture
def appliance():
    with tempfile.TemporaryDirectory() as top:  # Other users cannot enter pytest's own folders.
        Path(top).chmod(0o755)
        yield Appliance(Path(top))


@pytest.mark.parametrize("command", ["run", "score -", "import -", "export", "listen", "doctor"])
def test_every_command_becomes_the_owner_with_none_of_root_s_groups_or_folders(appliance, command):
    appliance.settings.write_text("[mistake]")  # This ends `listen` at once.
    appliance.sudo(*command.split())
    appliance.assert_ran_as(SERVICE)
    assert appliance.environment["HOME"] == "/nonexistent"
    assert appliance.environment["PYTHONNOUSERSITE"] == "1"
    assert "XDG_CACHE_HOME" not in appliance.environment


@needs_open_checkout
@pytest.mark.parametrize("whose", ["root", "caller"])
def test_the_service_s_settings_open_no_port_of_root_s_whatever_the_games(appliance, whose):
    roller, port = os.openpty()
    appliance.settings.write_text(f'[dice]\nport = "{os.ttyname(port)}"')
    data = appliance.home
    if whose == "root":
        data = appliance.folder("roots", pwd.getpwuid(0))
    output = appliance.sudo("doctor", "--data", data / "games")
    os.close(roller)
    os.close(port)
    appliance.assert_ran_as(SERVICE)
    assert "dice roller is not open to this user" in output
    assert "cannot write in" in output
    assert "font" in output, "the check goes on to its end"


@needs_open_checkout
def test_the_caller_s_private_settings_are_read_for_the_service(appliance):
    mine = appliance.file(appliance.home / "mine.toml", CALLER, "[mistake]")
    assert "mistake: settings belong" in appliance.sudo("listen", "--config", mine)
    appliance.assert_ran_as(SERVICE)


def test_the_caller_s_private_record_is_imported_and_scored(appliance):
    mine = appliance.file(appliance.home / "mine.json", CALLER, RECORD)
    assert appliance.sudo("import", mine) == "Imported 1 play"
    appliance.assert_ran_as(SERVICE)
    assert {file.stat().st_uid for file in appliance.data.rglob("*")} == {SERVICE.pw_uid}
    assert "Ana" in appliance.sudo("score", mine)
    appliance.assert_ran_as(CALLER)


@pytest.mark.parametrize("account", [pwd.getpwuid(0), CALLER], ids=["root", "caller"])
@pytest.mark.parametrize("command", ["score", "import"])
def test_a_link_among_the_games_opens_nobody_else_s_record(appliance, command, account):
    private = appliance.file(appliance.top / "private.json", account, RECORD)
    link = appliance.data / "games.json"
    link.symlink_to(private)
    assert "Permission denied; under sudo" in appliance.sudo(command, link)


@needs_open_checkout
def test_a_link_in_place_of_the_settings_opens_no_file_of_root_s(appliance):
    private = appliance.file(appliance.top / "private", pwd.getpwuid(0), "[secret]")
    appliance.settings.unlink()
    appliance.settings.symlink_to(private)
    output = appliance.sudo("listen")
    assert "cannot be read: Permission denied" in output
    assert "secret" not in output


def test_a_link_among_the_games_leads_no_import_into_a_folder_of_root_s(appliance):
    roots = appliance.folder("roots", pwd.getpwuid(0))
    (appliance.data / "old").symlink_to(roots)
    assert "runs as daemon" in appliance.sudo("--data", appliance.data / "old", "import", "-")
    assert list(roots.iterdir()) == []


def test_root_stays_root_among_its_own_files(appliance):
    assert appliance.sudo("--data", appliance.top / "new", "import", "-") == "Imported 1 play"
    assert appliance.users == [0, 0, 0]


def test_games_whose_owner_has_no_account_here_are_used_with_no_groups(appliance):
    os.chown(appliance.data, 54321, 0)
    assert appliance.sudo("import", "-") == "Imported 1 play"
    assert (appliance.users, appliance.groups) == ([54321] * 3, [owner.NO_GROUP])


def test_from_a_private_checkout_records_move_and_the_rest_is_refused_in_one_line(appliance):
    for package in ("companion", "hardware", "language"):
        shutil.copytree(CHECKOUT / package, appliance.home / package)
    assert appliance.sudo("import", "-", cwd=appliance.home) == "Imported 1 play"
    assert "Ana" in appliance.sudo("export", cwd=appliance.home)
    [line] = appliance.sudo("doctor", cwd=appliance.home).splitlines()
    assert f"must run as daemon, who cannot read {appliance.home}" in line


def test_every_owner_on_the_way_counts_and_two_are_refused(appliance, monkeypatch):
    (appliance.top / "way").symlink_to("home/../data/beyond")
    (appliance.top / "loop").symlink_to("loop")
    assert owner.owners_along(appliance.top / "way") == {CALLER.pw_uid, SERVICE.pw_uid}
    assert owner.owners_along(appliance.top / "loop") == set()
    monkeypatch.delenv("SUDO_UID", raising=False)
    with pytest.raises(Refused, match=r"nobody can change .*home and daemon can change .*toml"):
        owner.owner_of(appliance.home, appliance.settings)


def test_the_owner_s_other_groups_are_joined(appliance):
    program = "import os; os.getgrouplist = lambda name, own: [own, 20, 29]" + PROGRAM
    appliance.sudo("import", "-", program=program)
    assert sorted(appliance.groups) == [SERVICE.pw_gid, 20, 29]


def test_a_command_leaves_the_shell_s_terminal_and_ctrl_c_still_ends_it(appliance):
    command = [sys.executable, "-m", "companion", "--data", str(appliance.data), "import", "-"]
    script = 'trap : INT; "$@"; exit $?'
    keyboard, terminal = os.openpty()
    shell = subprocess.Popen(
        ["setsid", "--ctty", "sh", "-c", script, "sh", *command],
        stdin=terminal,
        cwd=CHECKOUT,
        # Tests that were started in the background ignore Ctrl+C, which the shell would inherit.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        wait_for((appliance.data / "games.db").exists, 60)
        child = Path(f"/proc/{shell.pid}/task/{shell.pid}/children").read_text().strip()
        assert terminal_of(shell.pid) != 0
        assert terminal_of(child) == 0
        os.write(keyboard, b"\x03")
        assert shell.wait(30) == 130
    finally:
        os.close(keyboard)
        os.close(terminal)


def terminal_of(process):
    return int(Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[4])
