import pytest

from companion.basics.refusal import Refused
from companion.games.common import Correct, Leave
from companion.games.reign.battle import ATTACKER, DEFENDER, Battle, attackers_chance
from companion.games.reign.entries import (
    Casualties,
    CatchUp,
    CollectStone,
    CountArmies,
    EndTurn,
    Lose,
    Out,
    SpendStone,
    TakeFallBack,
)
from companion.games.reign.fight import Fight
from tests.plays import play_of

# For each (attacker's stone, defender's stone): the attacker's chance at leads of −2 to +2.
ODDS = {
    (False, False): (19, 32, 50, 68, 81),
    (True, False): (50, 67, 80, 90, 96),
    (False, True): (4, 10, 20, 33, 50),
    (True, True): (21, 34, 50, 66, 79),
}


def reign(players, *entries, **setup):
    return play_of("reign", players, *entries, **setup).state


def turns(count):
    return [EndTurn()] * count


def moves(state):
    return [state.turns_left(seat) for seat in state.seats]


def places(state):
    return [standing.place for standing in state.outcome().standings]


def test_the_first_zone_falls_after_eleven_turns():
    state = reign(3, *turns(11))
    assert (state.zones_fallen, state.countdown) == (1, 9)


def test_the_seven_zones_fall_on_time_and_then_turns_go_on():
    play = play_of("reign", 4, *turns(70))
    fell = [step.after.turns_ended for step in play.steps if step.after.disaster]
    assert fell == [11, 20, 27, 34, 41, 48, 55]
    assert play.state.report()["countdown"] is None
    assert (play.state.turn, moves(play.state)) == (2, [None] * 4)


def test_four_players_have_two_two_two_and_one_moves_after_turn_twenty():
    assert moves(reign(4, *turns(20))) == [2, 2, 2, 1]


@pytest.mark.parametrize("out", [(), (0,), (1,), (3,), (0, 2)])
@pytest.mark.parametrize("played", range(12, 27))
def test_moves_left_are_the_turns_that_each_seat_then_gets(played, out):
    going_out = [Out(out)] if out else []
    start = reign(4, *turns(played), *going_out)
    state = start
    taken = [0] * 4
    while state.zones_fallen == start.zones_fallen:
        if state.turn not in out:
            taken[state.turn] += 1
        state = EndTurn().apply(state)
    assert moves(start) == taken


def test_house_rules_change_the_countdowns_and_the_army():
    play = play_of(
        "reign", 2, *turns(9), first_countdown=3, second_countdown=2, later_countdowns=4, army=5
    )
    assert [step.after.turns_ended for step in play.steps if step.after.disaster] == [3, 5, 9]
    assert play.state.pieces == (5, 5)


def test_the_first_player_starts():
    assert reign(3, EndTurn(), first=2).turn == 0


def test_losing_the_last_piece_in_your_own_turn_still_ends_that_turn():
    state = reign(3, Out((0,)))
    assert (state.turn, state.countdown) == (0, 11)
    state = EndTurn().apply(state)
    assert (state.turn, state.countdown) == (1, 10)


@pytest.mark.parametrize("toll", [Out((2,)), Casualties((1, 0, 12))])
def test_someone_wiped_out_by_a_disaster_does_not_get_the_turn(toll):
    state = reign(3, *turns(11), toll)
    assert (state.turn, state.countdown) == (0, 9)


def test_a_seat_that_has_fought_since_the_disaster_keeps_its_turn():
    assert reign(3, *turns(11), Battle(2, 0, (1, 1), (1, 2), (0, 0)), Out((2,))).turn == 2


def test_a_lost_piece_never_moves_the_turn():
    assert reign(3, *turns(11), Lose(2), army=1).turn == 2


def test_the_later_a_seat_goes_out_the_better_its_place():
    state = reign(4, Out((2,)), Out((0,)), Out((3,)))
    assert state.finished
    assert places(state) == [3, 1, 4, 2]


def test_seats_that_go_out_together_share_a_place_even_the_first():
    assert places(reign(4, Out((1, 2)), Out((3,)))) == [1, 3, 3, 2]
    assert places(reign(3, Out((1,)), Casualties((12, 0, 12)))) == [1, 3, 1]


def test_five_and_two_and_two_make_nine():
    battle = Battle(0, 1, levels=(2, 3), dice=(5, 5), power=(2, 0))
    assert (battle.strength(0), battle.strength(1)) == (9, 8)
    state = reign(2, battle)
    assert (state.pieces, state.turn, state.countdown) == ((12, 11), 0, 11)


