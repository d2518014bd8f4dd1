from tests.scenes.common import HAND, TRACK

ROUND_TWO = [faction for faction in TRACK if faction not in ("green", "archon", "5")]


def bands(table):
    return [table.reads(band) for band in ("Unrest", "Calm", "Points")]


def test_the_rulebooks_hand_lights_up_symbol_by_symbol_in_any_order(table):
    table.start("Regime")
    table.touch(*TRACK, "3", "blue")
    assert bands(table) == ["0", "1", "1"]
    table.touch("voice", *HAND[3:])
    assert bands(table) == ["2", "6", "7"]


def test_used_keys_leave_holes_and_the_others_do_not_move(table):
    table.start("Regime")
    before = table.control("green").rect
    table.touch("red", "grey")
    assert not table.find("red")
    assert table.control("green").rect == before
    assert table.reads("header") == "Round 1 of 3 · Grey ousted · 13 to go"


def test_standings_and_the_revolution_follow_the_last_hand(table):
    table.start("Regime")
    table.touch(*TRACK, *HAND, "Done", "Count", "3", "7")
    assert table.each("total") == ["15", "13"]
    assert [table.each(band) for band in ("unrest", "calm", "points")] == [
        ["2", "3"],
        ["6", "7"],
        ["7", "5"],
    ]
    assert (table.reads("unrest 0 bonus"), table.reads("calm 0 bonus")) == ("+5", "+3")
    assert table.reads("revolution") == "Blue, Sovereign and 6 fall to space 1."
    table.touch("Next round")
    assert (table.each("points"), table.each("unrest")) == (["7", "5"], ["2", "3"])


def test_with_standings_off_a_round_shows_no_bonus(table):
    table.start("Regime", details=["Standings so far"])
    table.touch("Score", "2", "6", "3", "3")
    assert (table.each("points"), table.each("place")) == (["7", "9"], ["2", "1"])
    assert not table.says("+")


def test_a_remembered_hand_shows_only_at_scoring_and_must_be_confirmed(table):
    table.start("Regime")
    table.touch(*TRACK, *HAND, "Done", *HAND, "Done", "Next round", *ROUND_TWO[:-1])
    table.press("seat1")
    assert table.screen == "CountForm"
    table.touch("Back", ROUND_TWO[-1])
    assert bands(table) == ["4", "6", "5"]
    assert table.play.state.unscored == [0, 1]


def test_a_half_entered_hand_survives_a_restart(table):
    table.start("Regime")
    table.touch(*TRACK, *HAND, "Done", *HAND[:7])
    table.restart()
    assert table.reads("header") == "Ben’s hand · round 1 · card 3 of 5"
    table.touch(*HAND[7:], "Done")
    assert table.play.state.sums() == [(2, 6, 7)] * 2
    table.restart()
    assert table.screen == "RegimeBoard"


def test_a_hand_left_half_entered_by_someone_who_has_gone_stays_closed(table):
    table.start("Regime", players=3)
    table.touch(*TRACK, "blue", "Back", "Menu", "Players", "Leave 0")
    table.restart()
    assert table.screen == "RegimeBoard"


def test_the_ring_stays_in_the_row_being_asked_for(table):
    table.start("Regime")
    table.touch(*TRACK)
    table.choose("blue")
    visited = []
    for _ in range(20):
        visited.append(table.ring)
        table.press("next")
    assert visited[0] == "voice"
    assert "sovereign" in visited
    assert not {"red", "1"} & set(visited)


def test_undo_takes_back_one_symbol(table):
    table.start("Regime")
    table.touch(*TRACK, "blue", "voice")
    table.press("undo")
    assert bands(table) == ["0", "0", "1"]


def test_counting_together_shows_the_symbols_and_points_follows(table):
    table.start("Regime", players=3, details=["totals"])
    table.touch(*TRACK)
    assert [table.reads(f"calm row {row}") for row in range(3)] == [
        "Orange · Purple",
        "Minister · Exalt",
        "3 · 4",
    ]
    table.touch("3", "5", "4")
    assert table.reads("question") == "How many Calm symbols does Ben have? The rest are Points."
    assert table.each("points") == ["7", "", ""]
    assert (bool(table.find("11")), table.find("12")) == (True, None)


