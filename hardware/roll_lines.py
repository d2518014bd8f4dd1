"""Which lines are rolls: some dice, alone or after a short label that announces them.

Rollers also print boot text and status lines full of small numbers, so a line must match whole,
and one unknown word in its label, such as "max" or "rolling", makes it something else.
"""

import re
from typing import NamedTuple

MOST_DICE = 12
LONGEST_LABEL = 48

# A label has at least one word that announces a roll, and may have filling words around it.
_WORD_FOR_DIE = "dice|die|dado|würfel|wuerfel|dé"
_ANNOUNCING = (
    f"{_WORD_FOR_DIE}|rolled|roll|thrown|throw|threw|tossed|toss|landed|result|outcome|number|num|random"
    "|face|side|pips|🎲|gewürfelt|wurf|ergebnis|augenzahl|zahl|resultado|numero|número|tirada|saiu"
)
_FILLING = (
    "youve|your|you|the|an|a|i|is|was|has|have|got|new|final|current|value|val|generated|detected"
    "|displayed|showing|shows|top|up|on|player|stateonface|red|blue|green|yellow|white|black"
    "|this|drawn|chosen|chose"
)
_LABEL = f"(?:{_FILLING})*(?:{_ANNOUNCING})(?:{_FILLING}|{_ANNOUNCING})*"

_DIE = "[0-9]{1,3}"
_DICE = rf"{_DIE}(?:(?:[ ,]and | ?[&+|;] ?|[ ,]){_DIE})*"
_TOTAL = r"[ ,;|(]*(?:total|sum)(?: is)?[ :=]?([0-9]+)\)?"
_KIND = r"\b[0-9]?d(?:4|6|8|10|12|20)\b"  # An example is "2d6".
_NUMBERED = (
    rf"(?:{_WORD_FOR_DIE}|d|roll) ?#?([0-9]+)[:=]({_DIE})[ ,;|]*"  # An example is "die 1:3".
)


class Reading(NamedTuple):
    """Holds what one line says of a roll. It is empty if the line says nothing of one."""

    dice: tuple[int, ...] = ()
    number: int | None = None  # A die on a line of its own says which of several it is.
    total: int | None = None  # This is given only by a line that has nothing else.


def read_line(line: str, pattern: str = "") -> Reading:
    """Reads a line by the pattern if there is one, and otherwise by the known shapes."""
    reading = Reading(_by_pattern(line, pattern)) if pattern else _by_shape(line)
    if len(reading.dice) > MOST_DICE:
        return Reading()
    return reading


def _by_shape(line: str) -> Reading:
    line = _tidied(line)
    # A total follows either a word for it, or a sum such as "3 + 5 =".
    summed = re.fullmatch(rf"(.*?){_TOTAL}", line) or re.fullmatch(r"(.*\+.*)=([0-9]+)", line)
    if not summed:
        return _dice_in(line)
    before_total = summed[1]
    total = int(summed[2])
    if not before_total:
        return Reading(total=total)
    reading = _dice_in(before_total)
    if sum(reading.dice) != total:
        return Reading()
    return reading


def _tidied(line: str) -> str:
    """Returns a line in lower case, without spare spaces or an ending such as "on a d6!"."""
    line = " ".join(line.lower().split())
    line = re.sub(r" ?([:,=]) ?", r"\1", line)
    return re.sub(rf"(?: on an? {_KIND}| \({_KIND}\))?[ !.*=<\]}}🎲-]*$", "", line)


def _dice_in(line: str) -> Reading:
    if re.fullmatch(rf"(?:{_NUMBERED}){{2,}}", line):
        return _numbered_dice_in(line)
    # The label cannot end in a sign or a point, which would belong to the number.
    found = re.fullmatch(rf"(|.*?[^0-9.-])({_DICE})", line)
    if not found:
        return Reading()
    label = found[1]
    dice = _numbers(found[2])
    if label in ("", "["):
        return Reading(dice)
    if not _announces(label, several=len(dice) > 1):
        return Reading()
    numbered = re.search(rf"(?:{_WORD_FOR_DIE}) ?#?([0-9]+)\b(?!d)", label)
    if numbered and len(dice) == 1:
        return Reading(dice, number=int(numbered[1]))
    return Reading(dice)


def _numbered_dice_in(line: str) -> Reading:
    """Reads a line such as "die 1:3,die 2:5", whose dice must be numbered in order from 1."""
    dice = []
    for expected, (number, face) in enumerate(re.findall(_NUMBERED, line), start=1):
        if int(number) != expected:
            return Reading()
        dice.append(int(face))
    return Reading(tuple(dice))


def _announces(label: str, several: bool) -> bool:
    """Says whether a label announces a roll, of one die or of several."""
    if len(label) > LONGEST_LABEL:
        return False
    if re.search(r"roll[ _]?num", label):  # A "roll number" counts the rolls.
        return False
    # Anyone's name may come first, as in "Ana rolled a".
    label = re.sub(r"^[^\W\d]+ (rolled|threw) (?:an? )?$", r"\1", label)
    # The number in "player 2" or "roll #17" is no die.
    label = re.sub(rf"({_WORD_FOR_DIE}|roll|throw|player) ?#?[0-9]+(?=[ :=])", r"\1", label)
    label = re.sub(_KIND, "die", label)
    if several:  # With one number, a plural is a count.
        label = re.sub(r"(roll|result|value|number|face|dado)s\b", r"\1", label)
    # Without spaces, "diceValue" and "dice value" are one label.
    letters = re.sub(r"[ :=!.,*>_'’\"\[\](){-]", "", label)
    return re.fullmatch(_LABEL, letters) is not None


def _by_pattern(line: str, pattern: str) -> tuple[int, ...]:
    match = re.fullmatch(pattern, line.strip(), re.IGNORECASE)
    if not match:
        return ()
    captured = " ".join(match.groups(default="")).strip()
    if not re.fullmatch(rf"{_DIE}(?:[\s,;]+{_DIE})*", captured):
        return ()
    return _numbers(captured)


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall("[0-9]+", text))
