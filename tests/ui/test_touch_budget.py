"""The device must cost no more touches than a marker and a pencil."""

from tests.scenes import HAND, TRACK
from tests.ui.test_regime_screens import ROUND_TWO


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
    table.start("Regime", players=3)
    assert [cost(table, faction) for faction in TRACK] == [1] * 15
    assert [cost(table, *HAND, "Done") for _ in range(3)] == [16] * 3
    assert table.play.state.now.track == (("blue",), ("sovereign",), ("6",))
    table.touch("Next round", *ROUND_TWO)
    assert cost(table, "Done") == 1
    assert cost(table, "card 2", "red", "exalt", "6", "Done") == 1 + 4
    table.touch("Totals", "5", "5", "5", "Done", "Next round", "Score")
    assert [cost(table, "4", "5", "6", "Done") for _ in range(3)] == [4] * 3


def test_ragami(table):
    table.start("Ragami")
    assert cost(table, "+1 0") == 1
    assert cost(table, "Resolve 0", "die 3") == 2
