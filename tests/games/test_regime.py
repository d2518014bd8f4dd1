import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.basics.refusal import Refused
from companion.games.common import Leave
from companion.games.regime.entries import EndRound, Hand, MendRow, Oust, Totals, ending_if_last
from companion.games.regime.track import FACTIONS, ousts_to_go, score_of
from tests.plays import column, play_of
from tests.scenes.common import CARDS, TRACK

OUSTS = [Oust(faction) for faction in TRACK]


def regime(players, *entries, **rules):
    return play_of("regime", players, *entries, **rules).state


def by_totals(*rounds):
    for scores in rounds:
        yield from (Totals(seat, *score) for seat, score in enumerate(scores))
        yield EndRound()


def test_the_rulebooks_example_scores_seven_points():
    assert regime(2, *OUSTS, Hand(0, CARDS)).now.score(0) == (2, 6, 7)


@pytest.mark.parametrize(("round_", "bands"), [(1, "UCCPPP"), (2, "UUCCPP"), (3, "UUUCCP")])
def test_what_each_space_scores_round_by_round(round_, bands):
    scores = [score_of([colour], FACTIONS, round_) for colour in FACTIONS[0]]
    assert "".join("UCP"[score.index(1)] for score in scores) == bands


@given(
    st.tuples(*map(st.permutations, FACTIONS)),
    st.lists(st.tuples(*map(st.sampled_from, FACTIONS)), min_size=5, max_size=5),
    st.integers(1, 3),
)
def test_a_hand_always_makes_fifteen(track, cards, round_):
    assert sum(score_of([symbol for card in cards for symbol in card], track, round_)) == 15


def test_each_row_fills_from_its_own_left_and_its_last_faction_goes_by_itself():
    state = regime(2, Oust("4"), *map(Oust, ["blue", "red", "grey", "green", "orange"]))
    assert state.now.track == (("blue", "red", "grey", "green", "orange", "purple"), (), ("4",))


def test_the_revolution_leaves_twelve_ousts_of_fifteen():
    assert ousts_to_go(regime(2).now.track) == 15
    state = regime(2, *OUSTS, Hand(0, CARDS), Hand(1, CARDS), EndRound())
    assert state.now.track == (("blue",), ("sovereign",), ("6",))
    assert ousts_to_go(state.now.track) == 12
    assert state.remembered_hand(1, 2) == CARDS


def test_a_row_left_unfinished_starts_empty_and_asks_what_carried_over():
    play = play_of("regime", 2, *OUSTS[:7], *by_totals([(5, 5, 5)] * 2))
    assert [play.state.awaits_carry_over(row) for row in range(3)] == [False, True, True]
    assert play.do(Oust("crown")).sentence() == "Crown carried over"


def test_only_ended_rounds_count_and_there_is_no_bonus_before_one():
    state = regime(2, Totals(0, 1, 4, 10), Totals(1, 5, 5, 5))
    assert column(state, "total") == column(state, "bonus") == [0, 0]


def test_everyone_tied_gets_the_bonus_and_the_next_value_gets_the_second():
    first = [(1, 4, 10), (1, 6, 8), (2, 6, 7), (3, 2, 10)]
    assert column(regime(4, *by_totals(first)), "bonus") == [5 + 3, 5 + 5, 3 + 5, 0]
    assert column(regime(4, *by_totals(first), no_second_after_tie=1), "bonus") == [5, 10, 5, 0]
    state = regime(4, *by_totals(first), first_bonus=2, second_bonus=1)
    assert column(state, "bonus") == [3, 4, 3, 0]


def test_with_two_players_the_other_one_is_second():
    assert column(regime(2, *by_totals([(1, 9, 5), (4, 2, 9)])), "bonus") == [10, 6]


def test_a_tie_goes_to_the_most_unrest():
    level = [(5, 5, 5)] * 2
    outcome = regime(2, *by_totals(level, level, [(4, 6, 5), (6, 4, 5)]), second_bonus=5).outcome()
    assert (outcome.winners, outcome.reason) == ([1], "Tied on 25: Ben had more Unrest, 16 to 14")


def test_then_to_the_least_calm():
    level = [(5, 5, 5)] * 2
    outcome = regime(2, *by_totals(level, level, [(5, 6, 4), (5, 4, 6)])).outcome()
    assert (outcome.winners, outcome.reason) == ([1], "Tied on 24: Ben had less Calm, 14 to 16")


