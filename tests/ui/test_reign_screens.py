import pytest

from companion.games.common import Correct
from companion.ui.toolkit.marks import Text
from tests.games.test_reign import ODDS
from tests.plays import play_of, store, with_info
from tests.scenes.reign import FALL

ARMIES, STONES = "Count armies", "Count Power Stones"


def test_a_second_press_right_after_the_first_ends_one_turn(table):
    table.start("Reign", players=2)
    table.press("go")
    table.press("go", after=0.2)
    assert table.reads("countdown") == "10"
    assert "Second press ignored" in table.reads("header")
    table.press("go", after=0.31)
    assert table.reads("countdown") == "9"


def test_a_seats_last_turn_is_shown_and_sounded(table):
    table.start("Reign", players=4)
    table.press(*["go"] * 6)
    last = "turn before\nthe fall"
    assert table.each("warning") == [last, last, "turns before\nthe fall", last]
    assert table.cues[-1] == "tick"
    table.press("go")
    assert table.cues[-1] == "nudge"


def test_the_disaster_banner_needs_no_dismissing(table):
    table.start("Reign")
    table.press(*["go"] * 11)
    assert (table.reads("banner"), table.cues[-1]) == ("A zone falls", "fall")
    table.press("go")
    assert not table.says("A zone falls")
    assert table.reads("countdown") == "8"


def test_under_the_banner_the_order_of_taps_never_picks_the_winner(table):
    table.start("Reign")
    table.press(*["go"] * 11)
    table.wait(FALL)
    table.touch("seat 0", "Out", "out 1", "Out")
    assert table.reads("headline") == "Ana and Ben share the win"


def test_under_the_banner_losses_are_one_entry(table):
    table.start("Reign", details=[ARMIES])
    table.press(*["go"] * 11)
    table.wait(FALL)
    table.touch("lose 0", "count 1 +", "count 1 +", "Remove them")
    assert table.each("army") == ["11", "10"]
    table.touch("Undo")
    assert table.each("army") == ["12", "12"]


def test_switching_counts_on_mid_game_asks_for_them(table):
    table.start("Reign")
    table.touch("End turn", "Menu", "Details", ARMIES, "count 0", "7", "Set", "Set armies", "Back")
    assert table.each("army") == ["7", "12"]


def test_a_forgotten_press_is_mended_by_the_seat_that_is_playing(table):
    table.start("Reign", players=4)
    table.touch("seat 2", "catch up")
    assert (table.reads("countdown"), table.play.state.turn) == ("9", 2)
    table.press("seat1")
    table.press("seat1", after=0.1)
    assert table.says("catch up 2 turns")
    table.press("seat1")
    assert (table.reads("countdown"), table.play.state.turn) == ("7", 0)


def test_a_seat_button_pressed_twice_ends_one_turn_and_offers_nothing(table):
    table.start("Reign", players=3)
    table.press("seat1")
    table.press("seat1", "seat2", after=0.2)
    assert (table.screen, table.reads("countdown")) == ("ReignBoard", "9")


def test_the_rulebooks_battle_through_the_referee(table):
    table.start("Reign", players=3, details=[ARMIES])
    table.touch("Battle", "defender 2", "level 0 2", "level 1 3", "stone 0")
    table.touch("face 2", "face 5", "face 5")
    assert (table.reads("power 0"), table.reads("power 1")) == ("= 9", "= 8")
    table.touch("Confirm")
    assert table.each("army") == ["12", "12", "11"]
    assert (table.reads("header"), table.reads("countdown")) == ("Ana beat Cyrus, 9 to 8", "11")


