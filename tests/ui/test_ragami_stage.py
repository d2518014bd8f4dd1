"""Ragami's steps between rounds, its last round, its Table view and its keys to the rules."""

import pytest

from companion.ui.games.ragami.steps import STEPS
from companion.ui.toolkit import theme
from companion.ui.toolkit.marks import Box, Text
from tests.phone import Phone

ROUNDS = "Rounds and chips"
DICE = "The six conflict dice"


def with_dice(table, *dice, players=2):
    table.start("Ragami", players, details=[DICE])
    table.roll(*dice)
    table.touch("Place")


def steps(table):
    return list(table.page.groups["steps"].members)


def fill_of(table, key):
    rect = table.control(key).rect
    [box] = [mark for mark in table.page.marks if isinstance(mark, Box) and mark.rect == rect]
    return box.colour


def is_sunset(table):
    return "moment" in table.page.readouts


@pytest.fixture
def at_29(table):
    table.start("Ragami", players=3, details=[ROUNDS])
    table.touch("vp 0", "2", "9", "Set")
    return table


# Between rounds


def test_next_step_walks_the_steps_and_never_starts_the_round(table):
    table.start("Ragami", players=3, details=[ROUNDS])
    table.touch("Next round")
    instructions = [table.reads("instruction")]
    places = {table.control("start round").rect}
    while table.find("Next step"):
        table.touch("Next step")
        instructions.append(table.reads("instruction"))
        places.add(table.control("start round").rect)
    assert instructions == [
        "Ben starts the round",
        "Raise every conflict die by 1",
        "Raise every Virtue die by 1",
        "Roll each conflict die that is off the board",
        "Anyone may turn 3 Virtue dots into 1 VP",
        "Ana rolls the action dice",
    ]
    assert (len(places), table.ring, table.play.state.round) == (1, "start round", 1)


def test_keys_show_only_in_the_step_that_needs_them(table):
    table.start("Ragami", details=[ROUNDS])
    table.touch("Next round")
    for step in steps(table):
        table.touch(step)
        assert bool(table.find("chips 1")) == (step == "new conflicts")
        assert bool(table.find("+1 0")) == (step == "virtue to vp")


def test_steps_that_do_not_apply_are_left_out(table):
    with_dice(table, 1, 2, 3, 4, 5, 5)
    table.touch("Next round")
    assert steps(table) == [step.id for step in STEPS if step.id != "new conflicts"]
    table.touch("Back")
    for slot in range(6):
        table.touch(f"die {slot}", "off")
    table.touch("Next round")
    assert steps(table) == [step.id for step in STEPS if step.id != "conflicts grow"]


@pytest.mark.parametrize(("dice", "new"), [((1, 2), 0), ((6, 2), 1), ((6, 6), 2)])
def test_a_round_costs_two_touches_and_one_for_each_new_die(table, dice, new):
    with_dice(table, *dice, 1, 1, 1, 1)
    before = table.touches
    table.touch("Next round", "start round", *["face 4"] * new)
    assert (table.touches - before, table.reads("round")) == (2 + new, "Round 2")
    assert table.play.state.chips == 18 - new


def test_start_round_asks_only_for_what_it_lacks(table):
    table.start("Ragami", details=[ROUNDS])
    table.touch("Next round", "start round")
    assert table.reads("question") == "How many chips were drawn?"
    table.touch("chips 2")
    assert table.reads("chips") == "16 chips left"
    table.touch("Next round", "new conflicts", "chips 4", "chips 3", "Next step")
    assert table.play.state.round == 2
    table.touch("start round")
    assert table.reads("chips") == "13 chips left"


def test_turning_to_another_step_calls_off_the_start(table):
    table.start("Ragami", details=[ROUNDS])
    table.touch("Next round", "start round", "virtue to vp", "new conflicts", "chips 2")
    assert table.screen == "NextRoundForm"


