"""Past games and statistics, over several evenings."""

from datetime import datetime

import pytest
from msgspec.structs import replace

from companion.games.base import Setup
from companion.games.ragami.entries import Finish, Vp
from companion.games.tally import entries as tally
from companion.games.tally.entries import Add
from companion.play import Play
from tests.plays import store, stored, with_info

DAY = 86_400


def ragami(id_, day, **scores):
    entries = [Vp(seat, vp) for seat, vp in enumerate(scores.values())]
    play = Play(Setup("ragami", tuple(scores)), [*entries, Finish((0,) * len(scores))])
    return with_info(play, id_, started=1_800_000_000 + day * DAY, seconds=3600)


@pytest.fixture
def saved(table):
    table.close()
    store(
        table.data,
        ragami("first", 0, Ana=30, Ben=20),
        ragami("third", 2, Ana=31, Cyrus=31),
        ragami("second", 1, ANA=11, Ben=33),
    )
    table.switch_on()
    table.touch("Past games")
    return table


def listed(table):
    return [id_.removeprefix("play ") for id_ in table.page.controls if id_.startswith("play ")]


def line(table, name):
    columns = ("plays", "wins", "win rate", "best", "average")
    return [table.reads(f"{name} {column}") for column in columns]


def test_past_games_are_listed_by_date_with_winner_and_length(saved):
    assert listed(saved) == ["third", "second", "first"]
    assert saved.reads("verdict third") == "Ana and Cyrus won"
    assert saved.says("60 min")


def test_a_past_game_opens_as_a_result_a_log_or_a_rematch(saved):
    saved.touch("play first", "Log")
    assert saved.reads("entry 2") == "Ben +20 VP, now 20"
    saved.touch("Back")
    assert saved.each("total") == ["30", "20"]
    saved.touch("Rematch", "Start")
    assert (saved.each("vp"), saved.play.setup.players) == (["0", "0"], ("Ana", "Ben"))


def test_a_deletion_can_be_undone(saved):
    saved.touch("play first", "Delete", "play second", "Delete", "Undo delete")
    saved.restart()
    saved.touch("Past games")
    assert listed(saved) == ["third", "second"]
    assert [len(play.steps) for _, play in stored(saved.data)] == [3, 3]


def test_a_deleted_play_does_not_keep_another_of_the_same_id_out(saved):
    saved.touch("play first", "Delete")
    saved.close()
    store(saved.data, ragami("first", 0, Dee=1, Eli=2))
    assert stored(saved.data)[0][1].state.vp == (1, 2)
    saved.switch_on()


def test_correcting_a_date_moves_the_play(saved):
    saved.touch("play first", "Correct the date", "Year +", "Set")
    saved.restart()
    saved.touch("Past games")
    assert listed(saved) == ["first", "third", "second"]
    assert saved.says("Jan 2028")


def test_shared_wins_count_for_each_and_case_makes_no_second_player(saved):
    saved.touch("Statistics")
    assert line(saved, "Ana") == ["3", "2", "67%", "31", "24.0"]
    assert line(saved, "Cyrus") == ["1", "1", "100%", "31", "31.0"]
    saved.touch("player Ben")
    assert line(saved, "Ragami") == ["2", "1", "50%", "33", "26.5"]


def test_undoing_a_games_end_takes_it_out_of_the_statistics(saved):
    saved.touch("play second", "History", "Undo")
    saved.go_home()
    saved.touch("Past games", "Statistics")
    assert line(saved, "Ben")[:2] == ["1", "0"]


def test_a_player_is_renamed_throughout_but_not_into_an_opponent(saved):
    saved.touch("Statistics", "player Ana", "Rename everywhere")
    saved.type_name("Ben")
    assert "played in the same game" in saved.reads("header")
    saved.type_name("李雷")
    assert line(saved, "李雷")[0] == "3"
    saved.saved()
    assert [info.setup.players[0] for info, _ in stored(saved.data)] == ["李雷"] * 3


def test_the_chart_ends_on_the_totals(saved):
    saved.touch("play first", "Results", "Chart")
    assert saved.app.stack.top.points == [("Start", (0, 0)), ("", (30, 0)), ("", (30, 20))]
    assert saved.each("last") == ["30", "20"]


@pytest.mark.parametrize(
    ("now", "tonight", "this_year"),
    [
        ((2027, 1, 17, 23), 1, 3),
        ((2027, 1, 18, 5), 1, 3),
        ((2027, 1, 18, 7), 0, 3),
        ((2028, 1, 2, 9), 0, 0),
    ],
)
def test_statistics_cover_tonight_this_year_or_all_time(table, now, tonight, this_year):
    table.close()
    plays = []
    for day in (15, 16, 17):
        info, play = ragami(f"on {day}", 0, Ana=1, Ben=2)
        started = int(datetime(2027, 1, day, 20).timestamp())
        plays.append((replace(info, started=started), play))
    store(table.data, *plays)
    table.date = datetime(*now).timestamp()
    table.switch_on()
    table.touch("Past games", "Statistics")
    for period, count in (("Tonight", tonight), ("This year", this_year), ("All time", 3)):
        table.touch(period)
        assert f": {count} finished game" in table.reads("header")


def test_games_are_picked_from_a_list_with_the_most_played_first(table):
    table.close()
    titles = [f"Game {n}" for n in range(40)] + ["game 7"] * 2
    plays = []
    for number, title in enumerate(titles):
        play = Play(Setup("tally", ("Ana", "Ben"), title=title), [Add(0, 3), tally.Finish()])
        plays.append(with_info(play, str(number)))
    store(table.data, *plays)
    table.switch_on()
    table.touch("Past games", "Statistics")
    assert table.reads("plays of game 7") == "3"
    assert not table.says("Best")
    table.touch("Games", "Find")
    table.type_name("E 23")
    table.touch("game Game 23")
    assert line(table, "Ana") == ["1", "1", "100%", "3", "3.0"]
