"""Setting up a play. It starts as the last table left it."""

from functools import partial
from random import randrange

from msgspec import Struct
from msgspec.structs import replace

from companion.games import game_called
from companion.games.base import COLOURS, HouseRule, Setup, put
from companion.games.names import STAND_IN, distinct, identity, is_stand_in, stand_ins
from companion.games.setups import (
    changed_rules,
    house_rules_in_words,
    with_every_rule,
    with_seats_swapped,
)
from companion.storage.play_store import PlayStore
from companion.ui.screens.game_view import Routes
from companion.ui.screens.in_play import WIDE_ROWS, draw_first_key, people_in
from companion.ui.screens.keyboard import ask_name
from companion.ui.screens.moving_seats import MovingSeats
from companion.ui.screens.reference import rules_key
from companion.ui.toolkit import Dial, Form, Page, Person, Screen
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
    """Gives a seat the pick. If another seat has it, the two swap."""
    given_up = picks[seat]
    swapped = tuple(given_up if other == pick else other for other in picks)
    return put(swapped, seat, pick)


def _translated_if_stand_in(name: str) -> str:
    """Returns a stand-in such as "Player 2" in the present language, and any other name as is."""
    if not is_stand_in(name):
        return name
    number = name.split()[-1]
    return _(STAND_IN, number=number)


class SetupDraft(Struct, frozen=True):
    setup: Setup
    details: dict[str, bool]


class SetupForm(Form[SetupDraft]):
    def __init__(
        self, routes: Routes, store: PlayStore, setup: Setup, details: dict[str, bool]
    ) -> None:
        self.routes = routes
        self.preferences = store.preferences
        self.game = game_called(setup.game)
        self.game_view = routes.view_of(setup.game)
        self.accent = self.game_view.accent
        self.names = (*setup.players, *store.preferences.names)  # New seats take these in order.
        fewest = self.game.players[0]
        most = self.game.players[-1]
        seats = max(fewest, min(most, len(setup.players)))
        seated = self.seated(with_every_rule(setup, is_new=True), seats)
        super().__init__(SetupDraft(seated, details))

    @property
    def setup(self) -> Setup:
        return self.draft.setup

    def seated(self, setup: Setup, seats: int) -> Setup:
        """Returns the set-up with that many seats, each with its own name, colour and role."""
        return replace(
            setup,
            players=self._names_for(setup, seats),
            colours=distinct([*setup.colours, *COLOURS], seats),
            roles=distinct([*setup.roles, *self.game.roles], seats),
            late_names=(),
            first=setup.first if setup.first < seats else 0,
        )

    def _names_for(self, setup: Setup, seats: int) -> tuple[str, ...]:
        """Returns the names that are seated, then recent ones, and then stand-ins."""
        seated = [_translated_if_stand_in(name) for name in setup.players]
        recent = [name for name in self.names if not is_stand_in(name)]
        named = distinct(seated + recent, seats)
        # There are stand-ins to spare, since some may be seated already.
        spare = stand_ins(2 * self.game.players[-1])
        for_later_seats = spare[len(named) :]
        return distinct(named + for_later_seats, seats)

    def set(self, step: str = "", /, **fields: object) -> None:
        """Changes fields of the set-up in the draft."""
        self.change(step, setup=replace(self.setup, **fields))

    def draw(self, page: Page) -> None:
        page.names = self.setup.players
        page.title = _("{game}: who is playing, clockwise?", game=_(self.game.name))
        page.right_key = rules_key(self, self.game, self.game_view)
        seats, options = BODY.across(1, MAIN_KEY, gap=WIDE)
        row_count = max(2 + len(self.game_view.details), self.game.players[-1])
        count, move, *detail_rows = options.rows(row_count, tallest=78)
        keys, start = FOOTER.across(1, MAIN_KEY)
        if self.game_view.draw_layout:
            layout, rules, random_first = keys.columns(3)
            page.key(layout, "lay out", _("Lay the table"), self.opening(TableLayout, self))
        else:
            rules, random_first = keys.across(1, WIDE_KEY)

        self._draw_seats(page, seats, row_height=count.h)
        self.draw_move_key(page, move)
        self.draw_count(page, count)
        rules_label = house_rules_in_words(self.setup) or _("House rules")
        page.key(rules, "house rules", rules_label, self.opening(HouseRules, self))
        self.draw_random_key(page, random_first)
        self._draw_details(page, detail_rows)
        start_play = partial(self.routes.start, self.setup, self.draft.details)
        page.main_key(start, "start", _("Start"), start_play)

    def _draw_seats(self, page: Page, area: Rect, row_height: float) -> None:
        seats = range(len(self.setup.players))
        for row, seat in self.tiles(page, area, seats, Tiles(tallest=row_height)):
            if self.setup.roles:
                who, role, first = row.across(7, 3, 2, gap=TIGHT)
                self.draw_person(page, who, seat)
                self._draw_role(page, role, seat)
            else:
                who, first = row.across(7, 2, gap=TIGHT)
                self.draw_person(page, who, seat)
            is_first = seat == self.setup.first
            draw_first_key(page, first, seat, is_first, partial(self.set, first=seat))

    def _draw_role(self, page: Page, rect: Rect, seat: int) -> None:
        role = self.setup.roles[seat]
        label = _(self.game.roles[role])
        page.key(rect, f"role {seat}", label, partial(self._next_role, seat), font=SMALL)

    def _draw_details(self, page: Page, rows: list[Rect]) -> None:
        switches = self.draft.details
        for row, detail in zip(rows, self.game_view.details, strict=False):
            flipped = detail.flipped(switches, self.game_view.details)
            flip = partial(self.change, details=flipped)
            page.switch(row, detail.key, _(detail.label), detail.is_on(switches), flip)

    def draw_count(self, page: Page, rect: Rect) -> None:
        """Draws the stepper for the number of players."""
        allowed = self.game.players
        count = len(self.setup.players)
        dial = Dial(_("Players"), count, allowed[0], allowed[-1], self._set_count)
        page.stepper(rect, "players", dial, ngettext("{n} player", "{n} players", count), NORMAL)

    def draw_person(self, page: Page, rect: Rect, seat: int) -> None:
        person = people_in(self.setup)[seat]
        colour, name = rect.across(KEY, 1, gap=TIGHT)
        page.key(colour, f"colour {seat}", "", self.opening(ColourPicker, self, seat))
        page.badge(*colour.centre, person, WIDE)
        page.key(name, f"name {seat}", "", partial(self._ask_name, seat))
        page.text(name.inset(GAP), person.name, LARGE, bold=True, align="left", name=f"name {seat}")

    def draw_move_key(self, page: Page, rect: Rect) -> None:
        move = self.opening(MovingSeats, lambda: self.setup, self.swap_seats)
        page.key(rect, "move seats", _("Move seats"), move if self._has_company else None)

    def draw_random_key(self, page: Page, rect: Rect) -> None:
        pick = self.pick_first if self._has_company else None
        page.key(rect, "random first", _("Random starter"), pick)

    @property
    def _has_company(self) -> bool:
        return len(self.setup.players) > 1

    def swap_seats(self, one: int, other: int, step: str = "move") -> None:
        self.change(step, setup=with_seats_swapped(self.setup, one, other))

    def pick_first(self) -> None:
        self.set(first=randrange(len(self.setup.players)))
        self.stack.notices.say(self.starter_in_words())

    def starter_in_words(self) -> str:
        return _("{name} goes first", name=self.setup.players[self.setup.first])

    def _set_count(self, seats: int) -> None:
        self.names = (*self.setup.players, *self.names)
        self.change("count", setup=self.seated(self.setup, seats))

    def _next_role(self, seat: int) -> None:
        """Gives a seat the next role, swapping with whoever has it."""
        roles = list(self.game.roles)
        present = roles.index(self.setup.roles[seat])
        following = roles[(present + 1) % len(roles)]
        # Each tap swaps from the roles before the first tap, so passing on gives a role back.
        step = f"role {seat}"
        roles_before = self.before(step).setup.roles
        self.set(step, roles=swapped_in(roles_before, seat, following))

    def _ask_name(self, seat: int) -> None:
        question = _("Who is in seat {number}?", number=seat + 1)
        self.open(ask_name(question, self.preferences.names, partial(self._seat_player, seat)))

    def _seat_player(self, seat: int, name: str) -> None:
        """A player who already sits elsewhere swaps seats, just as with Move seats."""
        step = f"name {seat} {name}"
        for other, seated in enumerate(self.setup.players):
            if other != seat and identity(seated) == identity(name):
                self.swap_seats(seat, other, step)
        self.set(step, players=put(self.setup.players, seat, name))


