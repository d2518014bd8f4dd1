"""Rolling first and telling afterwards, seat buttons in the referee, and changing the attacker."""

import pytest

from tests.phone import Phone
from tests.scenes.reign import FALL
from tests.ui.test_roller import OLDER, with_settings
from tests.ui.test_touch_budget import cost

LEVELS = ("level 0 1", "level 1 1")


def sums(table):
    return table.reads("power 0"), table.reads("power 1")


@pytest.mark.parametrize(("face", "power"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_a_single_roll_shows_for_a_moment_and_enters_nothing(table, face, power):
    table.start("Reign")
    table.roll(face)
    assert table.reads("roll") == f"Power Die: {power}"
    table.wait(5.1)
    assert (table.reads("countdown"), table.play.journal) == ("11", [])


def test_a_battle_from_the_roller_takes_four_touches(table):
    table.start("Reign", players=4)
    table.roll(6)
    table.wait(4.9)
    table.roll(2)
    assert cost(table, "defender 2", "level 0 1", "level 1 3", "Confirm") == 4
    assert table.reads("header") == "Ana beat Cyrus, 7 to 5"


@pytest.mark.parametrize(
    "between",
    [lambda table: table.wait(5.1), lambda table: table.press("go")],
    ids=["late", "turn"],
)
def test_two_rolls_that_do_not_belong_together_open_nothing(table, between):
    table.start("Reign")
    table.roll(6)
    between(table)
    table.roll(2)
    assert (table.screen, table.reads("roll")) == ("ReignBoard", "Power Die: 1")


def test_a_value_that_is_on_no_die_is_refused_on_the_board(table):
    table.start("Reign")
    table.roll(3, 7)
    assert table.reads("header") == "Rolled 7, but this die runs from 1 to 6"
    assert table.screen == "ReignBoard"


def test_a_mover_that_is_out_has_no_battle(table):
    table.start("Reign", players=3)
    table.touch("seat 0", "Out in this turn")
    table.roll(3, 4)
    assert table.reads("header") == "Ana is out: end that turn before the next battle"


def test_rolls_inside_battle_before_the_levels_are_kept_whoever_defends(table):
    table.start("Reign", players=3)
    table.touch("Battle")
    table.roll(5)
    table.touch("defender 1", "level 0 1")
    table.roll(3)
    table.touch("level 1 1", "defender 2")
    assert sums(table) == ("= 6", "= 4")


def test_battle_pressed_between_two_rolls_keeps_the_first_as_the_attackers(table):
    table.start("Reign")
    table.roll(5)
    table.touch("Battle")
    table.roll(2)
    table.touch(*LEVELS)
    assert sums(table) == ("= 6", "= 3")


def test_a_die_that_went_into_battle_is_not_paired_again_on_the_board(table):
    table.start("Reign")
    table.roll(5)
    table.touch("Battle", "Back")
    table.roll(2)
    assert (table.screen, table.reads("roll")) == ("ReignBoard", "Power Die: 1")


def test_rolls_in_table_view_give_way_to_go_and_the_view_returns(table):
    table.start("Reign", players=3)
    table.touch("Menu", "Table view")
    table.roll(3, 4)
    assert table.screen == "Referee"
    table.press("go")
    assert (table.app.view.is_table_view, table.reads("countdown")) == (True, "10")


def test_undo_closes_an_unused_referee_and_takes_nothing_back(table):
    table.start("Reign")
    table.touch("End turn")
    table.roll(3, 4)
    table.press("undo")
    assert (table.screen, table.reads("countdown")) == ("ReignBoard", "10")


def test_declaring_a_stone_reads_the_rolls_again_power_dice_first(table):
    table.start("Reign")
    table.roll(6, 2)
    table.roll(4)
    table.roll(1)
    table.touch(*LEVELS)
    assert sums(table) == ("= 7", "= 3")
    table.saved()
    assert table.reads("subtitle") == "Also rolled: 4, 1 · Any stones?"
    table.touch("stone 1")
    assert sums(table) == ("= 3", "= 8")
    table.touch("stone 0")
    assert sums(table) == ("= 8", "= 3")
    table.touch("stone 1")
    assert sums(table) == ("= 6", "= 5")
    table.touch("Confirm")
    assert table.play.entries[-1].power == (3, 0)


def test_a_stone_that_leaves_a_die_missing_waits_for_it(table):
    table.start("Reign")
    table.roll(6, 2)
    table.touch(*LEVELS, "stone 0")
    assert table.reads("header") == "Ben’s Battle Die"
    table.touch("face 1")
    assert sums(table) == ("= 6", "= 2")
    table.touch("stone 1")
    assert table.reads("header") == "Choose stones before the Battle Dice"


def test_a_tie_that_was_rolled_again_beforehand_is_read_as_one(table):
    table.start("Reign")
    table.roll(3, 3, 1, 5)
    table.touch(*LEVELS)
    assert sums(table) == ("= 2", "= 6")
    table.touch("level 0 2")
    assert sums(table) == ("= 5", "= 4")


def test_a_roll_for_which_no_stone_could_call_is_dropped(table):
    table.start("Reign")
    table.roll(1, 2, 3, 4)
    table.roll(5)
    assert table.reads("header") == "Rolled 5, but no die is waiting"


def test_a_roller_with_true_power_dice_cannot_have_rolled_a_five_for_a_stone(table):
    with_settings(table, OLDER)
    table.start("Reign")
    table.roll(5)
    assert table.reads("roll") == "Battle Die: 5"
    table.roll(2)
    table.touch(*LEVELS, "stone 0")
    assert table.reads("header") == "Rolled 5, but this die runs from 1 to 3"
    assert sums(table) == ("= 6", "= 3")


@pytest.mark.parametrize("way", ["go", "seat1", "touch", "phone"])
def test_end_turn_closes_a_referee_that_nobody_has_used(table, way):
    table.start("Reign", players=3)
    table.phones_on()
    ana = Phone(table, 0)
    table.roll(3, 4)
    table.roll(5)
    if way == "phone":
        ana.press("end turn")
    elif way == "touch":
        table.touch("End turn")
    else:
        table.press(way)
    assert (table.screen, table.reads("countdown")) == ("ReignBoard", "10")


@pytest.mark.parametrize("use", [["defender 1"], ["level 0 2"], ["Rules", "Back"], ["Rules"]])
def test_once_it_is_used_the_turn_waits_for_it(table, use):
    table.start("Reign", players=3)
    table.phones_on()
    ana = Phone(table, 0)
    table.roll(3, 4)
    table.touch(*use)
    assert ana.ask("end turn").startswith("The device was busy")
    table.press("seat1")
    assert not table.find("End turn")
    assert not table.play.journal


def test_seat_buttons_pick_the_defender_and_then_count_the_levels(table):
    table.start("Reign", players=4)
    table.roll(4, 4)
    table.press("seat2", "seat2", "seat3", "seat3", "seat3", "seat1")
    assert sums(table) == ("= 5", "= 6")
    table.press("seat1", "seat1")
    assert sums(table) == ("= 7", "= 6")
    table.press("seat1", "go")
    assert table.reads("header") == "Ana lost to Cyrus, 5 to 6"


def test_the_ring_leaves_end_turn_for_the_first_choice(table):
    table.start("Reign", players=3)
    table.roll(4, 2)
    table.press("next", "go", "go", "go", "go")
    assert table.reads("header") == "Ana beat Ben, 6 to 4"


def test_the_previous_seat_can_take_back_its_end_turn_and_keep_the_dice(table):
    table.start("Reign", players=3)
    table.touch("End turn")
    table.roll(6, 1)
    table.touch("attacker", "take back", "defender 1", *LEVELS, "Confirm")
    assert (table.reads("header"), table.reads("countdown")) == ("Ana beat Ben, 7 to 2", "11")
    assert len(table.play.steps) == 1


def test_taking_back_end_turn_keeps_what_was_entered_since_and_says_if_a_zone_returns(table):
    table.start("Reign", details=["Count armies"])
    table.touch(*["End turn"] * 11)
    table.wait(FALL)
    table.touch("lose 1", "Remove them", "Battle", "attacker")
    assert table.reads("take back effect") == "The zone comes back"
    table.touch("take back", "Back")
    assert (table.reads("countdown"), table.each("army")) == ("1", ["12", "11"])


def test_end_turn_is_not_offered_back_once_the_mover_has_played(table):
    table.start("Reign")
    table.touch("End turn", "Battle", *LEVELS, "face 6", "face 1", "Confirm", "Battle", "attacker")
    assert not table.find("take back")


def test_any_other_seat_says_what_would_pass_before_anything_is_entered(table):
    table.start("Reign", players=4)
    table.touch(*["End turn"] * 9)
    table.roll(6, 1)
    table.touch("attacker")
    offers = [(table.reads(f"attacker {n}"), table.reads(f"attacker {n} effect")) for n in (2, 3)]
    assert offers == [("1 turn passes", "No zone falls"), ("2 turns pass", "1 zone falls")]
    assert len(table.play.journal) == 9
    table.touch("attacker 3", "defender 1", *LEVELS, "Confirm")
    assert table.reads("header") == "Dee beat Ben, 7 to 2"
    # The fall has waited for the board.
    assert (table.app.stack.motion.is_moving, table.cues[-1]) == (True, "fall")


def test_changing_the_attacker_past_a_seat_that_has_just_gone_out_asks(table):
    table.start("Reign", players=3)
    table.touch("seat 1", "Out", "Battle", "attacker", "attacker 2")
    table.saved()
    assert table.reads("subtitle") == "If so: 2 turns pass. No zone falls"
    table.touch("Yes", *LEVELS, "face 6", "face 1", "Confirm")
    assert (table.reads("header"), table.reads("countdown")) == ("Cyrus beat Ana, 7 to 2", "9")


def test_a_whole_game_by_buttons_and_roller(table):
    table.start("Reign")
    touches = table.touches
    for turn in range(23):
        table.roll(6, 1)
        attacker = f"seat{turn % 2 + 1}"
        defender = f"seat{(turn + 1) % 2 + 1}"
        table.press(defender, attacker, "go")
        if not table.play.state.finished:
            table.press(attacker)
    table.wait(9)
    assert (table.reads("headline"), table.touches) == ("Ana wins", touches)
    assert table.play.state.zones_fallen == 2