def test_rolled_dice_wait_for_a_person_and_the_action_dice_are_not_taken(table):
    with_dice(table, 6, 6, 1, 1, 1, 1)
    table.touch("Next round", "action dice")
    table.roll(5)
    assert "no die is waiting" in table.reads("header")
    table.touch("start round")
    table.roll(3)
    table.touch("Roll")
    assert (table.screen, table.ring) == ("NextRoundForm", "start round")
    table.press("go")
    assert (table.play.state.round, table.play.state.dice[0]) == (2, 3)


def test_a_seat_button_counts_on_any_step_and_the_step_stays(at_29):
    at_29.touch("Next round")
    at_29.press("seat2", "seat2", "seat3")
    at_29.saved()
    assert at_29.reads("subtitle") == "Pending VP: Ben +2, Cyrus +1"
    assert at_29.reads("instruction") == "Ben starts the round"


def test_the_undo_key_takes_back_a_vp_and_leaves_the_chips(at_29):
    at_29.touch("Next round", "virtue to vp", "+1 1", "+1 2", "new conflicts", "chips 2")
    at_29.touch("Next step", "Undo", "start round")
    assert (at_29.each("vp"), at_29.reads("chips")) == (["29", "1", "0"], "17 chips left")


def test_a_phone_that_frees_a_die_adds_the_step_that_places_it(table):
    with_dice(table, 1, 2, 3, 4, 5, 5)
    table.phones_on()
    ana = Phone(table, 0)
    table.touch("Next round", "virtue grows")
    ana.press("die 3")
    assert table.reads("instruction") == "Raise every Virtue die by 1"
    table.touch("Next step")
    assert table.reads("instruction") == "Roll and place 1 conflict die"


def test_if_it_ended_now_counts_what_is_pending(at_29):
    at_29.touch("Next round", "virtue to vp", "+1 1", "Back", "Menu", "If it ended now")
    assert at_29.each("total") == ["29", "1", "0"]


# The board


@pytest.mark.parametrize("details", [[], [ROUNDS]])
def test_end_game_is_bright_only_in_the_last_round(table, details):
    table.start("Ragami", details=details)
    assert not table.find("End game") or fill_of(table, "End game") == theme.TILE
    table.touch("vp 0", "3", "0", "Set")
    assert fill_of(table, "End game") == table.page.accent


def test_a_seat_shows_both_of_its_tags(table):
    table.start("Ragami", players=3, details=[ROUNDS])
    table.touch("+1 2")
    assert table.reads("tags 0") == "starts · tied fewest VP"


# The last round


def test_the_sun_sets_once_and_the_screen_then_rests(at_29):
    at_29.touch("+1 0")
    assert at_29.cues[-1] == "last_round"
    at_29.wait(1)
    assert at_29.reads("cause") == "Ana has 30 VP"
    at_29.wait(1.01)
    assert not at_29.app.stack.motion.is_moving
    assert (at_29.reads("vp 0"), at_29.reads("round")) == ("30", "Last round")
    at_29.touch("+1 0", "Undo", "Undo")
    at_29.hold("undo")
    at_29.restart()
    assert at_29.cues.count("last_round") == 1
    assert not at_29.app.stack.motion.is_moving


def test_keys_stay_and_act_under_the_sunset_and_a_touch_on_the_sky_only_ends_it(at_29):
    keys = [at_29.control(id_).rect for id_ in ("+1 1", "resolve 2", "undo")]
    sky = at_29.control("vp 1").rect.centre
    at_29.touch("+1 0")
    at_29.wait(1)
    assert [at_29.control(id_).rect for id_ in ("+1 1", "resolve 2", "undo")] == keys
    at_29.finger(True, *sky)
    at_29.finger(False, *sky)
    assert (at_29.screen, is_sunset(at_29)) == ("RagamiBoard", False)
    at_29.touch("Undo", "+1 0", "+1 1")
    assert (at_29.each("vp"), is_sunset(at_29)) == (["30", "1", "0"], False)


