"""A tally's set-up, where the game has a title and its rules are in view."""

from functools import partial

from msgspec.structs import replace

from companion.games.setups import with_every_rule
from companion.games.tally import LOWEST_WINS, TARGET
from companion.ui.screens.keyboard import ask_name
from companion.ui.screens.setup import SetupSheet
from companion.ui.toolkit.layout import Rect
from companion.ui.toolkit.number_pad import NumberPad
from companion.ui.toolkit.page import Page
from language import _


class TallySetupSheet(SetupSheet):
    def draw_rules(self, page: Page, key: Rect, rows: list[Rect]) -> list[Rect]:
        lowest_wins, target, *free = rows
        titles = ask_name(_("Which game is it?"), self.preferences.titles, self._set_title)
        page.key(key, "title", self.setup.title or _("Name the game"), partial(self.open, titles))
        self.draw_rule(page, lowest_wins, LOWEST_WINS)
        dial = self.rule_dial(TARGET)
        label = _("Target: {n}", n=dial.value) if dial.value else _("Target: none")
        page.key(target, TARGET.key, label, partial(self.open, NumberPad(dial)))
        return free

    def _set_title(self, title: str) -> None:
        """The title brings its own rules, but those just chosen here stay."""
        rules = self.preferences.rules_of(title) | self.draft.chosen_rules
        titled = replace(self.setup, title=title, house_rules=rules)
        self.change(setup=with_every_rule(titled, is_new=True))