def test_a_battle_that_takes_a_last_piece_says_who_is_out():
    play = play_of("reign", 3, army=1)
    battle = Battle(0, 1, levels=(1, 1), dice=(6, 1), power=(0, 0))
    assert play.do(battle).sentence() == "Ana beat Ben, 7 to 2 · Ben is out"


@pytest.mark.parametrize("stones", ODDS)
def test_the_odds_table(stones):
    assert tuple(attackers_chance(lead, stones) for lead in range(-2, 3)) == ODDS[stones]


def fight(stones, *faces, levels=(1, 1)):
    """Returns Ana's fight against Ben, once those dice have been thrown in order."""
    so_far = Fight(attacker=0, defender=1, levels=levels, stones=stones)
    for face in faces:
        so_far = so_far.with_die(face)
    return so_far


def refusal_to_declare(so_far, side):
    try:
        so_far.check_may_declare(side)
    except Refused as refusal:
        return str(refusal)
    return None


NO_DEFENDER = "Pick the defender first"
TOO_LATE = "Choose stones before the Battle Dice"
SPENT = "That Power Die is rolled, so the stone is spent"
ANSWERED = "The attacker chooses first, and the defender has already chosen"


@pytest.mark.parametrize(
    ("so_far", "to_attacker", "to_defender"),
    [
        pytest.param(Fight(attacker=0), None, NO_DEFENDER, id="no defender"),
        pytest.param(fight((False, False)), None, None, id="nothing declared"),
        pytest.param(fight((True, False)), None, None, id="attacker declared"),
        pytest.param(fight((True, False), 2), SPENT, None, id="attacker rolled"),
        pytest.param(fight((False, True)), ANSWERED, None, id="defender declared"),
        pytest.param(fight((True, True)), ANSWERED, None, id="both declared"),
        pytest.param(fight((False, True), 2), ANSWERED, SPENT, id="defender rolled"),
        pytest.param(fight((False, False), 4), TOO_LATE, TOO_LATE, id="a Battle Die is in"),
        pytest.param(fight((False, False), 4, 4), TOO_LATE, TOO_LATE, id="tied"),
        pytest.param(fight((True, False), 1, 3, 4, 2), TOO_LATE, TOO_LATE, id="thrown again"),
    ],
)
def test_stones_are_declared_attacker_first_and_before_the_dice(so_far, to_attacker, to_defender):
    assert refusal_to_declare(so_far, ATTACKER) == to_attacker
    assert refusal_to_declare(so_far, DEFENDER) == to_defender


def test_a_change_of_defender_keeps_only_the_attackers_stone_and_its_die():
    changed = fight((True, True), 3, 2, 6).against(2)
    assert (changed.defender, changed.stones) == (2, (True, False))
    assert changed.dice == (3, None, None, None)


@pytest.mark.parametrize(
    ("stones", "faces"),
    [((True, False), (3, 1, 4)), ((False, True), (3, 4, 1)), ((True, True), (3, 1, 2, 4))],
)
def test_the_dice_of_a_tie_count_for_nothing_in_the_odds(stones, faces):
    tied = fight(stones, *faces)
    at_equal_levels = ODDS[stones][2]
    assert tied.is_tied
    assert tied.chance(ATTACKER) == at_equal_levels
    assert tied.chance(DEFENDER) == 100 - at_equal_levels


@pytest.mark.parametrize(
    ("played", "highest_in_doubt"),
    [
        # At 9 of 9, a 6 is 3 presses missed or 6 too many. A 7 is 2 missed or 7 too many.
        (11, 6),
        (12, 5),
        (14, 3),
        # At 7 of 7, a 4 is 3 presses missed or 4 too many. A 5 is 2 missed or 5 too many.
        (20, 4),
    ],
)
def test_a_fall_is_in_doubt_up_to_twice_as_many_presses_as_were_missed(played, highest_in_doubt):
    state = reign(2, *turns(played))
    in_doubt = [countdown for countdown in range(1, 12) if state.may_have_fallen_early(countdown)]
    assert in_doubt == list(range(1, highest_in_doubt + 1))


def test_no_fall_is_in_doubt_before_the_first_or_once_the_zones_were_set():
    assert not reign(2).may_have_fallen_early(1)
    assert not reign(2, *turns(11), Correct("zones_fallen", 2)).may_have_fallen_early(1)


def test_catching_up_counts_the_missed_turns_and_shows_a_zone_that_fell():
    state = reign(4, *turns(10), CatchUp(1))
    assert (state.turns_ended, state.countdown, state.disaster) == (13, 7, True)


