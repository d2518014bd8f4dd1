"""What breaks a tie. This screen changes the sheet editor's draft as it goes."""

from functools import partial

from companion.games.score_sheet import LONGEST_TIE_RULE
from companion.ui.games.tally.rows_editor import NARROW_KEYS, RowsScreen, without_row
from companion.ui.screens.keyboard import Keyboard
from companion.ui.toolkit import Choice, Page, theme
from companion.ui.toolkit.layout import (
    BESIDE_PAGER,
    BODY,
    FOOTER,
    GAP,
    KEY,
    LINE,
    PAGER,
    TIGHT,
    Fixed,
    Rect,
)
from companion.ui.toolkit.theme import NORMAL
from language import _


class TiesEditor(RowsScreen):
    def draw(self, page: Page) -> None:
        page.title = _("What breaks a tie?")
        page.right_key = Choice("done", _("Done"), self.close)
        if self.sheet.uses("categories") and self.sheet.categories:
            rows, rule = BODY.down(1, Fixed(LINE + TIGHT + KEY))
            self._draw_rows(page, rows)
            self._draw_rule(page, rule, _("If it is still a tie, End game shows this rule"))
            delete = BESIDE_PAGER
        else:
            rule = BODY.middle(h=2 * KEY)
            self._draw_rule(page, rule, _("After a tie, End game shows this rule"))
            delete = FOOTER
        if self.sheet.tie_rule:
            forget = partial(self._set_rule, "")
            page.key(delete, "no rule", _("Delete the rule"), forget, theme.DRASTIC)

    def _draw_rows(self, page: Page, area: Rect) -> None:
        sheet = self.sheet
        keys = _under_heading(page, area, _("The most in these rows wins. Tap them in order"))
        deciding = [sheet.categories[sheet.row_called(name)] for name in sheet.tie_breaks]
        for rect, category in self.tiles(page, keys, sheet.categories, NARROW_KEYS, PAGER):
            label = sheet.label_of(category)
            if category in deciding:
                label = f"{deciding.index(category) + 1}. {label}"
            style = theme.chosen_if(category in deciding)
            page.key(rect, f"row {category.name}", label, partial(self._flip, category.name), style)

    def _draw_rule(self, page: Page, area: Rect, heading: str) -> None:
        key = _under_heading(page, area, heading)
        page.key(key, "rule", "", self._ask_rule)
        words = self.sheet.tie_rule_in_words or _("Type a rule…")
        page.text(key.inset(GAP, TIGHT), words, wrap=True, name="rule")

    def _flip(self, name: str) -> None:
        """Makes the category the last tie-break, or takes it out of them."""
        tie_breaks = self.sheet.tie_breaks
        others = without_row(tie_breaks, name)
        was_tie_break = others != tie_breaks
        self.editor.change(tie_breaks=others if was_tie_break else (*others, name))

    def _ask_rule(self) -> None:
        question = _("Who wins a tie?")
        rule = self.sheet.tie_rule_in_words
        self.open(Keyboard(question, self._set_rule, rule, LONGEST_TIE_RULE, is_sentence=True))

    def _set_rule(self, rule: str) -> None:
        if rule != self.sheet.tie_rule_in_words:  # A shipped rule that is only looked at stays so.
            self.editor.change(tie_rule=rule)


def _under_heading(page: Page, area: Rect, heading: str) -> Rect:
    """Draws the heading at the top of the area, and returns the rest."""
    line, rest = area.down(LINE, 1, gap=TIGHT)
    page.note(line.inset(TIGHT), heading, NORMAL)
    return rest
