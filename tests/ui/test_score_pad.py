import csv
import io
import json
from urllib.parse import parse_qs, urlsplit

import pytest

from companion.basics.refusal import Refused
from companion.exchange.bg_stats_link import bg_stats_link
from companion.exchange.spreadsheet import write_spreadsheet
from companion.games.base import COLOURS
from companion.games.score_sheet import Bonus, Category, ScoreSheet
from companion.games.tally.entries import Join
from companion.sheets.sheet_files import shipped
from companion.ui.toolkit import shapes, theme
from tests.phone import Phone
from tests.plays import TWELVE, exported, imported, items_of, play_of, stored
from tests.scenes.common import LONG_TITLE
from tests.table import Table
from tests.ui.test_game_nights import line


def listed(table):
    table.go_home()
    table.touch("Any game")
    return [id_.removeprefix("game ") for id_ in table.page.controls if id_.startswith("game ")]


def start(table, title, *edits, players=3):
    table.go_home()
    table.set_up(title, players, TWELVE)
    if edits:
        table.touch("scoring", *edits, "Done")
    table.touch("Start")


def winner_of(table, *scores):
    for seat, score in enumerate(scores):
        table.touch(f"Add {seat}")
        table.type_number(score, "Add")
    table.touch("End game")
    return table.reads("headline")


def statistics(table):
    table.go_home()
    table.touch("Past games", "Statistics")


# The pad


@pytest.mark.parametrize("players", [4, 7, 12])
def test_the_pad_lists_every_player(table, players):
    start(table, "7 Wonders", players=players)
    table.touch("score")
    assert all(table.says(name) for name in TWELVE[:players])


def test_the_pad_says_when_it_wants_a_count_and_not_points(table):
    start(table, "7 Wonders")
    table.phones_on()
    ana = Phone(table, 0)
    table.touch("score")
    assert not table.says("Type how many")
    table.fill(1, 2, 3)
    hint = "Type how many, not their points: 1 point for every 3"
    table.saved()
    assert table.reads("subtitle") == hint
    assert ana.keys["box 1"]["pad"]["hint"] == hint


# Saved games


def test_the_list_has_the_latest_played_first_and_then_the_shipped_sheets(table):
    start(table, "Wingspan")
    start(table, LONG_TITLE)
    table.restart()
    assert listed(table)[:4] == [LONG_TITLE, "Wingspan", "7 Wonders", "Carcassonne"]
    assert len(LONG_TITLE) == 80


def test_a_counter_has_a_title_a_target_and_statistics(table):
    start(table, "Golf", "Lowest", "Target", "5", "0", "Set")
    table.touch("+1 0", "Add 1", "5", "2", "Add", "Add 2", "−", "4", "Add")
    table.press("seat1")
    assert table.each("score") == ["2", "52", "−4"]
    assert table.reads("target") == "The target of 50 is reached"
    table.touch("End game")
    assert (table.reads("headline"), table.each("working")) == ("Cyrus wins", [""] * 3)
    table.touch("Rematch", "Start", "+1 2", "End game")
    statistics(table)
    assert table.reads("header") == "Golf: 2 finished games"
    assert line(table, "Cyrus") == ["2", "1", "50%", "−4", "−1.5"]


def test_each_game_keeps_its_own_way_and_a_new_one_starts_plain(table):
    start(table, "Golf", "Lowest")
    start(table, "Darts")
    assert winner_of(table, 85, 85, 70) == "Ana and Ben share the win"
    table.restart()
    start(table, "golf")
    assert winner_of(table, 85, 85, 70) == "Cyrus wins"


def test_the_way_of_winning_is_corrected_during_and_after_play(table):
    start(table, "Golf")
    table.touch("Menu", "Let lowest win")
    assert winner_of(table, 85, 85, 70) == "Cyrus wins"
    table.touch("Menu", "Let highest win")
    assert table.reads("headline") == "Ana and Ben share the win"
    table.touch("Undo")
    statistics(table)
    assert (table.reads("Cyrus wins"), table.reads("Ana wins")) == ("1", "0")
    start(table, "Golf")
    assert winner_of(table, 1, 2, 3) == "Ana wins"


def test_a_counter_has_its_own_keys_and_start(table):
    keys = ("steps", "step 0 −", "step 0 −", "step 2", "5", "Set", "Done")
    start(table, "Duel", "start at", "2", "0", "Set", *keys)
    table.touch("−1 0", "+5 1")
    table.press("seat1")
    assert table.each("score") == ["18", "25", "20"]


