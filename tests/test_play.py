import contextlib
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import asdict, replace

from companion.games.base import Refused, Setup
from companion.games.ragami.entries import Resolve, Vp
from companion.games.reign.battle import Battle
from companion.games.reign.entries import EndTurn
from companion.games.tally import Add, Finish
from companion.play import Play, Redo, Strike, Undo
from tests.plays import carded, play_of, random_entry, random_play, read, record_of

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
    assert play.do(Undo()).sentence() == "Struck “Ben resolved a 4”"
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
    ended, count = play.state, len(play.steps)
    for _ in range(count):
        play.do(Undo())
    assert play.state == play.opening
    for _ in range(count):
        play.do(Redo())
    assert play.state == ended


@given(chance)
def test_the_state_is_always_that_of_the_entries_in_effect(rng):
    play = random_play(rng, most=10)
    for _ in range(80):
        strike = Strike(rng.randrange(len(play.journal) + 1))
        with contextlib.suppress(Refused):
            change = play.do(
                rng.choice([Undo(), Redo(), strike, *[random_entry(play.state, rng)] * 3])
            )
            assert change.sentence()
    assert (
        play.state == Play(play.setup, play.entries).state == Play(play.setup, play.journal).state
    )


@given(chance)
def test_a_record_round_trips(rng):
    card, play = carded(random_play(rng), started=rng.randrange(2**31), seconds=rng.randrange(9999))
    [(card_again, again)] = read(record_of([(card, play)]))
    assert (card_again, again.entries, again.state) == (card, play.entries, play.state)


def reseated(entry, to):
    """The same event, with each seat moved to where `to` says."""
    changes = {}
    for field, value in asdict(entry).items():
        if field in ("seat", "attacker", "defender", "helper") and value is not None:
            changes[field] = to[value]
        elif field in ("seats", "saints"):
            changes[field] = tuple(to[seat] for seat in value)
        elif field in ("lost", "cubes"):
            changes[field] = tuple(value[to.index(seat)] for seat in range(len(to)))
    return replace(entry, **changes)


@given(chance)
def test_swapping_seats_swaps_results(rng):
    play = random_play(rng)
    seats = list(play.state.seats)
    turn = rng.choice(seats)  # in Reign the order of turns matters, so the table only turns
    to = (
        seats[turn:] + seats[:turn] if play.setup.game == "reign" else rng.sample(seats, len(seats))
    )
    moved = Play(
        replace(play.setup, first=to[play.setup.first]), [reseated(e, to) for e in play.entries]
    )
    standings = moved.state.outcome().standings
    assert tuple(standings[seat] for seat in to) == play.state.outcome().standings
