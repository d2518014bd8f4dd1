"""What every game shares: undo, History, set-up, results, the ring and the menu."""

import re

import pytest

from companion.ui.games.reign.board import ReignBoard
from companion.ui.toolkit import theme
from companion.ui.toolkit.marks import Box
from hardware.events import Ignored, Status
from hardware.faults import Fault
from tests.plays import stored
from tests.table import Table


def finished_ragami(table):
    table.start("Ragami")
    table.touch("Resolve 0", "die 1", "Resolve 0", "die 1", "Resolve 1", "die 5")
    table.touch("End game", "Final scores")


def test_undo_and_redo_name_their_entry_and_outlive_a_restart(table):
    table.start("Ragami")
    table.touch("+1 0", "Resolve 1", "die 4", "Undo")
    table.restart()
    assert (table.reads("header"), table.each("vp")) == ("Undid: Ben resolved a 4", ["1", "0"])
    table.touch("Undo", hold=0.8)
    assert (table.reads("header"), table.each("vp")) == ("Redid: Ben resolved a 4", ["1", "4"])
    table.press("undo", "undo", "undo")
    assert table.reads("header") == "There is nothing to undo"
    table.hold("undo")
    assert table.each("vp") == ["1", "0"]


def test_the_log_strikes_an_entry_and_undo_brings_it_back(table):
    table.start("Ragami")
    table.touch("+1 0", "Resolve 1", "die 4", "+1 1", "Log")
    assert table.reads("entry 2") == "Ben resolved a 4"
    table.touch("Strike 2", "Back")
    assert table.each("vp") == ["1", "1"]
    table.touch("Undo")
    assert table.each("vp") == ["1", "5"]


def test_bonuses_land_one_at_a_time_and_then_the_tie_break_is_spelt_out(table):
    finished_ragami(table)
    seen = []
    for _ in range(4):
        seen.append((table.reads("headline"), table.each("total")))
        table.wait(1.21)
    assert seen == [
        ("Before the bonuses…", ["2", "5"]),
        ("Ben: +4 second-most conflicts", ["2", "9"]),
        ("Ana: +7 most conflicts", ["9", "9"]),
        ("Ana wins", ["9", "9"]),
    ]
    assert table.reads("story") == "Tied on 9: Ana resolved more conflicts, 2 to 1"
    assert table.reads("working 0") == "2 VP + 7 most conflicts"


def test_a_touch_skips_the_finale_and_a_stray_go_starts_nothing(table):
    finished_ragami(table)
    table.touch("Rematch")
    assert table.reads("headline") == "Ana wins"
    table.press("go", "go", "seat1")
    assert (table.screen, len(table.play.journal)) == ("Results", 4)


def test_after_a_restart_the_end_of_a_game_can_still_be_undone(table):
    finished_ragami(table)
    table.restart()
    assert table.screen == "Home"
    table.touch("Results", "Undo")
    assert table.each("vp") == ["2", "5"]


def test_a_result_can_be_corrected(table):
    finished_ragami(table)
    table.wait(9)
    table.touch("result 1", "Leftover cubes: 0", "2", "Set")
    assert (table.reads("headline"), table.each("total")) == ("Ben wins", ["9", "10"])


def test_a_number_outside_its_range_is_refused_with_the_range(table):
    table.start("Reign")
    table.touch("countdown", "4", "5", "Set")
    assert table.reads("header") == "The number must be from 1 to 11, not 45"


def test_a_new_game_shelves_the_old_one(table):
    table.start("Ragami")
    table.touch("+1 0")
    old = table.app.open_play.info.id
    table.go_home()
    table.start("Reign")
    assert table.reads("header") == "The unfinished Ragami is kept in Past games"
    table.go_home()
    table.touch("Past games", f"play {old}", "Resume")
    table.restart()
    assert table.each("vp") == ["1", "0"]


