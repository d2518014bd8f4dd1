"""Follows docs/adding-a-game.md to the letter, and plays the game that it makes.

The game goes into a copy of the source, and tests/guide_example.py plays it in a process of its
own. So the checkout gains no file, and no other test finds the game registered.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
GUIDE = (CHECKOUT / "docs/adding-a-game.md").read_text()

# The guide gives each file as its path, a colon, and a block of code.
FILE = re.compile(r"^`(?P<path>\S+\.py)`:\n\n```python\n(?P<code>.*?)^```$", re.M | re.S)
REGISTERING = re.compile(r'Add `(?P<name>"\w+")` to `GAMES` in \[`(?P<path>\S+)`\]')


def copy_source(copy):
    for package in ("companion", "hardware", "language", "tests"):
        shutil.copytree(CHECKOUT / package, copy / package, ignore=shutil.ignore_patterns(".*"))
    shutil.copy(CHECKOUT / "pyproject.toml", copy)


def write_files(guide, copy):
    files = list(FILE.finditer(guide))
    assert len(files) == guide.count("```python"), "a block of code has no path above it"
    for file in files:
        path = copy / file["path"]
        path.parent.mkdir(exist_ok=True)
        path.write_text(file["code"])


def register(guide, copy):
    step = REGISTERING.search(guide)
    path = copy / step["path"]
    source = path.read_text()
    path.write_text(source.replace("\nGAMES = (", f"\nGAMES = ({step['name']}, "))


def follow_and_play(guide, folder):
    """Returns the finished run of pytest on the guide's game."""
    copy = folder / "source"
    copy_source(copy)
    write_files(guide, copy)
    register(guide, copy)
    options = ["--exitfirst", "--tb=short", f"--basetemp={folder / 'plays'}"]
    return subprocess.run(
        [sys.executable, "-m", "pytest", *options, "tests/guide_example.py"],
        cwd=copy,
        env={**os.environ, "PYTHONPATH": str(copy), "PYTEST_ADDOPTS": ""},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=300,
    )


def test_the_guides_game_can_be_played(tmp_path):
    run = follow_and_play(GUIDE, tmp_path)
    assert run.returncode == pytest.ExitCode.OK, run.stdout


@pytest.mark.parametrize(
    ("left_out", "complaint"),
    [
        (r"    corrections=.*\n", "Missing required argument 'corrections'"),
        (r"    def is_own\(.*\n.*\n", "in is_own\n    raise NotImplementedError"),
    ],
    ids=["corrections", "is_own"],
)
def test_a_guide_that_leaves_out_a_required_part_fails(tmp_path, left_out, complaint):
    guide, removals = re.subn(left_out, "", GUIDE)
    assert removals == 1
    run = follow_and_play(guide, tmp_path)
    assert run.returncode == pytest.ExitCode.TESTS_FAILED, run.stdout
    assert complaint in run.stdout
