"""The wheel holds the whole app."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]


def test_the_wheel_holds_every_module_and_asset(tmp_path):
    source = tmp_path / "source"
    junk = shutil.ignore_patterns("__pycache__", ".*")
    for package in ("companion", "hardware", "language"):
        shutil.copytree(CHECKOUT / package, source / package, ignore=junk)
    files = {str(path.relative_to(source)) for path in source.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(CHECKOUT / name, source)

    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", *offline, source], cwd=tmp_path, check=True
    )

    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == files
