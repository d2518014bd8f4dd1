"""The battle referee's screen. The rules that it follows are those of `Fight`."""

from collections.abc import Sequence
from functools import partial

from companion.basics.refusal import Refused
from companion.games.base import put
from companion.games.reign.battle import (
    ATTACKER,
    BATTLE_DIE,
    DEFENDER,
    LEVELS,
    POWER_DIE,
    SIDES,
    Battle,
)
from companion.games.reign.fight import NO_LEVEL, POWER_SLOTS, Fight, side_of
from companion.games.reign.state import Reign
from companion.open_play import OpenPlay
from companion.ui.games.reign.stones import check_stone, with_stone
from companion.ui.screens.in_play import PlayForm
from companion.ui.toolkit import Page, short, theme
from companion.ui.toolkit.dice import draw_faces, draw_slot
from companion.ui.toolkit.layout import BODY, FOOTER, KEY, PAD, TIGHT, WIDE, Rect
from companion.ui.toolkit.theme import HEADLINE, LARGE, NORMAL, TITLE
from language import N_, _

MIDDLE_LEVEL = 2


class Referee(PlayForm[Reign, Fight]):
    seat_hint = N_("The defender’s button picks the defender")

    def __init__(self, play: OpenPlay[Reign], defender: int | None = None) -> None:
        attacker = play.state.turn
        self.rivals = [seat for seat in play.state.standing if seat != attacker]
        if len(self.rivals) == 1:
            defender = self.rivals[0]
        super().__init__(play, Fight(attacker, defender))

    # Buttons and dice

    def seat(self, seat: int, held: bool = False) -> None:
        if seat not in self.rivals:
            raise Refused(_(self.seat_hint))
        self.change_to(self.draft.against(seat))

    def dice_wanted(self) -> Sequence[range]:
        slots = self.draft.waiting_slots()
        return [POWER_DIE if slot in POWER_SLOTS else BATTLE_DIE for slot in slots]

    def take_die(self, face: int) -> None:
        self.change_to(self.draft.with_die(face))

    # The stones

    def _flip_stone(self, side: int) -> None:
        fight = self.draft
        fight.check_may_declare(side)
        if fight.stones[side]:
            self._set_stone(side, False)
        else:
            declare = partial(self._set_stone, side, True)
            with_stone(self.stack, self.play, fight.seat_of(side), declare)

    def _set_stone(self, side: int, has_stone: bool) -> None:
        self.change(stones=put(self.draft.stones, side, has_stone))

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
            return _("Who does {name} attack?", name=short(self.state.name(fight.attacker), 16))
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
        name = short(self.state.name(fight.seat_of(side)))
        if slot in POWER_SLOTS:
            return _("{name}’s Power Die", name=name)
        stones_are_settled = side == DEFENDER or fight.stones[DEFENDER] or fight.ties > 0
        if stones_are_settled:
            return _("{name}’s Battle Die", name=name)
        if fight.stones[ATTACKER]:
            return _("A stone to defend? Then {name}’s Battle Die", name=name)
        return _("Any stones? Then {name}’s Battle Die", name=name)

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
        if not fight.has_levels:
            return _("The odds show once both levels are in")
        name = short(self.state.name(fight.attacker), 16)
        return _("{name} wins {n}% of the time", name=name, n=fight.chance(ATTACKER))

    # The page

    def draw(self, page: Page) -> None:
        throw = self.draft.throw()
        page.title = self._question(throw)
        names, sides, faces = BODY.down(KEY, 1, KEY)
        attacker, rivals = names.columns(2, WIDE)
        self._draw_attacker(page, attacker)
        self._draw_rivals(page, rivals)
        for side, rect in zip(SIDES, sides.columns(2, WIDE), strict=True):
            self._draw_side(page, rect, side, throw)
        draw_faces(page, faces, self, BATTLE_DIE)
        self._suggest_next_choice(page)
        self._draw_footer(page, throw)

    def _draw_attacker(self, page: Page, rect: Rect) -> None:
        person = self.person(self.draft.attacker)
        page.box(rect, person.fill)
        name, verb = rect.inset(PAD).across(3, 1)
        page.person(name, person, NORMAL, theme.INK)
        page.text(verb, _("attacks"), colour=theme.INK, align="right")

    def _draw_rivals(self, page: Page, rect: Rect) -> None:
        keys = rect.columns(len(self.rivals), TIGHT)
        for key, seat in zip(keys, self.rivals, strict=True):
            is_chosen = seat == self.draft.defender
            press = partial(self.seat, seat)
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
            press = partial(self.change, levels=put(fight.levels, side, level))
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
            clear = partial(self.change, dice=put(fight.dice, slot, None))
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
            label = _("{name} loses the piece", name=short(self.state.name(throw.loser), 16))
            page.main_key(FOOTER, "confirm", label, partial(self.done, throw))
        else:
            page.box(FOOTER)
            page.text(FOOTER.inset(PAD), self._odds_in_words(), name="odds")


def _draw_strength(page: Page, rect: Rect, side: int, throw: Battle) -> None:
    strength = throw.strength(side)
    strongest = max(throw.strength(ATTACKER), throw.strength(DEFENDER))
    colour = theme.TEXT if strength == strongest else theme.FAINT
    name = f"power {side}"
    page.text(rect, f"= {strength}", HEADLINE, colour, bold=True, align="left", name=name)
