"""Making or changing a saved game: how it is scored, and how it is won."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict, replace

from companion.basics.refusal import Refused
from companion.games.names import LONGEST_TITLE, identity
from companion.games.score_sheet import (
    MOST,
    PLAIN_STEPS,
    WAYS_OF_SCORING,
    ScoreSheet,
    ScoringName,
    Winning,
)
from companion.sheets.game_list import GameList
from companion.storage.saved_games import SavedGame
from companion.storage.stored import PlayInfo
from companion.ui.games.tally.rows_editor import RowsEditor
from companion.ui.games.tally.sheet_dial import sheet_dial
from companion.ui.games.tally.steps_editor import StepsEditor
from companion.ui.games.tally.ties_editor import TiesEditor
from companion.ui.screens.keyboard import Keyboard
from companion.ui.toolkit import Choice, Choose, Form, NumberPad, Page, short, theme
from companion.ui.toolkit.layout import BODY, FOOTER, SHORT_KEY, TIGHT
from companion.ui.toolkit.theme import NORMAL
from language import N_, _, figure, ngettext, signed

LABELS, KEYS = BODY.across(SHORT_KEY, 1)
SCORING_LABEL, _OPTIONS_LABEL, WINNING_LABEL, _TEAMS_LABEL = LABELS.inset(TIGHT).rows(4)
SCORING_KEYS, OPTION_KEYS, WINNING_KEYS, LAST_KEYS = KEYS.rows(4)
STEPS_DOWN = (-1,)
WAYS_OF_WINNING: dict[Winning, str] = {
    "highest": N_("Highest"),
    "lowest": N_("Lowest"),
    "together": N_("All together"),
    "picked": N_("We say who"),
}


def tidied(sheet: ScoreSheet) -> ScoreSheet:
    """Returns the sheet without what it has no use for. The draft keeps that until Done."""
    has_teams = sheet.teams and sheet.winning != "together"
    options = {option: getattr(sheet, option) for option in sheet.way_of_scoring.options}
    if sheet.is_ranked:
        options["tie_rule"] = sheet.tie_rule
    if sheet.is_ranked and sheet.uses("categories"):
        options["tie_breaks"] = sheet.tie_breaks
    return ScoreSheet(sheet.scoring, sheet.winning, has_teams, **options)


def _can_be_won(sheet: ScoreSheet) -> bool:
    """Says whether the sheet has scores, if its way of winning needs them."""
    return sheet.way_of_scoring.has_scores or not sheet.is_ranked


def _ties_in_words(sheet: ScoreSheet) -> str:
    if sheet.tie_breaks or sheet.tie_rule:
        return _("Ties: by rule")
    return _("Ties: shared")


class SheetEditor(Form[ScoreSheet]):
    def __init__(
        self,
        games: GameList,
        title: str,
        sheet: ScoreSheet,
        accept: Callable[[SavedGame | None], None],
    ) -> None:
        """`accept` is given the game once it is kept, or None if it is taken off the list."""
        super().__init__(sheet)
        self._games = games
        self._accept = accept
        self._title = title
        self._old_title = title
        self._old_sheet = sheet

    # Drawing

    def draw(self, page: Page) -> None:
        page.title = short(self._title, 44) or _("Just a counter")
        page.right_key = Choice("title", _("Title"), self._ask_title)
        self._draw_ways_of_scoring(page)
        self._draw_options(page)
        self._draw_ways_of_winning(page)
        self._draw_footer(page)

    def _draw_ways_of_scoring(self, page: Page) -> None:
        page.note(SCORING_LABEL, _("Scoring"), NORMAL)
        for rect, scoring in zip(SCORING_KEYS.columns(4), WAYS_OF_SCORING, strict=True):
            label = _(WAYS_OF_SCORING[scoring].label)
            style = theme.chosen_if(scoring == self.draft.scoring)
            page.key(rect, scoring, label, partial(self._score_by, scoring), style)

    def _draw_options(self, page: Page) -> None:
        """Draws a control for each option that the way of scoring has a use for."""
        sheet = self.draft
        first, second, third = OPTION_KEYS.columns(3)
        if sheet.uses("target"):
            target = sheet.score_to_reach
            label = _("Target: none") if target is None else _("Target: {n}", n=target)
            page.key(first, "target", label, self._ask_target, theme.QUIET)
        if sheet.uses("start"):
            label = _("Start at {n}", n=figure(sheet.start))
            page.key(second, "start at", label, self._ask_start, theme.QUIET)
        if sheet.uses("steps"):
            label = _("Keys: {steps}", steps=" ".join(map(signed, sheet.steps)))
            page.key(third, "steps", label, self.opening(StepsEditor, self), theme.QUIET)
        if sheet.uses("categories"):
            label = ngettext("{n} row…", "{n} rows…", len(sheet.categories))
            page.key(first, "rows", label, self.opening(RowsEditor, self), theme.QUIET)
        if sheet.uses("in_turns"):
            label = _("One box is filled each turn")
            flip = partial(self.change, in_turns=not sheet.in_turns)
            page.switch(second.to(third), "in turns", label, sheet.in_turns, flip)

    def _draw_ways_of_winning(self, page: Page) -> None:
        sheet = self.draft
        page.note(WINNING_LABEL, _("Who wins"), NORMAL)
        for rect, winning in zip(WINNING_KEYS.columns(4), WAYS_OF_WINNING, strict=True):
            changed = replace(sheet, winning=winning)
            press = partial(self.change, winning=winning) if _can_be_won(changed) else None
            style = theme.chosen_if(winning == sheet.winning)
            page.key(rect, winning, _(WAYS_OF_WINNING[winning]), press, style)
        ties, second, third = LAST_KEYS.columns(3)
        if sheet.is_ranked:
            label = _ties_in_words(tidied(sheet))
            page.key(ties, "ties", label, self.opening(TiesEditor, self), theme.QUIET)
        if sheet.winning != "together":
            flip = partial(self.change, teams=not sheet.teams)
            label = _("In teams, with one score each")
            page.switch(second.to(third), "teams", label, sheet.teams, flip)

    def _draw_footer(self, page: Page) -> None:
        other, done = FOOTER.columns(2)
        original = self._games.in_file(self._old_title)
        if original:
            if original != tidied(self.draft):
                reset = partial(self.change, **asdict(original))
                page.key(other, "reset", _("Use the original"), reset)
        elif self._old_title and self._games.find(self._old_title):
            page.key(other, "remove", _("Take it off the list"), self._ask_to_remove, theme.DRASTIC)
        page.main_key(done, "done", _("Done"), self._done)

    # Changing the sheet

    def _score_by(self, scoring: ScoringName) -> None:
        sheet = replace(self.draft, scoring=scoring)
        if not _can_be_won(sheet):
            sheet = replace(sheet, winning="picked")
        self.change_to(sheet)

    def _ask_target(self) -> None:
        dial = sheet_dial(_("Target"), self.draft.target, 0, MOST, self._take_target)
        self.open(NumberPad(dial))

    def _take_target(self, target: int) -> None:
        if target == 0 and self.draft.uses("to_zero"):
            self.stack.top.give_way(self._question_about_zero())
        else:
            self.change(target=target, to_zero=False)

    def _question_about_zero(self) -> Choose:
        """Darts is won at 0 and a life total is lost there, so the answer says who wins."""
        if self.draft.is_ranked:
            answers = [
                Choice("zero wins", _("Count down: 0 wins"), partial(self._count_down, "lowest")),
                Choice(
                    "zero loses", _("Count down: 0 loses"), partial(self._count_down, "highest")
                ),
            ]
        else:
            count_down = partial(self._count_down, self.draft.winning)
            answers = [Choice("to zero", _("Count down to 0"), count_down)]
        forget = partial(self.change, target=0, to_zero=False)
        answers.append(Choice("no target", _("No target"), forget))
        return Choose(_("Is 0 the target?"), answers)

    def _count_down(self, winning: Winning) -> None:
        steps = STEPS_DOWN if self.draft.steps == PLAIN_STEPS else self.draft.steps
        self.change(target=0, to_zero=True, winning=winning, steps=steps)
        if self.draft.start == 0:
            self._ask_start()

    def _ask_start(self) -> None:
        def set_start(start: int) -> None:
            self.change(start=start)

        dial = sheet_dial(_("Starting score"), self.draft.start, -MOST, MOST, set_start)
        self.open(NumberPad(dial))

    # Changing the title

    def _ask_title(self) -> None:
        question = _("What is the game called?")
        self.open(Keyboard(question, self._retitle, self._title, LONGEST_TITLE))

    def _retitle(self, title: str) -> None:
        namesake = self._games.find(title)
        if namesake is None or identity(title) == identity(self._old_title):
            self._title = title
            return
        plays = self._games.plays_of(self._old_title)
        if not plays:
            raise Refused(_("There is already a game called {title}", title=short(title, 24)))
        self.stack.top.give_way(self._merging_question(namesake, plays))

    def _merging_question(self, other: SavedGame, plays: list[PlayInfo]) -> Choose:
        old = short(self._old_title, 16)
        new = short(other.title, 16)
        hint = ngettext(
            "Its {n} past game will count as {new}. That cannot be undone",
            "Its {n} past games will count as {new}. That cannot be undone",
            len(plays),
            new=new,
        )
        merge = partial(self._merge_into, other)
        answers = [
            Choice("two games", _("No, keep them apart"), lambda: None),
            Choice("one game", _("Yes, join them"), merge, is_drastic=True, on_lift=True),
        ]
        return Choose(_("Are {old} and {new} one game?", old=old, new=new), answers, hint)

    def _merge_into(self, other: SavedGame) -> None:
        self._games.retitle_plays(self._old_title, other.title)
        self._games.retitle(self._old_title, other.title)
        self.close()
        self._accept(other)

    # Taking the game off the list

    def _ask_to_remove(self) -> None:
        answers = [
            Choice("keep", _("Keep"), lambda: None),
            Choice("remove", _("Take it off the list"), self._remove, is_drastic=True),
        ]
        question = _("Take {title} off the list?", title=short(self._old_title, 24))
        self.open(Choose(question, answers, _("Its score sheet is deleted. Its past games stay")))

    def _remove(self) -> None:
        self._games.forget(self._old_title)
        self.close()
        self._accept(None)

    # Leaving

    @property
    def _is_changed(self) -> bool:
        return self._title != self._old_title or self.draft != self._old_sheet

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

    def _done(self) -> None:
        sheet = tidied(self.draft)
        if sheet.to_zero and sheet.start == 0:
            raise Refused(_("To count down to 0, start from another score"))
        if sheet.uses("categories") and not sheet.categories:
            self.open(RowsEditor(self))
        elif self.draft.categories and not sheet.categories:
            self._ask_about_losing_rows(sheet)
        else:
            self._keep(sheet)

    def _ask_about_losing_rows(self, sheet: ScoreSheet) -> None:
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
        plays_left_behind = []
        if self._title != self._old_title:
            plays_left_behind = self._games.plays_of(self._old_title)
        self._games.retitle(self._old_title, self._title)
        self._games.keep(self._title, sheet)
        self.close()
        self._accept(SavedGame(self._title, sheet))
        if plays_left_behind:
            self.open(self._retitling_question(plays_left_behind))

    def _retitling_question(self, plays: list[PlayInfo]) -> Choose:
        question = ngettext(
            "Rename its {n} past game too?", "Rename its {n} past games too?", len(plays)
        )
        hint = _(
            "Otherwise Statistics counts {old} and {new} apart",
            old=short(self._old_title, 16),
            new=short(self._title, 16),
        )
        retitle = partial(self._games.retitle_plays, self._old_title, self._title)
        answers = [
            Choice("leave plays", _("No"), lambda: None),
            Choice("rename plays", _("Yes, rename"), retitle, on_lift=True),
        ]
        return Choose(question, answers, hint)
