import contextlib
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import asdict, replace

from companion.basics.refusal import Refused
from companion.games.base import Setup
from companion.games.common import Correct, Leave
from companion.games.ragami.entries import Resolve, Vp
from companion.games.regime.entries import EndRound, MendRow, Oust, Totals
from companion.games.reign.battle import Battle
from companion.games.reign.entries import CatchUp, EndTurn, Out
from companion.games.tally.entries import Add, Finish
from companion.play import Play, Redo, Strike, Undo
from tests.plays import play_of, random_entry, random_play, read, record_of, with_info

chance = st.integers(0, 10**6).map(random.Random)


def test_undo_and_redo_name_what_they_move():
    play = play_of("ragami", 2, Vp(0, 1), Resolve(1, 4, (0,)))
    assert play.do(Undo()).sentence() == "Ben resolved a 4 · Ana’s Saint +1"
    assert play.state.vp == (1, 0)
    assert play.do(Redo()).sentence() == "Ben resolved a 4 · Ana’s Saint +1"
    assert play.state.vp == (2, 4)


def test_a_new_entry_clears_redo():
    play = play_of("ragami", 2, Vp(0, 1), Undo(), Vp(1, 1))
    with pytest.raises(Refused, match="nothing to redo"):
        play.do(Redo())


def test_striking_keeps_the_later_entries_and_can_be_undone():
    play = play_of("ragami", 2, Vp(0, 1), Resolve(1, 4), Vp(1, 1), Strike(1))
    assert (play.state.vp, play.state.conflicts) == ((1, 1), (0, 0))
    assert play.do(Undo()).sentence() == "Removed “Ben resolved a 4”"
    assert play.state.vp == (1, 5)


def test_a_strike_that_makes_a_later_entry_impossible_names_it_and_changes_nothing():
    play = play_of("reign", 2, EndTurn(), Battle(1, 0, (1, 1), (6, 1), (0, 0)))
    with pytest.raises(Refused, match="“Ben beat Ana, 7 to 2” impossible"):
        play.do(Strike(0))
    assert (len(play.journal), play.state.pieces) == (2, (11, 12))


def test_a_tally_can_be_won_by_the_lowest_score():
    play = play_of("tally", 3, Add(0, 5), Add(1, -2), Finish(), lowest_wins=1)
    assert [standing.place for standing in play.state.outcome().standings] == [3, 1, 2]


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        (Setup("chess", ("A", "B")), "no game called 'chess'"),
        (Setup("reign", tuple("ABCDE")), "from 2 to 4, not 5"),
        (Setup("reign", ("Ann Li", "annli")), "Two players are called"),
        (Setup("reign", ("A", " ")), "blank"),
        (Setup("reign", ("A", "\u200b")), "blank"),
        (Setup("reign", ("A", "B" * 25)), "over 24"),
        (Setup("reign", ("A", "B\n")), "cannot be shown"),
        (Setup("reign", ("A", "B"), first=2), "first player"),
        (Setup("reign", ("A", "B"), colours=("blue", "blue")), "different one of the colours"),
        (Setup("reign", ("A", "B"), house_rules={"target": 3}), "no house rule 'target'"),
        (Setup("reign", ("A", "B"), house_rules={"army": 0}), "army must be from 1"),
    ],
)
def test_an_impossible_set_up_is_refused(setup, reason):
    with pytest.raises(Refused, match=reason):
        Play(setup)


@given(chance)
def test_undoing_everything_then_redoing_it_changes_nothing(rng):
    play = random_play(rng)
    ended = play.state
    count = len(play.steps)
    for _ in range(count):
        play.do(Undo())
    assert play.state == play.opening_state
    for _ in range(count):
        play.do(Redo())
    assert play.state == ended


@given(chance)
def test_the_state_is_always_that_of_the_entries_in_effect(rng):
    play = random_play(rng, most=10)
    for _ in range(80):
        strike = Strike(rng.randrange(len(play.journal) + 1))
        with contextlib.suppress(Refused):
            entry = random_entry(play.state, rng)
            change = play.do(rng.choice([Undo(), Redo(), strike, entry, entry, entry]))
            assert change.sentence()
    assert play.state == Play(play.setup, play.entries).state
    assert play.state == Play(play.setup, play.journal).state


@given(chance)
def test_a_record_round_trips(rng):
    info, play = with_info(random_play(rng), started=rng.randrange(2**31), filed=7, seconds=99)
    [(info_again, again)] = read(record_of([(info, play)]))
    assert (info_again, again.entries, again.state) == (info, play.entries, play.state)


def reseated(entry, to):
    """Returns the same event, with each seat moved to where `to` says."""
    changes = {}
    for field, value in asdict(entry).items():
        if field in ("seat", "attacker", "defender", "helper", "first") and value is not None:
            changes[field] = to[value]
        elif field in ("seats", "saints", "also_played", "winners") and value is not None:
            changes[field] = tuple(to[seat] for seat in value)
        elif field in ("lost", "cubes", "stones"):
            changes[field] = tuple(value[to.index(seat)] for seat in range(len(to)))
    return replace(entry, **changes)


