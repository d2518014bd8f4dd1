"""The board for rounds or categories: totals on top, and a row of boxes for each."""

from collections import Counter
from functools import partial
from typing import Any

from companion.games.score_sheet import Bonus
from companion.games.tally.categories import CategoriesTally
from companion.games.tally.grid import Cell, GridTally
from companion.games.tally.rounds import RoundsTally
from companion.open_play import OpenPlay
from companion.ui.games.tally.board import TallyBoard
from companion.ui.games.tally.boxes import GridLine, box_id, draw_box, line_name
from companion.ui.games.tally.categories import CategoriesLook
from companion.ui.games.tally.grid_look import Caption, GridLook
from companion.ui.games.tally.missing_scores import MissingScores, rows_in_words, whose_are_missing
from companion.ui.games.tally.own_boxes import OwnBoxes
from companion.ui.games.tally.pad import ScorePad
from companion.ui.games.tally.rounds import RoundsLook
from companion.ui.games.tally.sides import (
    TOTAL,
    TOTAL_WITH_MEMBERS,
    draw_total,
    goes_by_number,
    person_of,
)
from companion.ui.screens.game_view import Routes
from companion.ui.toolkit import Action, Choice, Page, Screen, short, theme
from companion.ui.toolkit.layout import (
    BODY,
    FINGERTIP,
    FOOTER,
    SHORT_KEY,
    TIGHT,
    Fixed,
    Rect,
    Tiles,
)
from language import N_, _, ngettext

MOST_COLUMNS = 6  # With more sides than this, they wrap, and one row shows at a time.
LINES_UNDER_MEMBERS = 3  # The totals are taller when they name a team's members.
WRAPPED = Tiles(narrowest=124, lowest=140, side_by_side=True, gap=TIGHT)
ABOVE_CAPTION, CAPTION = BODY.down(1, Fixed(26), gap=TIGHT)
UP_KEY, DOWN_KEY, SECOND_KEY, FIRST_KEY = FOOTER.across(SHORT_KEY, SHORT_KEY, 2, 3)

LOOKS: dict[type[GridTally], type[GridLook[Any]]] = {
    RoundsTally: RoundsLook,
    CategoriesTally: CategoriesLook,
}


