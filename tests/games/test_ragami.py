import pytest

from companion.basics.refusal import Refused
from companion.games.common import Correct, Leave
from companion.games.ragami.conflict import Conflict
from companion.games.ragami.entries import Finish, NextRound, PlaceDice, Resolve, SetDie, Vp
from tests.plays import column, play_of


def ragami(players, *entries, **rules):
    return play_of("ragami", players, *entries, **rules).state


def conflicts(*counts):
    return [Correct("conflicts", count, seat) for seat, count in enumerate(counts)]


def test_six_vp_and_four_conflicts_then_a_four_make_ten_and_five():
    state = ragami(2, Vp(0, 6), *conflicts(4), Resolve(0, 4))
    assert (state.vp[0], state.conflicts[0]) == (10, 5)


def test_demons_raise_the_price_and_not_the_prize():
    assert Conflict(die=2, demons=2, saints=1).shortfall == 3
    assert ragami(2, Resolve(1, 2, saints=(0,))).vp == (1, 2)


def test_a_helper_and_the_power_die_can_make_it_up():
    assert Conflict(die=2, demons=1, helped=True).shortfall == 1
    assert Conflict(die=2, demons=1, helped=True, thrown=(1,)).shortfall == 0


@pytest.mark.parametrize(("players", "chips"), [(4, 20), (3, 19), (2, 18)])
def test_the_chips_left_after_set_up(players, chips):
    assert ragami(players).chips == chips


@pytest.mark.parametrize(
    ("counts", "bonuses"),
    [((5, 5, 3, 3), [7, 7, 4, 4]), ((1, 2, 3, 0), [0, 4, 7, 0]), ((2, 0, 0, 0), [7, 0, 0, 0])],
)
def test_the_conflict_bonus(counts, bonuses):
    assert column(ragami(4, *conflicts(*counts)), "bonus") == bonuses


def test_the_last_round_follows_the_present_vp_and_chips_and_forbids_nothing():
    assert not ragami(2, Vp(0, 29)).last_round
    assert ragami(2, Vp(0, 30)).last_round
    assert not ragami(2, Vp(0, 30), Vp(0, -1)).last_round
    assert ragami(2, *[NextRound(6)] * 3).last_round
    assert ragami(2, Vp(0, 20), target=20).last_round
    assert ragami(2, Vp(0, 30), NextRound(1), Resolve(0, 6)).vp == (36, 0)


def test_two_leftover_cubes_make_a_point():
    state = ragami(3, Vp(0, 10), Finish((5, 1, 2)))
    assert (column(state, "vp"), column(state, "total")) == ([10, 0, 0], [12, 0, 1])


def test_a_tie_goes_to_the_most_conflicts_and_then_is_shared():
    outcome = ragami(2, Vp(0, 30), Vp(1, 27), *conflicts(5, 7), Finish((0, 0))).outcome()
    assert outcome.winners == [1]
    assert outcome.reason == "Tied on 34: Ben resolved more conflicts, 7 to 5"
    standings = ragami(3, Vp(0, 3), Vp(2, 3), Finish((0, 0, 0))).outcome().standings
    assert [standing.place for standing in standings] == [1, 3, 1]


def test_the_first_player_moves_one_seat_on_past_anyone_who_left():
    assert ragami(3, NextRound(0), first=2).first_player == 0
    play = play_of("ragami", 4, NextRound(0), Leave(2), *[NextRound(0)] * 6)
    assert [step.after.first_player for step in play.steps[2:]] == [3, 0, 1, 3, 0, 1]
    assert ragami(4, Correct("round", 7), Correct("round", 4)).first_player == 3


def test_dice_age_leave_at_seven_and_are_replaced_with_a_chip_each():
    state = ragami(4, PlaceDice((1, 6, 3, 5, 2, 6)), Resolve(0, 3, slot=2), SetDie(0, 3))
    assert state.dice_to_place == 3
    state = NextRound(3, dice=(1, 2, 4)).apply(state)
    assert (state.dice, state.chips) == ((4, 1, 2, 6, 3, 4), 17)


def test_a_draw_takes_what_is_left():
    assert ragami(4, Correct("chips", 2)).dice_to_place == 2


def test_the_trailing_card_gives_four_two_or_one():
    alone = ragami(3, Vp(0, 1), Vp(1, 1))
    tied = ragami(3, Vp(0, 1))
    assert [alone.trailing_card_power(seat) for seat in range(3)] == [1, 1, 4]
    assert [tied.trailing_card_power(seat) for seat in range(3)] == [1, 2, 2]


def test_someone_who_leaves_drops_out_of_the_bonus_and_ranks_last():
    state = ragami(3, Vp(0, 25), *conflicts(5, 2, 1), Leave(0), Finish((0, 0, 0)))
    assert column(state, "total") == [25, 7, 4]
    assert [standing.place for standing in state.outcome().standings] == [3, 1, 2]


@pytest.mark.parametrize(
    ("entries", "reason"),
    [
        ([Vp(0, -1)], "Ana’s VP must be from 0"),
        ([Resolve(0, 7)], "from 1 to 6, not 7"),
        ([Resolve(0, 1, (0,))], "own Saint"),
        ([Resolve(0, 1, (1, 1))], "only one Saint"),
        ([Resolve(0, 1, (2,))], "seat must be"),
        ([Resolve(0, 1, helper=0)], "another player’s"),
        ([Resolve(0, 1, (1,), helper=1)], "cannot share a space"),
        ([PlaceDice((2,)), Resolve(0, 1, slot=0)], "does not show 1"),
        ([NextRound(19)], "from 0 to 18, not 19"),
        ([PlaceDice((1,) * 6), NextRound(1, (4,))], "room for 0"),
        ([Finish((1,))], "needs 2 numbers"),
        ([Finish((0, 0)), Vp(0, 1)], "game is over"),
        ([Leave(1), Vp(1, 1)], "Ben has left"),
    ],
)
def test_the_impossible_is_refused_in_words(entries, reason):
    with pytest.raises(Refused, match=reason):
        ragami(2, *entries)
