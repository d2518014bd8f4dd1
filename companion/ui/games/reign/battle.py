"""The battle referee's screen. The rules that it follows are those of `Fight`."""

from collections.abc import Sequence
from functools import partial

from companion.basics.refusal import Refused
from companion.games.reign.battle import (
    ATTACKER,
    BATTLE_DIE,
    DEFENDER,
    LEVELS,
    POWER_DIE,
    SIDES,
    Battle,
)
from companion.games.reign.fight import NO_LEVEL, POWER_SLOTS, Fight, Roll, side_of
from companion.games.reign.state import Reign
from companion.open_play import OpenPlay
from companion.ui.games.reign.attacker import AttackerQuestion
from companion.ui.games.reign.keys import end_turn_label
from companion.ui.games.reign.rolls import read_rolls
from companion.ui.games.reign.stones import check_stone, with_stone
from companion.ui.screens.in_play import PlayForm
from companion.ui.screens.reference import rule_key
from companion.ui.toolkit import Action, Page, Screen, theme
from companion.ui.toolkit.dice import draw_faces, draw_slot
from companion.ui.toolkit.layout import BODY, FOOTER, HAIR, KEY, PAD, TIGHT, WIDE, WIDE_KEY, Rect
from companion.ui.toolkit.theme import HEADLINE, LARGE, NORMAL, SMALL, TITLE
from language import N_, _, side_by_side

MIDDLE_LEVEL = 2


PICK_HINT = N_("The defender’s button picks the defender")
LEVEL_HINT = N_("Your button: tap once for each level of your piece")
UNUSED_HINT = N_("The defender’s button first: the attacker’s ends the turn")


