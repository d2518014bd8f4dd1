"""Our own CPU time on the Pi 4's and 5's graphics driver.

As root, after `./setup.sh test --vm`: .venv/bin/python -m tests.bench.v3d [--rounds N] [--size W H]
"""

import argparse
import json
from collections import defaultdict
from itertools import chain
from math import ceil
from statistics import median

from companion.ui.toolkit.motion import FRAMES_A_SECOND
from tests.bench.figures import heading, percentile_95, row
from tests.bench.own_time import TABLES
from tests.vm.drivers import run_on

SLOWEST = 5  # So many screens are named.


def measure(part, rounds, size):
    """Returns the samples of each round."""
    outputs = [run_on("v3d", "-m", "tests.bench.own_time", part, *size) for _ in range(rounds)]
    return [json.loads(output.splitlines()[-1]) for output in outputs]


def by_name(rounds):
    """Returns, for each name, a list of samples from each round."""
    samples = defaultdict(list)
    for times in rounds:
        for name, in_this_round in times.items():
            samples[name].append(in_this_round)
    return samples


def frame_rate(times):
    """Frames keep to a beat, so one that overruns it costs the next."""
    beats = sum(ceil(ms * FRAMES_A_SECOND / 1000) for ms in times)
    return FRAMES_A_SECOND * len(times) / beats


def print_taps(rounds):
    heading(
        "A tap, ms (aim: 1 at the median)", "Median", "95th percentile", "Median in the first play"
    )
    for name, samples in by_name(rounds).items():
        times = [ms for plays in samples for play in plays for ms in play]
        first_times = [ms for first_play, *_later in samples for ms in first_play]
        costs = (median(times), percentile_95(times), median(first_times))
        row(name, *(f"{ms:.2f}" for ms in costs))


def print_moments(evenings):
    heading(
        "A moment’s frame, ms (aim: 3 at the 95th percentile)",
        "Median",
        "95th percentile",
        "Slowest",
        "Frames a second",
    )
    for who, rounds in evenings.items():
        for name, samples in by_name(times["moments"] for times in rounds).items():
            times = list(chain.from_iterable(samples))
            slowest = median(map(max, samples))
            costs = (f"{ms:.1f}" for ms in (median(times), percentile_95(times), slowest))
            row(f"{name.capitalize()}, with {who}", *costs, f"{frame_rate(times):.0f}")


def print_screens(title, kind, evenings):
    heading(title, "Screens", "Median", "The slowest")
    for who, rounds in evenings.items():
        screens = by_name(times[kind] for times in rounds)
        every_time = [ms for samples in screens.values() for ms in chain.from_iterable(samples)]
        # A screen's figure is its slowest time in an evening, at the median of the rounds.
        worst = {name: median(map(max, samples)) for name, samples in screens.items()}
        slowest = sorted(worst, key=worst.get, reverse=True)[:SLOWEST]
        named = ", ".join(f"{name} {worst[name]:.1f}" for name in slowest)
        row(f"With {who}", len(screens), f"{median(every_time):.1f}", named)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--size", nargs=2, default=["800", "480"], metavar=("W", "H"))
    args = parser.parse_args()
    print_taps(measure("taps", args.rounds, args.size))
    evenings = {who: measure(who, args.rounds, args.size) for who in TABLES}
    print_moments(evenings)
    print_screens("Opening a screen, ms (aim: 8 for the slowest)", "openings", evenings)
    print_screens("Any other frame, ms", "others", evenings)
