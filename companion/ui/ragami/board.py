"""Ragami's main screen: a column for each seat."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.games.common import number_in
from companion.games.ragami.entries import Finish, Vp
from companion.games.ragami.state import TARGET, Ragami
from companion.games.words import count
from companion.ui import theme
from companion.ui.kit import Page, seat_colour
from companion.ui.marks import BODY, FOOTER, Rect
from companion.ui.ragami.conflict import ConflictSheet
from companion.ui.ragami.rounds import DieSheet, NextRoundSheet, draw_conflict_die
from companion.ui.screen import STANDINGS, Choice, PlayScreen
from companion.ui.screens.choose import Choose
from companion.ui.screens.number import SeatCounts, ask_correction

if TYPE_CHECKING:
    from companion.ui.shell import Shell


def corrections(shell: Shell, seat: int | None) -> Choose:
    """A choice of a seat's numbers, or of the table's."""
    state = shell.sitting.play.state
    names = {"round": "Round", "chips": "Chips left"}
    if seat is not None:
        names = {"vp": "VP", "conflicts": "Conflicts", "cubes": "Leftover cubes"}
    choices = [
        (f"{label}: {number_in(state, what, seat)}", partial(ask_correction, shell, what, seat))
        for what, label in names.items()
    ]
    return Choose(shell, "Which number is wrong?", choices)


class Board(PlayScreen[Ragami]):
    def menu(self) -> Sequence[Choice]:
        choices: list[Choice] = [("End game", self._end_game)]
        if self.shows("rounds") and self.state.last_round:
            choices.append(("Next round", self._next_round))
        return choices

    def seat(self, seat: int, held: bool) -> None:
        if held:
            self.state.check_seat(seat)
            self.shell.close_sheets()
            self.open(ConflictSheet(self.shell, seat))
        else:
            self.shell.enter(Vp(seat, 1))

    def _next_round(self) -> None:
        self.open(NextRoundSheet(self.shell))

    def _end_game(self) -> None:
        state = self.state
        most = [state.numbers["cubes"].high * (seat not in state.left) for seat in state.seats]
        question = "Leftover cubes: every 2 are worth 1 VP"
        self.open(SeatCounts(self.shell, question, state.cubes, most, "Final scores", self._finish))

    def _finish(self, cubes: tuple[int, ...]) -> None:
        self.shell.enter(Finish(cubes))

    def draw(self, page: Page) -> None:
        state = self.state
        bonuses = state.bonuses() if self.shows(STANDINGS.key) else {}
        for seat, column in enumerate(BODY.columns(len(state.seats))):
            self._draw_seat(page, column, seat, bonuses[seat].amount if seat in bonuses else 0)
        main, rest = FOOTER.cut_right(190)
        if self.shows("rounds"):
            self._draw_round(page, rest)
        elif state.last_round:
            page.box(rest, theme.WARNING)
            page.text(rest, "Last round: play it out", 26, theme.INK, bold=True, name="round")
        else:
            page.note(
                rest.inset(8),
                f"The round in which someone reaches {TARGET.of(self.setup)} VP is the last",
            )
        if self.shows("rounds") and not state.last_round:
            page.main_key(main, "Next round", self._next_round, 24)
        else:
            page.main_key(main, "End game", self._end_game, 24)

    def _draw_round(self, page: Page, rect: Rect) -> None:
        state = self.state
        if self.shows("dice"):
            dice, rect = rect.cut_left(390)
            for slot, cell in enumerate(dice.columns(len(state.dice), 6)):
                draw_conflict_die(page, cell, state.dice[slot])
                page.target(cell, f"die {slot}", partial(self.open, DieSheet(self.shell, slot)))
        last = state.last_round
        page.box(rect, theme.WARNING if last else theme.CARD)
        top, below = rect.inset(6, 4).rows(2, 0)
        title = "Last round" if last else f"Round {state.round}"
        page.text(top, title, 21, theme.INK if last else theme.TEXT, bold=True, name="round")
        chips = f"{count(state.chips, 'chip')} left"
        page.text(below, chips, 18, theme.INK if last else theme.MUTED, name="chips")
        page.target(rect, "round", lambda: self.open(corrections(self.shell, None)))

    def _tags(self, seat: int) -> str:
        state = self.state
        if seat in state.left:
            return "has left"
        tags = ["starts"] if self.shows("rounds") and seat == state.first_player else []
        if seat in state.trailing and any(state.vp):
            tags.append("trailing" if len(state.trailing) == 1 else "tied last")
        return "\n".join(tags)

    def _draw_seat(self, page: Page, column: Rect, seat: int, bonus: int) -> None:
        state, shell, colour = self.state, self.shell, seat_colour(self.setup, seat)
        playing, width = seat not in state.left, column.w
        page.box(column)
        tags, name = self._tags(seat), column.part(12, 4, width - 22, 38)
        if tags:
            corner, name = name.cut_right(58, 2)
            page.text(corner, tags, 15, page.accent, align="right", wrap=True, name=f"tags {seat}")
        page.player(name, self.setup, seat, 24, colour)
        page.text(
            column.part(8, 42, width - 16, 88), state.vp[seat], 96, bold=True, name=f"vp {seat}"
        )
        bar = column.part(14, 133, width - 28, 6)
        page.box(bar, theme.KEY, 3)
        if filled := min(1, state.vp[seat] / TARGET.of(self.setup)):
            page.box(bar.cut_left(max(6, bar.w * filled))[0], colour, 3)
        page.target(
            column.cut_top(140)[0], f"vp {seat}", partial(ask_correction, shell, "vp", seat)
        )

        line = column.part(0, 142, width, 58)
        number, rest = line.inset(12).cut_left(44 if state.conflicts[seat] > 9 else 24, 6)
        chip, words = rest.cut_right(46, 2)
        page.text(
            number, state.conflicts[seat], 38, bold=True, align="left", name=f"conflicts {seat}"
        )
        page.text(words, "resolved", 17, theme.MUTED, align="left")
        if bonus:
            page.box(chip.inset(0, 14), "#17333A", 15)
            page.text(chip.inset(2), f"+{bonus}", 19, page.accent, bold=True, name=f"bonus {seat}")
        page.target(line, f"conflicts {seat}", partial(ask_correction, shell, "conflicts", seat))

        point, resolve = column.part(8, 202, width - 16, 126).rows(2, 6)
        press = partial(self.seat, seat, False) if playing else None
        page.key(point, "+1 VP", press, size=24, id_=f"+1 {seat}")
        press = partial(self.seat, seat, True) if playing else None
        page.key(resolve, "Resolve", press, theme.bright(colour), 24, id_=f"Resolve {seat}")
