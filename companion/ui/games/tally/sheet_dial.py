"""A number in the sheet editor."""

from collections.abc import Callable

from companion.ui.toolkit import Dial


def sheet_dial(label: str, value: int, low: int, high: int, set_: Callable[[int], object]) -> Dial:
    """Returns a dial on whose pad "−1" means −1, since a sheet's number is no running score."""
    return Dial(label, value, low, high, set_, minus_starts_afresh=True)
