"""Reign's dial, the fall of a zone, Table view, and the keys to its rules."""

import pytest

from companion.ui.games.reign.board import COUNTDOWN
from companion.ui.toolkit import theme
from companion.ui.toolkit.marks import Shape
from tests.phone import Phone
from tests.scenes.reign import FALL, end_turns_until, set_house_rules

ARMIES, STONES = "Count armies", "Count Power Stones"


def dial(table):
    """Lists the seat of each coloured segment, from the present turn to the gold."""
    state = table.play.state
    seat_of = {theme.SEATS[state.setup.colour(seat)]: seat for seat in state.seats}
    shapes = [mark for mark in table.page.marks if isinstance(mark, Shape)]
    colours = [shape.colour for shape in shapes if shape.centre == COUNTDOWN.centre]
    return [seat_of[colour] for colour in colours if colour in seat_of]


def is_moving(table):
    return table.app.stack.motion.is_moving


def test_the_final_battle_says_how_to_finish_and_leads_with_out(table):
    table.start("Reign", players=3)
    how_to_finish = "No pieces left? Tap that name.\nThe last player in wins."
    end_turns_until(table, lambda state: state.final_battle)
    table.wait(3)
    assert table.reads("outlook") == how_to_finish
    end_turns_until(table, lambda state: not state.disaster)
    assert table.reads("outlook") == how_to_finish
    winner = table.play.state.next_seat(table.play.state.turn)
    table.touch(f"seat {winner}")
    assert table.control("out").rect.bottom < table.control("catch up").rect.y
    assert not table.says("countdown")
    table.press("go")
    assert table.play.state.turn == winner
    for seat in {0, 1, 2} - {winner}:
        table.touch(f"seat {seat}", "Out")
    assert table.play.state.finished


def test_the_dial_drains_turn_by_turn(table):
    table.start("Reign", players=4)
    assert dial(table) == [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2]
    table.touch(*["End turn"] * 14)
    assert dial(table) == [2, 3, 0, 1, 2, 3]
    assert table.reads("outlook") == "The next zone falls in 6 turns"
    assert table.reads("last to play") == "Dee plays the last of them"


def test_only_the_last_turn_says_that_the_zone_falls_after_it(table):
    table.start("Reign", players=4)
    table.touch(*["End turn"] * 10)
    assert table.reads("outlook") == "A zone falls after this turn"
    assert table.each("turns") == ["0", "0", "1", "0"]
    assert table.readout("turns 0").colour == theme.FAINT
    table.touch("End turn")
    table.wait(FALL)
    assert table.reads("outlook") == "The next zone falls in 9 turns"


def test_the_body_asks_for_the_first_card_until_a_turn_has_ended(table):
    prompt = "Turn over a Disaster Card"
    table.start("Reign", details=[ARMIES])
    table.touch("lose 1")
    assert table.reads("outlook") == prompt
    table.touch("End turn")
    assert not table.says(prompt)
    table.touch("Undo", "Menu", "Table view")
    assert table.reads("outlook") == prompt


def test_beside_an_army_the_turns_are_a_small_tag(table):
    table.start("Reign", players=4, details=[ARMIES])
    assert table.each("warning") == ["3 turns", "3 turns", "3 turns", "2 turns"]
    assert table.readout("army 0").size > 2 * table.readout("warning 0").size
    table.touch(*["End turn"] * 8)
    assert table.each("warning") == ["1 turn", "1 turn", "1 turn", "plays after\nthe fall"]


def test_the_referee_asks_in_the_body_too(table):
    table.start("Reign", players=3)
    table.roll(3, 3)
    prompts = [table.reads("prompt")]
    for touches in (["defender 1"], ["level 0 1", "level 1 1"], ["face 2"]):
        table.touch(*touches)
        prompts.append(table.reads("prompt"))
    assert prompts == [
        "Who does Ana attack?",
        "Which level is each piece?",
        "A tie at 4: roll again",
        "Ben’s Battle Die",
    ]


@pytest.mark.parametrize(
    ("turns", "when"), [(6, "in 5 turns"), (7, "after Cyrus"), (10, "after this turn")]
)
def test_table_view_names_a_seat_only_if_its_next_turn_brings_the_fall(table, turns, when):
    table.start("Reign", players=4)
    table.touch("Menu", "Table view")
    table.press(*["go"] * turns)
    assert table.reads("outlook") == f"A zone falls\n{when}"


def test_table_view_says_what_the_armies_count_and_whose_they_are(table):
    table.start("Reign", players=4, details=[ARMIES])
    table.touch("Menu", "Table view")
    assert (table.reads("unit"), table.says("Dee")) == ("Pieces", True)
    table.press(*["go"] * 56)
    assert table.each("unit") == ["pieces"] * 4


def test_the_dial_follows_house_rules_seats_that_are_out_and_corrections(table):
    table.set_up("Reign", players=4)
    set_house_rules(table, first_countdown=5)
    table.touch("Start", "seat 0", "Out in this turn")
    assert dial(table) == [0, 1, 2, 3, 1]
    table.touch("End turn", "seat 2", "Out", "countdown", "7", "Set")
    assert dial(table) == [1, 3, 1, 3, 1, 3, 1]
    assert table.each("warning")[0] == "out"


