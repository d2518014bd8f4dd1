"""Plays Gems, the game in docs/adding-a-game.md.

Only test_adding_a_game.py runs these tests, in a copy of the source to which it has added the game.
"""

from contextlib import closing

from tests.phone import Phone
from tests.plays import exported, imported, stored
from tests.table import Table


def play_until_ben_wins(table):
    table.start("Gems", 3)
    table.touch("find 0", "find 1", "find 1", "End game")
    table.wait(20)
    assert table.reads("headline") == "Ben wins"


def correct_result(table, seat, gems):
    table.touch(f"result {seat}")
    table.type_number(gems)


def test_keys_and_buttons_make_entries_and_undo_takes_them_back(table):
    table.start("Gems", 3)
    table.touch("find 0", "find 2")
    table.press("seat1")
    assert table.each("gems") == ["2", "0", "1"]
    assert table.reads("header") == "Ana found a gem"
    table.touch("Undo")
    assert table.each("gems") == ["1", "0", "1"]


def test_a_correction_from_the_results_changes_the_winner(table):
    play_until_ben_wins(table)
    correct_result(table, seat=2, gems=5)
    assert table.reads("headline") == "Cyrus wins"
    assert table.each("total") == ["1", "2", "5"]


def test_a_restart_carries_on_where_play_stopped(table):
    table.start("Gems", 2)
    table.touch("find 0", "find 1")
    table.restart()
    assert table.screen == "GemsBoard"
    assert table.each("gems") == ["1", "1"]
    table.touch("Undo")
    assert table.each("gems") == ["1", "0"]


def test_an_exported_play_opens_on_another_device(table, tmp_path):
    play_until_ben_wins(table)
    correct_result(table, seat=0, gems=7)
    table.saved()
    other_data = tmp_path / "other"
    imported(other_data, exported(table.data))
    [(info, play)] = stored(other_data)
    assert play.journal == table.play.journal
    assert play.state.report() == {"gems": (7, 2, 0)}
    with closing(Table(other_data)) as other:
        other.touch("Past games", f"play {info.id}", "Results")
        assert other.reads("headline") == "Ana wins"


def test_a_phone_has_its_key_and_undoes_only_its_own_entry(table):
    table.start("Gems", 2)
    table.phones_on()
    ana = Phone(table, 0)
    ben = Phone(table, 1)
    ana.press("find")
    ben.press("find")
    assert ana.scores == table.each("gems") == ["1", "1"]
    assert "undo" not in ana.keys
    ben.press("undo")
    assert ana.scores == table.each("gems") == ["1", "0"]
