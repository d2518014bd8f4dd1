from companion.games.regime.track import FACTION_NAMES
from companion.ui.games.regime.factions import fill_of
from companion.ui.toolkit.layout import WHOLE_PAGE
from companion.ui.toolkit.marks import Box, Text
from tests.scenes.common import HAND, TRACK

ROUND_TWO = [faction for faction in TRACK if faction not in ("green", "archon", "5")]
BY_CARDS = ["totals"]  # On a new device, this switches counting together off at set-up.


def cards(table, area=WHOLE_PAGE):
    """Returns the rectangle of each faction that is drawn as its card in that area, by name."""
    factions = {name: faction for faction, name in FACTION_NAMES.items()}
    found = {}
    card = None
    for mark in table.page.marks:
        if isinstance(mark, Box):
            card = mark
        elif isinstance(mark, Text) and mark.text in factions and card:
            is_on_its_card = card.colour == fill_of(factions[mark.text])
            if is_on_its_card and area.holds(*card.rect.centre):
                found[mark.text] = card.rect
    return found


def cards_shown(table, area=WHOLE_PAGE):
    return list(cards(table, area))


def bands(table):
    return [table.reads(band) for band in ("Unrest", "Calm", "Points")]


def test_the_rulebooks_hand_lights_up_symbol_by_symbol_in_any_order(table):
    table.start("Regime", details=BY_CARDS)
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
    table.start("Regime", details=BY_CARDS)
    table.touch(*TRACK, *HAND, "Done", "Count", "3", "7")
    assert table.each("total") == ["15", "13"]
    assert [table.each(band) for band in ("unrest", "calm", "points")] == [
        ["2", "3"],
        ["6", "7"],
        ["7", "5"],
    ]
    assert (table.reads("unrest 0 bonus"), table.reads("calm 0 bonus")) == ("+5", "+3")
    assert cards_shown(table) == ["Blue", "Sovereign", "6"]
    table.touch("Next round", "red")
    assert (table.each("points"), table.each("unrest")) == (["7", "5"], ["U 2", "U 3"])


def test_with_standings_off_a_round_shows_no_bonus(table):
    table.start("Regime", details=["Standings so far"])
    table.touch("Score", "2", "3", "6", "3")
    assert (table.each("points"), table.each("place")) == (["7", "9"], ["2", "1"])
    assert not table.says("+")


def test_a_remembered_hand_shows_only_at_scoring_and_must_be_confirmed(table):
    table.start("Regime", details=BY_CARDS)
    table.touch(*TRACK, *HAND, "Done", *HAND, "Done", "Next round", *ROUND_TWO[:-1])
    table.press("seat1")
    assert table.screen == "CountForm"
    table.touch("Back", ROUND_TWO[-1])
    assert bands(table) == ["4", "6", "5"]
    assert table.play.state.unscored == [0, 1]


def test_a_half_entered_hand_survives_a_restart(table):
    table.start("Regime", details=BY_CARDS)
    table.touch(*TRACK, *HAND, "Done", *HAND[:7])
    table.restart()
    assert table.reads("header") == "Ben’s hand · round 1 · card 3 of 5"
    table.touch(*HAND[7:], "Done")
    assert table.play.state.sums() == [(2, 6, 7)] * 2
    table.restart()
    assert table.screen == "RegimeBoard"


def test_a_hand_left_half_entered_by_someone_who_has_gone_stays_closed(table):
    table.start("Regime", players=3, details=BY_CARDS)
    table.touch(*TRACK, "blue", "Back", "Menu", "Players", "Leave 0")
    table.restart()
    assert table.screen == "RegimeBoard"


def test_the_ring_stays_in_the_row_being_asked_for(table):
    table.start("Regime", details=BY_CARDS)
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
    table.start("Regime", details=BY_CARDS)
    table.touch(*TRACK, "blue", "voice")
    table.press("undo")
    assert bands(table) == ["0", "0", "1"]


def test_a_table_that_counts_without_the_track_is_not_asked_about_it(table):
    table.start("Regime")
    table.touch("Score", *["5"] * 4, "Next round")
    assert not any(name.startswith("carry") for name in table.page.readouts)
    table.touch("red")
    assert "Which rank carried over" in table.reads("carry 2")


def test_it_asks_what_carried_over_in_a_row_left_unfinished(table):
    table.start("Regime")
    table.touch(*TRACK[:10], "Score", *["5"] * 4, "Next round")
    table.wait(2)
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


def test_one_undo_reopens_the_last_hand_with_its_cards(table):
    table.start("Regime", details=BY_CARDS)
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
    assert (table.each("unrest"), table.each("calm")) == (["5", "5"], ["5", "?"])


def test_the_last_seat_to_score_may_leave_instead(table):
    table.start("Regime", players=3, details=BY_CARDS)
    table.touch(*TRACK, *HAND, "Done", *HAND, "Done", "Back")
    table.touch("Menu", "Players", "Leave 2", "End round")
    assert table.reads("header") == "After round 1 of 3"


def test_the_result_shows_the_unrest_and_calm_that_decided_it_and_the_chart_its_rounds(table):
    table.start("Regime")
    table.touch("Score", "1", "5", "1", "5", *["Next round", "Score", "4", "5", "6", "5"] * 2)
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
