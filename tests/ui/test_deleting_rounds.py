"""A round that was entered by mistake."""

import pytest

from companion.basics.refusal import Refused
from companion.games.common import Leave
from companion.games.score_sheet import ScoreSheet
from companion.games.tally.entries import DeleteRound, Finish, Join, Score
from companion.play import Play
from tests.phone import Phone
from tests.plays import NAMES, exported, read
from tests.scenes.endings import pad_setup

SETUP = pad_setup(NAMES[:2], ScoreSheet("rounds"), "Rummy")


def rounds(*rows, first=0):
    return [
        Score(seat, row, score)
        for row, scores in enumerate(rows, first)
        for seat, score in enumerate(scores)
    ]


def delete(table, row):
    table.touch("Menu", "Delete a round", f"round {row}", "Delete")


def test_later_rounds_move_up_and_undo_brings_it_back(table):
    table.start_with(SETUP, *rounds((1, 2), (30, 40), (5, 6)))
    table.touch("Menu")
    table.choose("Delete a round", "round 1")
    table.saved()
    assert table.reads("subtitle") == "30 · 40"
    table.choose("Delete")
    assert (table.reads("header"), table.each("score")) == ("Round 2 is deleted", ["6", "8"])
    assert table.reads("caption") == "Round 3 · Ana deals"
    table.restart()
    [(_info, play)] = read(exported(table.data))
    assert play.state.rows == ((1, 2), (5, 6))
    delete(table, 0)
    assert table.each("score") == ["5", "6"]
    table.touch("Undo", "Undo")
    assert table.each("score") == ["36", "48"]


def test_an_emptied_round_is_pointed_out_and_end_game_offers_to_delete_it(table):
    table.start_with(SETUP, *rounds((1, 2), (3, 4), (5, 6)), *rounds((None, None), first=1))
    assert "round 2 is empty" in table.reads("caption")
    table.touch("End game", "Delete round 2", "End game")
    assert (table.reads("headline"), table.each("working")) == ("Ben wins", ["", ""])


def test_a_round_can_be_deleted_after_the_end(table):
    table.start_with(SETUP, *rounds((9, 2), (0, 40)), Finish())
    delete(table, 1)
    assert (table.reads("headline"), table.app.open_play.info.totals) == ("Ana wins", (9, 2))


def test_those_who_came_and_went_owe_the_same_rounds_as_before():
    def evening(*mistake):
        after = 1 + len(mistake)
        return [
            *rounds((1, 2), *mistake),
            Join("Cyrus", score=7),
            *rounds((3, 4, 5), first=after),
            Leave(0),
            *rounds((None, 6, 7), first=after + 1),
        ]

    mended = Play(SETUP, [*evening((50, 50)), DeleteRound(1)]).state
    assert mended == Play(SETUP, evening()).state.but(deleted=(1,))
    assert mended.has_every_score


def test_history_keeps_a_deletion_that_later_scores_rest_on(table):
    table.start_with(SETUP, *rounds((1, 2), (3, 4)), DeleteRound(0), Score(0, 1, 9))
    table.touch("log", "strike 5")
    assert table.reads("header") == "That would change the meaning of “Ana, round 2: 9”"
    table.touch("strike 6", "strike 5", "Back")
    assert table.each("score") == ["4", "6"]


@pytest.mark.parametrize("row", [0, 1])
def test_a_score_typed_on_a_phone_never_lands_in_another_round(table, row):
    table.start_with(SETUP, *rounds((1, 2), (3,)))
    table.phones_on()
    ben = Phone(table, seat=1)
    begun = ben.request("box 1", typed="4")
    delete(table, row)
    assert ben.send(begun) == "The game has moved on"
    ben.press(f"box {row}", typed="4")  # This is the round that he now owes.
    assert table.play.state.box(row, 1) == 4


@pytest.mark.parametrize("row", [-1, 1])
def test_only_a_round_that_was_scored_can_be_deleted(row):
    with pytest.raises(Refused, match=f"There is no round {row + 1} to delete"):
        Play(SETUP, [*rounds((1, 2)), DeleteRound(row)])


def test_a_category_is_no_round(table):
    table.start("Qwixx")
    table.touch("Menu")
    assert not table.find("Delete a round")
    with pytest.raises(Refused, match="scoring is “categories”"):
        table.enter(Score(0, 0, 1), DeleteRound(0))