def make_harbour(table):
    table.touch("Any game", "Add a game")
    table.type_name("Harbour")
    table.touch("Categories", "Done")
    for row in ("Ships", "Gold", "Debts"):
        table.touch("Add a row")
        table.type_name(row)
    table.touch("row Gold", "per +", "per +", "Move up")
    table.touch("row Debts", "times +", "negative", "Done", "Add a bonus")
    table.type_name("Fleet")
    table.touch("row Ships", "reaching +", "Done", "Done")


HARBOUR = ScoreSheet(
    "categories",
    categories=(
        Category("Gold", per=3),
        Category("Ships"),
        Category("Debts", times=2, negative=True),
    ),
    bonuses=(Bonus("Fleet", ("Gold", "Ships"), 11, 10),),
)


def test_a_sheet_is_made_on_the_screen_and_scores_as_it_says(table):
    make_harbour(table)
    table.touch("Back", "Keep", "Start", "score")
    assert table.play.setup.sheet == HARBOUR
    table.fill(14, 11, 7, 7, 3, None)
    assert table.each("score") == ["15", "10"]  # 4 + 7 − 6 + 10, and 3 + 7


def test_changing_a_saved_game_changes_no_play_of_it(table):
    make_harbour(table)
    table.touch("Done", "Start", "box 0 0")
    table.fill(9)
    table.go_home()
    table.touch("Any game", "game Harbour", "scoring", "rows", "row Gold", "Rename")
    table.type_name("Silver")
    table.touch("per −", "Done", "Done", "Done")
    table.restart()
    assert (table.reads("score 0"), table.play.setup.sheet) == ("3", HARBOUR)
    start(table, "Harbour")
    assert table.play.setup.sheet.bonuses[0].of == ("Silver", "Ships")


def test_a_game_is_taken_off_the_list_and_brought_back(table):
    make_harbour(table)
    table.touch("Done", "scoring", "Take it off the list")
    assert table.reads("header") == "Take Harbour off the list?"
    table.touch("Keep", "Take it off the list", "Take it off the list")
    assert not table.find("game Harbour")
    table.touch("Undo", "game Harbour", "Start")
    assert table.play.setup.sheet == HARBOUR


@pytest.mark.parametrize("row", ["Debts", "Fleet"])
def test_a_row_is_removed_only_after_a_question(table, row):
    make_harbour(table)
    table.touch("Done", "scoring", "rows", f"row {row}", "Remove")
    assert table.reads("header") == f"Remove {row}?"
    table.touch("Keep", "Done")
    table.touch(f"row {row}", "Remove", "Remove")
    assert (table.screen, table.find(f"row {row}")) == ("RowsEditor", None)


def test_back_from_the_editor_asks_and_discard_leaves_the_game_as_it_was(table):
    make_harbour(table)
    table.touch("Done", "scoring", "Back", "scoring", "Rounds", "Back")
    assert table.reads("header") == "Keep the changes?"
    table.touch("Discard", "Start")
    assert table.play.setup.sheet == HARBOUR


@pytest.mark.parametrize("leaving", [("Done",), ("Back", "Keep")])
def test_rows_are_dropped_only_after_a_question(table, leaving):
    make_harbour(table)
    table.touch("Rounds", *leaving)
    assert table.reads("header") == "This deletes your 3 rows. Go on?"
    table.touch("Back to Categories", "Done", "Start")
    assert table.play.setup.sheet == HARBOUR
    start_again = ("Any game", "game Harbour", "scoring", "Rounds", *leaving, "Delete", "Start")
    table.go_home()
    table.touch(*start_again)
    assert table.play.setup.sheet == ScoreSheet("rounds")


def test_holding_go_in_the_editor_loses_no_change(table):
    make_harbour(table)
    table.touch("Back")
    table.hold("go")
    assert table.screen == "SheetEditor"
    table.touch("Done", "Start")
    assert table.play.setup.sheet == HARBOUR


def test_a_game_that_is_not_on_the_list_yet_cannot_be_taken_off_it(table):
    make_harbour(table)
    assert not table.find("Take it off the list")


def test_letting_lowest_win_says_that_the_saved_game_changes(table):
    start(table, "Golf")
    table.touch("Menu", "Let lowest win")
    assert table.reads("header") == "The lowest score now wins · The saved game is changed too"
    table.touch("+1 0")
    assert table.reads("header") == "Ana +1, now 1"


