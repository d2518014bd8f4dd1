"""Works out the touch settings from taps on known places."""

from collections.abc import Sequence

from hardware.config import TouchConfig

MOST_ASTRAY = 0.06  # A tap may miss by this share of the screen's side.


def calibrated(
    places: Sequence[tuple[float, float]], taps: Sequence[tuple[int, int]]
) -> TouchConfig | None:
    """Returns the settings that put the taps on the places, or None if the taps missed them.

    Places run from 0 to 1 on the unturned screen.
    """
    across, down = zip(*places, strict=True)
    raw_x, raw_y = zip(*taps, strict=True)

    x_ends = _ends(across, raw_x)
    y_ends = _ends(down, raw_y)
    if x_ends and y_ends:
        return TouchConfig(
            x_range=tuple(sorted(x_ends)),
            y_range=tuple(sorted(y_ends)),
            swap_xy=False,
            invert_x=_runs_backwards(x_ends),
            invert_y=_runs_backwards(y_ends),
        )

    # The panel's x may run down the screen, and its y across.
    x_ends = _ends(down, raw_x)
    y_ends = _ends(across, raw_y)
    if x_ends and y_ends:
        return TouchConfig(
            x_range=tuple(sorted(x_ends)),
            y_range=tuple(sorted(y_ends)),
            swap_xy=True,
            # Inverting comes after swapping, so each axis takes the other's direction.
            invert_x=_runs_backwards(y_ends),
            invert_y=_runs_backwards(x_ends),
        )
    return None


def _runs_backwards(ends: tuple[int, int]) -> bool:
    start, end = ends
    return start > end


def _ends(places: Sequence[float], raws: Sequence[int]) -> tuple[int, int] | None:
    """Returns the panel's own numbers at the screen's two edges, if it follows that direction."""
    from statistics import linear_regression  # Importing it here spares start-up.

    slope, start = linear_regression(places, raws)
    misses = [abs(start + slope * place - raw) for place, raw in zip(places, raws, strict=True)]
    # The extra 1 refuses a panel that gives the same number everywhere.
    if max(misses) + 1 <= MOST_ASTRAY * abs(slope):
        return round(start), round(start + slope)
    return None