def test_set_up_remembers_the_table_and_its_house_rules(table):
    table.set_up("Ragami", players=3)
    table.touch("colour 0", "blue", "first 1", "House rules", "target −", "Done", "Start")
    table.touch("End game", "Final scores")
    table.saved()
    assert table.reads("subtitle") == "House rules: VP target 29"
    assert table.play.setup.first == 1
    table.restart()
    table.touch("Ragami", "Start")
    assert table.play.setup.colours == ("blue", "green", "yellow")
    assert table.play.setup.house_rules == {"target": 29, "first_bonus": 7, "second_bonus": 4}


def test_a_recent_name_that_is_already_seated_swaps_places(table):
    table.start("Reign")
    table.go_home()
    table.touch("Reign", "name 0", "recent Ben")
    assert table.app.stack.top.setup.roles == ("samurai", "barbarians")
    table.touch("role 1", "Start")
    assert table.play.setup.players == ("Ben", "Ana")
    assert table.play.setup.roles == ("barbarians", "samurai")


def test_the_keyboard_reaches_accented_letters_and_names_survive_saving(table):
    table.touch("Regime", "Players +", "name 0", "z", "o", "àéñ", "ë", "Done")
    table.touch("name 1", "łšő", "ł", "abc", *"ukasz", "Done", "name 2", "абв", *"дима", "Done")
    table.touch("Start")
    table.saved()
    assert stored(table.data)[0][0].setup.players == ("Zoë", "Łukasz", "Дима")


def test_a_renamed_player_keeps_the_log_and_undo(table):
    table.start("Ragami")
    table.touch("+1 0", "Menu", "Players", "Rename 0")
    table.type_name("ben")
    assert table.reads("header") == "Two players are called ben"
    table.type_name("[b]x")
    table.restart()
    table.touch("Undo")
    assert table.reads("header") == "Undid: [b]x +1 VP, now 1"
    table.go_home()
    table.touch("Reign")
    assert table.reads("name 0") == "[b]x"


def test_a_player_can_leave(table):
    table.start("Ragami", players=3)
    table.touch("Resolve 2", "die 3", "Menu", "Players", "Leave 2")
    assert (table.reads("tags 2"), table.reads("vp 2")) == ("has left", "3")
    assert not table.says("+7")


def test_the_lock_stops_touches_but_not_buttons(table):
    table.start("Ragami")
    keys = table.places_of_keys()
    table.touch("Menu", "Table view")
    table.touch_at(keys["+1 0"], keys["undo"])
    table.touch("Unlock")
    table.press("seat2")
    assert table.each("vp") == ["0", "1"]
    table.touch("Unlock", hold=0.8)
    table.touch("+1 0")
    assert table.each("vp") == ["1", "1"]


def test_a_touch_on_a_screen_that_has_only_just_appeared_does_nothing(table):
    table.start("Ragami")
    table.touch("+1 0", after=0.2)
    assert table.reads("vp 0") == "0"


def test_a_double_tap_does_not_also_press_what_appears_under_the_finger(table):
    table.start("Ragami", players=4)
    x, y = table.control("Resolve 3").rect.centre
    table.touch("Resolve 3")
    assert table.control("die 6").rect.holds(x, y)
    table.wait(0.3)
    table.finger(True, x, y)
    assert not table.play.steps
    table.touch("die 1", after=0)
    table.touch("+1 0", "Log")
    x, y = table.control("Strike 2").rect.centre
    table.touch("Strike 2")
    table.wait(0.3)
    table.finger(True, x, y)
    assert len(table.play.steps) == 1


def test_a_double_go_does_not_confirm_a_form_unseen(table):
    table.start("Ragami")
    table.press("go")
    table.press("go", after=0.15)
    assert (table.screen, table.reads("header")) == ("LeftoverCubes", "Second press ignored")


def test_each_undo_in_a_form_shows_and_a_refusal_clears_at_the_next_touch(table):
    table.start("Reign", details=["Count Power Stones"])
    table.touch("Battle", "stone 0", "Back", "level 0 1")
    table.press("seat3")
    table.touch(*["level 0 1"] * 2)
    assert table.reads("header") == "Which level is each piece?"
    table.press("undo", "undo")
    assert table.screen == "ReignBoard"


def test_added_seats_are_named_for_their_place(table):
    table.set_up("Regime", players=4, names=["Ana"])
    assert [table.reads(f"name {seat}") for seat in (1, 2, 3)] == [
        "Player 2",
        "Player 3",
        "Player 4",
    ]