class ColourPicker(Screen):
    def __init__(self, form: SetupForm, seat: int) -> None:
        self.form = form
        self.picking_seat = seat

    def draw(self, page: Page) -> None:
        setup = self.form.setup
        seat = self.picking_seat
        page.title = _("Which colour are {name}’s pieces?", name=setup.short_name(seat))
        own_colour = setup.colours[seat]
        page.usual = own_colour
        for rect, colour in zip(BELOW_HEADER.grid(4, 3), COLOURS, strict=True):
            pick = self.finishing(self.form.set, colours=swapped_in(setup.colours, seat, colour))
            sample = Person(_(COLOUR_NAMES[colour]), colour)
            page.person_key(rect, colour, sample, colour == own_colour, pick)


class TableLayout(Screen):
    """Shows how to lay the game out for the number of players at the set-up."""

    def __init__(self, form: SetupForm) -> None:
        self.form = form

    def draw(self, page: Page) -> None:
        setup = self.form.setup
        page.title = ngettext(
            "Laying out {game} for {n} player",
            "Laying out {game} for {n} players",
            len(setup.players),
            game=_(self.form.game.name),
        )
        assert self.form.game_view.draw_layout
        self.form.game_view.draw_layout(page, BELOW_HEADER, setup)


class HouseRules(Screen):
    def __init__(self, form: SetupForm) -> None:
        self.form = form

    def draw(self, page: Page) -> None:
        page.title = _("House rules are kept for the next game")
        for row, rule in self.tiles(page, BODY, self.form.game.house_rules, WIDE_ROWS):
            self._draw_rule(page, row, rule)
        reset, done = FOOTER.columns(2)
        press = self._reset if changed_rules(self.form.setup) else None
        page.key(reset, "reset", _("As in the rulebook"), press)
        page.main_key(done, "done", _("Done"), self.close)

    def _draw_rule(self, page: Page, row: Rect, rule: HouseRule) -> None:
        value = rule.of(self.form.setup)
        set_value = partial(self._set, rule.key)
        if rule.is_switch:
            flip = partial(set_value, 0 if value else 1)
            page.switch(row, rule.key, _(rule.label), bool(value), flip)
        else:
            dial = Dial(_(rule.label), value, rule.low, rule.high, set_value)
            page.labelled_stepper(row, rule.key, dial)

    def _set(self, key: str, value: int) -> None:
        self.form.set(key, house_rules=self.form.setup.house_rules | {key: value})

    def _reset(self) -> None:
        without_rules = replace(self.form.setup, house_rules={})
        self.form.change(setup=with_every_rule(without_rules, is_new=True))
