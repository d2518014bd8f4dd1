"""Teaching the device a roller's lines: roll, tap the result, and tap the die in it."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from companion.basics.refusal import Refused
from companion.settings.values import LONGEST_PATTERN
from companion.ui.device import Device
from companion.ui.health import Health
from companion.ui.screens.device.hardware import roller_status
from companion.ui.toolkit import Choice, Page, Screen, short, theme
from companion.ui.toolkit.layout import (
    BELOW_HEADER,
    BODY,
    FOOTER,
    GAP,
    HAIR,
    KEY,
    MAIN_KEY,
    PAD,
    SHORT_KEY,
    SMALL_LINE,
    TIGHT,
    WIDE,
    Fixed,
    Rect,
    Tiles,
)
from companion.ui.toolkit.theme import HEADLINE, LARGE, NORMAL, SMALL
from hardware.config import DiceConfig
from hardware.roll_lines import read_line
from hardware.roll_patterns import HeardLine, HeardLines, Piece
from hardware.rolls import LONGEST_LINE
from language import _

LINES = Tiles(tallest=KEY)
NUMBERS = Tiles(narrowest=140, lowest=110, tallest=120, side_by_side=True)
WIDEST_NUMBER = 200
ROLLS_SHOWN = 5
LONGEST_SHOWN = 70  # The list shows so many letters of a line.
LONGEST_LEAD = 12  # A number's key shows so many of the letters before it.
NO_PATTERN = ""
USUAL_SETTLE = DiceConfig().settle


class RollerLesson(Screen):
    def __init__(self, device: Device, health: Health) -> None:
        self._device = device
        self._health = health
        self._heard = HeardLines()
        for line in health.roller_lines:
            self._heard.hear(line)
        self._rolls: deque[Sequence[int]] = deque(maxlen=ROLLS_SHOWN)  # The latest comes first.
        self._earlier_patterns: list[str] = []
        # Switching the animation off and on again keeps the owner's own wait.
        self._settle = self._dice.settle or USUAL_SETTLE

    @property
    def _dice(self) -> DiceConfig:
        return self._device.config.dice

    def hear_line(self, line: str) -> None:
        self._heard.hear(line)

    def hear_roll(self, dice: Sequence[int], is_six_sided: bool) -> bool:
        self._rolls.appendleft(dice)
        return True

    def undo(self) -> None:
        """The Undo button does what the header's Undo key does, while that is there."""
        if self._earlier_patterns:
            self._undo_lesson()
        else:
            super().undo()

    # The lesson

    def _learn(self, line: HeardLine, die: Piece) -> None:
        pattern = line.pattern(die)
        if len(line.text) > LONGEST_LINE or len(pattern) > LONGEST_PATTERN:
            raise Refused(_("That line is too long to learn"))
        self._teach(pattern)

    def _teach(self, pattern: str) -> None:
        earlier = self._dice.pattern
        self._use(pattern)
        if pattern != earlier:
            self._earlier_patterns.append(earlier)

    def _undo_lesson(self) -> None:
        self._use(self._earlier_patterns[-1])
        self._earlier_patterns.pop()

    def _use(self, pattern: str) -> None:
        self._device.change("dice", pattern=pattern)
        self._rolls.clear()  # They prove nothing about this pattern.

    # Drawing

    def draw(self, page: Page) -> None:
        if self._dice.pattern:
            page.title = _("The roller is taught. Roll to check it")
            page.subtitle = _("If it is read wrongly, tap the right line")
        else:
            page.title = _("Roll twice, then tap the line with the result")
        if self._earlier_patterns:
            page.right_key = Choice("undo", _("Undo"), self._undo_lesson)
        lines, habits = BODY.across(1, MAIN_KEY, gap=WIDE)
        proof, done = FOOTER.across(1, MAIN_KEY, gap=WIDE)
        self._draw_lines(page, lines)
        self._draw_habits(page, habits)
        self._draw_proof(page, proof)
        page.main_key(done, "done", _("Done"), self.close)

    def _draw_lines(self, page: Page, area: Rect) -> None:
        lines = self._heard.latest()
        if not lines:
            status, colour = roller_status(self._health)
            page.box(area)
            page.text(area.inset(WIDE), status, colour=colour, wrap=True, name="roller")
        for row, (place, line) in self.tiles(page, area, list(enumerate(lines)), LINES):
            self._draw_line(page, row, place, line)

    def _draw_line(self, page: Page, row: Rect, place: int, line: HeardLine) -> None:
        has_die = any(number.may_be_a_die for number in line.numbers)
        pick = self.opening(DiePicker, line, partial(self._learn, line)) if has_die else None
        page.key(row, f"line {place}", "", pick)
        words, reading = row.inset(PAD, HAIR).across(1, SHORT_KEY)
        shown = short(line.text, LONGEST_SHOWN)
        ink = theme.TEXT if has_die else theme.MUTED
        page.text(words, shown, colour=ink, align="left", wrap=True, name=f"line {place}")
        readout = f"reading {place}"
        if dice := read_line(line.text, self._dice.pattern).dice:
            page.text(reading, _in_figures(dice), LARGE, theme.GOOD, align="right", name=readout)
        else:
            page.note(reading.middle(h=SMALL_LINE), _("not a roll"), align="right", name=readout)

    def _draw_habits(self, page: Page, area: Rect) -> None:
        dice = self._dice
        change = partial(self._device.change, "dice")
        sides, repeating, animating, forget = area.rows(4)

        flip = partial(change, six_sided=not dice.six_sided)
        page.switch(sides, "six-sided", _("It is six-sided"), dice.six_sided, flip)

        repeats = dice.repeats == "ignore"
        flip = partial(change, repeats="count" if repeats else "ignore")
        page.switch(repeating, "repeats", _("It keeps repeating its result"), repeats, flip)

        animates = dice.settle > 0
        flip = partial(change, settle=0.0 if animates else self._settle)
        page.switch(animating, "animates", _("It sends numbers while it rolls"), animates, flip)

        press = partial(self._teach, NO_PATTERN) if dice.pattern else None
        page.key(forget, "forget", _("Forget the lesson"), press)

    def _draw_proof(self, page: Page, rect: Rect) -> None:
        page.box(rect)
        label, rolls = rect.inset(PAD, GAP).across(SHORT_KEY, 1)
        page.note(label, _("Last rolls"), NORMAL)
        cells = rolls.columns(ROLLS_SHOWN, TIGHT)
        for age, (cell, dice) in enumerate(zip(cells, self._rolls, strict=False)):
            style = theme.bright(theme.GOOD) if age == 0 else theme.PLAIN
            page.box(cell, style.fill, GAP)
            figures = _in_figures(dice)
            page.text(cell.inset(TIGHT), figures, LARGE, style.ink, bold=True, name=f"roll {age}")


