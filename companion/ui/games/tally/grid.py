"""Rounds or categories: totals on top, and a row of boxes for each."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from companion.games.score_sheet import Bonus
from companion.games.tally.state import MOST_ROUNDS, Place, Tally
from companion.open_play import OpenPlay
from companion.ui.games.tally.board import TallyBoard
from companion.ui.games.tally.own_boxes import OwnBoxes
from companion.ui.games.tally.pad import ScorePad
from companion.ui.games.tally.sides import (
    TOTAL,
    TOTAL_WITH_MEMBERS,
    draw_box,
    draw_total,
    members_of,
    person_of,
    row_name,
    worth,
)
from companion.ui.screens.game_view import Routes
from companion.ui.toolkit import Action, Choice, Choose, Page, short, theme
from companion.ui.toolkit.layout import (
    BODY,
    FINGERTIP,
    FOOTER,
    SHORT_KEY,
    SMALL_LINE,
    TIGHT,
    Fixed,
    Rect,
    Tiles,
)
from language import N_, _, listed, ngettext, side_by_side

MOST_COLUMNS = 6  # With more sides than this, they wrap, and one row shows at a time.
WRAPPED = Tiles(narrowest=124, lowest=140, side_by_side=True, gap=TIGHT)
SHEET, CAPTION = BODY.down(1, Fixed(26), gap=TIGHT)


class MissingScores(Choose):
    """Phones may give them meanwhile."""

    def __init__(
        self, question: str, answers: list[Choice], hint: str, afresh: Callable[[], Choose | None]
    ) -> None:
        super().__init__(question, answers, hint)
        self._afresh = afresh

    def hear_phone(self, before: Tally) -> None:
        if now := self._afresh():
            self.question, self.choices, self.hint = now.question, now.choices, now.hint
        else:
            self.finish()


class GridBoard(TallyBoard):
    seat_hint = N_("Your button: tap to give your score, hold to see all of yours")
    # The state in which it was turned by hand, and to which row.
    _scrolled: tuple[object, int] = None, 0

    def __init__(self, play: OpenPlay[Tally], routes: Routes) -> None:
        super().__init__(play, routes)
        self._passed: set[Place] = set()  # left blank on the pad

    @property
    def _has_rounds(self) -> bool:
        return self.state.sheet.scoring == "rounds"

    @property
    def _shows_members(self) -> bool:
        return any(members_of(self.state, side, 1) for side in self.state.sides)

    def _blanks(self) -> list[Place]:
        """The boxes that the main key goes through."""
        state = self.state
        rows = [state.round] if self._has_rounds else range(len(state.sheet.categories))
        return [Place(row, side) for row in rows for side in state.missing(row)]

    def _without_phones(self, places: list[Place]) -> list[Place]:
        on_phones = set(map(self.state.side_of, self.play.on_phones & set(self.state.seats)))
        return [place for place in places if place.side not in on_phones]

    def seat(self, seat: int, held: bool) -> None:
        side = self.state.side_of(seat)
        own = [place for place in self._blanks() if place.side == side]
        self.stack.close_all()
        if held or not own or self.state.sheet.in_turns:
            self.open(OwnBoxes(self.play, side, for_one_box=not held))
        else:
            self._fill(own)

    def _fill(self, places: list[Place], afterwards: Action | None = None) -> None:
        self.open(ScorePad(self.play, places, self._passed), afterwards)

    def _tap(self, place: Place) -> None:
        """A blank leads on round the table, through the others in its row."""
        sides = [] if self.state.sheet.in_turns else self.state.missing(place.row)
        blanks = [Place(place.row, side) for side in sides]
        at = blanks.index(place) if place in blanks else None
        others = [] if at is None else blanks[at + 1 :] + blanks[:at]
        self._fill([place, *self._without_phones(others)])

    def _forgotten(self) -> list[Place]:
        state = self.state
        return [
            it
            for it in state.unscored()
            if self._has_rounds or it not in self._passed or state.total(it.side) is None
        ]

    def end_game(self) -> None:
        """A missing score could decide who wins, so it is asked about first."""
        if question := self._about_blanks():
            self.open(question, afterwards=self._say_if_complete)
        else:
            super().end_game()

    def _about_blanks(self) -> MissingScores | None:
        state, end = self.state, super().end_game
        blanks = self._forgotten() if state.is_won_by_score else []
        if not blanks:
            return None
        sides = sorted({it.side for it in blanks})
        names = [short(state.side_name(side), 16) for side in sides]
        if len(names) > 4:
            names[3:] = [ngettext("{n} more", "{n} more", len(names) - 3)]
        question = ngettext(
            "{names} has a score missing",
            "{names} have scores missing",
            len(sides),
            names=listed(names),
        )
        if state.sheet.in_turns:
            hint, score = "", self.opening(OwnBoxes, self.play, sides[0])
        else:
            rows = [row_name(state, row) for row in sorted({it.row for it in blanks})]
            hint = short(side_by_side(*rows), 60)
            score = partial(self._fill, blanks, self._say_if_complete)
        answers = [
            Choice("score it", ngettext("Fill it in", "Fill them in", len(blanks)), score),
            Choice("end anyway", _("End anyway"), end, is_drastic=True),
        ]
        return MissingScores(question, answers, hint, self._about_blanks)

    def _say_if_complete(self) -> None:
        blanks = self.state.unscored() if self._has_rounds else self._blanks()
        if self.state.rows and not blanks:
            self.stack.notices.say(_("All the scores are in. Tap End game"), seconds=8)

    def draw(self, page: Page) -> None:
        self.draw_header(page)
        state, blanks = self.state, self._blanks()
        is_wrapped = len(state.sides) > MOST_COLUMNS
        room = 1 if is_wrapped else 3 if self._has_rounds or self._shows_members else 4
        lines = self._lines()
        top = self._top(lines, room)
        up, down, end, main = FOOTER.across(SHORT_KEY, SHORT_KEY, 2, 3)
        self._draw_main_keys(page, end, main, blanks)
        if is_wrapped:
            self._draw_wrapped(page, lines[top])
        else:
            self._draw_columns(page, lines[top : top + room], room)
        if self._has_rounds or is_wrapped:
            self._draw_caption(page, lines[top] if is_wrapped else state.round)
        labels = (_("Earlier"), _("Later")) if self._has_rounds else (_("Up"), _("Down"))
        for rect, id_, label, by in ((up, "up", labels[0], -room), (down, "down", labels[1], room)):
            to = max(0, min(top + by, len(lines) - room))
            press = partial(setattr, self, "_scrolled", (state, to)) if to != top else None
            page.key(rect, id_, label, press, theme.QUIET)

    def _lines(self) -> list[int | Bonus]:
        state = self.state
        # A round that has begun has the next one under it, in case its blanks are meant to stay.
        rounds = min(MOST_ROUNDS, len(state.rows) + 1)
        return [*range(len(state.sheet.categories) or rounds), *state.sheet.bonuses]

    def _top(self, lines: list[int | Bonus], room: int) -> int:
        """The first line in view. After each entry, the row being scored comes back into view."""
        state, steps = self.state, self.play.steps
        if self._scrolled[0] == state:
            return self._scrolled[1]
        row = (
            state.round if self._has_rounds else getattr(steps[-1].entry, "row", 0) if steps else 0
        )
        return max(0, min(row - (room - 1), len(lines) - room))

    def _draw_main_keys(self, page: Page, end: Rect, main: Rect, blanks: list[Place]) -> None:
        state = self.state
        is_between_rounds = self._has_rounds and state.round == len(state.rows)
        is_over = not blanks or (state.target_reached and is_between_rounds)
        label, press, blanks = _("Score"), None, self._without_phones(blanks) or blanks
        if blanks and state.sheet.in_turns:
            side = Counter(sorted(place.side for place in blanks)).most_common(1)[0][0]
            label = _("Score {name}", name=short(state.side_name(side)))
            press = self.opening(OwnBoxes, self.play, side, for_one_box=True)
        elif blanks:
            row, side = blanks[0]
            name = state.side_name(side) if self._has_rounds else row_name(state, row)
            label, press = _("Score {name}", name=short(name, 14)), partial(self._fill, blanks)
            if state.is_passed_over(row, side):
                label = _("{name}, round {n}", name=short(name), n=row + 1)
        if is_over:
            page.key(end, "score", label, press)
            page.main_key(main, "end game", _("End game"), self.end_game)
        else:
            page.key(end, "end game", _("End game"), self.end_game, theme.QUIET)
            page.main_key(main, "score", label, press)

    def _draw_total(self, page: Page, rect: Rect, side: int, leaders: list[int]) -> None:
        state = self.state
        page.tile(rect, person_of(state, side).fill, side in leaders)
        draw_total(page, rect, state, side)
        press = self.opening(OwnBoxes, self.play, side, state.sheet.in_turns)
        page.target(rect, f"sheet {side}", press)

    def _draw_columns(self, page: Page, lines: list[int | Bonus], room: int) -> None:
        sides, leaders = self.state.sides, self.state.leaders
        margin = Fixed(44 if self._has_rounds else 150)
        height = TOTAL_WITH_MEMBERS if self._shows_members else TOTAL
        totals, *rows = (SHEET if self._has_rounds else BODY).down(height, *[1] * room, gap=TIGHT)

        def cells(row: Rect) -> tuple[Rect, ...]:
            return row.across(margin, *[1] * len(sides), gap=TIGHT)

        for rect, side in zip(cells(totals)[1:], sides, strict=True):
            self._draw_total(page, rect, side, leaders)
        for row, line in zip(rows, lines, strict=False):
            label, *boxes = cells(row)
            self._draw_label(page, label, line)
            for rect, side in zip(boxes, sides, strict=True):
                draw_box(page, rect, self.state, line, side, self._tap)
            page.group(row, f"row {line}", (f"box {line} {side}" for side in sides))

    def _draw_label(self, page: Page, rect: Rect, line: int | Bonus) -> None:
        if isinstance(line, Bonus):
            page.text(rect, line.label, align="left", wrap=True)
        elif self._has_rounds:
            ink = theme.TEXT if line == self.state.round else theme.MUTED
            page.text(rect, line + 1, colour=ink, bold=True)
        elif each := worth(self.state.sheet.categories[line]):
            name, below = rect.inset(0, TIGHT).down(1, SMALL_LINE, gap=0)
            page.text(name, row_name(self.state, line), align="left")
            page.note(below, each)
        else:
            page.text(rect, row_name(self.state, line), align="left", wrap=True)

    def _draw_wrapped(self, page: Page, line: int | Bonus) -> None:
        leaders = self.state.leaders
        for tile, side in self.tiles(page, SHEET, self.state.sides, WRAPPED):
            total, box = tile.down(1, FINGERTIP, gap=TIGHT)
            self._draw_total(page, total, side, leaders)
            draw_box(page, box, self.state, line, side, self._tap)

    def _draw_caption(self, page: Page, line: int | Bonus) -> None:
        state = self.state
        if state.target_reached and line == state.round == len(state.rows):
            self.draw_target(page, CAPTION)
            return
        parts, ink = [row_name(state, line)], theme.MUTED
        if self._has_rounds and isinstance(line, int):
            name, due = short(state.name(state.dealer(line))), len(state.missing(line))
            parts.append(
                _("{name} dealt", name=name)
                if line < len(state.rows)
                else _("{name} deals", name=name)
            )
            if due and line < len(state.rows):
                parts.append(ngettext("{n} still to score", "{n} still to score", due))
            gaps = ((row, side) for row in range(state.round) for side in state.missing(row))
            if gap := next(gaps, None):
                name, ink = short(state.side_name(gap[1])), theme.WARNING
                parts[2:] = [_("{name} has no score in round {n}", name=name, n=gap[0] + 1)]
        page.text(CAPTION, side_by_side(*parts), colour=ink, name="caption")