@given(chance)
def test_swapping_seats_swaps_results(rng):
    play = random_play(rng)
    seats = list(play.opening_state.seats)
    if play.setup.game == "reign":  # The order of turns matters, so the table only turns.
        turn = rng.choice(seats)
        to = seats[turn:] + seats[:turn]
    else:
        to = rng.sample(seats, len(seats))
    teams = ()
    if play.setup.teams:
        teams = tuple(play.setup.teams[to.index(seat)] for seat in seats)
    to += play.state.seats[len(seats) :]  # Latecomers sit last either way.
    moved = Play(
        replace(play.setup, first=to[play.setup.first], teams=teams),
        [reseated(entry, to) for entry in play.entries],
    )
    standings = moved.state.outcome().standings
    assert tuple(standings[seat] for seat in to) == play.state.outcome().standings


@given(chance, st.booleans())
def test_the_headline_the_reason_and_the_places_agree(rng, corrected_afterwards):
    play = random_play(rng)
    corrections = 6 if corrected_afterwards else 0
    for _ in range(corrections):
        what = rng.choice([*play.state.numbers, ""])
        with contextlib.suppress(Refused):
            play.do(Correct(what, rng.choice([0, 0, 1]), rng.choice(play.state.seats)))
    if play.state.finished:
        outcome = play.state.outcome()
        sides = getattr(play.state, "sides", play.state.seats)  # A team takes one place.
        places = sorted(outcome.standings[side].place for side in sides)
        if outcome.has_places:
            assert all(place == 1 + places.index(place) for place in places)
            assert ("the win is shared" in outcome.reason) == (places.count(1) > 1)
        else:
            losing_places = set(places) - {1}
            assert len(losing_places) <= 1
            assert outcome.reason == ""


@pytest.mark.parametrize(("first", "places"), [(Out((1,)), [1, 1]), (Leave(1), [1, 2])])
def test_a_winner_corrected_to_nothing_shares_with_the_last_army_to_fall(first, places):
    outcome = play_of("reign", 2, first, Correct("pieces", 0, 0)).state.outcome()
    assert [standing.place for standing in outcome.standings] == places
    assert bool(outcome.reason) == (places == [1, 1])


def test_a_last_round_stands_when_whoever_caused_it_leaves():
    assert play_of("ragami", 3, Vp(0, 30), Leave(0)).state.last_round
    assert play_of("tally", 3, Add(0, 30), Leave(0), target=30).state.target_reached


def test_entries_made_before_the_question_existed_keep_their_meaning():
    assert play_of("reign", 3, EndTurn(), Out((1,))).state.turn == 1
    assert play_of("reign", 3, *[EndTurn()] * 11, Out((2,))).state.turn == 0


COLOURS = [Oust(colour) for colour in ("red", "orange", "purple", "grey", "green")]
ROUND = [*COLOURS, Totals(0, 5, 5, 5), Totals(1, 5, 5, 5), EndRound()]


@pytest.mark.parametrize(
    ("game", "entries", "struck", "named"),
    [
        ("regime", [*ROUND, Oust("red")], 1, "meaning of “Round 1 ended”"),
        ("regime", [*ROUND, Oust("voice")], 7, "meaning of “Voice carried over”"),
        ("regime", [*COLOURS[:2], MendRow(("orange", "red"))], 0, "“Round 1’s colours corrected"),
        ("reign", [EndTurn(), Out((1,), before_turn=True)], 0, "meaning of “Ben went out”"),
        ("reign", [EndTurn(), EndTurn(), Out((1,))], 1, "meaning of “Ben went out”"),
        ("reign", [EndTurn(), Out((1,), before_turn=True), EndTurn()], 1, "“Cyrus ended turn 2”"),
        ("reign", [EndTurn(), CatchUp(2)], 0, "nothing, because of “Caught up 1 turn"),
        ("ragami", [Vp(0, 1), Correct("vp", 9, 0)], 0, "nothing, because of “Ana’s VP set to 9"),
    ],
)
def test_a_new_strike_may_not_change_a_later_entry_but_a_stored_one_replays(
    game, entries, struck, named
):
    play = play_of(game, 2 if game == "regime" else 3, *entries)
    with pytest.raises(Refused, match=named):
        play.enter(Strike(struck))
    assert play.entries == entries
    assert len(Play(play.setup, [*entries, Strike(struck)]).steps) == len(entries) - 1


def test_a_mistaken_oust_can_be_struck_within_its_round():
    play = play_of("regime", 2, *COLOURS[:3])
    play.enter(Strike(1))
    assert play.state.now.track[0] == ("red", "purple")


@pytest.mark.parametrize(
    "spelling", ["A\u200bna", "Ana\u00ad", "\ufeffANA\u3164", "\u202eAna\ufe0f"]
)
def test_names_that_differ_only_by_invisible_characters_are_one_name(spelling):
    with pytest.raises(Refused, match="Two players are called"):
        Play(Setup("reign", ("Ana", spelling)))