def test_a_touch_only_wakes_a_dimmed_screen_but_a_button_also_acts(table):
    table.start("Ragami")
    keys = table.places_of_keys()
    table.wait(601)
    assert 0 < table.app.light < 1
    table.touch_at(keys["+1 0"])
    assert (table.app.light, table.reads("vp 0")) == (1, "0")
    table.press("seat1", after=601)
    assert (table.app.light, table.reads("vp 0")) == (1, "1")


def test_a_hold_shows_its_progress_and_never_also_taps(table):
    table.start("Reign")
    table.button("go", True)
    table.wait(0.35)
    bar = table.inputs.marks()[-1]
    assert isinstance(bar, Box)
    assert 350 < bar.rect.w < 450
    table.wait(0.4)
    table.button("go", False)
    assert table.find("Table view")
    assert not table.play.steps


def test_the_ring_returns_to_the_usual_next_action(table):
    table.start("Reign", details=["Count armies"])
    table.choose("lose 1")
    assert table.ring == table.control("End turn").id
    table.press("next")
    table.wait(11)
    assert table.ring == table.control("End turn").id


def test_prev_and_next_change_an_open_number(table):
    table.start("Ragami")
    table.choose("End game", "count 1")
    table.press("next", hold=1)
    assert table.reads("count 1") == "10"
    table.press(*["prev"] * 8, "go")
    assert table.reads("count 1") == "2"
    table.choose("Final scores")
    assert table.play.state.cubes == (0, 2)


def test_a_stuck_button_is_named_and_the_others_carry_on(table):
    table.start("Reign")
    table.button("undo", True)
    table.wait(16)
    assert table.reads("header") == "The UNDO button is stuck down, and ignored"
    table.press("go")
    assert table.reads("countdown") == "10"


def test_a_seat_button_counts_while_someone_reads_the_rules(table):
    table.start("Ragami")
    table.touch("Menu", "Rules")
    table.press("seat1")
    assert (table.screen, table.reads("header")) == ("Reference", "Ana +1 VP, now 1")


def test_the_hardware_page_shows_buttons_and_the_roller_live(table):
    table.touch("Settings", "Hardware")
    table.hear(Status("dice", "dice roller ready"))
    table.hear(Ignored("Rolling..."))
    table.button("undo", True)
    assert (table.reads("undo"), table.reads("go")) == ("down", "up")
    assert table.reads("roller") == "dice roller ready"
    assert table.says("Rolling...")
    table.button("undo", False)
    table.press("go")
    assert (table.screen, table.cues[-1]) == ("Hardware", "win")


def test_it_can_be_switched_off_by_buttons(table):
    table.start("Reign")
    table.hold("go")
    assert not table.find("Shut down")
    table.choose("Settings", "Shut down")
    assert table.ring == table.control("Back").id
    table.saved()
    table.choose("Switch off")
    assert (table.reads("power"), table.switched_off) == ("Switching off…", False)
    table.press("undo", "seat1", "go")
    table.hold("go")
    assert (table.reads("power"), table.switched_off) == ("Switching off…", True)
    assert not table.play.journal


def test_a_refusal_to_switch_off_brings_the_game_back(table):
    table.start("Reign")
    table.saved()
    table.touch("Menu", "Settings", "Shut down", "Switch off")
    table.wait(3)
    table.refusal = "Access denied"
    table.wait(1)
    assert table.reads("header") == "Not switched off: Access denied"
    table.touch("Back", "End turn")
    assert table.reads("countdown") == "10"


def test_a_settings_mistake_is_shown_and_play_goes_on(tmp_path):
    table = Table(tmp_path, problems=["settings.toml: buttons.go: 99 is not a GPIO pin"])
    table.hear(Status("dice", "no dice roller found", Fault.MISSING))
    assert table.app.notices.showing == (
        "settings.toml: buttons.go: 99 is not a GPIO pin",
        theme.WARNING,
    )
    table.start("Reign")
    table.touch("End turn")
    assert table.reads("countdown") == "10"
    table.close()