def test_ending_a_turn_makes_few_new_shapes(table):
    table.start("Reign", players=4)
    before = set(table.page.marks)
    table.touch("End turn")
    new = [mark for mark in table.page.marks if isinstance(mark, Shape) and mark not in before]
    assert len(new) <= 4


def test_a_zone_falls_for_two_seconds_and_settles_into_the_banner(table):
    table.start("Reign")
    table.touch(*["End turn"] * 11)
    assert (is_moving(table), table.cues[-1], len(table.play.steps)) == (True, "fall", 11)
    assert table.says("6 zones are left")
    keys = {id_: table.control(id_).rect for id_ in ("battle", "end turn", "undo", "menu")}
    frames = set()
    while is_moving(table):
        assert keys == {id_: table.control(id_).rect for id_ in keys}
        frames.add(tuple(table.page.marks))
        table.wait(0.1)
    assert 15 < len(frames) <= 10 * FALL + 1
    assert table.says("Remove the zone on the card")
    assert table.find("Anyone out?")


@pytest.mark.parametrize("after", [0.6, 1.73])
def test_a_touch_where_a_hidden_key_will_be_only_ends_the_fall(table, after):
    table.start("Reign", details=[ARMIES])
    place = table.control("seat 0").rect.centre
    table.touch(*["End turn"] * 11)
    table.wait(after)
    table.finger(True, *place)
    table.finger(False, *place)
    assert (is_moving(table), table.screen, len(table.play.steps)) == (False, "ReignBoard", 11)


def test_the_fall_is_not_played_again(table):
    table.start("Reign", players=3)
    table.touch(*["End turn"] * 11, "Undo")
    table.hold("undo")
    assert (table.reads("banner"), is_moving(table)) == ("A zone falls", False)
    table.touch("Casualties", "out 0", "Out")
    assert not is_moving(table)
    table.restart()
    assert (table.reads("banner"), is_moving(table)) == ("A zone falls", False)
    assert table.cues.count("fall") == 1


def test_a_phone_brings_a_zone_down_too(table):
    table.start("Reign")
    table.phones_on()
    ana = Phone(table, 0)
    table.touch(*["End turn"] * 10)
    ana.press("end turn")
    assert is_moving(table)


def test_in_table_view_go_ends_a_turn_and_a_zone_falls(table):
    table.start("Reign", details=[ARMIES])
    table.touch("lose 1", "Menu", "Table view")
    table.press(*["go"] * 9)
    shown = [table.reads(name) for name in ("countdown", "mover", "mover's turns")]
    assert (shown, table.each("army")) == (["2", "Ben", "has 1 turn before the fall"], ["12", "11"])
    table.press("seat2", "go")
    assert is_moving(table)
    table.wait(FALL)
    assert table.says("Turn over a new card")
    assert list(table.page.controls) == ["unlock"]


def test_in_table_view_a_second_go_is_ignored_and_next_shows_the_keys(table):
    table.start("Reign")
    table.touch("Menu", "Table view")
    table.press("go")
    table.press("go", after=0.2)
    table.press("next")
    assert (table.reads("countdown"), table.ring) == ("10", "end turn")


@pytest.mark.parametrize(
    ("details", "turns", "touches", "topic"),
    [
        ([], 0, ["Battle"], "Battles"),
        ([], 0, ["Battle", "attacker"], "A turn"),
        ([], 0, ["seat 1"], "A turn"),
        ([STONES], 0, ["seat 1"], "Power Stones"),
        ([STONES], 0, ["Battle", "stone 0"], "Power Stones"),
        ([], 1, ["Menu", "Details", STONES], "Power Stones"),
        ([], 0, ["seat 1", "Out", "seat 2", "catch up"], "Unclear rules"),
        ([ARMIES], 0, ["lose 0"] * 12, "Unclear rules"),
        ([], 11, [], "Disasters"),
        ([], 11, ["Casualties"], "Disasters"),
        ([ARMIES], 11, ["Casualties"], "Disasters"),
        ([], 11, ["countdown", "1", "Set"], "Disasters"),
    ],
)
def test_each_page_that_applies_a_rule_leads_to_it_and_back(table, details, turns, touches, topic):
    table.start("Reign", players=3, details=details)
    table.touch(*["End turn"] * turns)
    table.wait(FALL)
    table.touch(*touches)
    page = table.app.stack.top
    table.touch("Rules")
    assert table.reads("header") == f"Reign: {topic}"
    table.touch("Back")
    assert table.app.stack.top is page


@pytest.mark.parametrize(("players", "stones"), [(2, "12"), (3, "8"), (4, "6")])
def test_the_layout_is_for_that_table(table, players, stones):
    table.set_up("Reign", players)
    set_house_rules(table, army=9)
    table.touch("Lay the table")
    assert (table.reads("stones"), table.reads("pieces")) == (stones, "9")
    assert table.says("Ana begins")
