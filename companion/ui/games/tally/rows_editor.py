"""A sheet's categories and bonuses. These screens change the editor's draft as they go."""

from functools import partial

from msgspec.structs import replace

from companion.basics.refusal import Refused
from companion.games.base import put
from companion.games.names import identity
from companion.games.score_sheet import (
    LARGEST_FACTOR,
    MOST,
    MOST_BONUSES,
    MOST_CATEGORIES,
    Bonus,
    Category,
    ScoreSheet,
)
from companion.ui.games.tally.sides import worth
from companion.ui.screens.keyboard import Keyboard
from companion.ui.toolkit import Action, Choice, Choose, Dial, Form, Page, Screen, short, theme
from companion.ui.toolkit.layout import (
    BESIDE_PAGER,
    BODY,
    FOOTER,
    KEY,
    PAD,
    PAGER,
    SMALL_LINE,
    TIGHT,
    Tiles,
)
from companion.ui.toolkit.theme import NORMAL
from language import N_, _

ROW_KEYS, NARROW_KEYS = Tiles(narrowest=250, tallest=KEY), Tiles(narrowest=180, tallest=KEY)
CATEGORY_FIELDS = {
    "times": N_("Multiply by"),
    "per": N_("Divide by, rounding down"),
    "negative": N_("It takes points away"),
    "optional": N_("It is rare, so never ask for it"),
}


class PartEditor(Screen):
    def __init__(self, editor: Form[ScoreSheet], at: int = 0) -> None:
        self.editor, self.at = editor, at

    @property
    def sheet(self) -> ScoreSheet:
        return self.editor.draft

    def removing(self, part: Category | Bonus, remove: Action) -> Action:
        """Makes the action of a Remove key, which asks first."""
        answers = [
            Choice("keep", _("Keep"), lambda: None),
            Choice("remove", _("Remove"), self.finishing(remove), is_drastic=True),
        ]
        return self.opening(Choose, _("Remove {row}?", row=short(part.label, 24)), answers)

    def check_free(self, name: str, own: str = "") -> None:
        taken = {identity(it.name) for it in (*self.sheet.categories, *self.sheet.bonuses)}
        if identity(name) in taken - {identity(own)}:
            raise Refused(_("There is already a row called {name}", name=name))


class RowsEditor(PartEditor):
    def draw(self, page: Page) -> None:
        page.title = _("The rows: tap one to change it")
        page.right_key = Choice("done", _("Done"), self.close)
        categories, bonuses = self.sheet.categories, self.sheet.bonuses
        lines: list[tuple[int, Category | Bonus]] = [*enumerate(categories), *enumerate(bonuses)]
        if not lines:
            page.note(BODY, _("Add a row for each thing that scores"), NORMAL, "center")
        for rect, (at, line) in self.tiles(page, BODY, lines, ROW_KEYS, PAGER):
            screen = BonusEditor if isinstance(line, Bonus) else CategoryEditor
            page.key(rect, f"row {line.label}", "", self.opening(screen, self.editor, at))
            top, below = rect.inset(PAD, TIGHT).down(1, SMALL_LINE, gap=0)
            page.text(top if worth(line) else top.to(below), line.label, align="left")
            page.note(below, worth(line))
        row, bonus = BESIDE_PAGER.columns(2)
        ask = self.opening(Keyboard, _("What is the row called?"), self._add_row)
        has_room = len(categories) < MOST_CATEGORIES
        page.main_key(row, "add row", _("Add a row"), ask if has_room else None, NORMAL)
        ask = self.opening(Keyboard, _("What is the bonus called?"), self._add_bonus)
        has_room = len(bonuses) < MOST_BONUSES
        page.key(bonus, "add bonus", _("Add a bonus"), ask if categories and has_room else None)

    def _add_row(self, name: str) -> None:
        self.check_free(name)
        self.editor.change(categories=(*self.sheet.categories, Category(name)))

    def _add_bonus(self, name: str) -> None:
        self.check_free(name)
        bonus = Bonus(name, (self.sheet.categories[0].name,), reaching=10, points=10)
        self.editor.change(bonuses=(*self.sheet.bonuses, bonus))
        self.stack.top.give_way(BonusEditor(self.editor, len(self.sheet.bonuses) - 1))


