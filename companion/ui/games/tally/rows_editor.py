"""A sheet's categories and bonuses. These screens change the sheet editor's draft as they go."""

from functools import partial

from msgspec.structs import replace

from companion.basics.refusal import Refused
from companion.games.base import put
from companion.games.names import identity, with_name
from companion.games.score_sheet import (
    LARGEST_FACTOR,
    MOST,
    MOST_BONUSES,
    MOST_CATEGORIES,
    Bonus,
    Category,
    ScoreSheet,
)
from companion.ui.games.tally.sheet_dial import sheet_dial
from companion.ui.screens.keyboard import Keyboard
from companion.ui.toolkit import Action, Choice, Choose, Form, Page, Screen, short, theme
from companion.ui.toolkit.layout import (
    BESIDE_PAGER,
    BODY,
    FOOTER,
    KEY,
    PAD,
    PAGER,
    SMALL_LINE,
    TIGHT,
    Rect,
    Tiles,
)
from companion.ui.toolkit.theme import NORMAL
from language import _

ROW_KEYS = Tiles(narrowest=250, tallest=KEY)
NARROW_KEYS = Tiles(narrowest=180, tallest=KEY)


class RowsScreen(Screen):
    """Holds what the list of rows shares with the screens for one row."""

    def __init__(self, editor: Form[ScoreSheet]) -> None:
        self.editor = editor

    @property
    def sheet(self) -> ScoreSheet:
        return self.editor.draft

    def removing(self, row: Category | Bonus, remove: Action) -> Action:
        """Makes the action of a Remove key, which asks first."""
        answers = [
            Choice("keep", _("Keep"), lambda: None),
            Choice("remove", _("Remove"), self.finishing(remove), is_drastic=True),
        ]
        question = _("Remove {row}?", row=short(self.sheet.label_of(row), 24))
        return self.opening(Choose, question, answers)

    def check_free(self, name: str, own_name: str = "") -> None:
        """Refuses a name that another category or bonus has."""
        taken = set()
        for row in (*self.sheet.categories, *self.sheet.bonuses):
            if row.name != own_name:
                taken |= {identity(row.name), identity(self.sheet.label_of(row))}
        if identity(name) in taken:
            raise Refused(_("There is already a row called {name}", name=name))


class RowsEditor(RowsScreen):
    def draw(self, page: Page) -> None:
        page.title = _("The rows: tap one to change it")
        page.right_key = Choice("done", _("Done"), self.close)
        rows: list[Category | Bonus] = [*self.sheet.categories, *self.sheet.bonuses]
        if not rows:
            page.note(BODY, _("Add a row for each thing that scores"), NORMAL, "center")
        for rect, row in self.tiles(page, BODY, rows, ROW_KEYS, PAGER):
            self._draw_row(page, rect, row)
        self._draw_adding_keys(page)

    def _draw_row(self, page: Page, rect: Rect, row: Category | Bonus) -> None:
        label = self.sheet.label_of(row)
        page.key(rect, f"row {row.name}", "", partial(self._edit, row))
        above, below = rect.inset(PAD, TIGHT).down(1, SMALL_LINE, gap=0)
        if worth := row.worth():
            page.text(above, label, align="left")
            page.note(below, worth)
        else:
            page.text(above.to(below), label, align="left")

    def _draw_adding_keys(self, page: Page) -> None:
        sheet = self.sheet
        ask_row = None
        if len(sheet.categories) < MOST_CATEGORIES:
            ask_row = self.opening(Keyboard, _("What is the row called?"), self._add_category)
        ask_bonus = None
        if sheet.categories and len(sheet.bonuses) < MOST_BONUSES:
            ask_bonus = self.opening(Keyboard, _("What is the bonus called?"), self._add_bonus)
        row_key, bonus_key = BESIDE_PAGER.columns(2)
        page.main_key(row_key, "add row", _("Add a row"), ask_row, NORMAL)
        page.key(bonus_key, "add bonus", _("Add a bonus"), ask_bonus)

    def _edit(self, row: Category | Bonus) -> None:
        if isinstance(row, Bonus):
            self.open(BonusEditor(self.editor, self.sheet.bonuses.index(row)))
        else:
            self.open(CategoryEditor(self.editor, self.sheet.categories.index(row)))

    def _add_category(self, name: str) -> None:
        self.check_free(name)
        self.editor.change(categories=(*self.sheet.categories, Category(name)))

    def _add_bonus(self, name: str) -> None:
        self.check_free(name)
        position = len(self.sheet.bonuses)
        bonus = Bonus(name, of=(self.sheet.categories[0].name,), reaching=10, points=10)
        self.editor.change(bonuses=(*self.sheet.bonuses, bonus))
        self.stack.top.give_way(BonusEditor(self.editor, position))


