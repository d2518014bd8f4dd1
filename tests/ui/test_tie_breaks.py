"""Who wins when the totals are equal."""

import pytest
from msgspec.structs import replace

import language
from companion.games.base import Setup
from companion.games.common import Leave
from companion.games.ragami import entries as ragami
from companion.games.score_sheet import Category, ScoreSheet
from companion.games.tally.entries import Add, Finish, Score
from companion.play import Play
from companion.sheets import game_list
from companion.sheets.sheet_files import shipped
from companion.ui.games.regime.standings import RoundStandings
from tests.phone import Phone
from tests.plays import NAMES, exported, read
from tests.scenes.endings import pad_setup, regime_rounds

# Two gold make a point, and a ship is worth nothing by itself.
ROWS = (Category("Land"), Category("Gold", per=2), Category("Ships", per=999))
HARBOUR = ScoreSheet("categories", categories=ROWS, tie_breaks=("Gold", "ships"))


def boxes(*columns):
    """Returns the entries that fill each seat's column from the top."""
    return [
        Score(seat, row, count)
        for seat, column in enumerate(columns)
        for row, count in enumerate(column)
    ]


def start(table, title, *columns):
    sheet = shipped()[title.lower().replace(" ", "")].sheet
    table.start_with(pad_setup(NAMES[: len(columns)], sheet, title), *boxes(*columns))


def result(table):
    table.watch_finale()
    return table.reads("headline"), table.reads("story"), table.each("place")


def correct(table, seat, row, count):
    table.touch(f"result {seat}", f"box {row} {seat}")
    table.fill(count)
    table.touch("Back")


def test_coins_decide_7_wonders_though_both_are_worth_four_points(table):
    table.start("7 Wonders", 2)
    table.touch("score")
    table.fill(54, 54, 12, 14)
    table.touch("Back", "End game")
    expected = ("Ben wins", "Tied on 58: Ben led on Coins, 14 to 12", ["2", "1"])
    assert result(table) == expected
    assert not table.find("Break the tie")
    table.restart()
    [(info, play)] = read(exported(table.data))
    assert (info.places, play.setup.sheet.tie_breaks) == ((2, 1), ("Coins",))
    table.go_home()
    table.touch("Past games")
    assert table.says("Ben won")


def test_a_correction_to_the_deciding_row_changes_the_winner(table):
    start(table, "7 Wonders", (54, 12), (54, 14))
    table.touch("End game")
    correct(table, 0, 1, 14)
    shared = (
        "Ana and Ben share the win",
        "Tied on 58 and level on Coins, so the win is shared",
        ["1", "1"],
    )
    assert result(table) == shared
    correct(table, 1, 1, 13)
    assert result(table)[0] == "Ana wins"
    table.touch("Undo")
    assert result(table) == shared


@pytest.mark.parametrize(
    ("columns", "places", "how"),
    [
        (((5, 4, 1), (5, 4, 3)), [2, 1], "Ben led on Ships, 3 to 1"),
        (((7, 1), (7, None)), [1, 2], "Ana led on Gold, 1 to 0"),
        (((8, -1), (9, -3)), [1, 2], "Ana led on Gold, −1 to −3"),
        (
            ((5, 5, 1), (5, 4, 9), (5, 5, 2)),
            [2, 3, 1],
            "Ana and Cyrus led on Gold, 5 to 4, then Cyrus led on Ships, 2 to 1",
        ),
        (
            ((5, 5), (5, 4), (5, 5)),
            [1, 3, 1],
            "Ana and Cyrus led on Gold, 5 to 4, then stayed level",
        ),
    ],
)
def test_the_rows_decide_one_after_another(columns, places, how):
    play = Play(pad_setup(NAMES[: len(columns)], HARBOUR), [*boxes(*columns), Finish()])
    outcome = play.state.outcome()
    assert [standing.place for standing in outcome.standings] == places
    assert outcome.reason == f"Tied on 7: {how}"


def test_the_most_wins_the_tie_even_where_the_lowest_total_wins():
    setup = pad_setup(NAMES[:3], replace(HARBOUR, winning="lowest"))
    outcome = Play(setup, boxes((5, 4), (5, 5), (9, 9))).state.outcome()
    assert outcome.order == [1, 0, 2]


