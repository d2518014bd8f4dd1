"""Counting together, by touch and by seat buttons."""

import json

import pytest

from companion.games.base import Setup
from companion.games.regime.entries import Oust
from companion.play import Play
from companion.ui.toolkit import theme
from companion.ui.toolkit.marks import Box
from tests.phone import Phone
from tests.phones.regime import fill_track
from tests.plays import store, with_info
from tests.scenes.common import CARDS, HAND, TRACK
from tests.ui.test_regime_screens import BY_CARDS, cards_shown


@pytest.fixture
def counting(table):
    table.start("Regime", players=3)
    table.touch(*TRACK)
    return table


def scores(table, round_number=1):
    round_ = table.play.state.round(round_number)
    return [round_.score(seat) for seat in table.play.state.seats]


def open_stored_play(table, **fields):
    table.close()
    play = Play(Setup("regime", ("Ana", "Ben")), [Oust(faction) for faction in TRACK])
    store(table.data, with_info(play, **fields))
    table.switch_on()
    [info] = table.app.store.infos()
    table.app.view.act(lambda: table.app.resume(info, play))


# Which way of scoring opens


def test_count_is_the_default_where_no_choice_has_been_made(counting):
    assert counting.screen == "CountForm"


def test_a_table_that_played_before_without_choosing_now_counts(table):
    table.app.store.prefer(details={"regime": {"standings": False}})
    table.start("Regime")
    table.touch(*TRACK)
    assert table.screen == "CountForm"


def test_a_choice_of_cards_is_remembered(counting):
    counting.touch("By cards")
    counting.go_home()
    counting.restart()
    counting.go_home()
    counting.start("Regime")
    counting.touch(*TRACK)
    assert counting.screen == "HandForm"


def test_a_stored_play_that_made_no_choice_is_still_scored_by_cards(table):
    open_stored_play(table)
    table.touch("Score")
    assert table.screen == "HandForm"


def test_a_hand_that_an_earlier_version_kept_is_reopened(table):
    hand = [*CARDS[:2], *[("", "", "")] * 3]
    table.start("Regime", details=BY_CARDS)
    table.touch(*TRACK)
    table.app.open_play.save(draft=json.dumps({"1": {"1": hand}}))
    table.restart()
    assert table.reads("header") == "Ben’s hand · round 1 · card 3 of 5"


# By touch


def test_everyone_counts_unrest_and_then_calm_in_two_touches_a_seat(counting):
    assert (counting.reads("band"), cards_shown(counting)) == ("UNREST", ["Red", "Voice", "1"])
    counting.touch("3", "4")
    assert counting.each("unrest") == ["3", "4", "?"]
    counting.touch("0")
    assert counting.reads("band") == "CALM"
    assert cards_shown(counting) == ["Orange", "Minister", "3", "Purple", "Exalt", "4"]
    assert (bool(counting.find("12")), counting.find("13")) == (True, None)
    counting.touch("5", "11", "2")
    assert scores(counting) == [(3, 5, 7), (4, 11, 0), (0, 2, 13)]
    assert counting.screen == "RoundStandings"


def test_round_three_shows_nine_factions(counting):
    for _round in range(2):
        counting.touch(*["5"] * 6, "Next round")
        fill_track(counting)
    assert len(cards_shown(counting)) == 9


def test_counting_needs_no_track_and_takes_the_seats_in_any_order(table):
    table.start("Regime", players=3)
    table.touch("Score", "seat 2")
    assert table.reads("spaces") == "Space 1"
    table.touch("1", "2", "3")
    assert table.reads("spaces") == "Spaces 2 and 3"
    table.touch("calm 1", "4", "5", "6")
    assert scores(table) == [(2, 6, 7), (3, 4, 8), (1, 5, 9)]


def test_a_tap_on_an_unrest_sets_it_again_and_forgets_a_calm_that_no_longer_fits(counting):
    counting.touch("3", "3", "3", "9", "9", "unrest 0", "6")
    assert (counting.reads("band"), counting.each("calm")) == ("CALM", ["9", "9", "?"])
    counting.touch("unrest 1", "7")
    assert (counting.each("unrest"), counting.each("calm")) == (["6", "7", "3"], ["9", "?", "?"])