class GridBoard(TallyBoard[GridTally]):
    seat_hint = N_("Your button: tap to give your score, hold to see all of yours")

    def __init__(self, play: OpenPlay[GridTally], routes: Routes) -> None:
        super().__init__(play, routes)
        self._look = LOOKS[type(play.state)](play)
        self._skipped: set[Cell] = set()  # These were left blank on the pad.
        self._scrolled_in: GridTally | None = None  # Scrolling by hand lasts while this state does.
        self._scrolled_to = 0

    @staticmethod
    def corrections(play: OpenPlay[GridTally], seat: int) -> Screen:
        return OwnBoxes(play, play.state.side_of(seat))

    def is_anything_scored(self) -> bool:
        return bool(self.state.rows)

    # Filling boxes

    def _blanks_due(self) -> list[Cell]:
        """Lists the boxes that the main key goes through."""
        return self.state.blanks_in(self.state.rows_due)

    def _without_phones(self, cells: list[Cell]) -> list[Cell]:
        state = self.state
        on_phones = {state.side_of(seat) for seat in self.play.on_phones if seat in state.seats}
        return [cell for cell in cells if cell.side not in on_phones]

    def seat(self, seat: int, held: bool) -> None:
        side = self.state.side_of(seat)
        own_blanks = [cell for cell in self._blanks_due() if cell.side == side]
        self.stack.close_all()
        if held or not own_blanks or self.state.sheet.in_turns:
            self.open(OwnBoxes(self.play, side, for_one_box=not held))
        else:
            self._fill(own_blanks)

    def _fill(self, cells: list[Cell], afterwards: Action | None = None) -> None:
        self.open(ScorePad(self.play, cells, self._skipped), afterwards)

    def _tap(self, cell: Cell) -> None:
        """Opens the box. A blank leads on round the table, through the others in its row."""
        blanks = self.state.blanks_in([cell.row])
        if self.state.sheet.in_turns or cell not in blanks:
            self._fill([cell])
            return
        later = [other for other in blanks if other.side > cell.side]
        earlier = [other for other in blanks if other.side < cell.side]
        self._fill([cell, *self._without_phones(later + earlier)])

    # Ending

    def end_game(self) -> None:
        """A missing score could decide who wins, so it is asked about first."""
        if question := self._missing_scores_question():
            self.open(question, afterwards=self._say_if_complete)
        else:
            super().end_game()

    def _missing_scores_question(self) -> MissingScores | None:
        state = self.state
        if not state.is_won_by_score:
            return None
        blanks = state.forgotten(self._skipped)
        if not blanks:
            return None
        if state.sheet.in_turns:
            hint = ""
            first_side = min(cell.side for cell in blanks)
            fill = self.opening(OwnBoxes, self.play, first_side)
        else:
            hint = rows_in_words(state, blanks)
            fill = partial(self._fill, blanks, self._say_if_complete)
        answers = [
            Choice("score it", ngettext("Fill it in", "Fill them in", len(blanks)), fill),
            *self._look.other_answers_to(blanks),
            Choice("end anyway", _("End anyway"), super().end_game, is_drastic=True),
        ]
        question = whose_are_missing(state, blanks)
        return MissingScores(question, answers, hint, self._missing_scores_question)

    def _say_if_complete(self) -> None:
        if self.state.has_every_score:
            self.stack.notices.say(_("All the scores are in. Tap End game"), seconds=8)

    # Drawing

    def draw(self, page: Page) -> None:
        lines: list[GridLine] = [*self.state.rows_on_offer, *self.state.sheet.bonuses]
        room = self._room_for_lines()
        last_top = max(0, len(lines) - room)
        top = self._top_line(room, last_top)
        self.draw_header(page)
        self._draw_main_keys(page)
        if self._is_wrapped:
            self._draw_wrapped(page, lines[top])
        else:
            self._draw_columns(page, lines[top : top + room], room)
        self._draw_scroll_keys(page, top, room, last_top)

    @property
    def _is_wrapped(self) -> bool:
        return len(self.state.sides) > MOST_COLUMNS

    @property
    def _shows_members(self) -> bool:
        return any(goes_by_number(self.state, side) for side in self.state.sides)

    def _room_for_lines(self) -> int:
        if self._is_wrapped:
            return 1
        if self._shows_members:
            return LINES_UNDER_MEMBERS
        return self._look.most_lines

    def _top_line(self, room: int, last_top: int) -> int:
        """Returns the first line in view. After each entry, the row being scored comes back."""
        if self._scrolled_in == self.state:
            return self._scrolled_to
        with_row_at_bottom = self._look.row_being_scored() - (room - 1)
        return max(0, min(with_row_at_bottom, last_top))

    def _draw_scroll_keys(self, page: Page, top: int, room: int, last_top: int) -> None:
        def draw_key(rect: Rect, id_: str, label: str, lines_down: int) -> None:
            new_top = max(0, min(top + lines_down, last_top))
            press = partial(self._scroll, self.state, new_top) if new_top != top else None
            page.key(rect, id_, _(label), press, theme.QUIET)

        draw_key(UP_KEY, "up", self._look.up_label, -room)
        draw_key(DOWN_KEY, "down", self._look.down_label, room)

    def _scroll(self, state: GridTally, top: int) -> None:
        self._scrolled_in = state
        self._scrolled_to = top

    def _draw_main_keys(self, page: Page) -> None:
        """Draws Score and End game. Whichever should come next is the main key."""
        blanks = self._blanks_due()
        label, press = self._score_key(self._without_phones(blanks) or blanks)
        if not blanks or self._has_ended_at_target():
            page.key(SECOND_KEY, "score", label, press)
            page.main_key(FIRST_KEY, "end game", _("End game"), self.end_game)
        else:
            page.key(SECOND_KEY, "end game", _("End game"), self.end_game, theme.QUIET)
            page.main_key(FIRST_KEY, "score", label, press)

    def _has_ended_at_target(self) -> bool:
        return self._look.ends_at_target and self.announces_target()

    def _score_key(self, blanks: list[Cell]) -> tuple[str, Action | None]:
        """Returns the label and the action of the key that scores those boxes."""
        state = self.state
        if not blanks:
            return _("Score"), None
        if state.sheet.in_turns:
            side = _side_to_play(state, blanks)
            label = _("Score {name}", name=state.short_side_name(side))
            return label, self.opening(OwnBoxes, self.play, side, for_one_box=True)
        first = blanks[0]
        name = self._look.name_on_main_key(first)
        if state.is_passed_over(first.row, first.side):
            label = _(
                "{name}, round {n}", name=short(name, 12, state.setup.players), n=first.row + 1
            )
        else:
            label = _("Score {name}", name=short(name, 14, state.setup.players))
        return label, partial(self._fill, blanks)

    def _draw_columns(self, page: Page, lines: list[GridLine], room: int) -> None:
        sides = self.state.sides
        leaders = self.state.leaders
        area = ABOVE_CAPTION if self._look.needs_caption else BODY
        totals_height = TOTAL_WITH_MEMBERS if self._shows_members else TOTAL
        line_shares = [1] * room
        side_shares = [1] * len(sides)
        totals_row, *line_rows = area.down(totals_height, *line_shares, gap=TIGHT)

        _corner, *totals = totals_row.across(self._look.label_width, *side_shares, gap=TIGHT)
        for rect, side in zip(totals, sides, strict=True):
            self._draw_total(page, rect, side, side in leaders)

        for row, line in zip(line_rows, lines, strict=False):
            label, *boxes = row.across(self._look.label_width, *side_shares, gap=TIGHT)
            self._draw_label(page, label, line)
            for rect, side in zip(boxes, sides, strict=True):
                draw_box(page, rect, self.state, line, side, self._tap)
            page.group(row, f"row {line}", (box_id(line, side) for side in sides))

        if self._look.needs_caption:
            self._draw_caption(page, self._look.row_being_scored())

    def _draw_wrapped(self, page: Page, line: GridLine) -> None:
        leaders = self.state.leaders
        for tile, side in self.tiles(page, ABOVE_CAPTION, self.state.sides, WRAPPED):
            total, box = tile.down(1, FINGERTIP, gap=TIGHT)
            self._draw_total(page, total, side, side in leaders)
            draw_box(page, box, self.state, line, side, self._tap)
        self._draw_caption(page, line)

    def _draw_total(self, page: Page, rect: Rect, side: int, is_leading: bool) -> None:
        state = self.state
        page.tile(rect, person_of(state, side).fill, is_leading)
        draw_total(page, rect, state, side)
        press = self.opening(OwnBoxes, self.play, side, for_one_box=state.sheet.in_turns)
        page.target(rect, f"sheet {side}", press)

    def _draw_label(self, page: Page, rect: Rect, line: GridLine) -> None:
        if isinstance(line, Bonus):
            page.text(rect, line_name(self.state, line), align="left", wrap=True)
        else:
            self._look.draw_label(page, rect, line)

    def announces_target(self) -> bool:
        """A round that has begun is scored to its end first."""
        return self.state.is_due_to_end

    def caption_from_afar(self) -> Caption:
        if self._look.needs_caption:
            return self._look.caption(self._look.row_being_scored())
        return super().caption_from_afar()

    def _draw_caption(self, page: Page, line: GridLine) -> None:
        is_next_row = line == len(self.state.rows)
        if is_next_row and self.announces_target():
            self.draw_target(page, CAPTION)
            return
        if isinstance(line, Bonus):
            caption = Caption(line_name(self.state, line))
        else:
            caption = self._look.caption(line)
        page.text(CAPTION, caption.words, colour=caption.ink, name="caption")


def _side_to_play(state: GridTally, blanks: list[Cell]) -> int:
    """Returns the side with the most boxes to fill. Of several, it is the next from the starter."""
    turns_left = Counter(cell.side for cell in blanks)
    most = max(turns_left.values())
    due = [side for side, turns in turns_left.items() if turns == most]
    starting_side = state.side_of(state.setup.first)
    return min(due, key=lambda side: (side - starting_side) % len(state.seats))
