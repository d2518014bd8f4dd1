"""Between rounds, and the six conflict dice."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from companion.games.ragami.entries import NextRound, PlaceDice, SetDie, SetRound
from companion.games.ragami.state import CONFLICT_DICE, FACES, OFF_BOARD, Ragami
from companion.open_play import OpenPlay
from companion.ui.games.ragami.details import DICE
from companion.ui.games.ragami.pending import keep_pending, pending_seats, pending_vp
from companion.ui.screens.in_play import PlayForm, PlayScreen
from companion.ui.toolkit import Choice, Page, short, theme
from companion.ui.toolkit.dice import draw_faces, draw_slots
from companion.ui.toolkit.layout import (
    BODY,
    FINGERTIP,
    FOOTER,
    GAP,
    HAIR,
    KEY,
    LINE,
    PAD,
    TIGHT,
    Fixed,
    Rect,
)
from companion.ui.toolkit.theme import LARGE, NORMAL, SMALL
from language import N_, _, ngettext, signed

CARD_REACH = 2  # how far a card can move a die
DIE_ROW = Fixed(BODY.columns(CONFLICT_DICE)[0].w)  # as high as makes the dice square


def draw_conflict_die(page: Page, rect: Rect, face: int, warn: bool = True) -> None:
    is_leaving = warn and face == FACES[-1]
    page.die(rect, face or None, theme.bright(theme.WARNING) if is_leaving else theme.PLAIN)


class Rolled(Struct, frozen=True):
    dice: tuple[int, ...] = ()
    pending: tuple[int, ...] = ()  # a seat for each VP from the checklist


class RollingForm(PlayForm[Ragami, Rolled]):
    slots = CONFLICT_DICE

    def __init__(self, play: OpenPlay[Ragami]) -> None:
        super().__init__(play, Rolled())

    def dice_wanted(self) -> Sequence[range]:
        return [FACES] * (self.slots - len(self.draft.dice))

    def take_die(self, face: int) -> None:
        self.change(dice=(*self.draft.dice, face))

    def draw_dice(self, page: Page, faces: Rect, slots: Sequence[Rect]) -> None:
        draw_faces(page, faces, self, FACES)
        draw_slots(page, slots[: self.slots], self.draft.dice, lambda dice: self.change(dice=dice))


class PlaceDiceForm(RollingForm):
    def draw(self, page: Page) -> None:
        page.title = _("What do the conflict dice on the board show?")
        slots, faces = BODY.down(1, DIE_ROW, 1, 3, 1)[1::2]
        self.draw_dice(page, faces, slots.columns(CONFLICT_DICE))
        dice = self.draft.dice
        label = ngettext("Done: {n} die", "Done: {n} dice", len(dice))
        press = partial(self.done, PlaceDice(dice))
        page.key(FOOTER, "place", label, press, page.bright, LARGE, suggest=True)


class RoundForm(PlayForm[Ragami, SetRound]):
    """For a table that starts to follow the rounds in the middle of a game."""

    def __init__(self, play: OpenPlay[Ragami]) -> None:
        super().__init__(play, SetRound(play.state.round, play.state.chips, play.state.starter))

    def draw(self, page: Page) -> None:
        page.title = _("How does the game stand?")
        draft, playing = self.draft, self.state.playing
        *rows, question, seats = BODY.down(1, 1, LINE, 1)
        labels = {"round": _("Which round is it?"), "chips": _("Location chips left to draw")}
        for row, (what, label) in zip(rows, labels.items(), strict=True):
            number = self.state.numbers[what]
            page.labelled_stepper(row, what, self.dial_for(label, what, number.low, number.high))
        page.text(question.inset(PAD), _("Who has the first player’s cube?"), align="left")
        for rect, seat in zip(seats.columns(len(playing)), playing, strict=True):
            press = partial(self.change, "first", first=seat)
            page.person_key(rect, f"first {seat}", self.person(seat), seat == draft.first, press)
        page.main_key(FOOTER, "set", _("Set"), partial(self.done, draft))


class NextRoundForm(RollingForm):
    seat_hint = N_("Your button: tap for 1 VP")

    def __init__(self, play: OpenPlay[Ragami]) -> None:
        super().__init__(play)
        self.follows_dice = play.shows(DICE)
        self.slots = self.state.dice_to_place if self.follows_dice else 0

    def on_top(self) -> None:
        if self.draft.pending != pending_seats(self.play):
            self._begin_again()

    def hear_phone(self, before: Ragami) -> None:
        if self.follows_dice and self.slots != self.state.dice_to_place:
            self.slots = self.state.dice_to_place
            self._begin_again()

    def _begin_again(self) -> None:
        """Each pending VP stays a step that Undo takes back, however long ago it was given."""
        self.begin(Rolled(self.draft.dice[: self.slots]))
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
        if vp := len(self.draft.pending):
            words = ngettext(
                "{n} VP stays pending until round {round} starts",
                "{n} VP stay pending until round {round} starts",
                vp,
                round=self.state.round + 1,
            )
            self.stack.notices.say(words, seconds=6)

    def _start_round(self, chips: int) -> None:
        self.done(NextRound(chips, self.draft.dice, pending_vp(self.play)))

    def _may_lose_a_die(self) -> bool:
        return not self.follows_dice or FACES[-1] in self.state.dice

    def _checklist(self) -> list[str]:
        state = self.state
        at = state.playing.index(NextRound(0).apply(state).first_player)
        first, last = (short(state.name(state.playing[i])) for i in (at, at - 1))
        ageing = _(
            "Each 6 leaves: mark its space with a “passage forbidden” chip, and move any Ragami "
            "there to a block beside it. Raise the other dice by 1."
        )
        if not self._may_lose_a_die():
            ageing = _("Raise each conflict die by 1. None leaves.")
        placing = _("Roll each conflict die that is off the board; place it with a new chip.")
        if self.slots:
            placing = ngettext(
                "Roll and place {n} conflict die, drawing {n} chip.",
                "Roll and place {n} conflict dice, drawing {n} chips.",
                self.slots,
            )
        elif self.follows_dice:
            placing = _("No conflict die is placed.")
        return [
            _("{name} takes the first player’s cube.", name=first),
            ageing,
            _("Raise each Virtue die by 1, +1 per Ragami on or beside its block; 6 at most."),
            placing,
            _(
                "Anyone may turn every 3 Virtue dots into 1 VP, move their Virtue die, or both. "
                "A moved die shows 1, as does one that comes back on the board."
            ),
            _(
                "{name} rolls the action dice. For a red 1, put any spare Demon on a street, "
                "and turn that die to any other face.",
                name=last,
            ),
        ]

    def draw(self, page: Page) -> None:
        page.title = _("Before round {n}", n=self.state.round + 1)
        page.right_key = Choice("undo", _("Undo"), self.undo) if self.draft != Rolled() else None
        steps, seats, below = BODY.down(1, FINGERTIP, FINGERTIP if self.follows_dice else LINE)
        page.box(steps)
        ageing_lines = 2 if self._may_lose_a_die() else 1
        lines = (1, ageing_lines, 1, 1, 2, 2)
        rows = steps.inset(GAP, HAIR).down(*lines, gap=0)
        for number, step in enumerate(self._checklist(), start=1):
            row = rows[number - 1]
            is_long = lines[number - 1] > 1
            figure, words = row.across(LINE, 1, gap=TIGHT)
            page.text(figure, number, colour=page.accent, bold=True)
            page.text(words, step, align="left", wrap=is_long, name=f"step {number}")
        if self.follows_dice:
            self._draw_new_dice(page, below)
        else:
            self._draw_chips(page, below)
        playing = self.state.playing
        for rect, seat in zip(seats.columns(len(playing)), playing, strict=True):
            page.key(rect, f"+1 {seat}", "", partial(self.seat, seat))
            name, point = rect.inset(GAP, TIGHT).across(1, KEY, gap=0)
            name, vp = name.rows(2, 0)
            page.person(name, self.person(seat), NORMAL)
            vp = vp.across(LINE, 1, gap=0)[1]
            self._draw_vp(page, vp, seat)
            page.text(point, _("+1 VP"), align="right")

    def _draw_vp(self, page: Page, rect: Rect, seat: int) -> None:
        scored = self.state.vp[seat]
        if pending := self.draft.pending.count(seat):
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
        *slots, start = FOOTER.across(*[KEY] * CONFLICT_DICE, 1)
        self.draw_dice(page, faces, slots)
        if self.dice_wanted():
            page.text(
                start, _("What does the new die show?"), colour=page.accent, bold=True, wrap=True
            )
        else:
            press = partial(self._start_round, self.slots)
            page.main_key(start, "start round", _("Start round {n}", n=self.state.round + 1), press)


class DieForm(PlayScreen[Ragami]):
    def __init__(self, play: OpenPlay[Ragami], slot: int) -> None:
        super().__init__(play)
        self.slot = slot

    def draw(self, page: Page) -> None:
        page.title = _("What does this conflict die show now?")
        now = self.state.dice[self.slot]
        for face, column in zip(FACES, BODY.columns(len(FACES)), strict=True):
            die, caption = column.down(1, DIE_ROW, LINE, 2, gap=TIGHT)[1:3]
            page.die(die, face, theme.chosen_if(face == now))
            press = self.close if face == now else partial(self.done, SetDie(self.slot, face))
            page.target(die, f"die {face}", press)
            if now and abs(face - now) <= CARD_REACH:
                words = _("now") if face == now else _("card {by}", by=signed(face - now))
                page.note(caption, words, align="center")
        remove = partial(self.done, SetDie(self.slot, OFF_BOARD)) if now else None
        page.key(FOOTER, "off", _("It is off the board"), remove)