@pytest.mark.parametrize("stones", ODDS)
def test_the_odds_table_through_the_referee(table, stones):
    table.start("Reign")
    table.touch("Battle", *[f"stone {side}" for side in (0, 1) if stones[side]])
    for levels, chance in zip([(1, 3), (1, 2), (2, 2), (3, 2), (3, 1)], ODDS[stones], strict=True):
        table.touch(f"level 0 {levels[0]}", f"level 1 {levels[1]}")
        assert table.reads("odds") == f"Ana wins {chance}% of the time"

    # The last levels are still chosen, and each switch also gives the odds if it were flipped.
    attacker_has_stone, defender_has_stone = stones
    flipped = ODDS[not attacker_has_stone, defender_has_stone][-1]
    words = "without" if attacker_has_stone else "with it"
    attacker_has_passed = stones == (False, True)
    assert table.says(f"Wins {chance}% ({flipped}% {words})") != attacker_has_passed
    flipped = ODDS[attacker_has_stone, not defender_has_stone][-1]
    words = "without" if defender_has_stone else "with it"
    assert table.says(f"Wins {100 - chance}% ({100 - flipped}% {words})")


@pytest.mark.parametrize(
    ("before", "during", "allowed"),
    [
        ([], [], [True, True]),
        (["seat 0", "Spent a stone", "collected"], [], [False, True]),
        (["seat 1", "Spent a stone", "collected"], [], [True, False]),
        (["seat 1", "stones", "2", "4", "Set"], [], [False, True]),
        ([], ["face 3"], [False, False]),
        ([], ["face 3", "face 3"], [False, False]),
    ],
    ids=["free", "attacker has used one", "defender has", "none left", "die thrown", "tie"],
)
def test_the_odds_with_a_stone_show_only_if_it_would_be_taken(table, before, during, allowed):
    table.start("Reign", details=[STONES])
    table.touch(*before, "Battle", "level 0 1", "level 1 1", *during)
    shown = []
    taken = []
    for side in (0, 1):
        shown.append("with it" in table.control(f"stone {side}").label)
        table.cues.clear()
        table.touch(f"stone {side}")
        taken.append("refusal" not in table.cues)
        if taken[-1]:
            table.press("undo")
    assert shown == taken == allowed


def test_an_army_of_twelve_cannot_be_set_to_thirteen(table):
    table.start("Reign", details=[ARMIES])
    table.touch("lose 0", "seat 0", "pieces", "1", "3", "Set")
    assert table.reads("header") == "The number must be from 0 to 12, not 13"
    table.touch("Delete", "2", "Set", "Menu", "Details", ARMIES, ARMIES)
    assert table.reads("count 0") == "12"
    assert not table.find("count 0 +")


def test_a_stored_army_of_thirteen_opens_and_can_be_counted_again(table):
    table.close()
    store(table.data, with_info(play_of("reign", 2, Correct("pieces", 14, 0))))
    table.switch_on()
    assert table.play.state.pieces == (14, 12)
    table.touch("Menu", "Details", ARMIES, "Set armies", "Back")
    assert table.each("army") == ["12", "12"]


def test_the_rules_allow_an_attack_without_a_move(table):
    table.start("Reign")
    table.touch("Menu", "Rules", "A turn")
    assert table.says("may attack it without moving")


def test_the_odds_still_allow_for_the_power_die_once_the_battle_is_decided(table):
    table.start("Reign")
    table.touch("Battle", "level 0 2", "level 1 1", "stone 1")
    table.roll(6)
    assert table.says("Wins 80% (32% without)")
    table.roll(6, 1)
    assert table.says("Wins 80% (32% without)")


def test_a_tie_waits_again_with_the_same_stones_and_no_new_one(table):
    table.start("Reign", details=[STONES])
    table.touch("seat 0", "Collected a stone", "seat 1", "Collected a stone")
    table.touch("Battle", "level 0 1", "level 1 1", "stone 0")
    table.roll(1, 3, 4)
    assert table.reads("header") == "A tie at 5: roll again"
    table.touch("stone 1")
    assert table.reads("header") == "Choose stones before the Battle Dice"
    table.roll(5)
    table.roll(2)
    table.roll(2)
    table.touch("Confirm")
    assert table.reads("header") == "Ana beat Ben, 6 to 3"
    assert table.each("about") == ["0 stones", "1 stone"]


