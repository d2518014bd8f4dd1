"""The plain tally on the screen."""

from functools import partial

from companion.games.setups import house_rules_in_words
from companion.games.tally import LOWEST_WINS, MOST, TARGET, Add, Finish, Tally, WayOfWinning
from companion.games.words import figure
from companion.ui import theme
from companion.ui.kit import Dial, Page, seat_colour
from companion.ui.marks import BODY, FOOTER, Rect
from companion.ui.screen import STANDINGS, Choice, Look, PlayScreen
from companion.ui.screens.number import NumberPad, ask_correction, correction
from companion.ui.shell import Shell


def way_of_winning(shell: Shell) -> list[Choice]:
    lowest = not LOWEST_WINS.of(shell.sitting.play.state.setup)
    label = "Let lowest win" if lowest else "Let highest win"
    return [(label, partial(shell.enter, WayOfWinning(lowest)))]


class Board(PlayScreen[Tally]):
    def seat(self, seat: int, held: bool) -> None:
        if not held:
            self.shell.enter(Add(seat, 1))
            return
        self.state.check_seat(seat)

        def add(amount: int) -> None:
            self.shell.enter(Add(seat, amount))

        dial = Dial(f"Add to {self.state.name(seat)}’s score", 0, -MOST, MOST, add)
        self.shell.close_sheets()
        self.open(NumberPad(self.shell, dial, "Add"))

    def draw(self, page: Page) -> None:
        state = self.state
        for seat, column in enumerate(BODY.columns(len(state.seats))):
            self._draw_seat(page, column, seat)
        end, words = FOOTER.cut_right(190)
        about = " · ".join(filter(None, (self.setup.title, house_rules_in_words(self.setup))))
        if state.target_reached:
            page.box(words, theme.WARNING)
            reached = f"The target of {TARGET.of(self.setup)} is reached"
            page.text(words, reached, 26, theme.INK, bold=True, name="target")
        else:
            page.note(words.inset(8), about, 20)
        style = theme.bright(page.accent) if state.target_reached else theme.PLAIN
        page.key(end, "End game", partial(self.shell.enter, Finish()), style, 24)
        page.rest = "End game" if state.target_reached else f"+1 {state.playing[0]}"

    def _draw_seat(self, page: Page, column: Rect, seat: int) -> None:
        colour, playing = seat_colour(self.setup, seat), seat not in self.state.left
        page.box(column)
        top, keys = column.cut_top(176, 4)
        name, number = top.inset(10, 6).cut_top(34, 0)
        page.player(name, self.setup, seat, 24, colour)
        page.text(number, figure(self.state.score[seat]), 100, bold=True, name=f"score {seat}")
        page.target(top, f"score {seat}", partial(ask_correction, self.shell, "score", seat))
        one, more = keys.inset(8, 8).rows(2, 6)
        press = partial(self.seat, seat, False) if playing else None
        page.key(one, "+1", press, theme.bright(colour), 28, id_=f"+1 {seat}")
        press = partial(self.seat, seat, True) if playing else None
        page.key(more, "Add…" if playing else "Has left", press, size=24, id_=f"Add {seat}")


LOOK = Look(
    accent="#B9C8F5",
    board=Board,
    corrections=lambda shell, seat: correction(shell, "score", seat),
    details=(STANDINGS,),
    menu=way_of_winning,
    reference={
        "The tally": (
            "+1 adds a point. Add… opens a number pad that does sums; − takes points away.",
            "Tap a score to set it. The menu changes whether the highest or the lowest wins.",
            "Reaching the target is announced, and never stops play. End game ranks the players.",
            "Equal scores share a place.",
        )
    },
)