def test_a_team_wins_a_tie_together_and_nobody_loses_one_to_someone_who_left():
    setup = pad_setup(NAMES[:4], replace(HARBOUR, teams=True), teams=2)
    outcome = Play(setup, boxes((5, 4), (5, 5))).state.outcome()
    assert outcome.winners == [1, 3]
    assert outcome.reason == "Tied on 7: Ben & Dee led on Gold, 5 to 4"
    entries = [*boxes((5, 4), (5, 5)), Leave(1)]
    outcome = Play(pad_setup(NAMES[:2], HARBOUR), entries).state.outcome()
    assert (outcome.winners, outcome.reason) == ([0], "")


def test_a_tie_below_first_place_is_broken_and_says_by_what(table):
    start(table, "7 Wonders", (60, 0), (40, 3), (40, 5))
    table.touch("End game")
    table.watch_finale()
    assert table.each("place") == ["1", "3", "2"]
    assert table.reads("working 2") == "40 Military + 1 Coins · tie-break: 5"
    assert table.reads("working 0") == "60 Military + 0 Coins"


def test_wingspan_shows_its_rule_and_asks_only_those_who_are_tied(table):
    start(table, "Wingspan", (70,), (61,), (70,))
    table.touch("End game")
    assert table.reads("rule") == "Most unused food tokens wins"
    assert not table.find("winner 1")
    table.touch("Back")
    assert not table.play.state.finished
    table.choose("End game", "winner 2", "won")
    assert result(table) == ("Cyrus wins", "Tied on 70: the tie-break went to Cyrus", list("231"))
    table.touch("Undo", "End game", "still tied")
    assert result(table)[1:] == ("Tied on 70, so the win is shared", list("131"))


def test_with_no_rule_a_tie_is_shared_until_the_table_breaks_it(table):
    start(table, "Qwixx", (40,), (40,))
    table.touch("End game", "Break the tie", "winner 1", "won")
    assert result(table) == ("Ben wins", "Tied on 40: the table gave it to Ben", ["2", "1"])


def test_with_no_tie_end_game_asks_nothing(table):
    start(table, "Wingspan", (70,), (61,))
    table.touch("End game")
    assert table.reads("headline") == "Ana wins"


def test_an_answer_holds_only_for_those_who_were_asked(table):
    start(table, "Wingspan", (70,), (61,), (70,))
    table.touch("End game", "winner 2", "won")
    correct(table, 0, 0, 71)
    assert result(table)[0] == "Ana wins"
    table.touch("Undo")
    assert result(table)[0] == "Cyrus wins"
    correct(table, 1, 0, 70)
    assert result(table)[1:] == ("Tied on 70. Most unused food tokens wins", list("111"))
    table.saved()
    assert table.says("Tap Break the tie to say who won")
    table.touch("Break the tie", "winner 1", "won")
    assert result(table)[0] == "Ben wins"


def test_the_rule_is_for_whoever_the_rows_leave_tied(table):
    sheet = replace(HARBOUR, tie_rule="The youngest wins")
    table.start_with(pad_setup(NAMES[:3], sheet), *boxes((5, 5), (5, 4), (5, 5)))
    table.touch("End game")
    assert not table.find("winner 1")
    table.touch("winner 0", "won")
    how = "Ana and Cyrus led on Gold, 5 to 4, then the tie-break went to Ana"
    assert result(table) == ("Ana wins", f"Tied on 7: {how}", list("132"))


def test_the_question_goes_when_a_phone_ends_the_tie(table):
    table.start_with(pad_setup(NAMES[:2], shipped()["catan"].sheet), Add(0, 8), Add(1, 8))
    table.phones_on()
    ben = Phone(table, seat=1)
    table.touch("End game", "winner 0")
    ben.press("+1")
    assert (table.screen, table.reads("header")) == ("CounterBoard", "Ben +1, now 11")


def test_the_editor_sets_the_order_and_follows_a_renamed_or_removed_row(table):
    table.set_up("7 Wonders")
    table.touch("scoring")
    assert table.control("ties").label == "Ties: by rule"
    table.touch("ties", "row Science", "row Guilds", "row Coins", "row Coins")
    assert table.control("row Coins").label == "3. Coins"
    table.touch("rule", "T", "h", "e", "space", "b", "a", "n", "k", "Done", "Done")
    table.touch("rows", "row Guilds", "Remove", "Remove", "row Coins", "Rename")
    table.type_name("Gold")
    table.touch("Done", "Done", "Done", "Start")
    sheet = table.play.setup.sheet
    assert (sheet.tie_breaks, sheet.tie_rule) == (("Science", "Gold"), "The bank")
    table.restart()
    [(_info, play)] = read(exported(table.data))
    assert play.setup.sheet == sheet