class CategoryEditor(PartEditor):
    @property
    def category(self) -> Category:
        return self.sheet.categories[self.at]

    def _set(self, field: str, value: object) -> None:
        changed = replace(self.category, **{field: value})
        self.editor.change(
            f"{field} {self.at}", categories=put(self.sheet.categories, self.at, changed)
        )

    def _bonuses_with(self, *new: str) -> tuple[Bonus, ...]:
        """With that name in place of this row's, or with none."""
        own, bonuses = identity(self.category.name), []
        for bonus in self.sheet.bonuses:
            rows = [new if identity(name) == own else (name,) for name in bonus.of]
            bonuses.append(replace(bonus, of=sum(rows, ())))
        return tuple(bonus for bonus in bonuses if bonus.of)

    def _rename(self, name: str) -> None:
        self.check_free(name, self.category.name)
        categories = put(self.sheet.categories, self.at, replace(self.category, name=name))
        self.editor.change(categories=categories, bonuses=self._bonuses_with(name))

    def _remove(self) -> None:
        others = tuple(it for it in self.sheet.categories if it != self.category)
        self.editor.change(categories=others, bonuses=self._bonuses_with())

    def _move_up(self) -> None:
        rows, at = self.sheet.categories, self.at
        self.editor.change(categories=(*rows[: at - 1], rows[at], rows[at - 1], *rows[at + 1 :]))

    def draw(self, page: Page) -> None:
        category = self.category
        page.title, page.subtitle = category.label, worth(category)
        ask = self.opening(Keyboard, _("What is the row called?"), self._rename, category.name)
        page.right_key = Choice("rename", _("Rename"), ask)
        for row, (field, label) in zip(BODY.rows(4), CATEGORY_FIELDS.items(), strict=True):
            value, set_ = getattr(category, field), partial(self._set, field)
            if isinstance(value, bool):
                page.switch(row, field, _(label), value, partial(set_, not value))
            else:
                page.labelled_stepper(row, field, Dial(_(label), value, 1, LARGEST_FACTOR, set_))
        remove, up, done = FOOTER.columns(3)
        ask = self.removing(category, self._remove)
        page.key(remove, "remove", _("Remove"), ask, theme.DRASTIC)
        page.key(up, "move up", _("Move up"), self.finishing(self._move_up) if self.at else None)
        page.main_key(done, "done", _("Done"), self.close)


class BonusEditor(PartEditor):
    @property
    def bonus(self) -> Bonus:
        return self.sheet.bonuses[self.at]

    def _set(self, field: str, value: object) -> None:
        changed = replace(self.bonus, **{field: value})
        self.editor.change(
            f"bonus {field} {self.at}", bonuses=put(self.sheet.bonuses, self.at, changed)
        )

    def _flip(self, name: str) -> None:
        others = tuple(it for it in self.bonus.of if identity(it) != identity(name))
        if not others:
            raise Refused(_("A bonus needs at least one row"))
        self._set("of", (*others, name) if others == self.bonus.of else others)

    def draw(self, page: Page) -> None:
        page.title = _("{name}: which rows count?", name=self.bonus.label)
        page.right_key = Choice("done", _("Done"), self.close)
        rows, numbers = BODY.down(1, KEY)
        chosen = set(map(identity, self.bonus.of))
        for rect, row in self.tiles(page, rows, self.sheet.categories, NARROW_KEYS, PAGER):
            style = theme.chosen_if(identity(row.name) in chosen)
            page.key(rect, f"row {row.name}", row.label, partial(self._flip, row.name), style)
        labels = {"reaching": _("If they reach"), "points": _("It scores")}
        for rect, (field, label) in zip(numbers.columns(2), labels.items(), strict=True):
            words, stepper = rect.across(2, 3)
            page.text(words, label, align="right")
            dial = Dial(label, getattr(self.bonus, field), -MOST, MOST, partial(self._set, field))
            page.stepper(stepper, field, dial)
        others = tuple(it for it in self.sheet.bonuses if it != self.bonus)
        remove = self.removing(self.bonus, partial(self.editor.change, bonuses=others))
        page.key(BESIDE_PAGER, "remove", _("Remove"), remove, theme.DRASTIC)
