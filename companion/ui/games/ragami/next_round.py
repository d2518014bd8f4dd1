"""Takes the table through the steps between rounds, one at a time, and starts the next round."""

from collections.abc import Sequence
from functools import partial
from random import choice

from msgspec import Struct
from msgspec.structs import replace

from companion.games.ragami.entries import NextRound
from companion.games.ragami.state import CONFLICT_DICE, FACES, Ragami
from companion.open_play import OpenPlay
from companion.ui.games.ragami import steps
from companion.ui.games.ragami.details import DICE
from companion.ui.games.ragami.pending import (
    all_pending_in_words,
    keep_pending,
    pending_seats,
    pending_vp,
)
from companion.ui.games.ragami.steps import (
    ACTION_DICE,
    BELOW_INSTRUCTION,
    CONFLICTS_GROW,
    FIRST_PLAYER,
    NEW_CONFLICTS,
    STEPS,
    TABS,
    VIRTUE_GROWS,
    VIRTUE_TO_VP,
    Step,
    centred,
    draw_instruction,
)
from companion.ui.games.ragami.words import chips_in_words
from companion.ui.screens.in_play import PlayForm
from companion.ui.screens.reference import rule_key
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.dice import draw_slots
from companion.ui.toolkit.layout import (
    FINGERTIP,
    FOOTER,
    GAP,
    ICON_KEY,
    KEY,
    LINE,
    SHORT_KEY,
    TALL_KEY,
    TIGHT,
    WIDE,
    Fixed,
    Rect,
)
from companion.ui.toolkit.theme import HEADLINE, LARGE, NORMAL, SMALL, TITLE
from language import N_, _, ngettext

SLOT = Fixed(80)
ANSWER_KEY = Fixed(72)
USUAL_ANSWER = 3  # The ring waits on this middle key, from which every other is near.


class BetweenRounds(Struct, frozen=True):
    step: Step = FIRST_PLAYER
    is_starting: bool = False  # The table wants to start, once it has given the chips or dice.
    chips: int | None = None
    dice: tuple[int, ...] = ()
    pending: tuple[int, ...] = ()  # It lists a seat for each VP from Virtue dots.


