from tests.scenes import HAND, TRACK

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
    table.touch(*TRACK, *HAND, "Done", "Totals", "3", "7", "5", "Done")
    assert table.each("total") == ["15", "13"]
    assert table.says("REVOLUTION")
    assert table.says("Sovereign")


def test_a_remembered_hand_shows_only_at_scoring_and_must_be_confirmed(table):
    table.start("Regime")
    table.touch(*TRACK, *HAND, "Done", *HAND, "Done", "Next round", *ROUND_TWO[:-1])
    table.press("seat1")
    assert table.screen == "TotalsSheet"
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


def test_totals_are_checked_against_fifteen(table):
    table.start("Regime")
    table.touch("Score", "5", "5")
    assert table.ring == table.control("5").id
    table.touch("6", "Done")
    assert table.reads("header") == "Unrest, Calm and Points must make 15, not 16"
    table.touch("Points", "5", "Done")
    assert table.reads("header").startswith("Ben’s totals")


def test_it_asks_what_carried_over_in_a_row_left_unfinished(table):
    table.start("Regime")
    table.touch(*TRACK[:10], "Score", *["5", "5", "5", "Done"] * 2, "Next round")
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
    table.touch("Score", *["5", "5", "5", "Done"] * 2)
    for _ in range(2):
        table.touch("Next round", "Score", *["5", "5", "5", "Done"] * 2)
    table.wait(10)
    assert table.reads("headline") == "Ana and Ben share the win"
    table.touch("result 1", "round 2 seat 1", "1", "6", "8", "Done", "Back")
    assert table.each("total") == ["21", "28"]
    assert table.reads("headline") == "Ben wins"


def test_undo_crosses_rounds(table):
    table.start("Regime")
    table.touch("Score", *["5", "5", "5", "Done"] * 2)
    table.press("undo")
    assert table.reads("header").startswith("Round 1 of 3 · Undid: Round 1 ended")
    assert table.ring == table.control("End round").id
