"""Random touches, buttons and rolls, across every screen."""

import random

import pytest

from companion.games.regime.track import FACTIONS
from companion.play import Play
from companion.ui.games.regime.count import CountForm
from companion.ui.games.regime.hand import HandForm
from companion.ui.games.regime.standings import RoundStandings
from companion.ui.games.regime.whose_hand import WhoseHand
from companion.ui.games.reign.battle import Referee
from companion.ui.games.tally.ending import WinnersForm
from companion.ui.games.tally.missing_scores import MissingScores
from companion.ui.screens.board import Board
from hardware.events import CORE_BUTTONS, SEAT_BUTTONS
from tests.phone import Phone
from tests.phones.regime import fill_track
from tests.plays import exported, imported, stored

WAYS_OUT = ("back", "menu", "home", "undo", "log")


def move(table, rng):
    table.wait(rng.choice([0.1, 0.3, 0.6, 0.6, 0.6, 3]))
    dice = rng.random()
    if dice < 0.6:
        controls = list(table.page.controls)
        weights = [
            0.3 if id_ in WAYS_OUT else 3 if id_ == table.page.usual else 1 for id_ in controls
        ]
        id_ = rng.choices(controls, weights)[0]
        table.touch(id_, after=0, hold=0.8 * (id_ == "unlock" or rng.random() < 0.05))
    elif dice < 0.65:
        for down in (True, False):
            table.finger(down, rng.uniform(0, 800), rng.uniform(0, 480))
    elif dice < 0.93:
        button = rng.choice(CORE_BUTTONS * 3 + SEAT_BUTTONS)
        table.press(button, after=0, hold=0.9 * (rng.random() < 0.1))
    elif dice < 0.99:
        table.roll(*[rng.randint(0, 7) for _ in range(rng.randint(1, 3))])
    elif dice < 0.993:
        table.restart()
    elif table.app.open_play:
        table.hold("go")
        if table.screen == "Menu":  # An editor with unsaved changes stays.
            table.choose("Home")


def assert_shows_its_journal(table):
    """A board drawn afresh from a replay of the journal is the one on the screen."""
    opened = table.app.open_play
    shown, played = table.page.marks, opened._play
    opened._play = Play(opened.info.setup, played.journal)
    assert opened.state == played.state
    table.app.view.act(lambda: None)
    assert table.page.marks == shown
    opened._play = played


def test_the_monkey_breaks_nothing(table, long_run, tmp_path):
    rng = random.Random(2027)
    visited, states = set(), {}
    for _ in range(20_000 if long_run else 5_000):
        move(table, rng)
        if table.screen == "SwitchingOff":
            table.restart()
        if table.screen == "Calibration":  # It has no keys, and leaves by itself.
            table.wait(21)
        screen = table.app.stack.top
        visited.add(f"{type(screen).__module__}.{table.screen}")
        assert {"back", "undo", "menu", "unlock", "past games"} & set(table.page.controls)
        if table.app.open_play:
            states[table.app.open_play.info.id] = table.play.entries
        if isinstance(screen, Board):
            assert_shows_its_journal(table)
    table.saved()
    on_disk = {info.id: play.entries for info, play in stored(table.data)}
    deleted = set(states) - {info.id for info in table.app.store.infos()}
    assert on_disk == {id_: entries for id_, entries in states.items() if id_ not in deleted}
    assert len(deleted) < len(on_disk)
    assert imported(tmp_path / "new", exported(table.data))["ADDED"] == len(on_disk)
    assert len(visited) >= 25, sorted(visited)


def gives_way(screen, seat):
    """Says whether a phone's entry may close that screen, since nobody is working in it."""
    if isinstance(screen, Referee | HandForm):
        return screen.is_unused
    if isinstance(screen, CountForm):  # The phone's own seat may have been all that it was for.
        return screen.is_unused or set(screen.draft.counts) == {seat}
    return isinstance(screen, RoundStandings | WhoseHand)


def is_outdated(screen, before, after):
    """Says whether the screen asks a question that the phone's entry has done away with."""
    if isinstance(screen, MissingScores):
        return not after.forgotten(skipped=())
    return isinstance(screen, WinnersForm) and after.leaders != before.leaders


@pytest.mark.parametrize("game", ["Reign", "Regime", "Ragami", "Hearts", "7 Wonders", "Catan"])
def test_phones_among_the_monkeys_moves_break_and_close_nothing(table, long_run, game):
    rng, counted = random.Random(game), 0
    table.start(game, 3, details=["The six conflict dice"] * (game == "Ragami"))
    table.app.view.act(table.app.stack.close_all)
    table.phones_on()
    phones = [Phone(table, seat) for seat in range(3)]
    for _ in range(8_000 if long_run else 500):
        if not phones[0].table or table.screen in ("SettingsScreen", "PhonesScreen"):
            table.app.view.act(table.app.go_home)
            table.start(game, 3)
        if table.screen == "RegimeBoard" and rng.random() < 0.2:
            fill_track(table)  # Until then, its phones can enter nothing.
        phone = rng.choice(phones)
        if rng.random() < 0.6 or not phone.keys:
            move(table, rng)
            table.settle()
            continue
        seat = phone.own["seat"]
        staying = [screen for screen in table.app.stack.screens[1:] if not gives_way(screen, seat)]
        length = len(table.play.journal)
        before = table.play.state
        cards = tuple(tuple(map(rng.choice, FACTIONS)) for _ in range(5))
        phone.ask(rng.choice(list(phone.keys)), typed=str(rng.randrange(9)), cards=cards)
        counted += len(table.play.journal) - length
        assert (
            table.page.controls and phone.table["last"] == table.app.open_play.last_entry_in_words()
        )
        for screen in staying:
            is_open = screen in table.app.stack.screens
            assert is_open != is_outdated(screen, before, table.play.state)
    assert counted > 3