def test_each_seat_keeps_its_name_and_vp_above_its_keys_all_through_the_sunset(at_29):
    at_29.touch("+1 0")
    at_29.wait(0.02)
    while at_29.app.stack.motion.is_moving:
        [sky] = [mark for mark in at_29.page.marks if isinstance(mark, Box) and mark.rect.x == 0]
        texts = [mark for mark in at_29.page.marks if isinstance(mark, Text)]
        in_sight = [mark for mark in texts if mark.rect.y >= sky.rect.bottom]
        for seat, words in enumerate([{"Ana", "30"}, {"Ben", "0"}, {"Cyrus", "0"}]):
            key = at_29.control(f"+1 {seat}").rect
            above_key = key._replace(y=0, h=key.y)
            assert words <= {mark.text for mark in in_sight if above_key.holds(*mark.rect.centre)}
        at_29.wait(0.05)


@pytest.mark.parametrize("view", ["keys", "locked", "dimmed"])
def test_a_phone_brings_the_sunset_and_another_ends_it(at_29, view):
    at_29.phones_on()
    ana = Phone(at_29, 0)
    ben = Phone(at_29, 1)
    if view == "locked":
        at_29.lock()
    if view == "dimmed":
        at_29.wait(11 * 60)
    ana.press("+1")
    at_29.wait(0.5)
    assert is_sunset(at_29)
    ben.press("+1")
    assert (is_sunset(at_29), at_29.each("vp")) == (False, ["30", "1", "0"])
    assert at_29.cues.count("last_round") == 1


@pytest.mark.parametrize(
    ("button", "vp"), [("seat2", ["30", "1", "0"]), ("undo", ["29", "0", "0"])]
)
def test_a_button_acts_at_once_under_the_sunset_in_table_view(at_29, button, vp):
    at_29.lock()
    at_29.press("seat1")
    at_29.wait(0.5)
    assert is_sunset(at_29)
    at_29.press(button)
    assert (is_sunset(at_29), at_29.each("vp")) == (False, vp)
    assert list(at_29.page.controls) == ["unlock"]


def test_the_last_chip_brings_the_sunset_too(at_29):
    at_29.touch("round", "chips", "2", "Set", "Next round", "start round", "chips 2")
    at_29.wait(1)
    assert at_29.reads("cause") == "No location chip is left"


def test_without_motion_there_is_only_the_sound_and_the_still_picture(at_29):
    at_29.touch("Menu", "Settings", "Motion", "Back", "+1 0")
    at_29.wait(1)
    assert (is_sunset(at_29), at_29.cues[-1]) == (False, "last_round")
    assert at_29.reads("round") == "Last round"


# Table view


def tower(table, colour):
    fill = theme.SEATS[colour]
    [box] = [mark for mark in table.page.marks if isinstance(mark, Box) and mark.colour == fill]
    return box.rect


def test_table_view_shows_the_race_while_the_buttons_play_on(at_29):
    at_29.touch("Menu", "Table view")
    at_29.press("seat2", "seat2")
    assert list(at_29.page.controls) == ["unlock"]
    assert (at_29.each("vp"), at_29.reads("target")) == (["29", "2", "0"], "30 VP")
    assert tower(at_29, "yellow").h > tower(at_29, "green").h > tower(at_29, "blue").h
    at_29.press("seat1")
    at_29.wait(1)
    assert is_sunset(at_29)
    at_29.wait(1.1)
    assert at_29.reads("round") == "Last round: play to its end"
    assert tower(at_29, "yellow").y == pytest.approx(at_29.readout("target").rect.bottom)


def test_table_view_has_every_figure_on_one_line_and_pending_vp_under_its_own(at_29):
    at_29.touch("Resolve 1", "die 4", "Next round", "virtue to vp", "+1 2", "Back")
    at_29.lock()
    figures = [at_29.readout(f"vp {seat}") for seat in range(3)]
    assert len({(mark.rect.y, mark.size) for mark in figures}) == 1
    assert at_29.readout("pending 2").rect.y == figures[2].rect.bottom
    assert (at_29.reads("resolved 1"), at_29.reads("bonus 1")) == ("1 resolved", "+7 bonus")
    assert "bonus 0" not in at_29.page.readouts