def test_undo_goes_back_through_the_count_a_number_at_a_time(counting):
    counting.touch("3", "5", "4", "6")
    counting.press("undo")
    assert counting.each("calm") == ["?", "?", "?"]
    counting.press("undo")
    assert (counting.reads("band"), counting.each("unrest")) == ("UNREST", ["3", "5", "?"])
    counting.press("undo", "undo", "undo")
    counting.restart()
    assert (counting.screen, len(counting.play.steps)) == ("RegimeBoard", len(TRACK))


def test_one_undo_reopens_a_round_that_was_counted_and_more_go_back_through_it(counting):
    counting.touch("1", "2", "3", "4", "5", "6", "Undo")
    assert (counting.each("unrest"), counting.each("calm")) == (["1", "2", "3"], ["4", "5", "?"])
    counting.press("undo")
    assert counting.each("calm") == ["4", "?", "?"]
    counting.touch("calm 0", "0", "7", "8")
    assert scores(counting) == [(1, 0, 14), (2, 7, 6), (3, 8, 4)]
    assert counting.screen == "RoundStandings"


def test_one_seat_may_show_its_cards_while_the_others_count(counting):
    counting.touch("1", "By cards", *HAND, "Done", "Count", "3", "4", "5")
    assert scores(counting) == [(1, 4, 10), (2, 6, 7), (3, 5, 7)]


def test_a_correction_that_is_given_up_changes_nothing(counting):
    counting.touch(*["5"] * 6, "all rounds", "round 1 seat 1", "2", "Back")
    counting.restart()
    assert (counting.screen, scores(counting)) == ("RegimeBoard", [(5, 5, 5)] * 3)


@pytest.mark.parametrize(
    ("keys", "score"),
    [
        (["calm 1", "7"], (2, 7, 6)),
        (["Now Calm", "7"], (2, 7, 6)),
        (["4", "Done"], (4, 5, 6)),
        (["4", "7"], (4, 7, 4)),
        (["Now Calm", "Done"], (2, 5, 8)),
    ],
)
def test_correcting_one_number_keeps_the_other(counting, keys, score):
    counting.touch("1", "2", "3", "4", "5", "6", "all rounds", "round 1 seat 1")
    assert (counting.reads("unrest 1"), counting.reads("calm 1")) == ("2", "5")
    counting.touch(*keys)
    assert (counting.screen, scores(counting)) == ("AllRounds", [(1, 4, 10), score, (3, 6, 6)])


@pytest.mark.parametrize(
    ("band", "keys", "score"), [("unrest", ["4", "Done"], (4, 5, 6)), ("calm", ["7"], (2, 7, 6))]
)
def test_a_correction_starts_at_the_number_that_was_tapped(counting, band, keys, score):
    counting.touch("1", "2", "3", "4", "5", "6", "all rounds")
    counting.touch_at(counting.readout(f"round 1 seat 1 {band}").rect.centre)
    counting.touch(*keys)
    assert (counting.screen, scores(counting)) == ("AllRounds", [(1, 4, 10), score, (3, 6, 6)])


def test_buttons_correct_the_calm_too(counting):
    counting.touch("1", "2", "3", "4", "5", "6", "all rounds")
    counting.choose("round 1 seat 1")
    counting.press("go")
    counting.choose("7")
    assert scores(counting) == [(1, 4, 10), (2, 7, 6), (3, 6, 6)]


# By seat buttons


def test_all_count_at_once_and_go_goes_on(counting):
    for button in ("seat1", "seat2", "seat3"):
        counting.button(button, True)
    for button in ("seat2", "seat3", "seat1"):
        counting.button(button, False)
    counting.press("seat1", "seat3", "seat1", after=0.1)
    assert (counting.reads("band"), counting.each("unrest")) == ("UNREST", ["3", "1", "2"])
    counting.press("go", "seat2", "seat2", "seat1")
    counting.hold("seat3")
    counting.press("go")
    assert scores(counting) == [(3, 1, 11), (1, 2, 12), (2, 0, 13)]


def test_a_hold_sets_that_seat_alone_to_nought(counting):
    counting.press("seat1", "seat1", "seat2")
    counting.hold("seat1")
    assert counting.each("unrest") == ["0", "1", "?"]


def test_go_names_the_untouched_seats_instead_of_going_on(counting):
    counting.press("go")
    assert counting.reads("header") == "Still to count: Ana, Ben and Cyrus"
    counting.press("next", "seat2", "go")
    assert counting.reads("header") == "Still to count: Ana and Cyrus"
    assert (counting.reads("band"), counting.each("unrest")) == ("UNREST", ["?", "1", "?"])


