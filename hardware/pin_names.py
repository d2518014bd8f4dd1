"""The Pi's 40-pin header, and the names that gpiozero gives its pins."""

import re

# This gives the BCM number at each position on the header. The others are power and ground.
BOARD = {
    3: 2, 5: 3, 7: 4, 8: 14, 10: 15, 11: 17, 12: 18, 13: 27, 15: 22, 16: 23,
    18: 24, 19: 10, 21: 9, 22: 25, 23: 11, 24: 8, 26: 7, 27: 0, 28: 1, 29: 5,
    31: 6, 32: 12, 33: 13, 35: 19, 36: 16, 37: 26, 38: 20, 40: 21,
}  # fmt: skip

# This gives the position on the header for each WiringPi number.
WIRING_PI = {
    0: 11, 1: 12, 2: 13, 3: 15, 4: 16, 5: 18, 6: 22, 7: 7, 8: 3, 9: 5,
    10: 24, 11: 26, 12: 19, 13: 21, 14: 23, 15: 8, 16: 10, 21: 29, 22: 31, 23: 33,
    24: 35, 25: 37, 26: 32, 27: 36, 28: 38, 29: 40, 30: 27, 31: 28,
}  # fmt: skip


def bcm_number(name: str) -> int | None:
    """Returns the BCM number of a pin such as "17", "GPIO17" or "BOARD11", if it is a GPIO pin."""
    match = re.fullmatch(r"(|gpio|bcm|board|j8:|wpi) ?([0-9]{1,2})", name.strip().lower())
    if not match:
        return None
    scheme = match[1]
    number = int(match[2])
    if scheme == "wpi":
        return BOARD[WIRING_PI[number]] if number in WIRING_PI else None
    if scheme in ("board", "j8:"):
        return BOARD.get(number)
    return number if number in BOARD.values() else None
