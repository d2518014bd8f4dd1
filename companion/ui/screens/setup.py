"""Setting up a play. It starts as the last table left it."""

from functools import partial
from random import randrange

from msgspec import Struct
from msgspec.structs import replace

from companion.games import game_called
from companion.games.base import COLOURS, Setup, put
from companion.games.names import STAND_IN, distinct, identity, is_stand_in, stand_ins
from companion.games.setups import changed_rules, house_rules_in_words, with_every_rule
from companion.storage.play_store import PlayStore
from companion.ui.screens.game_view import Routes
from companion.ui.screens.in_play import WIDE_ROWS, draw_first_key, people_in
from companion.ui.screens.keyboard import ask_name
from companion.ui.screens.reference import rules_key
from companion.ui.toolkit import Dial, Form, Page, Person, Screen, short
from companion.ui.toolkit.layout import (
    BELOW_HEADER,
    BODY,
    FOOTER,
    GAP,
    KEY,
    MAIN_KEY,
    TIGHT,
    WIDE,
    WIDE_KEY,
    Rect,
    Tiles,
)
from companion.ui.toolkit.theme import LARGE, NORMAL, SMALL
from language import N_, _, ngettext

COLOUR_NAMES = {
    "yellow": N_("Yellow"), "green": N_("Green"), "blue": N_("Blue"), "purple": N_("Purple"),
    "orange": N_("Orange"), "red": N_("Red"), "white": N_("White"), "black": N_("Black"),
    "brown": N_("Brown"), "teal": N_("Teal"), "lime": N_("Lime"), "indigo": N_("Indigo"),
}  # fmt: skip


def swapped_in(picks: tuple[str, ...], seat: int, pick: str) -> tuple[str, ...]:
    """If another seat has the pick, the two swap."""
    others = tuple(picks[seat] if identity(other) == identity(pick) else other for other in picks)
    return put(others, seat, pick)


class SetupDraft(Struct, frozen=True):
    setup: Setup
    details: dict[str, bool]


