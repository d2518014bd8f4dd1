"""Disk images of the appliance, installed by its own installer. They are kept between runs."""

import os
import platform
import shutil
import subprocess
import zlib
from pathlib import Path

HERE = Path(__file__).parent
CHECKOUT = HERE.parents[1]
WORK = Path("/var/tmp/table-companion-vm")
CLONE = "/home/player/table-companion"
FIRST_RELEASE = "cbac327"
GAME = {"id": "1", "game": "reign", "players": ["Ana", "Ben"], "entries": [{"type": "end_turn"}]}
GIT = ["git", "-C", CHECKOUT, "-c", f"safe.directory={CHECKOUT}"]


def run(*command):
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    output = done.stdout.decode(errors="replace")
    assert done.returncode == 0, f"{command} failed:\n{output[-4000:]}"
    return output


def inside(root, code):
    """Run shell code in a system that has not booted. It has the network."""
    return run(HERE / "systems.sh", WORK, "inside", root, code)


def checksum(*files):
    return f"{zlib.crc32(b''.join(file.read_bytes() for file in files)):08x}"


def build_systems():
    assert platform.machine() == "aarch64", "the images are built natively, on 64-bit Arm"
    assert os.geteuid() == 0, "building the images needs root"
    assert not WORK.exists() or WORK.stat().st_uid == 0, f"{WORK} is another user's; remove it"
    parts = ("systems.sh", "guest/panel_light.c", "guest/unsign.py", "guest/vm-agent.service")
    stamp = WORK / f"built-{checksum(*(HERE / part for part in parts))}"
    if not stamp.exists():
        remove(WORK)
        WORK.mkdir()
        run(HERE / "systems.sh", WORK, "build")
        stamp.touch()


def remove(folder):
    run("rm", "-rf", "--one-file-system", folder)


def system_with_clone(system):
    """A copy of a system in which the player has cloned the last commit."""
    build_systems()
    root = WORK / "root"
    remove(root)
    run("cp", "-a", WORK / system, root)
    run(*GIT, "bundle", "create", root / "srv/project.bundle", "HEAD")
    inside(root, f"runuser -u player -- git clone --quiet /srv/project.bundle {CLONE}")
    return root


def image(suite, release="HEAD"):
    """An appliance at that release, whose clone is at the last commit, ready to upgrade."""
    build_systems()
    guest = sorted((HERE / "guest").glob("*.*"))
    head = run(*GIT, "rev-parse", "--short", "HEAD").strip()
    file = WORK / f"{suite}-{release}-{head}-{checksum(*guest, Path(__file__))}.img"
    if not file.exists():
        for old in WORK.glob(f"{suite}-{release}-*.img"):
            old.unlink()
        root = system_with_clone(suite)
        shutil.copytree(HERE / "guest", root / "srv/guest")
        inside(root, INSTALL.format(clone=CLONE, release=release, head=head))
        partial, eager = WORK / "partial.img", "lazy_itable_init=0,lazy_journal_init=0"
        partial.unlink(missing_ok=True)
        run("mkfs.ext4", "-q", "-E", eager, "-d", root, partial, "3G")
        partial.rename(file)
    return file


# The machine has no network, so the packages that an upgrade needs are fetched beforehand.
INSTALL = """
cd {clone}
runuser -u player -- git checkout --quiet {release}
./setup.sh install
apt-get install --yes --no-install-recommends systemd-timesyncd  # as Raspberry Pi OS has
runuser -u player -- git checkout --quiet {head}
/opt/table-companion/venv/bin/pip download --quiet --dest /srv/wheels -c constraints.txt \\
    setuptools $(sed -n '/^dependencies/,/]/s/^ *"\\([a-z]*\\).*/\\1/p' pyproject.toml)
printf '[global]\\nno-index = true\\nfind-links = /srv/wheels\\n' >/etc/pip.conf
apt-get clean
apt-get install --download-only --yes --no-install-recommends fonts-noto-core tzdata udisks2 \\
    dnsmasq-base iw nftables wireless-regdb wpasupplicant
# The radios' cases play a router and a phone with these.
apt-get install --yes --no-install-recommends busybox hostapd iproute2 rfkill
touch /etc/.updated /var/.updated
"""