class NextRoundForm(PlayForm[Ragami, BetweenRounds]):
    seat_hint = N_("Your button: tap for 1 VP")

    def __init__(self, play: OpenPlay[Ragami]) -> None:
        super().__init__(play, BetweenRounds())
        self.follows_dice = play.shows(DICE)

    def on_top(self) -> None:
        if self.draft.pending != pending_seats(self.play):
            self._begin_again()

    def hear_phone(self, before: Ragami) -> None:
        if self.state.dice != before.dice:
            self._begin_again()

    def _begin_again(self) -> None:
        """Rebuilds the draft so that Undo takes back each pending VP, however old it is."""
        dice_that_fit = self.draft.dice[: self.state.dice_to_place]
        step = self.draft.step if self.draft.step in self._steps() else VIRTUE_GROWS
        self.begin(replace(self.draft, step=step, dice=dice_that_fit, pending=()))
        for seat in pending_seats(self.play):
            self.change(pending=(*self.draft.pending, seat))

    # The steps

    def _steps(self) -> list[Step]:
        return [step for step in STEPS if self._applies(step)]

    def _applies(self, step: Step) -> bool:
        if step is CONFLICTS_GROW and self.follows_dice:
            return any(self.state.dice)
        if step is NEW_CONFLICTS and self.follows_dice:
            return self.state.dice_to_place > 0
        if step is NEW_CONFLICTS:
            return self.state.chips > 0
        return True

    def _turn_to(self, step: Step) -> None:
        self.change(step=step, is_starting=False)
        self.ring = None

    # Starting the round

    def _chips_drawn(self) -> int | None:
        """Returns how many chips the new round takes, or None until the table has said."""
        if not self._applies(NEW_CONFLICTS):
            return 0
        if not self.follows_dice:
            return self.draft.chips
        if self._missing_dice():
            return None
        return len(self.draft.dice)

    def _start_round(self) -> None:
        """Starts the round, or else asks for what it lacks."""
        chips = self._chips_drawn()
        if chips is None:
            self.change(step=NEW_CONFLICTS, is_starting=True)
        else:
            self.done(NextRound(chips, self.draft.dice, pending_vp(self.play)))

    def _answered(self) -> None:
        self.ring = None
        if self.draft.is_starting:
            self._start_round()

    def _set_chips(self, chips: int) -> None:
        self.change(chips=chips)
        self._answered()

    def _missing_dice(self) -> int:
        if not self.follows_dice:
            return 0
        return self.state.dice_to_place - len(self.draft.dice)

    def dice_wanted(self) -> Sequence[range]:
        if self.draft.step is ACTION_DICE:
            return []  # What is rolled now is no conflict die.
        return [FACES] * self._missing_dice()

    def take_die(self, face: int) -> None:
        """Shows a rolled die, for a person to confirm. A table that rolls early knows the steps."""
        is_starting = self.draft.is_starting or self.draft.step is not NEW_CONFLICTS
        self.change(step=NEW_CONFLICTS, is_starting=is_starting, dice=(*self.draft.dice, face))

    def _type_die(self, face: int) -> None:
        self.take_die(face)
        self._answered()

    def _roll(self) -> None:
        for faces in self.dice_wanted():
            self.take_die(choice(faces))

    # VP from Virtue dots

    def seat(self, seat: int, held: bool = False) -> None:
        self.state.check_seat(seat)
        self.change(pending=(*self.draft.pending, seat))
        keep_pending(self.play, self.draft.pending)
        self.stack.notices.tick()

    def undo(self) -> None:
        super().undo()
        keep_pending(self.play, self.draft.pending)

    def _take_back_vp(self) -> None:
        keep_pending(self.play, self.draft.pending[:-1])
        self._begin_again()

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

    # Drawing

    def draw(self, page: Page) -> None:
        page.title = _("Before round {n}", n=self.state.round + 1)
        page.subtitle = all_pending_in_words(self.play)
        page.right_key = rule_key(self, self.play, self.draft.step.topic)
        self._draw_tabs(page)
        self._draw_step(page)
        self._draw_footer(page)

    def _draw_tabs(self, page: Page) -> None:
        shown = self._steps()
        now = shown.index(self.draft.step)
        for index, tab in enumerate(TABS.columns(len(shown), TIGHT)):
            step = shown[index]
            if index < now:
                style = theme.Style(theme.TILE, theme.MUTED)
            elif index == now:
                style = page.bright
            else:
                style = theme.PLAIN
            label = _(step.label)
            page.box(tab, style.fill)
            page.text(tab.inset(TIGHT), label, SMALL, style.ink, bold=style.bold, wrap=True)
            page.target(tab, step.id, partial(self._turn_to, step), label=label)
        page.group(TABS, "steps", [step.id for step in shown])

    def _draw_step(self, page: Page) -> None:
        step = self.draft.step
        coming = self.state.in_round(self.state.round + 1)
        if step is FIRST_PLAYER:
            steps.draw_first_player(page, coming)
        elif step is CONFLICTS_GROW and self.follows_dice:
            steps.draw_conflicts_growing(page, self.state)
        elif step is CONFLICTS_GROW:
            steps.draw_any_conflict_growing(page)
        elif step is VIRTUE_GROWS:
            steps.draw_virtue_growing(page)
        elif step is NEW_CONFLICTS and self.follows_dice:
            self._draw_new_dice(page)
        elif step is NEW_CONFLICTS:
            self._draw_chips(page)
        elif step is VIRTUE_TO_VP:
            self._draw_virtue_to_vp(page)
        else:
            steps.draw_action_dice(page, coming)

    def _draw_footer(self, page: Page) -> None:
        """Neither key ever takes the other's place, so a run of taps cannot start the round."""
        start_key, next_key = FOOTER.across(2, 3)
        shown = self._steps()
        later_steps = shown[shown.index(self.draft.step) + 1 :]
        turn_on = partial(self._turn_to, later_steps[0]) if later_steps else None
        start_label = _("Start round {n}", n=self.state.round + 1)
        is_asking = self.draft.is_starting and self._chips_drawn() is None
        if is_asking:
            page.key(start_key, "start round", start_label, None, font=LARGE)
            page.key(next_key, "next step", _("Next step"), turn_on, font=LARGE)
        elif self.draft.is_starting or not later_steps:
            page.main_key(start_key, "start round", start_label, self._start_round)
            page.key(next_key, "next step", _("Next step"), turn_on, font=LARGE)
        else:
            page.key(start_key, "start round", start_label, self._start_round, font=LARGE)
            page.main_key(next_key, "next step", _("Next step"), turn_on)

    def _draw_chips(self, page: Page) -> None:
        draw_instruction(page, _("Roll each conflict die that is off the board"))
        caption, question, keys, left = BELOW_INSTRUCTION.down(LINE, 1, TALL_KEY, LINE, gap=TIGHT)
        page.text(caption, _("Draw a chip for each, and place it there."), LARGE)
        words = _("How many chips were drawn?")
        page.text(question, words, LARGE, page.accent, bold=True, name="question")
        widths = [TALL_KEY] * (CONFLICT_DICE + 1)
        for chips, key in enumerate(centred(keys, *widths)):
            press = partial(self._set_chips, chips) if chips <= self.state.chips else None
            style = theme.chosen_if(chips == self.draft.chips)
            page.key(key, f"chips {chips}", str(chips), press, style, HEADLINE)
        page.note(left, chips_in_words(self.state), NORMAL, "center")
        page.suggest(f"chips {min(USUAL_ANSWER, self.state.chips)}")

    def _draw_new_dice(self, page: Page) -> None:
        count = self.state.dice_to_place
        words = ngettext(
            "Roll and place {n} conflict die", "Roll and place {n} conflict dice", count
        )
        draw_instruction(page, words)
        slots, caption, faces = BELOW_INSTRUCTION.inset(0, TIGHT).down(SLOT, 1, ANSWER_KEY)
        slot_widths = [SLOT] * count
        cells = centred(slots, *slot_widths)
        draw_slots(page, cells, self.draft.dice, lambda dice: self.change(dice=dice))
        if self._missing_dice():
            question = _("What does the new die show?")
            page.text(caption, question, LARGE, page.accent, bold=True, name="question")
            self._draw_faces(page, faces)
        else:
            words = ngettext(
                "Draw a chip, and place the die there.",
                "Draw a chip for each die, and place it there.",
                count,
            )
            page.text(caption.to(faces), words, LARGE, name="caption")

    def _draw_faces(self, page: Page, row: Rect) -> None:
        face_widths = [ANSWER_KEY] * len(FACES)
        *face_keys, roll_key = centred(row, *face_widths, SHORT_KEY)
        for key, face in zip(face_keys, FACES, strict=True):
            page.die(key, face)
            page.target(key, f"face {face}", partial(self._type_die, face))
        page.key(roll_key, "roll", _("Roll"), self._roll)
        page.suggest(f"face {USUAL_ANSWER}")

    def _draw_virtue_to_vp(self, page: Page) -> None:
        draw_instruction(page, _("Anyone may turn 3 Virtue dots into 1 VP"))
        seats, below = BELOW_INSTRUCTION.down(1, KEY)
        playing = self.state.playing
        for tile, seat in zip(seats.columns(len(playing)), playing, strict=True):
            self._draw_seat(page, tile, seat)
        die, caption, undo = below.across(KEY, 1, ICON_KEY, gap=WIDE)
        page.die(die.inset(TIGHT, TIGHT), 1, theme.bright(page.accent))
        words = _(
            "Anyone may also move their Virtue die. It then shows 1, as does one that returns."
        )
        page.text(caption, words, align="left", wrap=True, name="caption")
        page.key(undo, "undo", _("Undo"), self._take_back_vp if self.draft.pending else None)

    def _draw_seat(self, page: Page, tile: Rect, seat: int) -> None:
        person = self.person(seat)
        page.box(tile)
        name, vp, key = tile.inset(GAP, TIGHT).down(LINE, 1, FINGERTIP, gap=TIGHT)
        page.person(name, person, LARGE, person.fill)
        scored = self.state.vp[seat]
        pending = self.draft.pending.count(seat)
        if pending:
            words = _("{vp} VP", vp=f"{scored} + {pending}")
            page.text(vp, words, TITLE, page.accent, bold=True, name=f"vp {seat}")
        else:
            page.text(vp, _("{vp} VP", vp=scored), TITLE, bold=True, name=f"vp {seat}")
        page.key(key, f"+1 {seat}", _("+1 VP"), partial(self.seat, seat), font=LARGE)