def seats_warned(table):
    boxes = [mark for mark in table.page.marks if isinstance(mark, Box)]
    edges = [box.rect for box in boxes if box.colour == theme.WARNING]
    figures = {seat: table.readout(f"unrest {seat}").rect for seat in table.play.state.seats}
    return [seat for seat in figures if any(edge.holds(*figures[seat].centre) for edge in edges)]


def test_the_seats_that_go_names_are_outlined_until_they_count(counting):
    counting.press("seat1")
    assert seats_warned(counting) == []
    counting.press("go")
    assert seats_warned(counting) == [1, 2]
    counting.press("seat3")
    assert seats_warned(counting) == [1]
    counting.press("seat2", "go")
    assert seats_warned(counting) == []


def test_a_number_key_never_moves_on_under_someone_who_is_still_pressing(counting):
    counting.press("seat3")
    counting.touch("2", "4")
    counting.press("seat3")
    assert (counting.reads("band"), counting.each("unrest")) == ("UNREST", ["2", "4", "2"])


def test_presses_stop_at_fifteen_symbols(counting):
    counting.touch("14", "0", "0")
    counting.press("seat1", "seat1")
    assert (counting.reads("calm 0"), counting.reads("header")) == (
        "1",
        "A hand has only 15 symbols",
    )


def test_a_seat_that_has_left_is_not_waited_for(counting):
    counting.press("seat2")
    counting.touch("Back", "Menu", "Players", "Leave 1", "Score", "1", "2", "3", "4")
    assert scores(counting) == [(1, 3, 11), None, (2, 4, 9)]


# Keeping a count


def test_a_half_entered_count_survives_a_restart(counting):
    counting.press("seat1", "seat2", "seat2", "seat3", "go", "seat2")
    counting.restart()
    assert (counting.each("unrest"), counting.each("calm")) == (["1", "2", "1"], ["?", "1", "?"])
    counting.press("seat1", "seat2", "seat3", "go")
    assert scores(counting) == [(1, 1, 13), (2, 2, 11), (1, 1, 13)]
    counting.restart()
    assert (counting.screen, counting.app.open_play.info.draft) == ("RegimeBoard", "")


def test_score_goes_on_from_where_a_count_was_left(counting):
    counting.touch("1", "Back", "Score", "2")
    assert counting.each("unrest") == ["1", "2", "?"]


def test_a_stray_press_in_mid_round_is_not_counted_at_its_end(table):
    table.start("Regime")
    table.press("seat1", "seat1")
    table.touch("Back", *TRACK)
    assert table.each("unrest") == ["?", "?"]


# Beside phones


def test_a_seat_with_a_phone_is_not_waited_for_and_its_hand_is_safe_from_its_button(table):
    table.start("Regime", players=3)
    table.phones_on()
    ana = Phone(table, 0)
    table.touch(*TRACK, "1")
    assert table.reads("about 0") == "by phone"
    ana.press("reveal", cards=CARDS)
    table.press("seat1")
    assert table.reads("header") == "Ana has been scored by cards"
    table.touch("2", "3", "4")
    assert scores(table) == [(2, 6, 7), (1, 3, 11), (2, 4, 9)]


def test_a_phone_that_wakes_takes_its_seat_out_of_the_count(table):
    table.start("Regime")
    table.phones_on()
    ana = Phone(table, 0)
    table.touch(*TRACK, "seat 0", "9")
    ana.press("reveal", cards=CARDS)
    table.touch("1", "2")
    assert scores(table) == [(2, 6, 7), (1, 2, 12)]


# Whole games


def test_a_whole_game_by_touch(table):
    table.start("Regime")
    for numbers in (("2", "4", "6", "3"), ("5", "6", "5", "4"), ("7", "9", "5", "2")):
        fill_track(table)
        table.touch(*numbers)
        if not table.play.state.finished:
            table.touch("Next round")
    table.wait(10)
    assert (table.each("points"), table.each("total")) == (["15", "17"], ["25", "23"])


def test_a_whole_game_by_buttons(table):
    table.choose("Regime", "Start")
    for _round in range(3):
        while table.screen == "RegimeBoard":
            table.choose(next(iter(table.page.controls)))
        table.press("seat1", "seat2", "seat2", "go")
        table.choose("4", "3")
        if not table.play.state.finished:
            table.press("go")
    table.wait(10)
    assert (table.each("points"), table.each("total")) == (["30", "30"], ["40", "36"])