class CategoryEditor(RowsScreen):
    def __init__(self, editor: Form[ScoreSheet], position: int) -> None:
        super().__init__(editor)
        self._position = position

    @property
    def category(self) -> Category:
        return self.sheet.categories[self._position]

    def draw(self, page: Page) -> None:
        category = self.category
        page.title = self.sheet.label_of(category)
        page.subtitle = category.worth()
        ask = self.opening(Keyboard, _("What is the row called?"), self._rename, category.name)
        page.right_key = Choice("rename", _("Rename"), ask)
        times, per, negative, optional = BODY.rows(4)
        self._draw_factor(page, times, "times", _("Multiply by"))
        self._draw_factor(page, per, "per", _("Divide by, rounding down"))
        self._draw_switch(page, negative, "negative", _("It takes points away"))
        self._draw_switch(page, optional, "optional", _("It is rare, so never ask for it"))
        self._draw_footer(page)

    def _draw_factor(self, page: Page, rect: Rect, field: str, label: str) -> None:
        factor = getattr(self.category, field)
        dial = sheet_dial(label, factor, 1, LARGEST_FACTOR, partial(self._set, field))
        page.labelled_stepper(rect, field, dial)

    def _draw_switch(self, page: Page, rect: Rect, field: str, label: str) -> None:
        is_on = getattr(self.category, field)
        page.switch(rect, field, label, is_on, partial(self._set, field, not is_on))

    def _draw_footer(self, page: Page) -> None:
        remove, up, done = FOOTER.columns(3)
        ask = self.removing(self.category, self._remove)
        page.key(remove, "remove", _("Remove"), ask, theme.DRASTIC)
        move_up = self.finishing(self._move_up) if self._position > 0 else None
        page.key(up, "move up", _("Move up"), move_up)
        page.main_key(done, "done", _("Done"), self.close)

    def _set(self, field: str, value: object) -> None:
        changed = replace(self.category, **{field: value})
        categories = put(self.sheet.categories, self._position, changed)
        self.editor.change(f"{field} {self._position}", categories=categories)

    def _rename(self, name: str) -> None:
        old_name = self.category.name
        self.check_free(name, old_name)
        categories = put(self.sheet.categories, self._position, replace(self.category, name=name))
        bonuses = tuple(
            replace(bonus, of=with_name(bonus.of, old_name, name)) for bonus in self.sheet.bonuses
        )
        tie_breaks = with_name(self.sheet.tie_breaks, old_name, name)
        self.editor.change(categories=categories, bonuses=bonuses, tie_breaks=tie_breaks)

    def _remove(self) -> None:
        """Removes the category, its tie-break, and any bonus that was of it alone."""
        removed = self.category
        categories = tuple(other for other in self.sheet.categories if other != removed)
        bonuses = []
        for bonus in self.sheet.bonuses:
            if group := without_row(bonus.of, removed.name):
                bonuses.append(replace(bonus, of=group))
        tie_breaks = without_row(self.sheet.tie_breaks, removed.name)
        self.editor.change(categories=categories, bonuses=tuple(bonuses), tie_breaks=tie_breaks)

    def _move_up(self) -> None:
        categories = list(self.sheet.categories)
        moved = categories.pop(self._position)
        categories.insert(self._position - 1, moved)
        self.editor.change(categories=tuple(categories))


class BonusEditor(RowsScreen):
    def __init__(self, editor: Form[ScoreSheet], position: int) -> None:
        super().__init__(editor)
        self._position = position

    @property
    def bonus(self) -> Bonus:
        return self.sheet.bonuses[self._position]

    def draw(self, page: Page) -> None:
        page.title = _("{name}: which rows count?", name=self.sheet.label_of(self.bonus))
        page.right_key = Choice("done", _("Done"), self.close)
        categories, numbers = BODY.down(1, KEY)
        self._draw_categories(page, categories)
        reaching, points = numbers.columns(2)
        self._draw_number(page, reaching, "reaching", _("If they reach"))
        self._draw_number(page, points, "points", _("It scores"))
        ask = self.removing(self.bonus, self._remove)
        page.key(BESIDE_PAGER, "remove", _("Remove"), ask, theme.DRASTIC)

    def _draw_categories(self, page: Page, area: Rect) -> None:
        group = set(map(identity, self.bonus.of))
        for rect, category in self.tiles(page, area, self.sheet.categories, NARROW_KEYS, PAGER):
            style = theme.chosen_if(identity(category.name) in group)
            flip = partial(self._flip, category.name)
            page.key(rect, f"row {category.name}", self.sheet.label_of(category), flip, style)

    def _draw_number(self, page: Page, rect: Rect, field: str, label: str) -> None:
        words, stepper = rect.across(2, 3)
        page.text(words, label, align="right")
        dial = sheet_dial(label, getattr(self.bonus, field), -MOST, MOST, partial(self._set, field))
        page.stepper(stepper, field, dial)

    def _set(self, field: str, value: object) -> None:
        changed = replace(self.bonus, **{field: value})
        bonuses = put(self.sheet.bonuses, self._position, changed)
        self.editor.change(f"bonus {field} {self._position}", bonuses=bonuses)

    def _flip(self, name: str) -> None:
        """Puts the category into the bonus's group, or takes it out."""
        others = without_row(self.bonus.of, name)
        if not others:
            raise Refused(_("A bonus needs at least one row"))
        was_in_group = others != self.bonus.of
        self._set("of", others if was_in_group else (*others, name))

    def _remove(self) -> None:
        others = tuple(other for other in self.sheet.bonuses if other != self.bonus)
        self.editor.change(bonuses=others)


def without_row(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(other for other in names if identity(other) != identity(name))
