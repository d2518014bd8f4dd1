"""The cues. Each has its own rhythm, so that a light or a one-note buzzer tells them apart."""

from typing import NamedTuple


class Note(NamedTuple):
    hertz: int
    seconds: float
    rest: float = 0.04


Tune = tuple[Note, ...]

# These run from least to most important. Of several cues at once, the last here is played.
TUNES: dict[str, Tune] = {
    "tick": (Note(1319, 0.03),),
    "refusal": (Note(330, 0.09), Note(247, 0.2)),
    "nudge": (Note(880, 0.07, 0.07),) * 3,
    "warning": (Note(659, 0.25, 0.1), Note(880, 0.25)),
    "alarm": (Note(494, 0.18), Note(415, 0.18), Note(294, 0.5)),
    "last_round": (Note(784, 0.3, 0.12), Note(784, 0.3, 0.12), Note(587, 0.5)),
    "revolution": (
        Note(392, 0.08),
        Note(392, 0.08),
        Note(392, 0.08),
        Note(523, 0.35),
        Note(466, 0.14),
        Note(622, 0.5),
    ),
    "fall": (
        Note(622, 0.3, 0.2),
        Note(440, 0.07),
        Note(370, 0.07),
        Note(294, 0.07),
        Note(220, 0.55),
    ),
    "win": (Note(523, 0.09), Note(659, 0.09), Note(784, 0.09), Note(1047, 0.45)),
}