def test_at_a_tie_the_odds_are_those_of_a_fresh_throw(table):
    table.start("Reign")
    table.touch("Battle", "level 0 1", "level 1 1", "stone 0", "face 3", "face 1")
    assert table.reads("odds") == "Ana wins 90% of the time"
    table.touch("face 4")
    assert table.reads("header") == "A tie at 5: roll again"
    assert table.reads("odds") == "Ana wins 80% of the time"


def test_the_attacker_cannot_declare_after_the_defender(table):
    table.start("Reign")
    table.touch("Battle", "stone 1", "stone 0")
    assert "attacker chooses first" in table.reads("header")


def test_only_one_stone_is_used_a_turn(table):
    table.start("Reign", details=[STONES])
    table.touch(*["seat 0", "Collected a stone"] * 2, "seat 0", "Spent a stone")
    table.touch("Battle", "stone 0")
    assert table.reads("header") == "Ana has already used a Power Stone this turn"


def test_a_stone_whose_collecting_was_forgotten_can_still_be_used(table):
    table.start("Reign", details=[STONES])
    table.touch("Battle", "level 0 1", "level 1 1", "stone 0")
    assert table.reads("header") == "Ana has no Power Stone counted here"
    table.touch("One was collected: use it", "face 3", "face 1", "face 2", "Confirm")
    assert table.reads("header") == "Ana beat Ben, 5 to 3"
    table.touch("End turn", "seat 1", "Spent a stone", "One was collected: use it")
    assert (table.screen, table.each("about")) == ("ReignBoard", ["0 stones"] * 2)
    assert (table.play.state.stones_gone, len(table.play.steps)) == (2, 3)


def test_either_side_of_a_fight_with_real_dice_can_spend_a_stone(table):
    table.start("Reign", details=[STONES])
    table.touch(
        "seat 0", "Collected a stone", "seat 1", "Collected a stone", "seat 1", "Spent a stone"
    )
    assert table.reads("header") == "Ben spent a Power Stone"
    assert table.each("about") == ["1 stone", "0 stones"]


def test_the_power_dice_come_first_and_the_odds_follow_them(table):
    table.start("Reign")
    table.touch("Battle", "level 0 1", "level 1 1", "stone 0")
    assert table.reads("header") == "Ana’s Power Die"
    table.roll(6)
    # 30 of 36 throws win outright, and 3 tie, which are thrown again at 80%.
    assert table.reads("odds") == "Ana wins 90% of the time"
    table.touch("stone 0")
    assert table.reads("header") == "That Power Die is rolled, so the stone is spent"
    table.touch("stone 1")
    asked = []
    for die in (1, 2, 6):
        asked.append(table.reads("header"))
        table.roll(die)
    assert asked == ["Ben’s Power Die", "Ana’s Battle Die", "Ben’s Battle Die"]
    assert table.reads("header") == "6 against 8"


@pytest.mark.parametrize(
    ("answers", "then"), [(["take back", "turn 0"], (1, "Ben", "9")), (["fallen"], (2, "Ana", "7"))]
)
def test_setting_the_countdown_back_after_a_fall_offers_to_take_the_fall_back(table, answers, then):
    table.start("Reign")
    table.touch(*["End turn"] * 11)
    table.wait(FALL)
    table.touch("countdown", "1", "Set", *answers)
    assert (table.reads("countdown"), len(table.play.steps)) == ("1", 12)
    table.touch("End turn")
    assert (table.play.state.zones_fallen, *to_move(table)) == then


@pytest.mark.parametrize(
    "touches",
    [
        ["countdown", "take back", "Set", "turn 1"],
        ["Menu", "Set fallen zones", "6", "Set", "countdown", "1", "Set"],
    ],
)
def test_the_seventh_fall_is_taken_back_once(table, touches):
    table.start("Reign")
    table.touch(*["End turn"] * 55)
    table.wait(FALL)
    table.touch(*touches)
    assert (table.play.state.zones_fallen, table.reads("countdown")) == (6, "1")