def test_stones_are_collected_and_spent():
    battle = Battle(1, 0, (1, 1), (1, 6), (0, 1))
    state = reign(2, *[CollectStone(0)] * 3, SpendStone(0), EndTurn(), battle)
    assert state.stones == (1, 0)


def test_a_correction_can_bring_a_finished_game_back():
    state = reign(2, Out((1,)), Correct("pieces", 2, seat=1))
    assert (state.finished, state.pieces) == (False, (12, 2))


def test_a_disaster_that_ends_the_game_belongs_to_the_turn_before_it():
    assert reign(2, *turns(11), Out((0, 1))).progress() == 11


def test_leaving_is_going_out_and_passes_the_turn_without_a_count():
    state = reign(3, Leave(0))
    assert (state.turn, state.countdown) == (1, 11)
    assert places(reign(3, Leave(1), Out((0,)))) == [2, 3, 1]


WIN = Battle(0, 1, (1, 1), (6, 1), (1, 0))


@pytest.mark.parametrize(
    ("entries", "reason"),
    [
        ([Battle(0, 1, (2, 1), (3, 4), (0, 0))], "tie at 5 is rolled again"),
        ([Battle(1, 0, (1, 1), (6, 1), (0, 0))], "Ana’s turn, so Ben cannot attack"),
        ([Battle(0, 0, (1, 1), (6, 1), (0, 0))], "two different players"),
        ([Battle(0, 1, (4, 1), (6, 1), (0, 0))], "level must be from 1 to 3"),
        ([Battle(0, 1, (1, 1), (7, 1), (0, 0))], "Battle Die must be from 1 to 6"),
        ([Battle(0, 1, (1, 1), (6, 1), (4, 0))], "Power Die must be from 0 to 3"),
        ([WIN, WIN], "already used a Power Stone this turn"),
        ([CollectStone(0), CollectStone(0), WIN, SpendStone(0)], "already used"),
        ([SpendStone(0)], "no Power Stone in hand"),
        ([CollectStone(1), SpendStone(1)], "on their own turn"),
        ([CollectStone(0)] * 25, "All 24"),
        ([Out((1,)), Lose(1)], "Ben is already out"),
        ([Out((1, 1))], "once"),
        ([Lose(-1)], "seat must be from 0 to 2"),
        ([Casualties((13, 0, 0))], "Ana’s losses must be from 0 to 12"),
        ([Casualties((1, 1))], "needs 3 numbers"),
        ([Leave(1), CountArmies((1, 1, 1))], "Ben’s pieces"),
        ([CatchUp(0)], "already Ana’s turn"),
        ([Out((1, 2)), EndTurn()], "game is over"),
        ([*turns(55), Correct("countdown", 3)], "no countdown"),
        ([Correct("pieces", 3)], "takes a seat"),
        ([Correct("setup", 3)], "cannot be corrected"),
    ],
)
def test_the_impossible_is_refused_in_words(entries, reason):
    with pytest.raises(Refused, match=reason):
        reign(3, *entries)


@pytest.mark.parametrize(
    ("rules", "earlier", "most", "too_many"),
    [
        ({}, [], Correct("pieces", 12, 0), Correct("pieces", 13, 0)),
        ({"army": 15}, [], Correct("pieces", 15, 0), Correct("pieces", 16, 0)),
        ({"army": 5}, [], CountArmies((1, 5)), CountArmies((1, 6))),
        ({}, [], Correct("countdown", 11), Correct("countdown", 12)),
        ({"later_countdowns": 14}, [], Correct("countdown", 14), Correct("countdown", 15)),
        ({}, [EndTurn()] * 11, TakeFallBack(11, 0), TakeFallBack(12, 0)),
        ({}, [Correct("stones", 20, 1)], Correct("stones", 4, 0), Correct("stones", 5, 0)),
    ],
)
def test_more_than_the_box_holds_is_refused_when_new_and_replays_when_stored(
    rules, earlier, most, too_many
):
    play = play_of("reign", 2, *earlier, **rules)
    with pytest.raises(Refused, match="must be from"):
        play.enter(too_many)
    assert play.journal == earlier
    play.enter(most)
    assert play_of("reign", 2, *earlier, too_many, **rules).entries[-1] == too_many


@pytest.mark.parametrize(
    "entry", [Correct("luck", 1), Correct("pieces", 1, 7), Correct("stones", 1), CountArmies((1,))]
)
def test_a_malformed_new_correction_is_refused(entry):
    with pytest.raises(Refused):
        play_of("reign", 2).enter(entry)