def test_the_editor_drops_tie_breaks_that_have_no_use(table):
    table.set_up("Wingspan")
    table.touch("scoring", "ties", "row Eggs", "Done", "picked", "Done", "Start")
    sheet = table.play.setup.sheet
    assert (sheet.tie_breaks, sheet.tie_rule) == ((), "")


def test_a_mended_sheet_reaches_the_next_play_unless_the_owner_changed_it(table, monkeypatch):
    earlier = {
        key: replace(game, sheet=replace(game.sheet, tie_breaks=(), tie_rule=""))
        for key, game in shipped().items()
    }
    with monkeypatch.context() as patch:
        patch.setattr(game_list, "shipped", lambda: earlier)
        table.set_up("Cascadia")
        table.touch("scoring", "lowest", "Done", "Start")
        table.go_home()
        table.start("7 Wonders")
        table.enter(*boxes((54, 12), (54, 14)))
    table.restart()
    table.touch("End game")
    assert result(table)[0] == "Ana and Ben share the win"
    table.touch("Play again", "Start")
    assert table.play.setup.sheet.tie_breaks == ("Coins",)
    assert game_list.GameList(table.app.store).find("Cascadia").sheet.tie_breaks == ()


def test_points_that_are_taken_away_have_one_sign():
    rows = (Category("Debts", negative=True), Category("Gold"), Category("Fines", negative=True))
    setup = Setup("tally", NAMES[:1], sheet=ScoreSheet("categories", categories=rows))
    [standing] = Play(setup, boxes((2, 8, 6))).state.outcome().standings
    assert standing.working == "−2 Debts + 8 Gold − 6 Fines"


def test_only_a_shipped_sheets_words_are_translated(table):
    language.choose("de")
    own = ScoreSheet("categories", categories=(Category("Birds"), Category("Eggs")))
    table.start_with(pad_setup(NAMES[:2], replace(own, tie_rule="Done")), *boxes((3,), (3,)))
    assert table.says("Birds")
    assert table.says("Eggs")
    table.touch("end game")
    assert table.reads("rule") == "Done"
    wingspan = shipped()["wingspan"].sheet
    with_own_row = replace(wingspan, categories=(Category("Coins"), *wingspan.categories))
    table.start_with(pad_setup(NAMES[:2], with_own_row, "Flügelschlag"), *boxes((3,), (3,)))
    assert table.says("Vögel")
    assert table.says("Coins")
    table.touch("end game")
    assert table.reads("rule") == "Wer die meisten Futtermarker übrig hat, gewinnt"


def test_catan_s_rule_holds_whatever_the_target(table):
    table.set_up("Catan")
    table.touch("scoring", "target", "1", "2", "Set", "Done", "Start", "+1 0", "+1 1", "End game")
    assert table.reads("rule") == "Whoever had enough points on their own turn wins"


def test_regimes_standings_explain_a_tie_for_first_place(table):
    table.start_with(Setup("regime", NAMES[:3]), *regime_rounds([(0, 4), (1, 6), (5, 5)]))
    table.app.view.act(lambda: table.app.stack.open(RoundStandings(table.app.open_play, None)))
    assert table.reads("about totals") == "Tied on 16: Ben had more Unrest, 1 to 0"


def test_regime_says_what_broke_a_lower_tie(table):
    table.start_with(Setup("regime", NAMES[:4]), *regime_rounds([(0, 6), (1, 5), (3, 3), (2, 4)]))
    notes = [standing.note for standing in table.play.state.outcome().standings]
    assert notes == ["", "", "tie-break: 3 Unrest", "tie-break: 2 Unrest"]


def test_ragami_says_what_broke_a_lower_tie(table):
    entries = [ragami.Vp(0, 5), ragami.Resolve(0, 6), ragami.Resolve(0, 6), ragami.Resolve(1, 1)]
    table.start_with(
        Setup("ragami", NAMES[:3]), *entries, ragami.Vp(2, 5), ragami.Finish((0, 0, 0))
    )
    table.watch_finale()
    assert table.each("place") == ["1", "2", "3"]
    assert table.reads("working 1") == "1 VP + 4 second-most conflicts · tie-break: 1 resolved"
    assert table.reads("working 2") == "tie-break: 0 resolved"
