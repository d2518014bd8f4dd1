"""Runs the checkout on Mesa's drivers for the Pi's GPUs. It needs a chroot, and no boot.

Mesa's shim stands in for the kernel. The real driver compiles each shader and builds each job,
and no pixel is filled.
"""

import re
import shlex
import shutil
import tempfile
import tomllib
from pathlib import Path

from tests.vm import images
from tests.vm.images import CHECKOUT, WORK

ROOT = WORK / "drivers"
PYTHON = "/opt/venv/bin/python"
PACKAGES = ("companion", "hardware", "language", "tests")
# The first is in a Pi 4 or 5, and the second in a Pi 3 or Zero 2.
RENDERERS = {"v3d": "V3D 4", "vc4": "VC4 V3D 2"}
SHIM = "/usr/lib/aarch64-linux-gnu/lib{driver}_noop_drm_shim.so"
# These lines are about what the shim leaves out, and not about the app.
SHIM_REMARK = re.compile(
    r"(?m)^.*(DRM_SHIM|DRM_IOCTL|ioctl|[Ee]xport failed|Expect corruption).*\n"
)

INSTALL = """
checkout=/srv
source /srv/lib.sh
need_packages "${{RUN_PACKAGES[@]}}" mesa-drm-shim
apt-get clean
make_venv /opt/venv {requirements}
"""


def build_system():
    """Makes a Trixie with the shim and all that the app needs. It is kept between runs."""
    images.build_systems()
    sources = (CHECKOUT / "scripts/lib.sh", CHECKOUT / "constraints.txt")
    stamp = ROOT / f"built-{images.checksum(*sources)}"
    if stamp.exists():
        return
    images.remove(ROOT)
    images.run("cp", "-a", WORK / "clean-trixie", ROOT)
    images.run("cp", *sources, ROOT / "srv")
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    images.inside(ROOT, INSTALL.format(requirements=shlex.join(project["dependencies"])))
    stamp.touch()


def run_on(driver, *arguments):
    """Runs Python on a driver, in a copy of the checkout as it stands. Returns what it prints."""
    build_system()
    with tempfile.TemporaryDirectory(dir=ROOT / "srv") as folder:
        copy = Path(folder)
        for package in PACKAGES:
            shutil.copytree(
                CHECKOUT / package, copy / package, ignore=shutil.ignore_patterns("__pycache__")
            )
        shim = SHIM.format(driver=driver)
        # The app is compiled first, as installing does.
        code = (
            f"cd /srv/{copy.name}; {PYTHON} -m compileall -q companion hardware language;"
            f"LD_PRELOAD={shim} MESA_LOADER_DRIVER_OVERRIDE={driver} HOME=/root"
            f" {PYTHON} {shlex.join(arguments)}"
        )
        return SHIM_REMARK.sub("", images.inside(ROOT, code))
