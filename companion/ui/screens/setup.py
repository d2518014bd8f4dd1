"""Setting up a play. It starts as the last table left it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from companion.games import game_called
from companion.games.base import COLOURS, HouseRule, Setup, State, put
from companion.games.setups import (
    changed_rules,
    distinct,
    house_rules_in_words,
    identity,
    with_every_rule,
)
from companion.games.words import count as counted
from companion.games.words import figure
from companion.storage.card import Card
from companion.storage.preferences import RECENT
from companion.ui import theme
from companion.ui.kit import Dial, Page
from companion.ui.marks import BODY, FOOTER, Rect
from companion.ui.screen import Choice, Screen, Sheet, look_of
from companion.ui.screens.number import NumberPad
from companion.ui.screens.recent import ask_recent
from companion.ui.screens.reference import Reference

if TYPE_CHECKING:
    from companion.ui.shell import Shell

STAND_INS = tuple(f"Player {number}" for number in range(1, 11))


def new_game(shell: Shell, game: str) -> None:
    remembered = shell.shelf.preferences
    setup = remembered.last_setups.get(game, Setup(game, STAND_INS[:2]))
    if table := remembered.last_table:
        setup = replace(setup, players=table.players, colours=table.colours, first=0)
    if game_called(game).generic:
        setup = replace(setup, house_rules=remembered.rules_of(setup.title))
    shell.open(SetUp(shell, setup, remembered.details.get(game, {})))


def rematch(shell: Shell, card: Card) -> None:
    shell.open(SetUp(shell, card.final_setup, card.details))


def swapped_in(picks: tuple[str, ...], seat: int, pick: str) -> tuple[str, ...]:
    """If another seat has the pick, the two swap."""
    return put(
        tuple(picks[seat] if identity(p) == identity(pick) else p for p in picks), seat, pick
    )


class Table(Struct, frozen=True):
    setup: Setup
    details: dict[str, bool]
    chosen_rules: dict[str, int] = {}  # those set on this sheet, which outlast a change of title


class SetUp(Sheet[State, Table]):
    def __init__(self, shell: Shell, setup: Setup, details: dict[str, bool]) -> None:
        self.game, self.look = game_called(setup.game), look_of(setup.game)
        self.names = (*setup.players, *shell.shelf.preferences.names)
        seats = max(self.game.players[0], min(self.game.players[-1], len(setup.players)))
        super().__init__(
            shell, Table(self._seated(with_every_rule(setup, is_new=True), seats), details)
        )

    @property
    def setup(self) -> Setup:
        return self.draft.setup

    def _seated(self, setup: Setup, seats: int) -> Setup:
        named = [name for name in self.names if name not in STAND_INS]
        known = distinct([*setup.players, *named], seats)
        return replace(
            setup,
            players=distinct([*known, *STAND_INS[len(known) :]], seats),
            colours=distinct([*setup.colours, *COLOURS], seats),
            roles=distinct([*setup.roles, *self.game.roles], seats),
            first=setup.first if setup.first < seats else 0,
        )

    def set(self, step: str = "", /, **fields: object) -> None:
        self.change(step, setup=replace(self.setup, **fields))

    def accent(self) -> str:
        return self.look.accent

    def title(self) -> str:
        return f"{self.game.name}: who is playing, clockwise?"

    def corner(self) -> Choice:
        return "Rules", partial(self.open, Reference(self.shell, self.setup.game))

    def draw(self, page: Page) -> None:
        setup, game = self.setup, self.game
        options, seats = BODY.cut_right(256, 16)
        for seat, row in zip(
            range(len(setup.players)), seats.rows(game.players[-1], 6), strict=False
        ):
            self._draw_seat(page, row, seat)
        needed = 1 + len(self.look.details) + len(game.house_rules) * game.generic
        count, *rows = options.rows(max(needed, game.players[-1]), 6)
        dial = Dial("Players", len(setup.players), game.players[0], game.players[-1], self._count)
        page.stepper(count, dial, counted(dial.value, "player"), 22)
        start, rules = FOOTER.cut_right(256, 16)
        if game.generic:
            page.key(rules, setup.title or "Name the game", self._ask_title, id_="Title")
            for rule in game.house_rules:
                self.draw_rule(page, rows.pop(0), rule)
        else:
            label = house_rules_in_words(setup) or "House rules"
            press = partial(self.open, HouseRules(self))
            page.key(rules, label, press, id_="House rules")
        for row, detail in zip(rows, self.look.details, strict=False):
            flip = partial(self.change, details=self.look.switched(self.draft.details, detail.key))
            page.switch(row, detail.label, self.look.shows(self.draft.details, detail.key), flip)
        page.main_key(start, "Start", self._start)

    def _draw_seat(self, page: Page, row: Rect, seat: int) -> None:
        setup = self.setup
        colour, name = row.cut_left(62, 6)
        first = role = None
        if self.game.has_first_player:
            first, name = name.cut_right(80, 6)
        if setup.roles:
            role, name = name.cut_right(136, 6)
        press = partial(self._cycle, "colours", COLOURS, seat)
        page.key(colour, "", press, id_=f"colour {seat}")
        page.badge(*colour.centre, setup.colour(seat), radius=15)
        page.key(name, "", partial(self._ask_name, seat), id_=f"name {seat}")
        page.text(
            name.inset(14), setup.players[seat], 26, bold=True, align="left", name=f"name {seat}"
        )
        if role:
            press = partial(self._cycle, "roles", self.game.roles, seat)
            page.key(role, setup.roles[seat].title(), press, size=18, id_=f"role {seat}")
        if first:
            starts = setup.first == seat
            style = theme.CHOSEN if starts else theme.Style(theme.CARD, theme.MUTED)
            label = "First" if starts else "First?"
            page.key(first, label, partial(self.set, first=seat), style, 18, id_=f"first {seat}")

    def draw_rule(self, page: Page, row: Rect, rule: HouseRule) -> None:
        def set_(value: int) -> None:
            chosen = self.draft.chosen_rules | {rule.key: value}
            self.set(rule.key, house_rules=self.setup.house_rules | chosen)
            self.change(rule.key, chosen_rules=chosen)

        value = rule.of(self.setup)
        dial = Dial(rule.label, value, rule.low, rule.high, set_)
        if rule.is_switch:
            page.switch(row, rule.label, bool(value), partial(set_, 1 - value))
        elif row.w == BODY.w:
            page.labelled_stepper(row, dial)
        else:
            press = partial(self.open, NumberPad(self.shell, dial))
            label = f"{rule.label}: {figure(value) if value else 'none'}"
            page.key(row, label, press, size=19, id_=rule.label)

    def _count(self, seats: int) -> None:
        self.names = (*self.setup.players, *self.names)
        self.change("count", setup=self._seated(self.setup, seats))

    def _cycle(self, field: str, choices: Sequence[str], seat: int) -> None:
        """The next choice. Only the seat that has it is disturbed, and gets its own back."""
        step = f"{field} {seat}"
        picks = getattr(self.setup, field)
        following = choices[(choices.index(picks[seat]) + 1) % len(choices)]
        before = getattr(self.before(step).setup, field)
        self.set(step, **{field: swapped_in(before, seat, following)})

    def _ask_name(self, seat: int) -> None:
        def choose(name: str) -> None:
            self.set(players=swapped_in(self.setup.players, seat, name))

        names = self.shell.shelf.preferences.names
        ask_recent(self.shell, f"Who is in seat {seat + 1}?", names, choose)

    def _ask_title(self) -> None:
        titles = self.shell.shelf.preferences.titles
        ask_recent(self.shell, "Which game is it?", titles, self._set_title)

    def _set_title(self, title: str) -> None:
        rules = self.shell.shelf.preferences.rules_of(title) | self.draft.chosen_rules
        titled = replace(self.setup, title=title, house_rules=rules)
        self.change(setup=with_every_rule(titled, is_new=True))

    def reset_rules(self) -> None:
        plain = with_every_rule(replace(self.setup, house_rules={}), is_new=True)
        self.change(setup=plain, chosen_rules={})

    def _start(self) -> None:
        shell, details = self.shell, self.draft.details
        shell.start(self.setup, details)
        remembered = shell.shelf.preferences
        setup = replace(self.setup, house_rules=changed_rules(self.setup))
        named = [name for name in setup.players if name not in STAND_INS]
        shell.prefer(
            last_table=setup,
            last_setups={**remembered.last_setups, setup.game: setup},
            details={**remembered.details, setup.game: details},
            names=distinct([*named, *remembered.names], RECENT),
            titles=distinct(filter(None, [setup.title, *remembered.titles]), RECENT),
        )


class HouseRules(Screen[State]):
    def __init__(self, table: SetUp) -> None:
        super().__init__(table.shell)
        self.table = table

    def accent(self) -> str:
        return self.table.accent()

    def title(self) -> str:
        return "House rules are kept for the next play"

    def draw(self, page: Page) -> None:
        rules = self.table.game.house_rules
        for row, rule in zip(BODY.rows(len(rules), tallest=78), rules, strict=True):
            self.table.draw_rule(page, row, rule)
        reset, done = FOOTER.columns(2)
        press = self.table.reset_rules if changed_rules(self.table.setup) else None
        page.key(reset, "As in the rulebook", press)
        page.main_key(done, "Done", self.close)