def test_table_view_hides_the_bonus_with_the_standings(at_29):
    at_29.touch("Resolve 1", "die 4", "Menu", "Details", "Standings so far", "Back")
    at_29.lock()
    assert not at_29.says("bonus")


def test_a_dimmed_board_shows_the_race_and_the_waking_touch_scores_nothing(at_29):
    key = at_29.places_of_keys()["+1 0"]
    at_29.wait(11 * 60)
    assert (at_29.reads("target"), at_29.page.controls) == ("30 VP", {})
    at_29.touch_at(key)
    assert (at_29.reads("vp 0"), bool(at_29.find("+1 0"))) == ("29", True)


def test_a_conflict_resolved_by_the_buttons_leads_back_to_table_view(at_29):
    at_29.lock()
    at_29.hold("seat2")
    at_29.choose("die 4")
    assert (list(at_29.page.controls), at_29.reads("vp 1")) == (["unlock"], "4")


def test_a_round_begun_by_the_buttons_leads_back_to_table_view(at_29):
    at_29.lock()
    at_29.press("go", "go", "seat1")
    at_29.choose("start round", "chips 2")
    at_29.wait(0.5)
    assert (is_sunset(at_29), list(at_29.page.controls)) == (True, ["unlock"])


def test_go_in_table_view_only_shows_the_keys(at_29):
    at_29.touch("Menu", "Table view")
    at_29.press("go")
    assert (at_29.screen, at_29.ring) == ("RagamiBoard", "next round")


# Help in place


@pytest.mark.parametrize(
    ("way", "topic"),
    [
        (["Resolve 0"], "Success and failure"),
        (["Resolve 0", "Calculator", "die 2"], "Conflicts"),
        (["die 0"], "Cards for conflicts"),
        (["Next round", "conflicts grow"], "Between rounds"),
        (["Next round", "virtue to vp", "+1 0"], "Starting a round"),
        (["Menu", "End game"], "VP and the end"),
        (["Menu", "Details", DICE, DICE], "Set-up"),
        (["Menu", "Details", ROUNDS, ROUNDS], "Between rounds"),
    ],
)
def test_each_page_leads_to_its_rule_and_back(table, way, topic):
    with_dice(table, 1, 2, 3, 4, 5, 6)
    table.touch(*way)
    marks = table.page.marks
    table.touch("Rules")
    assert topic in table.reads("header")
    table.touch("Back")
    assert table.page.marks == marks


@pytest.mark.parametrize(("players", "chips"), [(2, 18), (3, 19), (4, 20)])
def test_laying_the_table_suits_the_number_of_players(table, players, chips):
    table.set_up("Ragami", players)
    table.touch("Lay the table")
    assert table.says(f"{chips} chips are left")
    assert table.says("neutral Saint") == (players < 4)
    assert table.says("take out the card") == (players == 2)


# Whole games


@pytest.mark.parametrize("way", ["touch", "choose"])
def test_a_whole_game_by_touch_and_by_buttons_and_roller(table, way):
    use = getattr(table, way)
    use("Ragami", DICE, "Start")
    table.roll(6, 6, 6, 6, 2, 1)
    use("Place", "resolve 0", "die 1", "resolve 0", "die 2", "resolve 1", "die 5")
    use("next round", "next step", "next step", "next step")
    table.roll(6, 6, 5, 4, 3)
    use("next step", "+1 1", "next step", "start round")
    assert (table.each("vp"), table.reads("chips")) == (["12", "3"], "13 chips left")
    use("resolve 0", "die 1", "resolve 0", "die 2", "resolve 0", "die 3", "+1 0")
    table.wait(1)
    assert is_sunset(table)
    use("end game", "confirm")
    table.wait(20)
    assert table.each("total") == ["37", "7"]