def test_a_countdown_that_is_a_turn_behind_is_set_with_no_question(table):
    table.start("Reign")
    table.touch(*["End turn"] * 11)
    table.wait(FALL)
    table.touch("countdown", "8", "Set")
    assert (table.screen, table.reads("countdown")) == ("ReignBoard", "8")


def test_the_turn_can_be_moved_without_a_count(table):
    table.start("Reign", players=3)
    table.touch("End turn", "seat 0", "My turn, keep the countdown")
    assert to_move(table) == ("Ana", "10")
    table.touch("Menu", "Players", "first 2")
    assert (to_move(table), table.play.state.starter) == (("Ana", "10"), 2)


def test_the_wrong_first_player_is_corrected_with_the_turns_since(table):
    table.start("Reign", players=4)
    table.touch("End turn", "Menu", "Players", "first 3")
    assert (to_move(table), table.reads("header")) == (("Ana", "10"), "Dee is the first player")


def test_switching_stones_on_mid_game_asks_for_them_or_leaves_them_off(table):
    table.start("Reign")
    table.touch("End turn", "Menu", "Details", STONES, "Back", "Back")
    assert not table.says("stone")
    table.touch("Menu", "Details", STONES, "count 1 +", "count 1 +", "Set stones", "Back")
    assert table.each("about") == ["0 stones", "2 stones"]
    table.touch("Undo")
    assert table.each("about") == ["Barbarians", "Samurai"]
    table.hold("undo")
    assert table.each("about") == ["0 stones", "2 stones"]


def test_in_the_final_battle_the_armies_are_the_largest_type(table):
    table.start("Reign", players=3)
    table.touch("seat 2", "Out", "Menu", "Set fallen zones", "7", "Set")
    assert table.reads("warning 2") == "out"
    table.touch("Count armies", "count 0", "3", "Set", "Set armies", "lose 1")
    assert (table.reads("army 0"), table.reads("army 1")) == ("3", "11")
    sizes = [mark.size for mark in table.page.marks if isinstance(mark, Text)]
    assert table.readout("army 0").size == max(sizes) > 100


def test_the_app_can_roll(table):
    table.start("Reign")
    table.touch("Battle", "level 0 2", "level 1 2")
    while not table.find("Confirm"):
        table.touch("Roll")
    table.touch("Confirm")
    assert sum(table.play.state.pieces) == 23


def test_a_roll_that_nobody_waits_for_is_dropped_and_a_wrong_face_is_refused(table):
    table.start("Reign")
    table.touch("Menu")
    table.roll(6)
    assert table.reads("header") == "Rolled 6, but no die is waiting"
    table.touch("Back", "Battle", "level 0 1", "level 1 1", "stone 0")
    table.roll(7)
    assert table.reads("header") == "Rolled 7, but this die runs from 1 to 6"
    table.roll(5, 1, 2)
    assert table.reads("header") == "5 against 3"


@pytest.mark.parametrize(
    ("rolled", "power"), list(zip(range(1, 7), [1, 1, 2, 2, 3, 3], strict=True))
)
def test_a_six_sided_roller_can_stand_in_for_the_power_die(table, rolled, power):
    table.start("Reign")
    table.touch("Battle", "level 0 1", "level 1 1", "stone 0")
    table.roll(rolled, 6, 1)
    assert table.reads("power 0") == f"= {7 + power}"


def to_move(table):
    return table.play.state.name(table.play.state.turn), table.reads("countdown")