def test_a_shipped_sheet_is_changed_and_put_back(table):
    start(table, "Hearts", "Target", "5", "0", "Set")
    start(table, "Hearts")
    assert table.play.setup.sheet.target == 50
    start(table, "Hearts", "Use the original")
    assert table.play.setup.sheet == shipped()["hearts"].sheet


def test_an_owners_sheet_is_listed_and_followed_and_a_mistake_is_named(table):
    folder = table.data / "sheets"
    folder.mkdir()
    for target in (30, 40):
        (folder / "rummy.toml").write_text(
            f'title = "Rummy"\nscoring = "rounds"\ntarget = {target}'
        )
        start(table, "Rummy")
        assert table.play.setup.sheet.target == target
    (folder / "bad.toml").write_text('categories = [{name = "Gold", per = 0}]')
    assert "Rummy" in listed(table)
    assert table.reads("problem") == "bad.toml: categories[0].per: Expected `int` >= 1"


# Boxes


def test_a_missing_score_is_plain_to_see_and_is_no_zero(table):
    start(table, "Hearts")
    table.touch("score")
    table.fill(0, None, 26)
    assert table.each("score") == ["0", "–", "26"]
    assert table.reads("caption") == "Round 1 · Ana dealt · 1 still to score"
    table.touch("box 1 0")
    table.fill(3)
    table.touch("Back")
    assert table.reads("box 0 1") == "?"
    assert table.reads("caption") == "Round 2 · Ben dealt · Ben has no score in round 1"
    table.touch("End game", "End anyway")
    assert (table.each("place"), table.reads("working 1")) == (["1", "3", "2"], "2 scores missing")
    table.touch("Rematch", "Start", "score")
    table.fill(5, 10, 11)
    table.touch("End game")
    statistics(table)
    assert line(table, "Ben") == ["2", "0", "0%", "10", "10.0"]


def test_any_box_is_changed_or_cleared_as_one_entry_even_after_the_end(table):
    start(table, "Hearts")
    for _ in range(6):
        table.touch("score")
        table.fill(1, 2, 3)
    table.touch("Earlier", "Earlier", "box 0 1", "+", "5", "Done")
    assert (table.reads("header"), table.reads("score 1")) == ("Ben, round 1: 7 (was 2)", "17")
    table.touch("Undo", "End game", "result 2", "box 3 2", "Delete", "Done", "Back")
    assert table.each("total") == ["6", "12", "15"]


def test_undo_on_the_pad_goes_back_to_the_player_before(table):
    start(table, "Hearts")
    table.touch("score")
    table.fill(4, 9)
    table.press("undo")
    table.fill(8, 14)
    assert (table.each("score"), len(table.play.steps)) == (["4", "8", "14"], 3)


@pytest.mark.parametrize(
    "title", ["Catan", "Hearts", "Wingspan", "Yahtzee", "Codenames", "Pandemic"]
)
def test_a_stray_go_scores_nothing(table, title):
    start(table, title)
    table.press(*["go"] * 30)
    assert not table.play.journal


def test_a_round_by_buttons_alone(table):
    start(table, "Hearts")
    table.press("go", "next", "next", "go", "next", "prev", "go", "go", "seat3")
    table.hold("next")
    table.press("go")
    assert table.each("score") == ["2", "0", "10"]
    table.choose("box 0 1")
    table.press("next", "go")
    assert table.reads("score 1") == "1"


def test_a_seat_button_fills_that_players_own_column(table):
    start(table, "Ticket to Ride")
    table.press("seat2")
    table.fill(70, 21, 8, None)
    assert table.each("score") == ["–", "83", "–"]


@pytest.mark.parametrize("typed", [12, -12])
def test_a_negative_row_takes_points_away_with_or_without_a_sign(table, typed):
    start(table, "Ticket to Ride", players=2)
    table.touch("box 2 0")
    table.fill(typed, None)
    assert table.each("score") == ["−12", "–"]


@pytest.mark.parametrize(("typed", "score"), [("-5", "−5"), ("+2", "7"), ("9-2", "7")])
def test_minus_starts_a_new_number_in_a_box_just_opened(table, typed, score):
    start(table, "Hearts", players=2)
    table.touch("score")
    table.fill(5, 1)
    table.touch("box 0 0")
    table.fill(typed)
    assert table.reads("score 0") == score


def test_the_empty_pad_says_blank_faintly(table):
    start(table, "Hearts")
    table.touch("score")
    assert (table.reads("number"), table.readout("number").colour) == ("blank", theme.FAINT)
    table.touch("0")
    assert (table.reads("number"), table.readout("number").colour) == ("0", theme.TEXT)


