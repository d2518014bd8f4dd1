"""Which lines are rolls: some dice, alone or after a short label that announces them.

Rollers also print boot text and status lines full of small numbers, so a line must match whole,
and one unknown word in its label, such as "max" or "rolling", makes it something else.
"""

import re
from typing import NamedTuple

MOST_DICE = 12
LONGEST_LABEL = 48

_A_DIE = "dice|die|dado|würfel|wuerfel|dé"
_ANNOUNCING = (
    f"{_A_DIE}|rolled|roll|thrown|throw|threw|tossed|toss|landed|result|outcome|number|num|random"
    "|face|side|pips|🎲|gewürfelt|wurf|ergebnis|augenzahl|zahl|resultado|numero|número|tirada|saiu"
)
_FILLING = (
    "youve|your|you|the|an|a|i|is|was|has|have|got|new|final|current|value|val|generated|detected"
    "|displayed|showing|shows|top|up|on|player|stateonface|red|blue|green|yellow|white|black"
)
_LABEL = f"(?:{_FILLING})*(?:{_ANNOUNCING})(?:{_FILLING}|{_ANNOUNCING})*"

_DIE = "[0-9]{1,3}"
_DICE = rf"{_DIE}(?:(?:[ ,]and | ?[&+|;] ?|[ ,]){_DIE})*"
_TOTAL = r"[ ,;|(]*(?:total|sum)(?: is)?[ :=]?([0-9]+)\)?"
_KIND = r"\b[0-9]?d(?:4|6|8|10|12|20)\b"  # as in "2d6"
_NUMBERED = rf"(?:{_A_DIE}|d|roll) ?#?([0-9]+)[:=]({_DIE})[ ,;|]*"


class Reading(NamedTuple):
    """Empty for a line that says nothing of a roll."""

    dice: tuple[int, ...] = ()
    number: int | None = None  # which die of several this is, on a line of its own
    total: int | None = None  # on a line of its own


def read_line(line: str, pattern: str = "") -> Reading:
    """A pattern replaces the known shapes."""
    reading = Reading(_by_pattern(line, pattern)) if pattern else _by_shape(line)
    return reading if len(reading.dice) <= MOST_DICE else Reading()


def _by_shape(line: str) -> Reading:
    line = re.sub(r" ?([:,=]) ?", r"\1", " ".join(line.lower().split()))
    line = re.sub(rf"(?: on an? {_KIND}| \({_KIND}\))?[ !.*=<\]}}🎲-]*$", "", line)
    summed = re.fullmatch(rf"(.*?){_TOTAL}", line) or re.fullmatch(r"(.*\+.*)=([0-9]+)", line)
    if not summed:
        return _dice_in(line)
    if not summed[1]:
        return Reading(total=int(summed[2]))
    reading = _dice_in(summed[1])
    return reading if sum(reading.dice) == int(summed[2]) else Reading()


def _dice_in(line: str) -> Reading:
    if re.fullmatch(rf"(?:{_NUMBERED}){{2,}}", line):
        labels, dice = zip(*re.findall(_NUMBERED, line), strict=True)
        in_order = list(map(int, labels)) == list(range(1, len(dice) + 1))
        return Reading(tuple(map(int, dice))) if in_order else Reading()
    # The label cannot end in a sign or a point, which would belong to the number.
    found = re.fullmatch(rf"(|.*?[^0-9.-])({_DICE})", line)
    if not found:
        return Reading()
    label, dice = found[1], _numbers(found[2])
    if label in ("", "["):
        return Reading(dice)
    if not _announces(label, several=len(dice) > 1):
        return Reading()
    numbered = re.search(rf"(?:{_A_DIE}) ?#?([0-9]+)\b(?!d)", label)
    return Reading(dice, int(numbered[1]) if numbered and len(dice) == 1 else None)


def _announces(label: str, several: bool) -> bool:
    if len(label) > LONGEST_LABEL or re.search(r"roll[ _]?num", label):  # which counts the rolls
        return False
    label = re.sub(r"^[^\W\d]+ (rolled|threw) (?:an? )?$", r"\1", label)  # after anyone's name
    label = re.sub(rf"({_A_DIE}|roll|throw|player) ?#?[0-9]+(?=[ :=])", r"\1", label)
    label = re.sub(_KIND, "die", label)
    if several:  # With one number, a plural is a count.
        label = re.sub(r"(roll|result|value|number|face|dado)s\b", r"\1", label)
    # Without spaces, "diceValue" and "dice value" are one label.
    letters = re.sub(r"[ :=!.,*>_'’\"\[\](){-]", "", label)
    return re.fullmatch(_LABEL, letters) is not None


def _by_pattern(line: str, pattern: str) -> tuple[int, ...]:
    match = re.fullmatch(pattern, line.strip(), re.IGNORECASE)
    captured = " ".join(match.groups("")).strip() if match else ""
    return _numbers(captured) if re.fullmatch(rf"{_DIE}(?:[\s,;]+{_DIE})*", captured) else ()


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall("[0-9]+", text))
