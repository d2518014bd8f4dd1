"""The battle referee. Side 0 is the attacker, and side 1 the defender."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from companion.basics.refusal import Refused
from companion.games.base import put
from companion.games.reign.battle import BATTLE_DIE, LEVELS, POWER_DIE, Battle, attackers_chance
from companion.games.reign.state import Reign
from companion.open_play import OpenPlay
from companion.ui.games.reign.stones import check_stone, with_stone
from companion.ui.screens.in_play import PlayForm
from companion.ui.toolkit import Page, short, theme
from companion.ui.toolkit.dice import draw_faces, draw_slot
from companion.ui.toolkit.layout import BODY, FOOTER, KEY, PAD, TIGHT, WIDE, Rect
from companion.ui.toolkit.theme import HEADLINE, LARGE, NORMAL, TITLE
from language import N_, _

NO_DICE = (None,) * 4  # in the order thrown: both Power Dice, then both Battle Dice
FIRST_BATTLE_DIE = 2


class Fight(Struct, frozen=True):
    defender: int | None
    levels: tuple[int, ...] = (0, 0)
    stones: tuple[bool, ...] = (False, False)
    dice: tuple[int | None, ...] = NO_DICE
    ties: int = 0


class Referee(PlayForm[Reign, Fight]):
    seat_hint = N_("The defender’s button picks the defender")

    def __init__(self, play: OpenPlay[Reign], defender: int | None = None) -> None:
        self.attacker = play.state.turn
        self.rivals = [seat for seat in play.state.standing if seat != self.attacker]
        super().__init__(play, Fight(self.rivals[0] if len(self.rivals) == 1 else defender))

    # The throw

    def _empty_slots(self) -> list[int]:
        fight = self.draft
        used = (*fight.stones, True, True)
        return [slot for slot, die in enumerate(fight.dice) if used[slot] and die is None]

    def _throw(self) -> Battle | None:
        fight = self.draft
        if fight.defender is None or not all(fight.levels) or self._empty_slots():
            return None
        power_a, power_d, a, d = (die or 0 for die in fight.dice)
        levels = fight.levels[0], fight.levels[1]
        return Battle(self.attacker, fight.defender, levels, (a, d), (power_a, power_d))

    def _waiting(self) -> list[int]:
        fight = self.draft
        if fight.defender is None or not all(fight.levels):
            return []
        if (throw := self._throw()) and throw.tied:
            return [slot for slot, die in enumerate(fight.dice) if die]
        return self._empty_slots()

    def dice_wanted(self) -> Sequence[range]:
        return [POWER_DIE if slot < FIRST_BATTLE_DIE else BATTLE_DIE for slot in self._waiting()]

    def take_die(self, face: int) -> None:
        fight, slot = self.draft, self._waiting()[0]
        if self._throw():  # a tie, which stays on show until the next die
            self.change(dice=put(NO_DICE, slot, face), ties=fight.ties + 1)
        else:
            self.change(dice=put(fight.dice, slot, face))

    # Declarations

    def seat(self, seat: int, held: bool = False) -> None:
        if seat not in self.rivals:
            raise Refused(_(self.seat_hint))
        fight = self.draft
        if seat != fight.defender:  # Only the attacker's stone was settled before this.
            dice = (fight.dice[0], *NO_DICE[1:])
            self.change(defender=seat, stones=(fight.stones[0], False), dice=dice, ties=0)

    def _declarer(self, side: int) -> int:
        """The side's seat. Raises Refused if it can neither add a stone nor take one back."""
        fight = self.draft
        seat = (self.attacker, fight.defender)[side]
        if seat is None:
            raise Refused(_("Pick the defender first"))
        if any(fight.dice[FIRST_BATTLE_DIE:]) or fight.ties:
            raise Refused(_("Choose stones before the Battle Dice"))
        if fight.dice[side]:
            raise Refused(_("That Power Die is rolled, so the stone is spent"))
        if side == 0 and fight.stones[1]:
            raise Refused(_("The attacker chooses first, and the defender has already chosen"))
        if not fight.stones[side]:
            check_stone(self.play, seat)
        return seat

    def _may_declare(self, side: int) -> bool:
        try:
            self._declarer(side)
        except Refused:
            return False
        return True

    def _declare(self, side: int) -> None:
        fight = self.draft
        seat = self._declarer(side)
        flip = partial(self.change, stones=put(fight.stones, side, not fight.stones[side]))
        if fight.stones[side]:
            flip()
        else:
            with_stone(self.stack, self.play, seat, flip)

    # The page

    def _question(self, throw: Battle | None) -> str:
        fight = self.draft
        if fight.defender is None:
            return _("Who does {name} attack?", name=short(self.state.name(self.attacker), 16))
        if not all(fight.levels):
            return _("Which level is each piece?")
        if throw and throw.tied:
            return _("A tie at {n}: roll again", n=throw.strength(0))
        if throw:
            return _(
                "{attack} against {defence}", attack=throw.strength(0), defence=throw.strength(1)
            )
        slot = self._waiting()[0]
        name = short(self.state.name((self.attacker, fight.defender)[slot % 2]))
        if slot < FIRST_BATTLE_DIE:
            return _("{name}’s Power Die", name=name)
        if slot > FIRST_BATTLE_DIE or fight.stones[1] or fight.ties:
            return _("{name}’s Battle Die", name=name)
        if fight.stones[0]:
            return _("A stone to defend? Then {name}’s Battle Die", name=name)
        return _("Any stones? Then {name}’s Battle Die", name=name)

    def draw(self, page: Page) -> None:
        fight, throw = self.draft, self._throw()
        page.title = self._question(throw)
        names, sides, faces = BODY.down(KEY, 1, KEY)
        attacker, rivals = names.columns(2, WIDE)
        page.box(attacker, self.person(self.attacker).fill)
        name, verb = attacker.inset(PAD).across(3, 1)
        page.person(name, self.person(self.attacker), NORMAL, theme.INK)
        page.text(verb, _("attacks"), colour=theme.INK, align="right")
        for rect, seat in zip(rivals.columns(len(self.rivals), TIGHT), self.rivals, strict=True):
            is_chosen, press = seat == fight.defender, partial(self.seat, seat)
            page.person_key(rect, f"defender {seat}", self.person(seat), is_chosen, press)
        for side, rect in enumerate(sides.columns(2, WIDE)):
            self._draw_side(page, rect, side, throw)
        draw_faces(page, faces, self, BATTLE_DIE)
        # The ring starts in the middle of each choice, so that none is far away.
        if fight.defender is None:
            page.suggest(f"defender {self.rivals[(len(self.rivals) - 1) // 2]}")
        elif not all(fight.levels):
            page.suggest(f"level {fight.levels.index(0)} 2")
        if throw and not throw.tied:
            label = _("{name} loses the piece", name=short(self.state.name(throw.loser), 16))
            page.main_key(FOOTER, "confirm", label, partial(self.done, throw))
        else:
            page.box(FOOTER)
            page.text(FOOTER.inset(PAD), self._odds(), name="odds")

    def _draw_side(self, page: Page, rect: Rect, side: int, throw: Battle | None) -> None:
        fight, has_stone = self.draft, self.draft.stones[side]
        levels, stone, dice = rect.rows(3)
        label, *keys = levels.across(KEY, 1, 1, 1)
        page.note(label.inset(TIGHT), _("Level"), NORMAL)
        for key, level in zip(keys, LEVELS, strict=True):
            press = partial(self.change, levels=put(fight.levels, side, level))
            style = theme.chosen_if(fight.levels[side] == level)
            page.key(key, f"level {side} {level}", str(level), press, style, LARGE)
        declare = partial(self._declare, side)
        page.switch(stone, f"stone {side}", self._stone_label(side), has_stone, declare)
        label, *slots, bonus, power = dice.across(*[KEY] * (3 + has_stone), 1)
        page.note(label.inset(TIGHT), _("Dice"), NORMAL)
        waiting = [] if throw else self._waiting()[:1]
        for cell, slot in zip(slots, (side, side + FIRST_BATTLE_DIE)[-len(slots) :], strict=True):
            clear = partial(self.change, dice=put(fight.dice, slot, None))
            draw_slot(page, cell, slot, fight.dice[slot], slot in waiting, clear)
        if throw:
            page.note(bonus, f"+ {fight.levels[side]}", TITLE, "center")
            own, name = throw.strength(side), f"power {side}"
            colour = theme.FAINT if own < throw.strength(1 - side) else theme.TEXT
            page.text(power, f"= {own}", HEADLINE, colour, bold=True, align="left", name=name)

    def _chance(self, stones: Sequence[bool]) -> int:
        fight, throw = self.draft, self._throw()
        is_live = not (throw and throw.tied)  # The dice of a tie are on show, but count no more.
        rolled = [
            (die or 0) * stone * is_live for die, stone in zip(fight.dice, stones, strict=False)
        ]
        return attackers_chance(fight.levels[0] - fight.levels[1], stones, rolled)

    def _stone_label(self, side: int) -> str:
        """With this side's chance of winning with a stone and without, once that is known."""
        if not all(self.draft.levels):
            return _("Power Stone")
        if not self.draft.stones[side] and not self._may_declare(side):
            return _("Power Stone\nNone can be added now")
        chances = (self._chance(put(self.draft.stones, side, stone)) for stone in (True, False))
        used, unused = (100 - chance if side else chance for chance in chances)
        if self.draft.stones[side]:
            return _("Power Stone\nWins {used}% ({unused}% without)", used=used, unused=unused)
        return _("Power Stone\nWins {unused}% ({used}% with it)", used=used, unused=unused)

    def _odds(self) -> str:
        if not all(self.draft.levels):
            return _("The odds show once both levels are in")
        name = short(self.state.name(self.attacker), 16)
        return _("{name} wins {n}% of the time", name=name, n=self._chance(self.draft.stones))