class Referee(PlayForm[Reign, Fight]):
    def __init__(
        self, play: OpenPlay[Reign], defender: int | None = None, rolls: Sequence[Roll] = ()
    ) -> None:
        super().__init__(play, _with_rolls(Fight(play.state.turn, defender), rolls))
        self.begin(self._against_only_rival(self.draft))
        self._end_turn: Action | None = None  # It is set while only the roller has used the page.

    @classmethod
    def opened_by(cls, rolls: Sequence[Roll], play: OpenPlay[Reign], end_turn: Action) -> "Referee":
        """Returns a referee with those dice in place, which gives way to End turn until used."""
        referee = cls(play, rolls=rolls)
        referee._end_turn = end_turn
        return referee

    # The sides

    @property
    def rivals(self) -> list[int]:
        return [seat for seat in self.state.standing if seat != self.state.turn]

    def _against_only_rival(self, fight: Fight) -> Fight:
        if len(self.rivals) == 1 and fight.defender is None:
            return fight.against(self.rivals[0])
        return fight

    def _pick_defender(self, seat: int) -> None:
        self.change_to(self.draft.against(seat))

    def _set_level(self, side: int, level: int) -> None:
        self.change_to(self.draft.with_level(side, level))

    def _ask_attacker(self) -> None:
        self.open(AttackerQuestion(self.play), afterwards=self._follow_turn)

    def _follow_turn(self) -> None:
        """Makes the new mover the attacker. The steps so far were another seat's, so they go."""
        self.begin(self._against_only_rival(self.draft.led_by(self.state.turn)))

    # A page that nobody asked for

    @property
    def is_unused(self) -> bool:
        """Says whether the roller opened this page, and nobody has done anything on it since."""
        return self._end_turn is not None

    def change_to(self, draft: Fight, step: str = "") -> None:
        self._end_turn = None
        super().change_to(draft, step)

    def open(self, screen: Screen, afterwards: Action | None = None) -> None:
        self._end_turn = None
        super().open(screen, afterwards)

    def hear_phone(self, before: Reign) -> None:
        if self.is_unused:
            self.close()

    def _close_and_end_turn(self) -> None:
        assert self._end_turn
        self.close()
        self._end_turn()

    # Buttons and dice

    def seat(self, seat: int, held: bool) -> None:
        fight = self.draft
        side = fight.side_of_seat(seat)
        if side == ATTACKER and self.is_unused and not held:
            self._close_and_end_turn()
        elif side is None:
            self.state.check_standing(seat)
            # The presses that follow count this seat's level from the start.
            self.change_to(fight.against(seat).with_level(DEFENDER, NO_LEVEL))
        elif fight.defender is None:
            raise Refused(_(PICK_HINT))
        else:
            self.change_to(fight.with_next_level(side))

    def _hint(self) -> str:
        if self.is_unused:
            return UNUSED_HINT
        if self.draft.defender is None:
            return PICK_HINT
        return LEVEL_HINT

    def hear_roll(self, dice: Sequence[int], is_six_sided: bool) -> bool:
        if not self.draft.keeps_next_roll:
            return False
        fight = _with_rolls(self.draft, read_rolls(dice, is_six_sided))
        if self.is_unused:
            self.begin(fight)
        else:
            self.change_to(fight)
        return True

    def dice_wanted(self) -> Sequence[range]:
        slots = self.draft.waiting_slots()
        return [POWER_DIE if slot in POWER_SLOTS else BATTLE_DIE for slot in slots]

    def take_die(self, face: int) -> None:
        self.change_to(self.draft.with_die(face))

    # The stones

    def _flip_stone(self, side: int) -> None:
        fight = self.draft
        self._end_turn = None
        fight.check_may_declare(side)
        if fight.stones[side]:
            self._set_stone(side, False)
        else:
            declare = partial(self._set_stone, side, True)
            with_stone(self.stack, self.play, fight.seat_of(side), declare)

    def _set_stone(self, side: int, has_stone: bool) -> None:
        self.change_to(self.draft.with_stone(side, has_stone))

    def _may_add_stone(self, side: int) -> bool:
        try:
            self.draft.check_may_declare(side)
            check_stone(self.play, self.draft.seat_of(side))
        except Refused:
            return False
        return True

    # The words

    def _question(self, throw: Battle | None) -> str:
        fight = self.draft
        if fight.defender is None:
            return _("Who does {name} attack?", name=self.state.short_name(fight.attacker, 16))
        if not fight.has_levels:
            return _("Which level is each piece?")
        if throw is None:
            return self._die_question()
        attack = throw.strength(ATTACKER)
        if throw.tied:
            return _("A tie at {n}: roll again", n=attack)
        return _("{attack} against {defence}", attack=attack, defence=throw.strength(DEFENDER))

    def _die_question(self) -> str:
        fight = self.draft
        slot = fight.waiting_slots()[0]
        side = side_of(slot)
        name = self.state.short_name(fight.seat_of(side))
        if slot in POWER_SLOTS:
            return _("{name}’s Power Die", name=name)
        stones_are_settled = side == DEFENDER or fight.stones[DEFENDER] or fight.ties > 0
        if stones_are_settled:
            return _("{name}’s Battle Die", name=name)
        if fight.stones[ATTACKER]:
            return _("A stone to defend? Then {name}’s Battle Die", name=name)
        return _("Any stones? Then {name}’s Battle Die", name=name)

    def _spare_rolls_in_words(self) -> str:
        faces = [str(roll.face) for roll in self.draft.spare_rolls]
        if not faces:
            return ""
        return side_by_side(_("Also rolled: {dice}", dice=", ".join(faces)), _("Any stones?"))

    def _stone_label(self, side: int) -> str:
        """Returns the switch's label, with the side's chances with a stone and without."""
        fight = self.draft
        if not fight.has_levels:
            return _("Power Stone")
        if not fight.stones[side] and not self._may_add_stone(side):
            return _("Power Stone\nNone can be added now")
        used = fight.chance_if(side, has_stone=True)
        unused = fight.chance_if(side, has_stone=False)
        if fight.stones[side]:
            return _("Power Stone\nWins {used}% ({unused}% without)", used=used, unused=unused)
        return _("Power Stone\nWins {unused}% ({used}% with it)", used=used, unused=unused)

    def _odds_in_words(self) -> str:
        fight = self.draft
        name = self.state.short_name(fight.attacker, 16)
        return _("{name} wins {n}% of the time", name=name, n=fight.chance(ATTACKER))

    # The page

    def draw(self, page: Page) -> None:
        throw = self.draft.throw()
        page.title = self._question(throw)
        page.subtitle = self._spare_rolls_in_words()
        page.right_key = rule_key(self, self.play, "Battles")
        self.seat_hint = self._hint()
        if self.is_unused:
            # This key comes first, so that the ring's next stop is the first choice.
            self._draw_way_out(page)
        names, sides, faces = BODY.down(KEY, 1, KEY)
        attacker, rivals = names.columns(2, WIDE)
        self._draw_rivals(page, rivals)
        for side, rect in zip(SIDES, sides.columns(2, WIDE), strict=True):
            self._draw_side(page, rect, side, throw)
        if self.is_unused:
            # End turn has the footer, and no face can be given yet.
            self._draw_prompt(page, faces, throw)
        else:
            draw_faces(page, faces, self, BATTLE_DIE)
        self._suggest_next_choice(page)
        if not self.is_unused:
            self._draw_footer(page, throw)
        self._draw_attacker(page, attacker)

    def _draw_way_out(self, page: Page) -> None:
        """Keeps End turn where the board has it, since the dice may have been no battle."""
        question, key = FOOTER.across(WIDE_KEY, 1, gap=PAD)
        page.note(question, _("No battle?"), NORMAL, "right")
        label = end_turn_label(self.state)
        page.key(key, "end turn", label, self._close_and_end_turn, font=LARGE, suggest=True)

    def _draw_attacker(self, page: Page, rect: Rect) -> None:
        person = self.person(self.draft.attacker)
        page.box(rect, person.fill)
        name, words = rect.inset(PAD, TIGHT).across(4, 3)
        verb, offer = words.down(4, 3, gap=0)
        page.person(name, person, LARGE, theme.INK)
        page.text(verb, _("attacks"), colour=theme.INK, bold=True, align="right")
        page.text(offer, _("Someone else?") + " ›", SMALL, theme.INK, align="right")
        page.target(rect, "attacker", self._ask_attacker)

    def _draw_rivals(self, page: Page, rect: Rect) -> None:
        rivals = self.rivals
        for key, seat in zip(rect.columns(len(rivals), TIGHT), rivals, strict=True):
            is_chosen = seat == self.draft.defender
            press = partial(self._pick_defender, seat)
            page.person_key(key, f"defender {seat}", self.person(seat), is_chosen, press)

    def _draw_side(self, page: Page, rect: Rect, side: int, throw: Battle | None) -> None:
        levels, stone, dice = rect.rows(3)
        self._draw_levels(page, levels, side)
        flip = partial(self._flip_stone, side)
        page.switch(stone, f"stone {side}", self._stone_label(side), self.draft.stones[side], flip)
        self._draw_dice(page, dice, side, throw)

    def _draw_levels(self, page: Page, rect: Rect, side: int) -> None:
        fight = self.draft
        label, *keys = rect.across(KEY, 1, 1, 1)
        page.note(label.inset(TIGHT), _("Level"), NORMAL)
        for key, level in zip(keys, LEVELS, strict=True):
            press = partial(self._set_level, side, level)
            style = theme.chosen_if(fight.levels[side] == level)
            page.key(key, f"level {side} {level}", str(level), press, style, LARGE)

    def _draw_dice(self, page: Page, rect: Rect, side: int, throw: Battle | None) -> None:
        """Draws the side's dice and, once the throw is in, the sum that they make."""
        fight = self.draft
        slots = fight.slots_of(side)
        slot_widths = [KEY] * len(slots)
        label, *cells, level, total = rect.across(KEY, *slot_widths, KEY, 1)
        page.note(label.inset(TIGHT), _("Dice"), NORMAL)
        # A tie stays on show, so no slot is marked as waiting then.
        waiting = [] if throw else fight.waiting_slots()
        next_slot = waiting[0] if waiting else None
        for cell, slot in zip(cells, slots, strict=True):
            clear = partial(self.change_to, fight.without_die(slot))
            draw_slot(page, cell, slot, fight.dice[slot], slot == next_slot, clear)
        if throw:
            page.note(level, f"+ {fight.levels[side]}", TITLE, "center")
            _draw_strength(page, total, side, throw)

    def _suggest_next_choice(self, page: Page) -> None:
        """Starts the ring in the middle of each choice, so that no answer is far away."""
        fight = self.draft
        if fight.defender is None:
            middle_rival = self.rivals[(len(self.rivals) - 1) // 2]
            page.suggest(f"defender {middle_rival}")
        elif not fight.has_levels:
            side = fight.levels.index(NO_LEVEL)
            page.suggest(f"level {side} {MIDDLE_LEVEL}")

    def _draw_footer(self, page: Page, throw: Battle | None) -> None:
        if throw and not throw.tied:
            label = _("{name} loses the piece", name=self.state.short_name(throw.loser, 16))
            page.main_key(FOOTER, "confirm", label, partial(self.done, throw))
        else:
            self._draw_prompt(page, FOOTER, throw)

    def _draw_prompt(self, page: Page, rect: Rect, throw: Battle | None) -> None:
        """Says what the table must do next and, once both levels are in, the odds."""
        page.box(rect)
        prompt = rect.inset(PAD)
        if self.draft.has_levels:
            prompt, odds = prompt.inset(0, HAIR).down(3, 2, gap=0)
            page.text(odds, self._odds_in_words(), SMALL, name="odds")
        page.text(prompt, self._question(throw), LARGE, page.accent, bold=True, name="prompt")


def _with_rolls(fight: Fight, rolls: Sequence[Roll]) -> Fight:
    """Returns the fight with as many of those rolls as it can have a use for."""
    for roll in rolls:
        if fight.keeps_next_roll:
            fight = fight.with_roll(roll)
    return fight


def _draw_strength(page: Page, rect: Rect, side: int, throw: Battle) -> None:
    strength = throw.strength(side)
    strongest = max(throw.strength(ATTACKER), throw.strength(DEFENDER))
    colour = theme.TEXT if strength == strongest else theme.FAINT
    name = f"power {side}"
    page.text(rect, f"= {strength}", HEADLINE, colour, bold=True, align="left", name=name)
