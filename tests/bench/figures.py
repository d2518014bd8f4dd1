"""Turning samples and /proc into printed figures."""

import math
import statistics
from pathlib import Path


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def percentile_95(samples):
    return sorted(samples)[math.ceil(0.95 * len(samples)) - 1]


def compare_times(label, ours, theirs):
    """Seconds in; the median and the 95th percentile out, in milliseconds."""
    a, b = ([1000 * statistics.median(s), 1000 * percentile_95(s)] for s in (ours, theirs))
    ratios = f"{a[0] / b[0]:.2f} / {a[1] / b[1]:.2f}"
    row(label, f"{a[0]:.1f} / {a[1]:.1f}", f"{b[0]:.1f} / {b[1]:.1f}", ratios)


def compare(label, ours, theirs, digits=0):
    row(label, f"{ours:.{digits}f}", f"{theirs:.{digits}f}", f"{ours / theirs:.2f}")


def pss_mb(pid="self"):
    lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024


def cpu_seconds(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9