def test_the_last_seats_blank_is_marked_once_the_next_round_has_a_score(table):
    start(table, "Hearts")
    table.touch("score")
    table.fill(13, 13, None)
    assert table.each("box 0") == ["13", "13", ""]
    table.touch("box 1 0")
    table.fill(3)
    table.touch("Back")
    assert table.each("box 0") == ["13", "13", "?"]
    assert table.each("box 1") == ["3", "", ""]


def test_a_skipped_box_is_marked_at_once_and_the_next_round_runs_from_a_tap(table):
    start(table, "Hearts", players=4)
    table.touch("score")
    table.fill(13, None, 13, None)
    assert table.each("box 0") == ["13", "?", "13", ""]
    assert table.control("score").label == "Ben, round 1"
    table.touch("box 1 1")
    table.fill(2, 3, 4, 1)
    assert (table.screen, table.each("box 1")) == ("GridBoard", ["1", "2", "3", "4"])
    table.touch("box 0 3")
    table.fill(6, 7)
    assert table.each("box 0") == ["13", "7", "13", "6"]


def test_a_counter_that_starts_above_its_target_falls_to_it(table):
    start(table, "Darts", "start at", *"501", "Set", "Lowest", "Target", "1", "Set")
    table.touch("Add 0", *"−499", "Add")
    assert not table.says("is reached")
    table.touch("Add 0", *"−1", "Add")
    assert (table.reads("target"), table.cues[-1]) == ("The target of 1 is reached", "warning")


# Ending


def test_ending_part_way_through_a_round_asks_for_the_missing_scores(table):
    start(table, "Hearts")
    table.touch("score")
    table.fill(5, 8, 13)
    table.touch("score")
    table.fill(10)
    table.touch("Back", "End game")
    assert table.reads("header") == "Ben and Cyrus have scores missing"
    table.saved()
    assert (table.reads("subtitle"), table.play.state.finished) == ("Round 2", False)
    table.touch("score it")
    table.fill(16, 0)
    assert table.reads("header") == "All the scores are in. Tap End game"
    table.touch("End game")
    assert (table.reads("headline"), table.each("total")) == ("Cyrus wins", ["15", "24", "13"])


@pytest.mark.parametrize(
    ("boxes", "header"),
    [
        ((70, None), "Ben has a score missing"),
        ((70, 60, 20), "Ben has a score missing"),
        ((70, 60), "Ana wins"),
        ((70, 60, 20, 9, 4, None, 10, None), "Ana wins"),
    ],
)
def test_ending_asks_about_categories_not_reached_but_not_those_passed(table, boxes, header):
    start(table, "Ticket to Ride", players=2)
    table.touch("score")
    table.fill(*boxes)
    if len(boxes) < 8:  # The pad is still open.
        table.touch("Back")
    table.touch("End game")
    assert table.reads("headline" if table.play.state.finished else "header") == header


def test_ending_asks_about_someone_who_is_a_turn_behind(table):
    start(table, "Yahtzee", players=2)
    table.touch("score", "box 5 0", "6", "Done", "End game")
    assert table.reads("header") == "Ben has a score missing"
    table.touch("score it", "box 0 1", "3", "Done", "Back", "End game")
    assert table.reads("headline") == "Ana wins"


@pytest.mark.parametrize("title", ["Catan", "Hearts", "Wingspan"])
def test_a_play_with_nothing_scored_is_discarded_or_ended(table, title):
    start(table, title)
    table.touch("End game")
    assert table.reads("header") == "Nothing has been scored"
    table.touch("Delete this game")
    table.restart()
    assert (table.screen, list(table.app.store.infos())) == ("Home", [])
    start(table, title)
    table.touch("End game", "End anyway")
    assert [info.finished for info in table.app.store.infos()] == [True]


def test_a_team_game_does_not_start_with_one_team(table):
    table.set_up("Spades", 2)
    table.touch("team 1", "Start")
    assert table.reads("header") == "Everyone is in one team: tap Team to move someone"
    table.touch("team 1", "Start")
    assert table.play.setup.teams == (1, 2)


# Winning


def test_a_tie_that_a_correction_ends_is_no_longer_the_tables_to_break(table):
    start(table, "Darts")
    winner_of(table, 5, 5, 1)
    table.touch("Break the tie")
    assert not table.find("winner 2")
    table.touch("winner 1", "Done", "result 0", "6", "Set")
    assert (table.reads("headline"), table.find("Break the tie")) == ("Ana wins", None)