def test_counting_needs_no_track_and_takes_the_seats_in_any_order(table):
    table.start("Regime", players=3)
    table.touch("Score")
    assert (table.reads("unrest row 0"), table.reads("calm row 0")) == ("Space 1", "Spaces 2 and 3")
    table.press("seat3")
    table.touch("1", "1", "2", "2", "seat 2", "0", "0", "3", "3")
    assert table.each("points") == ["11", "9", "15"]


def test_undo_goes_back_through_the_count_a_number_at_a_time(table):
    table.start("Regime")
    table.touch("Score", "3", "5", "4")
    table.press("undo", "undo")
    assert (table.each("unrest"), table.each("calm")) == (["3", ""], ["?", ""])
    table.press("undo", "undo")
    assert (table.screen, table.play.steps) == ("RegimeBoard", [])


def test_a_table_that_counts_without_the_track_is_not_asked_about_it(table):
    table.start("Regime")
    table.touch("Score", *["5"] * 4, "Next round")
    assert not any(name.startswith("carry") for name in table.page.readouts)
    table.touch("red")
    assert "Which rank carried over" in table.reads("carry 2")


def test_it_asks_what_carried_over_in_a_row_left_unfinished(table):
    table.start("Regime")
    table.touch(*TRACK[:10], "Score", *["5"] * 4, "Next round")
    assert "Which rank carried over" in table.reads("carry 2")
    assert "carry 0" not in table.page.readouts
    table.touch("4")
    assert "Rank 4 carried over" in table.reads("header")


def test_a_row_is_mended_by_swapping_two_factions(table):
    table.start("Regime")
    table.touch("red", "grey", "voice", "track", "red", "grey", "red", "blue", "Done")
    assert table.play.state.now.track == (("grey", "blue"), ("voice",), ())


def test_any_hand_can_be_entered_again_from_the_results(table):
    table.start("Regime")
    table.touch("Score", *["5"] * 4)
    for _ in range(2):
        table.touch("Next round", "Score", *["5"] * 4)
    table.wait(10)
    assert table.reads("headline") == "Ana and Ben share the win"
    table.touch("result 1", "round 2 seat 1", "1", "6", "Back")
    assert table.each("total") == ["21", "28"]
    assert table.reads("headline") == "Ben wins"


def test_one_undo_reopens_a_round_that_was_counted(table):
    table.start("Regime")
    table.touch("Score", "5", "5", "9", "Undo", "4", "4", "Undo")
    assert (table.play.state.now.number, table.each("unrest")) == (1, ["5", "?"])
    table.touch("3", "4")
    assert table.each("points") == ["5", "8"]


def test_one_undo_reopens_the_last_hand_with_its_cards(table):
    table.start("Regime")
    table.touch(*TRACK, *HAND, "Done", *HAND, "Done", "Next round", "Undo")
    assert (table.reads("header").split(" · ")[:2], bands(table)) == (
        ["Ben’s hand", "round 1"],
        ["2", "6", "7"],
    )


def test_one_undo_reopens_the_game(table):
    table.start("Regime")
    table.touch("Score", *["5"] * 4, *["Next round", "Score", *["5"] * 4] * 2)
    table.press("undo")
    assert (table.play.state.finished, table.play.state.unscored) == (False, [1])
    assert table.reads("question") == "How many Unrest symbols does Ben have?"


def test_the_last_seat_to_score_may_leave_instead(table):
    table.start("Regime", players=3)
    table.touch("Score", *["5"] * 4, "Back", "Menu", "Players", "Leave 2", "End round")
    assert table.reads("header") == "After round 1 of 3"


def test_the_result_shows_the_unrest_and_calm_that_decided_it_and_the_chart_its_rounds(table):
    table.start("Regime")
    table.touch("Score", "1", "1", "5", "5", *["Next round", "Score", "4", "6", "5", "5"] * 2)
    table.wait(10)
    table.touch("result 0", "round 1 seat 0", "2", "6", "Back")
    assert [table.each(column) for column in ("unrest", "calm", "total")] == [
        ["10", "15"],
        ["18", "15"],
        ["27", "21"],
    ]
    table.touch("Chart")
    assert table.app.stack.top.points == [
        ("Start", (0, 0)),
        ("Round 1", (7, 5)),
        ("Round 2", (12, 10)),
        ("Round 3", (17, 15)),
        ("Bonuses", (27, 21)),
    ]


def test_undo_takes_the_ring_out_of_a_row_and_ousts_nothing(table):
    table.start("Regime")
    table.touch("red")
    table.press("go", "next", "undo", "next")
    assert (table.ring, len(table.play.steps)) == ("rank", 1)
