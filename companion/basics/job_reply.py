"""Asking for a slow job, and what comes back."""

import os
import sys
from pathlib import Path

import msgspec
from msgspec import Struct

from hardware.sticks import Stick
from language import _, chosen

BACKUP = "Table Companion/"  # Among the things on a stick, this stands for the whole backup.
LONGEST = 30 * 60  # seconds


class Job(Struct, frozen=True):
    name: str  # of a function in `jobs`
    data: str = ""  # the folder of games
    what: str = ""
    stick: Stick | None = None
    language: str = msgspec.field(default_factory=chosen)  # of the reply


class Reply(Struct, frozen=True):
    lines: list[str] = []
    trouble: str = ""  # why it was not done
    findings: list[tuple[str, str, str]] = []  # each one's verdict, part and text


def python_process(module: str) -> tuple[list[str], dict[str, str]]:
    """The command and the environment that run one of our modules."""
    package = {"PYTHONPATH": str(Path(__file__).parents[2])}
    return [sys.executable, "-P", "-m", module], os.environ | package


def ask(job: Job) -> Reply:
    """In a process of its own, which cannot hold the screen up, nor hang it on a dead stick."""
    import subprocess

    command, environment = python_process("companion.commands.jobs")
    try:
        done = subprocess.run(
            command,
            input=msgspec.json.encode(job),
            stdout=subprocess.PIPE,
            env=environment,
            timeout=LONGEST,
        )
        return msgspec.json.decode(done.stdout, type=Reply)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return Reply(trouble=_("it stopped unexpectedly"))
