"""The device must cost no more touches than a marker and a pencil."""

import random
from fractions import Fraction
from itertools import product
from statistics import mean

import pytest

from companion.games.regime.track import FACTIONS
from companion.games.reign.battle import BATTLE_DIE, LEVELS
from tests.scenes.common import HAND, TRACK
from tests.ui.test_regime_screens import BY_CARDS, ROUND_TWO


def cost(table, *touches):
    """The touches that it took to make exactly the next entry, none of them spare."""
    start, entries = table.touches, len(table.play.steps)
    table.touch(*touches[:-1])
    assert len(table.play.steps) == entries
    table.touch(touches[-1])
    assert len(table.play.steps) > entries
    return table.touches - start


def test_home_to_playing_with_the_last_tables_players_is_two(table):
    table.start("Ragami", players=3)
    table.go_home()
    table.touch("Reign", "Start")
    assert (table.screen, table.play.setup.players) == ("ReignBoard", ("Ana", "Ben", "Cyrus"))


def test_reign(table):
    table.start("Reign", players=4, details=["Count armies"])
    assert cost(table, "End turn") == 1
    assert cost(table, "lose 2") == 1
    assert cost(table, "seat 3", "Out") == 2
    fight = ("Battle", "defender 0", "level 0 1", "level 1 2")
    assert cost(table, *fight, "face 6", "face 1", "Confirm") == 7
    table.touch(*fight)
    table.roll(6, 1)
    assert len(fight) + cost(table, "Confirm") == 5


def test_regime(table):
    table.start("Regime", players=3, details=BY_CARDS)
    assert [cost(table, faction) for faction in TRACK] == [1] * 15
    assert [cost(table, *HAND, "Done") for _ in range(3)] == [16] * 3
    assert table.play.state.now.track == (("blue",), ("sovereign",), ("6",))
    table.touch("Next round", *ROUND_TWO)
    assert cost(table, "Done") == 1
    assert cost(table, "card 2", "red", "exalt", "6", "Done") == 1 + 4
    table.touch("Count", "5", "5", "Next round", "Score")
    assert cost(table, *["4"] * 3, *["5"] * 3) == 2 * 3
    assert table.play.state.finished


def ousts_left(table):
    return [faction for row in FACTIONS for faction in row if faction in table.page.controls]


def test_a_whole_regime_for_four_counted_together_is_at_most_seventy(table):
    table.start("Ragami", players=4)
    table.go_home()
    start = table.touches
    table.touch("Regime", "Start")
    while not table.play.state.finished:
        if table.screen == "RegimeBoard":
            table.touch(ousts_left(table)[0])
        else:
            table.touch("Next round" if table.find("Next round") else "4")
    assert table.touches - start == 67


def test_by_buttons_no_oust_takes_more_than_six_presses(table):
    rng, presses = random.Random(1), []
    table.start("Regime")
    for _ in range(4):
        while table.screen == "RegimeBoard":
            for faction in ousts_left(table):
                start = table.presses
                table.choose(faction)
                presses.append(table.presses - start)
                table.app.stack.close_all()
                table.press("undo")
            table.touch(rng.choice(ousts_left(table)))
        table.press(*["undo"] * 16)
    assert max(presses) == 6


@pytest.mark.parametrize(("has_roller", "most"), [(False, 14), (True, 8)])
def test_by_buttons_the_average_battle_without_stones(table, has_roller, most):
    table.start("Reign", players=4)
    presses = []
    for rival, a, d in product((1, 2, 3), LEVELS, LEVELS):
        start = table.presses
        table.choose("Battle", f"defender {rival}", f"level 0 {a}", f"level 1 {d}")
        declaring, throwing = table.presses - start, []
        for dice in product(BATTLE_DIE, BATTLE_DIE):
            start = table.presses
            if has_roller:
                table.roll(*dice)
            else:
                table.choose(*(f"face {die}" for die in dice))
            throwing.append(table.presses - start)
            assert table.ring == "confirm" or dice[0] + a == dice[1] + d
            table.press("undo", "undo")
        deciding = 36 - (6 - abs(a - d))  # The rest are ties, which are thrown again.
        presses.append(declaring + Fraction(sum(throwing), deciding) + 1)
        table.touch("Back")
    assert mean(presses) <= most


def test_the_score_pad(table):
    table.start("Hearts", players=4)
    table.go_home()
    table.touch("Any game", "game Hearts", "Start")
    assert (table.screen, table.play.setup.players) == ("GridBoard", ("Ana", "Ben", "Cyrus", "Dee"))
    table.touch("score")
    assert [cost(table, *digits, "confirm") for digits in ("0", "13", "9", "4")] == [2, 3, 2, 2]


def test_ragami(table):
    table.start("Ragami")
    assert cost(table, "+1 0") == 1
    assert cost(table, "Resolve 0", "die 3") == 2
