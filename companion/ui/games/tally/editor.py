"""Making or changing a saved game: how it is scored, and how it is won."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict, replace

from companion.basics.refusal import Refused
from companion.games.names import LONGEST_TITLE, identity
from companion.games.score_sheet import MOST, MOST_STEPS, ScoreSheet, Scoring, Winning
from companion.sheets.game_list import GameList
from companion.storage.preferences import SavedGame
from companion.storage.stored import PlayInfo
from companion.ui.games.tally.rows_editor import RowsEditor
from companion.ui.screens.in_play import WIDE_ROWS
from companion.ui.screens.keyboard import Keyboard
from companion.ui.toolkit import Choice, Choose, Dial, Form, NumberPad, Page, Screen, short, theme
from companion.ui.toolkit.layout import BODY, FOOTER, SHORT_KEY, TIGHT, Rect
from companion.ui.toolkit.theme import NORMAL
from language import N_, _, figure, ngettext, signed

LABELS, KEYS = BODY.across(SHORT_KEY, 1)
SCORING_LABEL, WINNING_LABEL = LABELS.inset(TIGHT).rows(4)[::2]
SCORING: dict[Scoring, str] = {
    "counter": N_("A counter"),
    "rounds": N_("Rounds"),
    "categories": N_("Categories"),
    "none": N_("No scores"),
}
WINNING: dict[Winning, str] = {
    "highest": N_("Highest"),
    "lowest": N_("Lowest"),
    "together": N_("All together"),
    "picked": N_("We say who"),
}


def tidied(sheet: ScoreSheet) -> ScoreSheet:
    """Without what its way of scoring has no use for. The draft keeps that until Done."""
    plain = ScoreSheet(sheet.scoring, sheet.winning, sheet.teams and sheet.winning != "together")
    if sheet.scoring == "counter":
        return replace(plain, target=sheet.target, start=sheet.start, steps=sheet.steps)
    if sheet.scoring == "categories":
        return replace(
            plain, categories=sheet.categories, bonuses=sheet.bonuses, in_turns=sheet.in_turns
        )
    return replace(plain, target=sheet.target * (sheet.scoring == "rounds"))


class SheetEditor(Form[ScoreSheet]):
    def __init__(
        self,
        sheets: GameList,
        title: str,
        sheet: ScoreSheet,
        accept: Callable[[SavedGame | None], None],
    ) -> None:
        super().__init__(sheet)
        self.sheets, self.accept = sheets, accept
        self.old_name = self.name = title
        self.old_sheet = sheet

    @property
    def _is_changed(self) -> bool:
        return (self.name, self.draft) != (self.old_name, self.old_sheet)

    def back(self) -> None:
        if not self._is_changed:
            self.close()
            return
        answers = [
            Choice("keep", _("Keep"), self._done),
            Choice("discard", _("Don’t keep"), self.close, is_drastic=True),
        ]
        self.open(Choose(_("Keep the changes?"), answers))

    def dismiss(self) -> None:
        if self._is_changed:
            raise Refused(_("That press was not counted: finish this page first"))
        self.close()

    def _rename(self, title: str) -> None:
        other = self.sheets.find(title)
        if other is None or identity(title) == identity(self.old_name):
            self.name = title
        elif plays := self.sheets.plays_of(self.old_name):
            self.stack.top.give_way(self._merging_question(other, plays))
        else:
            raise Refused(_("There is already a game called {title}", title=short(title, 24)))

    def _merging_question(self, other: SavedGame, plays: list[PlayInfo]) -> Choose:
        titles = {"old": short(self.old_name, 16), "new": short(other.title, 16)}
        hint = ngettext(
            "Its {n} past game will count as {new}. That cannot be undone",
            "Its {n} past games will count as {new}. That cannot be undone",
            len(plays),
            new=titles["new"],
        )
        merge = partial(self._merge_into, other)
        answers = [
            Choice("two games", _("No, keep them apart"), lambda: None),
            Choice("one game", _("Yes, join them"), merge, is_drastic=True, on_lift=True),
        ]
        return Choose(_("Are {old} and {new} one game?", **titles), answers, hint)

    def _merge_into(self, other: SavedGame) -> None:
        self.sheets.retitle_plays(self.old_name, other.title)
        self.sheets.retitle(self.old_name, other.title)
        self.close()
        self.accept(other)

    def _score_by(self, scoring: Scoring) -> None:
        needs_picking = scoring == "none" and self.draft.is_ranked
        self.change(scoring=scoring, winning="picked" if needs_picking else self.draft.winning)

    def draw(self, page: Page) -> None:
        page.title = short(self.name, 44) or _("Just a counter")
        ask = self.opening(
            Keyboard, _("What is the game called?"), self._rename, self.name, LONGEST_TITLE
        )
        page.right_key = Choice("title", _("Title"), ask)
        sheet = self.draft
        scoring, options, winning, teams = KEYS.rows(4)
        page.note(SCORING_LABEL, _("Scoring"), NORMAL)
        for rect, way in zip(scoring.columns(4), SCORING, strict=True):
            style = theme.chosen_if(way == sheet.scoring)
            page.key(rect, way, _(SCORING[way]), partial(self._score_by, way), style)
        self._draw_options(page, options)
        page.note(WINNING_LABEL, _("Who wins"), NORMAL)
        for rect, how in zip(winning.columns(4), WINNING, strict=True):
            is_possible = sheet.scoring != "none" or not replace(sheet, winning=how).is_ranked
            press = partial(self.change, winning=how) if is_possible else None
            page.key(rect, how, _(WINNING[how]), press, theme.chosen_if(how == sheet.winning))
        if sheet.winning != "together":
            flip = partial(self.change, teams=not sheet.teams)
            page.switch(teams, "teams", _("In teams, with one score each"), sheet.teams, flip)
        other, done = FOOTER.columns(2)
        in_file = self.sheets.in_file(self.old_name)
        if in_file is None and self.old_name and self.sheets.find(self.old_name):
            page.key(other, "remove", _("Take it off the list"), self._ask_to_remove, theme.DRASTIC)
        elif in_file and in_file != tidied(sheet):
            page.key(other, "reset", _("Use the original"), partial(self.change, **asdict(in_file)))
        page.main_key(done, "done", _("Done"), self._done)

    def _number(self, field: str, label: str, low: int) -> None:
        dial = Dial(
            label, getattr(self.draft, field), low, MOST, lambda n: self.change(**{field: n})
        )
        self.open(NumberPad(dial))

    def _draw_options(self, page: Page, row: Rect) -> None:
        sheet = self.draft
        first, second, third = row.columns(3)
        if sheet.scoring in ("counter", "rounds"):
            label = _("Target: {n}", n=sheet.target) if sheet.target else _("Target: none")
            page.key(
                first, "target", label, partial(self._number, "target", _("Target"), 0), theme.QUIET
            )
        if sheet.scoring == "counter":
            press = partial(self._number, "start", _("Starting score"), -MOST)
            page.key(
                second, "start at", _("Start at {n}", n=figure(sheet.start)), press, theme.QUIET
            )
            label = _("Keys: {steps}", steps=" ".join(map(signed, sheet.steps)))
            page.key(third, "steps", label, self.opening(StepsEditor, self), theme.QUIET)
        if sheet.scoring == "categories":
            label = ngettext("{n} row…", "{n} rows…", len(sheet.categories))
            page.key(first, "rows", label, self.opening(RowsEditor, self), theme.QUIET)
            flip = partial(self.change, in_turns=not sheet.in_turns)
            page.switch(
                second.to(third), "in turns", _("One box is filled each turn"), sheet.in_turns, flip
            )

    def _ask_to_remove(self) -> None:
        answers = [
            Choice("keep", _("Keep"), lambda: None),
            Choice("remove", _("Take it off the list"), self._remove, is_drastic=True),
        ]
        question = _("Take {title} off the list?", title=short(self.old_name, 24))
        self.open(Choose(question, answers, _("Its score sheet is deleted. Its past games stay")))

    def _remove(self) -> None:
        self.sheets.forget(self.old_name)
        self.close()
        self.accept(None)

    def _done(self) -> None:
        sheet = tidied(self.draft)
        if sheet.scoring == "categories" and not sheet.categories:
            self.open(RowsEditor(self))
        elif self.draft.categories and not sheet.categories:
            self._ask_about_rows(sheet)
        else:
            self._keep(sheet)

    def _ask_about_rows(self, sheet: ScoreSheet) -> None:
        question = ngettext(
            "This deletes your {n} row. Go on?",
            "This deletes your {n} rows. Go on?",
            len(self.draft.categories),
        )
        answers = [
            Choice("keep rows", _("Back to Categories"), partial(self._score_by, "categories")),
            Choice("delete rows", _("Delete"), partial(self._keep, sheet), is_drastic=True),
        ]
        self.open(Choose(question, answers))

    def _keep(self, sheet: ScoreSheet) -> None:
        sheet.check()
        is_retitled = self.name != self.old_name
        plays = self.sheets.plays_of(self.old_name) if is_retitled else []
        self.sheets.retitle(self.old_name, self.name)
        self.sheets.keep(self.name, sheet)
        self.close()
        self.accept(SavedGame(self.name, sheet))
        if plays:
            self.open(self._retitling_question(plays))

    def _retitling_question(self, plays: list[PlayInfo]) -> Choose:
        question = ngettext(
            "Rename its {n} past game too?", "Rename its {n} past games too?", len(plays)
        )
        hint = _(
            "Otherwise Statistics counts {old} and {new} apart",
            old=short(self.old_name, 16),
            new=short(self.name, 16),
        )
        retitle = partial(self.sheets.retitle_plays, self.old_name, self.name)
        answers = [
            Choice("leave plays", _("No"), lambda: None),
            Choice("rename plays", _("Yes, rename"), retitle, on_lift=True),
        ]
        return Choose(question, answers, hint)


class StepsEditor(Screen):
    def __init__(self, editor: SheetEditor) -> None:
        self.editor, steps = editor, editor.draft.steps
        self.steps = [*steps, *[0] * (MOST_STEPS - len(steps))]

    def _set(self, at: int, step: int) -> None:
        self.steps[at] = step
        self.editor.change("steps", steps=tuple(dict.fromkeys(filter(None, self.steps))) or (1,))

    def draw(self, page: Page) -> None:
        page.title = _("What does each key add?")
        for row, (at, step) in self.tiles(page, BODY, list(enumerate(self.steps)), WIDE_ROWS):
            dial = Dial(_("Key {n}", n=at + 1), step, -MOST, MOST, partial(self._set, at))
            page.labelled_stepper(row, f"step {at}", dial, signed(step) if step else _("none"))
        page.main_key(FOOTER, "done", _("Done"), self.close)
