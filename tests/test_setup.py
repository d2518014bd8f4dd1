"""setup.sh, on a copy whose package managers only write down what they are asked."""

import shutil
import subprocess
import tomllib
from importlib.metadata import requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

CHECKOUT = Path(__file__).parents[1]

PRETEND = r"""
apt-get() {
    echo "apt-get $*" >>"$checkout/calls"
    echo "Reading package lists..."
    case $* in
    *update) [[ ! -e $checkout/offline ]] && rm -f "$checkout/stale" ;;
    *) [[ ! -e $checkout/stale ]] && printf 'installed %s \n' "$@" >>"$checkout/packages" ;;
    esac
}
apt-cache() { grep -qx "$2" "$checkout/offered" && echo "Candidate: 1.0"; }
dpkg-query() { cat "$checkout/packages"; }
env() { "${@:2}"; }
id() { cat "$checkout/uid"; }
sudo() { printf 'sudo ' >>"$checkout/calls" && "$@"; }
make_venv() {
    echo pip >>"$checkout/calls"
    [[ ! -e $checkout/offline ]] || die "No network."
    mkdir -p "$1/bin"
    printf '#!/bin/sh\nprintf "%%s\\n" "$PWD" "$@"; exit 3' >"$1/bin/table-companion"
    chmod +x "$1/bin/table-companion"
}
"""


class Machine:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        shutil.copytree(CHECKOUT / "scripts", folder / "scripts")
        for name in ("setup.sh", "constraints.txt", "pyproject.toml"):
            shutil.copy(CHECKOUT / name, folder)
        self.add("scripts/lib.sh", PRETEND)
        self.add("packages")
        self.add("offered")
        self.add("uid", "1000")

    def add(self, name: str, text: str = "") -> None:
        with (self.folder / name).open("a") as file:
            file.write(text)

    def setup(self, *words: str) -> subprocess.CompletedProcess[str]:
        (self.folder / "calls").write_text("")
        command = [self.folder / "setup.sh", *words]
        return subprocess.run(command, cwd=self.folder.parent, capture_output=True, text=True)

    @property
    def calls(self) -> str:
        return (self.folder / "calls").read_text()


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path / "my checkout")


def test_run_hands_over_its_arguments_folder_output_and_exit_status(machine, tmp_path):
    done = machine.setup("run", "score", "game night.json")
    assert done.stdout.splitlines() == [str(tmp_path), "score", "game night.json"]
    assert done.returncode == 3


def test_the_second_run_installs_nothing(machine):
    machine.setup("run")
    assert "libgl1" in machine.calls
    assert "pip" in machine.calls
    assert machine.setup("run").returncode == 3
    assert machine.calls == ""


@pytest.mark.parametrize("changed", ["constraints.txt", "pyproject.toml"])
def test_changed_requirements_are_installed(machine, changed):
    machine.setup("run")
    machine.add(changed, "# changed\n")
    machine.setup("run")
    assert machine.calls == "pip\n"


def test_only_missing_packages_are_installed(machine):
    machine.add("packages", "installed libgl1 \nconfig-files libgbm1 \n")
    machine.add("packages", "installed libmtdev1t64 libmtdev1 (= 1.1.7)\n")
    machine.setup("run")
    assert {"libgl1", "libgbm1", "libmtdev1"} & set(machine.calls.split()) == {"libgbm1"}


@pytest.mark.parametrize(("uid", "sudo"), [("0", False), ("1000", True)])
def test_sudo_is_for_those_who_are_not_root(machine, uid, sudo):
    (machine.folder / "uid").write_text(uid)
    machine.setup("run")
    assert machine.calls.startswith("sudo apt-get" if sudo else "apt-get")


@pytest.mark.parametrize("stale", [False, True])
def test_package_lists_are_refreshed_only_when_stale(machine, stale):
    if stale:
        machine.add("stale")
    assert machine.setup("run").returncode == 3
    assert ("update" in machine.calls) == stale


@pytest.mark.parametrize("offered", [False, True])
def test_micropython_is_installed_for_tests_where_the_system_offers_it(machine, offered):
    if offered:
        machine.add("offered", "micropython\n")
    machine.setup("test")
    assert "pip" in machine.calls
    assert ("micropython" in machine.calls) == offered


def test_packages_that_cannot_be_fetched_are_named(machine):
    machine.add("stale")
    machine.add("offline")
    done = machine.setup("run")
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("Could not install python3-venv")


def test_an_install_that_failed_is_tried_again(machine):
    machine.add("offline")
    assert machine.setup("run").returncode == 1
    (machine.folder / "offline").unlink()
    assert machine.setup("run").returncode == 3


def test_an_unknown_command_gets_the_usage(machine):
    done = machine.setup("instal")
    assert (done.returncode, machine.calls) == (2, "")
    assert done.stderr.startswith("Usage:")


def test_every_package_that_setup_installs_is_pinned():
    pyproject = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
    project = pyproject["project"]
    waiting = project["dependencies"] + project["optional-dependencies"]["test"]
    needed = {"setuptools"}
    while waiting:
        package = Requirement(waiting.pop())
        name = canonicalize_name(package.name)
        if name not in needed and (not package.marker or package.marker.evaluate({"extra": ""})):
            needed.add(name)
            waiting += requires(name) or []
    lines = (CHECKOUT / "constraints.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    pinned = {canonicalize_name(pin.name) for pin in pins if str(pin.specifier).startswith("==")}
    assert needed - pinned == set()