def test_winners_are_picked_and_may_be_nobody(table):
    start(table, "Werewolf", "No scores", players=7)
    table.touch("End game", "Nobody won")
    assert table.reads("headline") == "Nobody won"
    table.touch("Who won?", "winner 6")
    table.press("seat2", "go")
    assert table.reads("headline") == "Ben and Gus won"
    statistics(table)
    assert (table.reads("Gus wins"), table.says("Best")) == ("1", False)


def test_a_solo_play_can_be_lost(table):
    start(table, "Catan", players=1)
    table.touch("+2 0", "End game", "Lost")
    assert (table.reads("headline"), table.reads("total 0")) == ("The game is lost", "4")
    statistics(table)
    assert line(table, "Ana") == ["1", "0", "0%", "4", "4.0"]


def test_everyone_together_shares_one_counter(table):
    start(table, "Hanabi")
    table.press("seat1", "seat3")
    table.touch("End game", "Won")
    assert (table.reads("headline"), table.each("total")) == ("Everyone won", ["2"] * 3)


# Players


def test_twelve_players_each_have_a_colour_and_a_shape():
    assert {"red", "black", "white"} <= set(COLOURS)
    assert len({theme.SEATS[colour] for colour in COLOURS}) == 12
    assert len({shapes.badge(colour, 9) for colour in COLOURS}) == 12


def test_twelve_are_all_in_view_on_the_pad_and_in_the_result(table):
    start(table, "Hearts", players=12)
    table.touch("score")
    table.fill(*range(12, 0, -1))
    assert table.each("score") == [str(n) for n in range(12, 0, -1)]
    table.touch("Menu")
    assert not table.find("Add a player")
    table.touch("End game")
    assert table.each("place") == [str(n) for n in range(12, 0, -1)]
    table.go_home()
    table.touch("Reign", "Start")
    assert table.play.setup.players == TWELVE[:4]


def join(table, name):
    table.touch("Menu", "Add a player")
    if table.find("Type a name"):
        table.touch("Type a name")
    table.type_name(name)


def test_someone_joins_late_is_renamed_and_counts_everywhere(table, tmp_path):
    start(table, "Hearts")
    table.touch("score")
    table.fill(9, 8, 9)
    join(table, "ben")
    assert table.reads("header") == "Two players are called ben"
    table.type_name("Dea")
    table.touch("0")
    assert table.reads("caption") == "Round 2 · Ben deals"
    table.touch("Menu", "Players", "Rename 3")
    table.type_name("Dee")
    table.restart()
    table.touch("score")
    table.fill(9, 9, 7, 1)
    table.touch("End game")
    assert (table.reads("headline"), table.reads("working 3")) == ("Dee wins", "")
    statistics(table)
    table.touch("player Dee", "Rename everywhere")
    table.type_name("Deirdre")
    assert line(table, "Deirdre") == ["1", "1", "100%", "1", "1.0"]
    table.saved()
    record = exported(table.data)
    assert imported(tmp_path / "other", record) == {"ADDED": 1}
    [(info, play)] = stored(tmp_path / "other")
    assert info.final_setup == play.state.setup
    assert info.final_setup.players == ("Ana", "Ben", "Cyrus", "Deirdre")
    assert not table.app.health.problems


def test_a_latecomer_joins_a_team_and_the_spreadsheet_and_the_link_say_so(table):
    start(table, "Codenames")
    join(table, "Dee")
    table.touch("team 2", "End game", "winner 1", "Done")
    table.saved()
    out = io.StringIO()
    write_spreadsheet(items_of(exported(table.data)), out)
    rows = csv.DictReader(out.getvalue().splitlines())
    assert [(row["player"], row["team"], row["winner"], row["score"]) for row in rows] == [
        ("Ana", "1", "no", ""),
        ("Ben", "2", "yes", ""),
        ("Cyrus", "1", "no", ""),
        ("Dee", "2", "yes", ""),
    ]
    query = urlsplit(bg_stats_link(table.app.open_play.info)).query
    link = json.loads(parse_qs(query)["data"][0])
    assert link["game"]["noPoints"]
    results = [(player["team"], player["winner"]) for player in link["players"]]
    assert results == [("1", False), ("2", True)] * 2


