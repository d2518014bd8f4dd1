"""Asks for a slow job to be done, and brings back the reply."""

import os
import sys
from pathlib import Path

import msgspec
from msgspec import Struct

from hardware.sticks import Stick
from language import _, chosen

BACKUP = "Table Companion/"  # Among the things on a stick, this stands for the whole backup.
MOST_SECONDS = 30 * 60


class Job(Struct, frozen=True):
    name: str  # It names a function in `commands.jobs`.
    data: str = ""  # This is the path of the folder of games.
    what: str = ""  # The job works on this: a thing on the stick, a time, a zone or a file.
    stick: Stick | None = None
    language: str = msgspec.field(default_factory=chosen)  # The reply is worded in it.


class Reply(Struct, frozen=True):
    lines: list[str] = []
    trouble: str = ""  # It says why the job was not done.
    findings: list[tuple[str, str, str]] = []  # Each has a verdict, a part and a text.


def python_process(module: str) -> tuple[list[str], dict[str, str]]:
    """Returns the command and the environment that run one of our modules."""
    project_folder = Path(__file__).parents[2]
    command = [sys.executable, "-P", "-m", module]
    environment = os.environ | {"PYTHONPATH": str(project_folder)}
    return command, environment


def ask(job: Job) -> Reply:
    """Runs the job in its own process, which cannot slow the screen or hang it on a dead stick."""
    import subprocess

    command, environment = python_process("companion.commands.jobs")
    try:
        done = subprocess.run(
            command,
            input=msgspec.json.encode(job),
            stdout=subprocess.PIPE,
            env=environment,
            timeout=MOST_SECONDS,
        )
        return msgspec.json.decode(done.stdout, type=Reply)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return Reply(trouble=_("it stopped unexpectedly"))
