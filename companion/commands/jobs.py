"""The slow jobs that the screen asks for: one is read from standard input, done, and answered."""

import errno
import os
import shutil
import sqlite3
import sys
from importlib.metadata import version
from pathlib import Path

import msgspec

from companion.basics.job_reply import Job, Reply
from companion.basics.refusal import Refused
from companion.commands import doctor
from companion.exchange import stick
from companion.exchange.record import RecordError
from companion.exchange.spreadsheet import write_spreadsheet
from companion.settings.reading import load
from companion.storage.folder import Folder
from companion.storage.merge import Effect
from hardware import clock, sticks
from hardware.faults import Unusable
from language import N_, _, choose, ngettext

STICK_FAULTS = {errno.ENOSPC: N_("the stick is full"), errno.EROFS: N_("the stick is read-only")}


def back_up(job: Job) -> Reply:
    assert job.stick
    if job.stick.is_read_only:
        raise Refused(_(STICK_FAULTS[errno.EROFS]))
    with sticks.mounted(job.stick, to_write=True) as root:
        return Reply(stick.back_up(Folder(Path(job.data)), root, write_spreadsheet))


def look(job: Job) -> Reply:
    assert job.stick
    with sticks.mounted(job.stick, to_write=False) as root:
        return Reply(stick.things_to_bring(root))


def bring(job: Job) -> Reply:
    assert job.stick
    notes: list[str] = []
    with sticks.mounted(job.stick, to_write=False) as root:
        effects = stick.bring(Folder(Path(job.data)), root, job.what, notes.append)
    new = effects[Effect.ADDED] + effects[Effect.KEPT_BOTH]
    updated = effects[Effect.UPDATED]
    already_here = effects[Effect.NONE]
    counts = []
    if effects or not notes:  # Notes need no "0 games" before them.
        counts.append(ngettext("{n} game brought in", "{n} games brought in", new))
    if updated:
        counts.append(ngettext("{n} brought up to date", "{n} brought up to date", updated))
    if already_here:
        counts.append(ngettext("{n} was here already", "{n} were here already", already_here))
    return Reply(counts + notes)


def set_time(job: Job) -> Reply:
    clock.set_time(int(job.what))
    return Reply()


def set_zone(job: Job) -> Reply:
    clock.set_zone(job.what)
    return Reply()


def health(job: Job) -> Reply:
    """Replies with the app's version, the free bytes and the doctor's findings."""
    file = Path(job.what)
    settings, problems = load(file if file.exists() else None)
    findings = doctor.findings(settings, problems, Path(job.data))
    about = [version("table-companion"), str(shutil.disk_usage(job.data).free)]
    rows: list[tuple[str, str, str]] = [
        (finding.verdict, finding.part, finding.text) for finding in findings
    ]
    return Reply(about, findings=rows)


JOBS = {job.__name__: job for job in (back_up, look, bring, set_time, set_zone, health)}


def do(job: Job) -> Reply:
    try:
        return JOBS[job.name](job)
    except (Refused, RecordError) as reason:
        return Reply(trouble=str(reason))
    except (Unusable, OSError, sqlite3.Error) as error:
        return Reply(trouble=_trouble_in_words(job, error))


def _trouble_in_words(job: Job, error: Exception) -> str:
    if job.stick and job.stick not in sticks.sticks():
        return _("the stick was pulled out")
    if not isinstance(error, OSError):
        return str(error)
    if job.name == "back_up" and error.errno in STICK_FAULTS:
        return _(STICK_FAULTS[error.errno])
    return error.strerror or str(error)


if __name__ == "__main__":
    os.nice(19)  # The screen comes first.
    asked = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    choose(asked.language)
    sys.stdout.buffer.write(msgspec.json.encode(do(asked)))