@pytest.mark.parametrize(
    ("answer", "total", "headline"),
    [
        (("0",), 4, "Zed wins"),
        (("Same as last place: 13",), 17, "Ana and Cyrus share the win"),
        (("Another number…", "2", "0", "Set"), 24, "Ana and Cyrus share the win"),
    ],
)
def test_a_latecomer_starts_from_the_score_that_the_table_gives(table, answer, total, headline):
    start(table, "Hearts")
    table.touch("score")
    table.fill(5, 8, 13)
    join(table, "Zed")
    assert table.reads("header") == "What score does Zed start from?"
    table.touch(*answer, "score")
    table.fill(10, 10, 2, 4)
    table.restart()
    table.touch("End game")
    assert (table.reads("headline"), table.reads("total 3")) == (headline, str(total))
    table.touch("Chart")
    assert [totals[3] for _, totals in table.app.stack.top.points] == [0, 0, total]


def test_a_latecomer_to_a_counter_starts_level_with_last_place(table):
    start(table, "Duel")
    table.touch("+1 0", "+1 0", "+1 1", "+1 2", "+1 2")
    join(table, "Zed")
    table.touch("last place")
    assert (table.reads("header"), table.each("score")) == ("Zed joined, on 1", list("2121"))


@pytest.mark.parametrize(
    ("answer", "total", "working"),
    [("1", "7", ""), ("last place", "14", "7 points + 7 for rounds missed")],
)
def test_someone_who_left_comes_back_to_their_own_seat(table, answer, total, working):
    start(table, "Hearts")
    table.touch("score")
    table.fill(1, 2, 3)
    table.touch("Menu", "Players", "Leave 0", "score")
    table.fill(4, 5)
    table.touch("Menu", "Add a player", "recent Ana", answer, "score")
    table.fill(6, 7, 8)
    table.restart()
    table.touch("End game")
    assert (table.each("total"), table.reads("working 0")) == ([total, "13", "16"], working)


def test_striking_a_join_that_scores_depend_on_is_refused_in_plain_words(table):
    start(table, "Hearts")
    join(table, "Zed")
    table.touch("box 0 3", "5", "confirm", "Back", "Log", "Strike 1")
    assert table.reads("header") == (
        "That would make “Zed, round 1: 5” impossible. That player has not joined the game"
    )


def test_a_team_of_three_shows_its_members_and_wins_by_its_number(table):
    start(table, "Spades", players=6)
    assert table.reads("members 1") == "Ben, Dee, " + TWELVE[5]
    table.touch("score")
    table.fill(40, 70)
    table.touch("End game")
    assert table.reads("headline") == "Team 2 wins"


def test_the_results_of_categories_say_that_a_row_opens(table):
    start(table, "Cascadia", players=4)
    table.touch("score")
    table.fill(*range(48))
    table.touch("End game")
    table.saved()
    assert table.reads("subtitle") == "Tap a row to see how it adds up"
    table.touch("result 0")
    assert table.reads("header") == "Ana: 264 in all"


def test_the_deal_passes_over_someone_who_has_left(table):
    start(table, "Hearts")
    table.touch("score")
    table.fill(1, 2, 3)
    table.touch("Menu", "Players", "Leave 1", "score")
    table.fill(4, 5)
    assert (table.reads("caption"), table.each("score")) == ("Round 3 · Ana deals", ["5", "2", "8"])


def test_the_chart_goes_by_rounds(table):
    start(table, "Hearts", players=2)
    for hand in ((3, 23), (26, 0)):
        table.touch("score")
        table.fill(*hand)
    table.touch("End game", "Chart")
    assert table.app.stack.top.points == [("Start", (0, 0)), ("1", (3, 23)), ("2", (29, 23))]


def test_a_stored_tally_plays_on(tmp_path):
    old = {"id": "old", "game": "tally", "players": ["Ana", "Ben"], "title": "Hearts"}
    old |= {
        "house_rules": {"lowest_wins": 1, "target": 5},
        "entries": [{"type": "add", "seat": 0, "amount": 4}],
    }
    preferences = {
        "titles": ["Hearts"],
        "rules_by_title": {"hearts": {"lowest_wins": 1, "target": 5}},
    }
    imported(tmp_path, {"format": 2, "preferences": preferences, "plays": [old]})
    table = Table(tmp_path)
    table.touch("+1 0")
    assert table.reads("target") == "The target of 5 is reached"
    table.touch("End game")
    assert table.reads("headline") == "Ben wins"
    table.touch("Rematch", "Start")
    assert table.play.setup.sheet == ScoreSheet(winning="lowest", target=5)
    table.close()


def test_a_latecomers_team_is_refused_with_numbers():
    with pytest.raises(Refused, match="from 0 to 0, not 3"):
        play_of("tally", 2, Join("Cy", team=3))