@pytest.mark.parametrize(
    ("answer", "then", "fate"),
    [
        ("Out before this turn", ("Cyrus", "10"), "out in turn 1"),
        ("Out in this turn", ("Ben", "10"), "out in turn 2"),
    ],
)
def test_the_seat_to_move_goes_out_before_its_turn_or_in_it(table, answer, then, fate):
    table.start("Reign", players=3)
    table.touch("End turn", "seat 1", answer)
    assert to_move(table) == then
    assert table.play.state.outcome().standings[1].note == fate
    table.touch("Undo")
    assert (to_move(table), len(table.play.steps)) == (("Ben", "10"), 1)


@pytest.mark.parametrize(
    "touches",
    [
        ["lose 1"] * 12,
        ["seat 1", "Pieces", "0", "Set"],
        ["Menu", "Details", ARMIES, ARMIES, "count 1", "0", "Set", "Set armies"],
    ],
)
def test_every_other_way_of_losing_the_movers_last_piece_asks_once(table, touches):
    table.start("Reign", players=3, details=[ARMIES])
    table.touch("End turn", *touches)
    assert table.reads("header") == "When did Ben lose the last piece?"
    table.touch("Before Ben’s turn")
    assert to_move(table) == ("Cyrus", "10")


def test_nothing_is_asked_where_the_device_knows_or_the_game_is_over(table):
    table.start("Reign", players=3)
    table.touch("Battle", "defender 1", "level 0 1", "level 1 3", "face 1", "face 6", "Confirm")
    table.touch("seat 0", "Out")
    assert to_move(table) == ("Ana", "11")
    table.touch("End turn", "seat 1", "Out")
    assert table.reads("headline") == "Cyrus wins"


@pytest.mark.parametrize(
    ("touches", "then"),
    [
        (["In Cyrus’s own turn", "End turn"], ("Ana", "8")),
        (["Before Cyrus’s turn", "Out"], ("Ana", "9")),
    ],
)
def test_under_the_banner_the_mover_may_have_fallen_or_fought(table, touches, then):
    table.start("Reign", players=3)
    table.press(*["go"] * 11)
    table.wait(FALL)
    table.touch("seat 2", "Out", *touches)
    assert to_move(table) == then


def test_catching_up_counts_no_turn_for_a_seat_that_never_had_it(table):
    table.start("Reign", players=4)
    table.touch("End turn", "seat 1", "Out before this turn", "seat 3", "catch up")
    assert to_move(table) == ("Dee", "9")


@pytest.mark.parametrize(("answer", "countdown"), [("No", "10"), ("Yes", "9")])
def test_catching_up_past_a_seat_that_has_just_gone_out_asks(table, answer, countdown):
    table.start("Reign", players=3)
    table.touch("seat 1", "Out", "seat 2", "catch up")
    assert table.reads("header") == "Did Ben play a turn before going out?"
    table.touch(answer)
    assert to_move(table) == ("Cyrus", countdown)


def test_the_log_shows_which_of_two_like_entries_was_struck(table):
    table.start("Reign")
    table.touch(*["End turn"] * 3, "Log", "Strike 2")
    assert (table.reads("entry 2"), table.reads("struck 1")) == ("Ben ended turn 2", "Removed")
    table.touch("Undo")
    assert "struck 1" not in table.page.readouts


def test_a_game_reopened_with_its_mover_out_asks_whether_that_turn_was_played(table):
    table.start("Reign", players=3, details=[ARMIES])
    table.touch("seat 2", "Out", "End turn", "seat 1", "Out")
    table.wait(9)
    table.touch("result 2", "count 2", "2", "Set", "Set armies")
    assert table.reads("header") == "When did Ben lose the last piece?"
    table.touch("Before Ben’s turn")
    assert to_move(table) == ("Cyrus", "10")


def test_a_seat_that_is_out_cannot_catch_up_and_is_left_on_the_board(table):
    table.start("Reign", players=3)
    table.touch("seat 2", "Out")
    table.press("seat3", "seat3")
    assert (table.screen, table.reads("header")) == ("ReignBoard", "Cyrus is already out")
