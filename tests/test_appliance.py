"""The parts of the installer that can be tried without installing.

tests/vm tries the whole of it.
"""

import os
import re
import shutil
import subprocess
import tempfile
import tomllib
from pathlib import Path

import pytest

from companion.commands.cli import parser

CHECKOUT = Path(__file__).parents[1]
UNIT = CHECKOUT / "systemd/table-companion.service"
ORIGINAL = (CHECKOUT / "config/settings.toml").read_text()


def run(*command):
    return subprocess.run(command, capture_output=True, text=True)


def installer(*call):
    return run("bash", "-c", '. "$1"; "${@:2}"', "bash", CHECKOUT / "scripts/appliance.sh", *call)


@pytest.fixture
def switch_on(tmp_path):
    def switch_on(what, text):
        file = tmp_path / "settings.toml"
        file.write_text(text)
        installer(f"switch_on_{what}", file).check_returncode()
        return file.read_text()

    return switch_on


@pytest.mark.parametrize("release", ["bookworm", "trixie"])
def test_64_bit_bookworm_and_trixie_are_supported(release):
    assert installer("check_system", release, "arm64", "/lib/systemd/systemd").returncode == 0


@pytest.mark.parametrize(
    ("system", "reason"),
    [
        (("bullseye", "arm64", "/lib/systemd/systemd"), "this is bullseye"),
        (("", "", ""), "this is another system"),
        (("trixie", "armhf", "/lib/systemd/systemd"), "this is armhf"),
        (("trixie", "arm64", "/sbin/init"), "started by systemd"),
    ],
)
def test_other_systems_are_refused_in_one_line(system, reason):
    done = installer("check_system", *system)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert reason in line


def test_a_folder_in_memory_is_refused_in_one_line():
    done = installer("check_not_in_memory", "/dev/shm/not/made/yet")
    [line] = done.stderr.splitlines()
    assert (done.returncode, "is kept in memory" in line) == (1, True)


@pytest.mark.parametrize(
    ("what", "off", "on"),
    [("buttons", "enabled = false", "enabled = true"), ("dice", 'port = ""', 'port = "auto"')],
)
def test_switching_on_changes_one_line_once(switch_on, what, off, on):
    once = switch_on(what, ORIGINAL)
    lines = zip(ORIGINAL.splitlines(), once.splitlines(), strict=True)
    assert [(old, new) for old, new in lines if old != new] == [(off, on)]
    assert switch_on(what, once) == once


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[dice]\nbaud = 9600",
        "[buttons]",
        "[buttons]\n# enabled = false\ngo = 5\n",
        " [buttons] # mine\r\n  enabled=false # for now\r\n",
    ],
)
def test_buttons_are_switched_on_in_a_file_that_was_edited(switch_on, text):
    assert tomllib.loads(switch_on("buttons", text))["buttons"]["enabled"] is True


def test_the_same_key_in_another_section_is_left_alone(switch_on):
    settings = tomllib.loads(switch_on("buttons", "[buttons]\n[other]\nenabled = false\n"))
    assert settings == {"buttons": {"enabled": True}, "other": {"enabled": False}}


def test_a_port_that_the_owner_chose_is_kept(switch_on):
    text = '[dice]\nport = "/dev/ttyAMA0"\n'
    assert switch_on("dice", text) == text


needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can change owners")


@pytest.fixture
def services_folder():
    """A folder of the user daemon's, beside a file that only root may touch."""
    with tempfile.TemporaryDirectory() as name:  # Other users cannot enter pytest's own folders.
        top = Path(name)
        top.chmod(0o755)
        (top / "roots").write_text("")
        (top / "folder").mkdir()
        shutil.chown(top / "folder", "daemon")
        yield top / "folder"
        assert sorted(path.name for path in top.iterdir()) == ["folder", "roots"]
        assert ((top / "roots").owner(), (top / "roots").read_text()) == ("root", "")


@needs_root
def test_the_settings_are_written_with_their_owner_s_rights(services_folder):
    settings = services_folder / "settings.toml"
    settings.symlink_to("../missing")
    installer("as_user", "daemon", "create_if_missing", settings, "# New").check_returncode()
    installer("as_user", "daemon", "create_if_missing", settings, "# Again").check_returncode()
    assert (settings.owner(), settings.read_text()) == ("daemon", "# New\n")
    settings.unlink()
    settings.symlink_to("../roots")
    assert "denied" in installer("as_user", "daemon", "switch_on_dice", settings).stderr