def test_a_screen_that_fails_cannot_end_the_app(tmp_path, monkeypatch):
    table = Table(tmp_path)
    table.start("Reign")
    monkeypatch.setattr(ReignBoard, "draw", lambda self, page: 1 / 0)
    table.restart()
    assert table.says("Something went wrong")
    table.start("Ragami")
    assert table.each("vp") == ["0", "0"]
    table.close()


def put_finger_on(table, finger, place, seconds=0.08):
    """Lands a finger and waits. Returns what lifts that finger."""
    table.inputs.touch(finger, True, *place, table.now)
    table.wait(seconds)
    return lambda: table.inputs.touch(finger, False, *place, table.now)


def test_all_of_a_waking_gesture_does_nothing(table):
    table.start("Tally")
    keys = table.places_of_keys()
    table.wait(601)
    for _ in range(3):
        lift = put_finger_on(table, 1, keys["+1 0"])
        lift()
        table.wait(0.3)
    table.wait(601)
    lifts = [put_finger_on(table, 1, keys["+1 0"], 0.9), put_finger_on(table, 2, keys["end game"])]
    for lift in lifts:
        lift()
    assert not table.play.journal
    table.touch("+1 0")
    assert table.reads("score 0") == "1"


def test_a_finger_left_on_the_glass_does_not_keep_it_asleep(table):
    table.start("Tally")
    keys = table.places_of_keys()
    table.wait(601)
    put_finger_on(table, 7, keys["+1 1"], 4)
    table.touch("+1 0")
    assert table.each("score") == ["1", "0"]


@pytest.mark.parametrize("game", ["Reign", "Regime", "Ragami"])
def test_the_first_player_can_be_picked_at_random(table, game):
    table.set_up(game, players=3)
    picked = set()
    for _ in range(60):
        table.touch("Random starter")
        said = table.reads("header")
        picked.add(said)
    table.touch("Start")
    assert len(picked) == 3
    assert said == f"{table.play.state.name(table.play.setup.first)} goes first"


@pytest.mark.parametrize("game", ["Reign", "Regime", "Ragami"])
def test_only_with_seat_buttons_does_the_board_say_what_they_do(table, game):
    table.start(game)
    assert not table.says("Your button")
    table.settings_file.write_text("buttons.enabled = true")
    table.restart()
    assert re.fullmatch("Your button: tap .+, hold .+", table.reads("subtitle"))
    table.hear(Status("buttons", "no buttons", Fault.MISSING))
    table.wait(9)
    assert not table.says("Your button")


def charted(table):
    return [point.figures for point in table.app.stack.top.points]


def test_the_chart_does_not_plot_a_correction_as_play(table):
    table.start("Ragami")
    table.touch("Resolve 0", "die 6", "+1 1", "vp 0", "2", "Set", "End game", "Final scores")
    table.wait(9)
    table.touch("Chart")
    assert charted(table) == [(0, 0), (2, 0), (2, 1), (9, 1)]
    table.touch("Back", "result 1", "VP: 1", "2", "0", "Set", "Chart")
    assert charted(table) == [(0, 0), (2, 0), (2, 20), (9, 20)]


@pytest.mark.parametrize(
    ("game", "facts"),
    [
        ("Reign", ["centre is safe", "clockwise"]),
        ("Regime", ["Reshuffle the discards", "return to the grid"]),
        (
            "Ragami",
            ["Cleansing", "3 cards at most", "two Ragami at most", "block beside the conflict"],
        ),
    ],
)
def test_the_rules_read_through_from_the_first_page_on_go_alone(table, game, facts):
    table.touch(game, "Rules")
    topics = [id_ for id_ in table.page.controls if id_ != "back"]
    read = []
    for _topic in topics:
        table.press("go")
        read += [fact for fact in facts if table.says(fact)]
    assert table.reads("header") == f"{game}: Unclear rules"
    assert set(read) == set(facts)


def test_setting_a_house_rule_to_its_own_value_is_no_step_to_undo(table):
    table.set_up("Ragami", 3)
    table.touch("first 1", "House rules", "target", "Set", "Done")
    table.press("undo")
    table.touch("Start")
    assert table.play.setup.first == 0
