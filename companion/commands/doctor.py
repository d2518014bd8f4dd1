"""`table-companion doctor`: checks each part of the machine, and says how to fix it."""

from itertools import chain
from pathlib import Path

from companion.commands.checks import disk, machine, wifi
from companion.commands.checks.app_user import app_user_of
from companion.commands.checks.finding import Finding, Findings
from companion.storage.folder import Folder
from hardware.config import Config
from hardware.display import video_driver
from language import harmless


def doctor(settings: Config, problems: list[str], data: Path) -> int:
    """Prints the findings, and returns 1 if any is a failure."""
    status = 0
    for finding in findings(settings, problems, data):
        # A finding may quote a file or its name, which must not steer the terminal.
        print(f"{finding.verdict:<5}{finding.part:<10}{harmless(finding.text)}", flush=True)
        if finding.fix:
            print(f"{'':<15}Fix: {harmless(finding.fix)}", flush=True)
        if finding.verdict == "FAIL":
            status = 1
    return status


def findings(settings: Config, problems: list[str], data: Path) -> Findings:
    driver = video_driver()
    user = app_user_of(data)
    return chain(
        _check_settings(problems),
        machine.check_display(driver),
        machine.check_renderer(driver),
        machine.check_touch(driver, settings, user),
        machine.check_groups(driver, settings, user),
        machine.check_pins(settings, user),
        machine.check_dice(settings.dice, user),
        machine.check_sound(settings.feedback, user),
        wifi.check_wifi(),
        disk.check_storage(data),
        disk.check_sheets(Folder(data)),
        machine.check_fonts(),
    )


def _check_settings(problems: list[str]) -> Findings:
    for problem in problems:
        yield Finding("FAIL", "settings", problem, "Correct the file, then restart the app.")
    if not problems:
        yield Finding("ok", "settings", "no mistakes")
