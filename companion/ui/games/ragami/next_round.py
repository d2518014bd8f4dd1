"""Takes the table through the checklist between rounds, and starts the next one."""

from functools import partial
from typing import NamedTuple

from companion.games.ragami.entries import NextRound
from companion.games.ragami.state import CONFLICT_DICE, FACES, Ragami
from companion.open_play import OpenPlay
from companion.ui.games.ragami.details import DICE
from companion.ui.games.ragami.dice import Rolled, RollingForm
from companion.ui.games.ragami.pending import keep_pending, pending_seats, pending_vp
from companion.ui.toolkit import Choice, Page, short
from companion.ui.toolkit.layout import BODY, FINGERTIP, FOOTER, GAP, HAIR, KEY, LINE, TIGHT, Rect
from companion.ui.toolkit.theme import LARGE, NORMAL, SMALL
from language import N_, _, ngettext


class ChecklistItem(NamedTuple):
    words: str
    lines: int = 1  # It is given this many lines on the screen.


class NextRoundForm(RollingForm):
    seat_hint = N_("Your button: tap for 1 VP")

    def __init__(self, play: OpenPlay[Ragami]) -> None:
        super().__init__(play)
        self.follows_dice = play.shows(DICE)
        self.most_dice = self.state.dice_to_place if self.follows_dice else 0

    def on_top(self) -> None:
        if self.draft.pending != pending_seats(self.play):
            self._begin_again()

    def hear_phone(self, before: Ragami) -> None:
        if self.follows_dice and self.most_dice != self.state.dice_to_place:
            self.most_dice = self.state.dice_to_place
            self._begin_again()

    def _begin_again(self) -> None:
        """Rebuilds the draft so that Undo takes back each pending VP, however old it is."""
        dice_that_fit = self.draft.dice[: self.most_dice]
        self.begin(Rolled(dice_that_fit))
        for seat in pending_seats(self.play):
            self.change(pending=(*self.draft.pending, seat))

    def seat(self, seat: int, held: bool = False) -> None:
        self.state.check_seat(seat)
        self.change(pending=(*self.draft.pending, seat))
        keep_pending(self.play, self.draft.pending)
        self.stack.notices.tick()

    def undo(self) -> None:
        super().undo()
        keep_pending(self.play, self.draft.pending)

    def back(self) -> None:
        super().back()
        vp = len(self.draft.pending)
        if vp:
            words = ngettext(
                "{n} VP stays pending until round {round} starts",
                "{n} VP stay pending until round {round} starts",
                vp,
                round=self.state.round + 1,
            )
            self.stack.notices.say(words, seconds=6)

    def _start_round(self, chips: int) -> None:
        self.done(NextRound(chips, self.draft.dice, pending_vp(self.play)))

    # The checklist's words

    def _checklist(self) -> list[ChecklistItem]:
        first_name, last_name = self._first_and_last_names()
        passing_cube = _("{name} takes the first player’s cube.", name=first_name)
        raising_virtue = _(
            "Raise each Virtue die by 1, +1 per Ragami on or beside its block; 6 at most."
        )
        spending_virtue = _(
            "Anyone may turn every 3 Virtue dots into 1 VP, move their Virtue die, or both. "
            "A moved die shows 1, as does one that comes back on the board."
        )
        rolling_action_dice = _(
            "{name} rolls the action dice. For a red 1, put any spare Demon on a street, "
            "and turn that die to any other face.",
            name=last_name,
        )
        return [
            ChecklistItem(passing_cube),
            self._ageing_dice(),
            ChecklistItem(raising_virtue),
            ChecklistItem(self._placing_dice()),
            ChecklistItem(spending_virtue, lines=2),
            ChecklistItem(rolling_action_dice, lines=2),
        ]

    def _first_and_last_names(self) -> tuple[str, str]:
        """Returns the names of the players who go first and last in the next round."""
        state = self.state
        first = state.in_round(state.round + 1).first_player
        last = state.playing[state.playing.index(first) - 1]
        return short(state.name(first)), short(state.name(last))

    def _ageing_dice(self) -> ChecklistItem:
        may_lose_a_die = not self.follows_dice or FACES[-1] in self.state.dice
        if not may_lose_a_die:
            return ChecklistItem(_("Raise each conflict die by 1. None leaves."))
        words = _(
            "Each 6 leaves: mark its space with a “passage forbidden” chip, and move any Ragami "
            "there to a block beside it. Raise the other dice by 1."
        )
        return ChecklistItem(words, lines=2)

    def _placing_dice(self) -> str:
        if not self.follows_dice:
            return _("Roll each conflict die that is off the board; place it with a new chip.")
        if self.most_dice == 0:
            return _("No conflict die is placed.")
        return ngettext(
            "Roll and place {n} conflict die, drawing {n} chip.",
            "Roll and place {n} conflict dice, drawing {n} chips.",
            self.most_dice,
        )

    # Drawing

    def draw(self, page: Page) -> None:
        page.title = _("Before round {n}", n=self.state.round + 1)
        if self.draft.dice or self.draft.pending:
            page.right_key = Choice("undo", _("Undo"), self.undo)
        below_height = FINGERTIP if self.follows_dice else LINE
        checklist, seats, below = BODY.down(1, FINGERTIP, below_height)
        self._draw_checklist(page, checklist)
        if self.follows_dice:
            self._draw_new_dice(page, below)
        else:
            self._draw_chips(page, below)
        playing = self.state.playing
        for rect, seat in zip(seats.columns(len(playing)), playing, strict=True):
            self._draw_seat(page, rect, seat)

    def _draw_checklist(self, page: Page, rect: Rect) -> None:
        page.box(rect)
        items = self._checklist()
        heights = [item.lines for item in items]
        rows = rect.inset(GAP, HAIR).down(*heights, gap=0)
        for index, item in enumerate(items):
            number = index + 1
            margin, words = rows[index].across(LINE, 1, gap=TIGHT)
            page.text(margin, number, colour=page.accent, bold=True)
            page.text(words, item.words, align="left", wrap=item.lines > 1, name=f"step {number}")

    def _draw_seat(self, page: Page, key: Rect, seat: int) -> None:
        page.key(key, f"+1 {seat}", "", partial(self.seat, seat))
        player, label = key.inset(GAP, TIGHT).across(1, KEY, gap=0)
        name, below_name = player.rows(2, 0)
        _indent, vp = below_name.across(LINE, 1, gap=0)
        page.person(name, self.person(seat), NORMAL)
        self._draw_vp(page, vp, seat)
        page.text(label, _("+1 VP"), align="right")

    def _draw_vp(self, page: Page, rect: Rect, seat: int) -> None:
        scored = self.state.vp[seat]
        pending = self.draft.pending.count(seat)
        if pending:
            words = _("{vp} VP", vp=f"{scored} + {pending}")
            page.text(rect, words, SMALL, page.accent, align="left", name=f"vp {seat}")
        else:
            page.note(rect, _("{vp} VP", vp=scored), name=f"vp {seat}")

    def _draw_chips(self, page: Page, caption: Rect) -> None:
        left = self.state.chips
        question = ngettext(
            "How many chips were drawn? {n} chip left",
            "How many chips were drawn? {n} chips left",
            left,
        )
        page.note(caption.inset(TIGHT), question, NORMAL)
        for chips, rect in enumerate(FOOTER.columns(CONFLICT_DICE + 1)):
            press = partial(self._start_round, chips) if chips <= left else None
            page.key(rect, f"chips {chips}", str(chips), press, font=LARGE, suggest=True)

    def _draw_new_dice(self, page: Page, faces: Rect) -> None:
        slot_widths = [KEY] * CONFLICT_DICE
        *slots, start = FOOTER.across(*slot_widths, 1)
        self.draw_dice(page, faces, slots)
        if self.dice_wanted():
            question = _("What does the new die show?")
            page.text(start, question, colour=page.accent, bold=True, wrap=True)
        else:
            label = _("Start round {n}", n=self.state.round + 1)
            press = partial(self._start_round, chips=self.most_dice)
            page.main_key(start, "start round", label, press)