class DiePicker(Screen):
    """Asks which of a line's numbers is the die."""

    def __init__(self, line: HeardLine, learn: Callable[[Piece], None]) -> None:
        self._line = line
        self._learn = learn

    def hear_roll(self, dice: Sequence[int], is_six_sided: bool) -> bool:
        """Says nothing of a roll, which would cover the question."""
        return True

    def draw(self, page: Page) -> None:
        page.title = _("Which number is the die?")
        line, keys = BELOW_HEADER.down(Fixed(120), 1, gap=WIDE)
        page.box(line)
        page.text(line.inset(WIDE, GAP), self._line.text, LARGE, wrap=True, name="line")
        numbers = [number for number in self._line.numbers if number.may_be_a_die]
        has_words = any(letter.isalpha() for letter in self._line.text)
        keys = keys.middle(w=len(numbers) * WIDEST_NUMBER)
        for rect, (place, number) in self.tiles(page, keys, list(enumerate(numbers)), NUMBERS):
            pick = self.finishing(self._learn, number)
            page.key(rect, f"number {place}", "", pick, suggest=True)
            lead, figures, _below = rect.inset(GAP, GAP).down(SMALL_LINE, 1, SMALL_LINE, gap=0)
            if has_words:  # Two numbers may be equal, so each shows what leads up to it.
                page.text(lead, _end_of(number.before), SMALL, theme.MUTED)
            page.text(figures, number.text, HEADLINE, bold=True, name=f"number {place}")


def _in_figures(dice: Sequence[int]) -> str:
    return " ".join(map(str, dice))


def _end_of(text: str) -> str:
    text = text.rstrip()
    if len(text) <= LONGEST_LEAD:
        return text
    return f"…{text[-LONGEST_LEAD:].lstrip()}"
