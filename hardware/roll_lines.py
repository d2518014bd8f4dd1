"""The shapes of line that are rolls.

Rollers also print boot text and status lines full of small numbers, so a line must match whole.
"""

import re

MOST_DICE = 12

_DIE = r"[0-9]{1,3}"
_DICE = rf"{_DIE}(?:[ ,]{_DIE})*"
_PLAIN = re.compile(
    rf"(?:roll[ :]?|you rolled(?::| an? | )|dice:|result:|roll state:on_face value:)?({_DICE})"
)
_NUMBERED = re.compile(rf"((?:dice ?[0-9]+:{_DIE}[ ,]){{2,}})(?:total:([0-9]+),)?")


def read_dice(line: str, pattern: str = "") -> tuple[int, ...]:
    """The dice that a line reports, or none. A pattern replaces the known shapes."""
    dice = _by_pattern(line, pattern) if pattern else _by_shape(line)
    return dice if len(dice) <= MOST_DICE else ()


def _by_shape(line: str) -> tuple[int, ...]:
    line = re.sub(r" ?([:,]) ?", r"\1", " ".join(line.lower().split()))
    if line.startswith("you rolled"):
        line = line.rstrip("!. ")
    if plain := _PLAIN.fullmatch(line):
        return _numbers(plain[1])
    if numbered := _NUMBERED.fullmatch(line + ","):
        numbers = _numbers(numbered[1])
        labels, dice = numbers[::2], numbers[1::2]
        adds_up = numbered[2] is None or int(numbered[2]) == sum(dice)
        if adds_up and labels == tuple(range(1, len(dice) + 1)):
            return dice
    return ()


def _by_pattern(line: str, pattern: str) -> tuple[int, ...]:
    match = re.fullmatch(pattern, line.strip(), re.IGNORECASE)
    captured = " ".join(match.groups("")).strip() if match else ""
    return _numbers(captured) if re.fullmatch(rf"{_DIE}(?:[\s,;]+{_DIE})*", captured) else ()


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall("[0-9]+", text))