class SetupForm(Form[SetupDraft]):
    def __init__(
        self, routes: Routes, store: PlayStore, setup: Setup, details: dict[str, bool]
    ) -> None:
        self.routes, self.preferences = routes, store.preferences
        self.game, self.game_view = game_called(setup.game), routes.view_of(setup.game)
        self.accent, self.names = self.game_view.accent, (*setup.players, *store.preferences.names)
        seats = max(self.game.players[0], min(self.game.players[-1], len(setup.players)))
        seated = self.seated(with_every_rule(setup, is_new=True), seats)
        super().__init__(SetupDraft(seated, details))

    @property
    def setup(self) -> Setup:
        return self.draft.setup

    def seated(self, setup: Setup, seats: int) -> Setup:
        unnamed = stand_ins(2 * self.game.players[-1])
        players = (
            _(STAND_IN, number=n.split()[-1]) if is_stand_in(n) else n for n in setup.players
        )
        known = distinct([*players, *(n for n in self.names if not is_stand_in(n))], seats)
        return replace(
            setup,
            players=distinct([*known, *unnamed[len(known) :]], seats),
            colours=distinct([*setup.colours, *COLOURS], seats),
            roles=distinct([*setup.roles, *self.game.roles], seats),
            late_names=(),
            first=setup.first if setup.first < seats else 0,
        )

    def set(self, step: str = "", /, **fields: object) -> None:
        self.change(step, setup=replace(self.setup, **fields))

    def draw(self, page: Page) -> None:
        page.title = _("{game}: who is playing, clockwise?", game=_(self.game.name))
        page.right_key = rules_key(self, self.game, self.game_view)
        setup, details, most = self.setup, self.draft.details, self.game.players[-1]
        seats, options = BODY.across(1, MAIN_KEY, gap=WIDE)
        stepper, *rows = options.rows(max(1 + len(self.game_view.details), most), tallest=78)
        for row, seat in self.tiles(
            page, seats, range(len(setup.players)), Tiles(tallest=stepper.h)
        ):
            who, *role, first = row.across(7, *[3] * bool(setup.roles), 2, gap=TIGHT)
            self.draw_person(page, who, seat)
            for key in role:
                label = _(self.game.roles[setup.roles[seat]])
                page.key(key, f"role {seat}", label, partial(self._next_role, seat), font=SMALL)
            draw_first_key(page, first, seat, setup.first == seat, partial(self.set, first=seat))
        self.draw_count(page, stepper)
        rules, random, start = FOOTER.across(1, WIDE_KEY, MAIN_KEY)
        label = house_rules_in_words(setup) or _("House rules")
        page.key(rules, "house rules", label, self.opening(HouseRules, self))
        page.key(random, "random first", _("Random starter"), self._pick_first)
        for row, detail in zip(rows, self.game_view.details, strict=False):
            flip = partial(self.change, details=detail.flipped(details, self.game_view.details))
            page.switch(row, detail.key, _(detail.label), detail.is_on(details), flip)
        page.main_key(start, "start", _("Start"), partial(self.routes.start, setup, details))

    def draw_count(self, page: Page, rect: Rect) -> None:
        players, count = self.game.players, len(self.setup.players)
        dial = Dial(_("Players"), count, players[0], players[-1], self._count)
        page.stepper(rect, "players", dial, ngettext("{n} player", "{n} players", count), NORMAL)

    def draw_person(self, page: Page, rect: Rect, seat: int) -> None:
        person = people_in(self.setup)[seat]
        colour, name = rect.across(KEY, 1, gap=TIGHT)
        page.key(colour, f"colour {seat}", "", self.opening(Colours, self, seat))
        page.badge(*colour.centre, person, WIDE)
        page.key(name, f"name {seat}", "", partial(self._ask_name, seat))
        page.text(name.inset(GAP), person.name, LARGE, bold=True, align="left", name=f"name {seat}")

    def _pick_first(self) -> None:
        self.set(first=randrange(len(self.setup.players)))
        self.stack.notices.say(_("{name} goes first", name=self.setup.players[self.setup.first]))

    def _count(self, seats: int) -> None:
        self.names = (*self.setup.players, *self.names)
        self.change("count", setup=self.seated(self.setup, seats))

    def _next_role(self, seat: int) -> None:
        """Swapping with whoever has it. Passing on gives theirs back."""
        step, roles = f"role {seat}", list(self.game.roles)
        following = roles[(roles.index(self.setup.roles[seat]) + 1) % len(roles)]
        self.set(step, roles=swapped_in(self.before(step).setup.roles, seat, following))

    def _ask_name(self, seat: int) -> None:
        def choose(name: str) -> None:
            self.set(players=swapped_in(self.setup.players, seat, name))

        question = _("Who is in seat {number}?", number=seat + 1)
        self.open(ask_name(question, self.preferences.names, choose))


class Colours(Screen):
    def __init__(self, sheet: SetupForm, seat: int) -> None:
        self.sheet, self.own = sheet, seat

    def draw(self, page: Page) -> None:
        page.title = _(
            "Which colour are {name}’s pieces?", name=short(self.sheet.setup.players[self.own])
        )
        colours = self.sheet.setup.colours
        page.usual = own = colours[self.own]
        for rect, colour in zip(BELOW_HEADER.grid(4, 3), COLOURS, strict=True):
            pick = self.finishing(self.sheet.set, colours=swapped_in(colours, self.own, colour))
            person = Person(_(COLOUR_NAMES[colour]), colour)
            page.person_key(rect, colour, person, colour == own, pick)


class HouseRules(Screen):
    def __init__(self, sheet: SetupForm) -> None:
        self.sheet = sheet

    def _set(self, key: str, value: int) -> None:
        self.sheet.set(key, house_rules=self.sheet.setup.house_rules | {key: value})

    def draw(self, page: Page) -> None:
        page.title, setup = _("House rules are kept for the next game"), self.sheet.setup
        for row, rule in self.tiles(page, BODY, self.sheet.game.house_rules, WIDE_ROWS):
            value, set_ = rule.of(setup), partial(self._set, rule.key)
            if rule.is_switch:
                page.switch(row, rule.key, _(rule.label), bool(value), partial(set_, 1 - value))
            else:
                dial = Dial(_(rule.label), value, rule.low, rule.high, set_)
                page.labelled_stepper(row, rule.key, dial)
        reset, done = FOOTER.columns(2)
        plain = with_every_rule(replace(setup, house_rules={}), is_new=True)
        press = partial(self.sheet.change, setup=plain) if changed_rules(setup) else None
        page.key(reset, "reset", _("As in the rulebook"), press)
        page.main_key(done, "done", _("Done"), self.close)