def test_and_then_is_shared():
    state = regime(2, *by_totals(*[[(5, 5, 5)] * 2] * 3))
    assert state.finished
    assert state.outcome().winners == [0, 1]


def test_any_round_can_be_entered_again_even_after_the_end():
    state = regime(2, *by_totals(*[[(5, 5, 5)] * 2] * 3), Totals(1, 0, 6, 9, round=1))
    assert (column(state, "points"), column(state, "bonus")) == ([15, 19], [6, 10])


def test_the_last_score_of_a_round_also_ends_it():
    state = regime(2, Totals(0, 5, 5, 5))
    last = ending_if_last(state, Totals(1, 5, 5, 5, round=1))
    assert last == Totals(1, 5, 5, 5, round=1, ends_round=True)
    assert last.apply(state).now.number == 2


def test_a_round_does_not_wait_for_someone_who_has_left():
    state = regime(3, Totals(0, 5, 5, 5), Leave(2))
    assert ending_if_last(state, Totals(1, 5, 5, 5)).ends_round


@pytest.mark.parametrize(
    ("earlier", "entry"),
    [
        pytest.param([], Totals(0, 5, 5, 5), id="another seat is still to come"),
        pytest.param([Totals(0, 5, 5, 5)], Totals(0, 4, 6, 5), id="a seat is scored again"),
        pytest.param(
            [*by_totals([(5, 5, 5)] * 2), Totals(0, 5, 5, 5)],
            Totals(1, 4, 6, 5, round=1),
            id="the last seat mends an earlier round",
        ),
    ],
)
def test_no_other_score_ends_a_round(earlier, entry):
    assert not ending_if_last(regime(2, *earlier), entry).ends_round


def test_mending_the_track_scores_its_hands_again():
    mend = MendRow(("blue", "orange", "purple", "grey", "green", "red"), round=1)
    state = regime(2, *OUSTS, Hand(0, CARDS), Totals(1, 5, 5, 5), EndRound(), mend)
    assert state.sums() == [(4, 6, 5), (5, 5, 5)]


def test_mending_space_six_changes_what_the_revolution_carried_over():
    mend = MendRow(("red", "orange", "purple", "grey", "blue", "green"), round=1)
    state = regime(2, *OUSTS, *by_totals([(5, 5, 5)] * 2), Oust("red"), mend)
    assert state.now.track[0] == ("green", "red")


def test_someone_who_leaves_keeps_their_points_but_not_their_bonus():
    state = regime(3, *by_totals([(0, 6, 9), (2, 5, 8), (3, 4, 8)]), Leave(0))
    assert (column(state, "points"), column(state, "bonus")) == ([9, 8, 8], [0, 10, 6])
    assert state.unscored == [1, 2]


@pytest.mark.parametrize(
    ("entries", "reason"),
    [
        ([Oust("red"), Oust("red")], "Red is already on the track"),
        ([*OUSTS, Oust("blue")], "Blue is already on the track"),
        ([Oust("pink")], "no faction 'pink'"),
        ([Hand(0, CARDS)], "needs the full track"),
        ([*OUSTS, Hand(0, CARDS[:4])], "5 cards, not 4"),
        ([*OUSTS, Hand(0, (("red", "blue", "1"), *CARDS[1:]))], "Card 1 needs one colour"),
        ([Totals(0, 5, 5, 6)], "must make 15, not 16"),
        ([Totals(0, -1, 10, 6)], "Unrest must be from 0 to 15"),
        ([Totals(0, 5, 5, 5, round=2)], "round must be from 1 to 1"),
        ([Totals(0, 5, 5, 5), EndRound()], "Still to be scored: Ben"),
        ([*OUSTS, Hand(0, CARDS), MendRow(("red",))], "must stay full"),
        ([MendRow(("red", "1"))], "one row"),
        ([*by_totals(*[[(5, 5, 5)] * 2] * 3), Totals(0, 5, 5, 5)], "game is over"),
        ([Leave(0), Leave(1)], "last one playing"),
    ],
)
def test_the_impossible_is_refused_in_words(entries, reason):
    with pytest.raises(Refused, match=reason):
        regime(2, *entries)
