import pytest

from companion.games.base import Setup
from companion.games.ragami.entries import Finish, Vp
from companion.play import Play
from tests.plays import carded, store, stored

DAY = 86_400


def ragami(id_, day, **scores):
    entries = [Vp(seat, vp) for seat, vp in enumerate(scores.values())]
    play = Play(Setup("ragami", tuple(scores)), [*entries, Finish((0,) * len(scores))])
    return carded(play, id_, started=1_800_000_000 + day * DAY, seconds=3600)


@pytest.fixture
def shelf(table):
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
    return [table.reads(f"{name} {c}") for c in ("Plays", "Wins", "Win rate", "Best", "Average")]


def test_past_games_are_listed_by_date_with_winner_and_length(shelf):
    assert listed(shelf) == ["third", "second", "first"]
    assert shelf.reads("verdict third") == "Ana and Cyrus won"
    assert shelf.says("60 min")


def test_a_past_game_opens_as_a_result_a_log_or_a_rematch(shelf):
    shelf.touch("play first", "Log")
    assert shelf.reads("entry 2") == "Ben +20 VP, to 20"
    shelf.touch("Back")
    assert shelf.each("total") == ["30", "20"]
    shelf.touch("Rematch", "Start")
    assert (shelf.each("vp"), shelf.play.setup.players) == (["0", "0"], ("Ana", "Ben"))


def test_a_deletion_can_be_undone(shelf):
    shelf.touch("play first", "Delete", "play second", "Delete", "Undo delete")
    shelf.restart()
    shelf.touch("Past games")
    assert listed(shelf) == ["third", "second"]
    assert [len(play.steps) for _, play in stored(shelf.data)] == [3, 3]


def test_a_deleted_play_does_not_keep_another_of_the_same_id_out(shelf):
    shelf.touch("play first", "Delete")
    shelf.close()
    store(shelf.data, ragami("first", 0, Dee=1, Eli=2))
    assert stored(shelf.data)[0][1].state.vp == (1, 2)
    shelf.switch_on()


def test_correcting_a_date_moves_the_play(shelf):
    shelf.touch("play first", "Correct the date", "Year +", "Set")
    shelf.restart()
    shelf.touch("Past games")
    assert listed(shelf) == ["first", "third", "second"]
    assert shelf.says("Jan 2028")


def test_shared_wins_count_for_each_and_case_makes_no_second_player(shelf):
    shelf.touch("Statistics", "›")
    assert line(shelf, "Ana") == ["3", "2", "67%", "31", "24.0"]
    assert line(shelf, "Cyrus") == ["1", "1", "100%", "31", "31.0"]
    shelf.touch("player Ben")
    assert line(shelf, "Ragami") == ["2", "1", "50%", "33", "26.5"]


def test_undoing_a_games_end_takes_it_out_of_the_statistics(shelf):
    shelf.touch("play second", "Results", "Undo")
    shelf.go_home()
    shelf.touch("Past games", "Statistics")
    assert line(shelf, "Ben")[:2] == ["1", "0"]


def test_a_player_is_renamed_throughout_but_not_into_an_opponent(shelf):
    shelf.touch("Statistics", "player Ana", "Rename throughout")
    shelf.type_name("Ben")
    assert "played in the same game" in shelf.reads("header")
    shelf.type_name("李雷")
    assert line(shelf, "李雷")[0] == "3"
    shelf.saved()
    assert [card.setup.players[0] for card, _ in stored(shelf.data)] == ["李雷"] * 3


def test_the_chart_ends_on_the_totals(shelf):
    shelf.touch("play first", "Results", "Chart")
    assert shelf.shell.screen.history == [(0, 0), (30, 0), (30, 20)]
    assert shelf.each("last") == ["30", "20"]


def test_a_tally_for_any_game_has_a_title_a_target_and_statistics(table):
    table.set_up("tally", players=3)
    table.touch("Title")
    table.type_name("Hearts")
    table.touch("Lowest score wins", "Target", "5", "0", "Set", "Start")
    table.touch("+1 0", "Add 1", "5", "2", "Add", "Add 2", "−", "4", "Add")
    table.press("seat1")
    assert table.each("score") == ["2", "52", "−4"]
    assert table.reads("target") == "The target of 50 is reached"
    table.touch("End game")
    assert table.reads("headline") == "Cyrus wins"
    table.touch("Rematch", "Start", "+1 2", "End game", "Home", "Past games", "Statistics", "›")
    assert table.reads("header") == "Hearts: 2 finished plays"
    assert line(table, "Cyrus") == ["2", "1", "50%", "−4", "−1.5"]


def start_tally(table, title, *touches):
    table.go_home()
    table.set_up("Tally", 3)
    table.touch("Title")
    if "Type a name" in table.page.controls:
        table.touch("Type a name")
    table.type_name(title)
    table.touch(*touches, "Start")


def winner_of(table, *scores):
    for seat, score in enumerate(scores):
        table.touch(f"Add {seat}")
        table.type_number(score, "Add")
    table.touch("End game")
    return table.reads("headline")


def test_a_tallys_rules_follow_its_title_and_a_new_title_starts_plain(table):
    start_tally(table, "Hearts", "Lowest score wins")
    start_tally(table, "Wingspan")
    assert winner_of(table, 85, 85, 70) == "Ana and Ben share the win"
    table.restart()
    start_tally(table, "hearts")
    assert winner_of(table, 85, 85, 70) == "Cyrus wins"


def test_a_rule_chosen_before_the_title_is_kept(table):
    table.set_up("Tally", 3)
    table.touch("Lowest score wins", "Title")
    table.type_name("Golf")
    table.touch("Start")
    assert winner_of(table, 3, 2, 4) == "Ben wins"


def test_the_way_of_winning_is_corrected_during_and_after_play(table):
    start_tally(table, "Hearts")
    table.touch("Menu", "Let lowest win")
    assert winner_of(table, 85, 85, 70) == "Cyrus wins"
    table.touch("Menu", "Let highest win")
    assert table.reads("headline") == "Ana and Ben share the win"
    table.touch("Undo", "Home", "Past games", "Statistics", "›")
    assert (table.reads("Cyrus Wins"), table.reads("Ana Wins")) == ("1", "0")
    start_tally(table, "Hearts")
    assert winner_of(table, 1, 2, 3) == "Ana wins"
