"""What a counter's keys add. This screen changes the sheet editor's draft as it goes."""

from functools import partial

from companion.games.score_sheet import MOST, MOST_STEPS, PLAIN_STEPS, ScoreSheet
from companion.ui.games.tally.sheet_dial import sheet_dial
from companion.ui.screens.in_play import WIDE_ROWS
from companion.ui.toolkit import Form, Page, Screen
from companion.ui.toolkit.layout import BODY, FOOTER
from language import _, signed


class StepsEditor(Screen):
    def __init__(self, editor: Form[ScoreSheet]) -> None:
        self._editor = editor
        self._steps = list(editor.draft.steps)
        while len(self._steps) < MOST_STEPS:
            self._steps.append(0)  # A key that adds nothing is left off the counter.

    def _set(self, key: int, step: int) -> None:
        self._steps[key] = step
        in_use = [step for step in self._steps if step]
        without_repeats = tuple(dict.fromkeys(in_use))
        self._editor.change("steps", steps=without_repeats or PLAIN_STEPS)

    def draw(self, page: Page) -> None:
        page.title = _("What does each key add?")
        for row, key in self.tiles(page, BODY, range(MOST_STEPS), WIDE_ROWS):
            step = self._steps[key]
            dial = sheet_dial(_("Key {n}", n=key + 1), step, -MOST, MOST, partial(self._set, key))
            page.labelled_stepper(row, f"step {key}", dial, signed(step) if step else _("none"))
        page.main_key(FOOTER, "done", _("Done"), self.close)
