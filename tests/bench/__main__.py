"""The benchmark. From the checkout: .venv/bin/python -m tests.bench [PART ...] [--rounds N]"""

import argparse
import compileall
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.bench import beside, phones, within

IN_A_WINDOW = ("screens", "long_plays", "growth", "stored_plays")
PARTS = ("commands", "start", *beside.WAYS, "phones", *IN_A_WINDOW)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
parser.add_argument("--rounds", type=int, default=3)
args = parser.parse_args()
parts = args.parts or PARTS
if unknown := set(parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")

for package in ("companion", "hardware", "language"):
    compileall.compile_dir(package, quiet=1)  # as installing does
with tempfile.TemporaryDirectory() as folder:
    scratch = Path(folder)
    rig = beside.Rig(scratch)
    if {"commands", "start"} & set(parts):  # its imports store the plays
        within.write_records(scratch)
        within.commands(scratch)
    if "commands" in parts:
        within.usb_stick(scratch)
    if "start" in parts:
        beside.start_and_idle(rig, args.rounds, scratch / "stored5000")
    if ways := [way for way in beside.WAYS if way in parts]:
        beside.presses(rig, args.rounds, ways)
    if "phones" in parts:
        phones.phone_entries(rig, args.rounds)
        phones.own_taps(rig, args.rounds)
    for part in IN_A_WINDOW:
        if part in parts:  # each in a new process, so that nothing is already cached
            subprocess.run([sys.executable, "-m", "tests.bench.within", part, folder], check=True)
    rig.screen.close()