@needs_root
@pytest.mark.parametrize(("user", "keeps_link"), [("daemon", True), ("nobody", False)])
def test_a_link_is_never_followed_nor_handed_to_a_new_owner(services_folder, user, keeps_link):
    (services_folder / "games.db").touch()
    link = services_folder / "link"
    link.symlink_to("../roots")
    os.lchown(link, services_folder.stat().st_uid, -1)
    installer("hand_over", user, services_folder).check_returncode()
    assert (services_folder / "games.db").owner() == user
    assert link.is_symlink() == keeps_link


@needs_root
@pytest.mark.parametrize(("folders_owner", "counts"), [("root", True), ("daemon", False)])
def test_the_old_desktop_marker_counts_only_in_root_s_folder(tmp_path, folders_owner, counts):
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc/desktop-was-on").touch()
    shutil.chown(tmp_path / "etc", folders_owner)
    places = f"SETTINGS={tmp_path}/etc/settings.toml DESKTOP_WAS_ON={tmp_path}/marker"
    installer("eval", f"{places}; move_old_marker").check_returncode()
    assert (tmp_path / "marker").exists() == counts


@pytest.mark.parametrize("code", ["", "de", "D", "DEU", "XX", "D.", "DE DE", "-e", "DE\nFR"])
def test_the_root_unit_refuses_whatever_is_not_a_country(tmp_path, code):
    """It finds no program but grep, so a code that slipped through could set nothing."""
    (tmp_path / "grep").symlink_to(shutil.which("grep"))
    script = (CHECKOUT / "systemd/set-country.sh").read_text()
    script = script.replace("/etc/modprobe.d", str(tmp_path))
    done = run("env", f"PATH={tmp_path}", "/bin/sh", "-c", script, "set-country", code)
    assert (done.returncode, done.stderr) == (1, "That is not a country's code.\n")


def test_on_a_pi_the_country_is_left_to_raspi_config_and_applied_at_once(tmp_path):
    (tmp_path / "grep").symlink_to(shutil.which("grep"))
    (tmp_path / "sync").symlink_to(shutil.which("true"))
    (tmp_path / "raspi-config").symlink_to(shutil.which("echo"))
    (tmp_path / "iw").symlink_to(shutil.which("echo"))
    done = run("env", f"PATH={tmp_path}", CHECKOUT / "systemd/set-country.sh", "DE")
    assert (done.returncode, done.stdout) == (0, "nonint do_wifi_country DE\nreg set DE\n")


def test_the_manual_lists_the_service_s_groups():
    groups = installer("eval", 'echo "${DEVICE_GROUPS[@]}"').stdout.split()
    manual = (CHECKOUT / "docs/install.md").read_text()
    assert re.findall(r"(?m)^\| `(\w+)` \|", manual) == groups


def test_the_app_understands_the_service_s_command():
    [line] = [line for line in UNIT.read_text().splitlines() if line.startswith("ExecStart=")]
    args = parser().parse_args(line.partition(" -m companion ")[2].split())
    assert args.data == Path("/var/lib/table-companion")
    assert args.config == Path("/etc/table-companion/settings.toml")


@pytest.mark.parametrize(("key", "valid"), [("WatchdogSec", True), ("WatchDogSec", False)])
def test_verifying_the_unit_catches_a_misspelt_key(tmp_path, key, valid):
    unit = tmp_path / UNIT.name
    unit.write_text(UNIT.read_text().replace("WatchdogSec", key))
    assert (run(CHECKOUT / "scripts/verify-unit.sh", unit).returncode == 0) == valid


@pytest.fixture
def wrapper(tmp_path):
    """The installed command, for a user who cannot reach the games. It prints its arguments."""
    text = (CHECKOUT / "scripts/wrapper.sh").read_text()
    text = text.replace("/var/lib/table-companion", str(tmp_path / "out-of-reach"))
    text = text.replace("/opt/table-companion/venv/bin/table-companion", "echo")
    return lambda *words: run("sh", "-c", text, "table-companion", *words)


@pytest.mark.parametrize("command", ["export", "doctor"])
def test_the_command_asks_for_sudo_when_it_needs_the_games(wrapper, command):
    done = wrapper(command)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.endswith(f"sudo table-companion {command}\n")


def test_listen_gets_the_appliance_s_settings_without_sudo(wrapper):
    args = parser().parse_args(wrapper("listen").stdout.split())
    assert args.config == Path("/etc/table-companion/settings.toml")


def test_the_user_s_own_data_folder_wins(wrapper):
    args = parser().parse_args(wrapper("--data", "mine", "export").stdout.split())
    assert args.data == Path("mine")
