"""Tests ousting from a phone, and how phones and the device share the scoring of a round."""

import json

import pytest

from companion.phones.messages import Online
from tests.phones.regime import fill_track
from tests.phones.test_playing import BUSY, MOVED_ON, seated
from tests.scenes.common import CARDS, HAND, TRACK

REDS = (("red", "voice", "1"),) * 5
*ALL_BUT_LAST, LAST = TRACK


def hand_of(phone):
    return phone.own["actions"]["hand"]


def only_online(table, *phones):
    table.report(Online(frozenset(phone.token for phone in phones)))


# Ousting


def test_ousts_on_one_stale_view_all_count_but_a_faction_only_once(table):
    ana, ben = seated(table, "Regime", 2)
    requests = [ana.request(f"oust {faction}") for faction in ("red", "blue", "3")]
    same = ben.request("oust blue")
    assert ben.keys["oust 3"]["label"] == "Oust Rank 3"
    assert [ana.send(request) for request in requests] == [None] * 3
    assert ben.send(same) == "Blue is already on the track"
    assert table.play.state.now.track == (("red", "blue"), (), ("3",))


def test_a_late_oust_does_not_land_in_the_next_round(table):
    ana, ben = seated(table, "Regime", 2)
    late = ana.request("oust red")
    table.touch(*TRACK, "Score", "seat 0", "1", "2")
    ben.press("reveal", cards=CARDS)
    assert ana.send(late) == MOVED_ON
    assert table.play.state.now.track[0] == ("blue",)


def test_two_answers_to_what_carried_over_do_not_make_an_oust(table):
    ana, ben = seated(table, "Regime", 2)
    table.touch("red", "Score", "1", "2", "3", "4", "next round")
    assert hand_of(ana)["oust"]["note"].startswith("Which colour carried over")
    second = ben.request("oust green")
    ana.press("oust blue")
    assert ben.send(second) == MOVED_ON
    assert table.play.state.now.track[0] == ("blue",)


def test_an_oust_is_undone_only_by_the_phone_that_made_it_while_it_is_the_latest(table):
    ana, ben = seated(table, "Regime", 2)
    table.touch("grey")
    assert "undo" not in ana.keys
    ana.press("oust red")
    ben.press("oust blue")
    assert "undo" not in ana.keys
    ben.press("undo")
    assert "undo" not in ben.keys
    assert table.play.state.now.track[0] == ("grey", "red")


@pytest.mark.parametrize(("keys", "form"), [((), "CountForm"), (("By cards",), "HandForm")])
def test_the_last_oust_opens_the_scoring_and_its_undo_closes_that_unless_it_is_in_use(
    table, keys, form
):
    [ana] = seated(table, "Regime", 2, phones=1)
    table.touch(*ALL_BUT_LAST)
    ana.press(f"oust {LAST}")
    table.touch(*keys, after=1)
    assert table.screen == form
    ana.press("undo")
    table.wait(1)
    assert table.screen == "RegimeBoard"
    ana.press(f"oust {LAST}")
    table.touch("3", after=1)
    assert (ana.ask("undo"), table.screen) == (BUSY, form)


def test_the_scoring_waits_for_whatever_covers_the_board(table):
    [ana] = seated(table, "Regime", 2, phones=1)
    table.touch(*ALL_BUT_LAST, "Menu")
    ana.press(f"oust {LAST}")
    assert table.screen == "Menu"
    table.touch("Back", after=1)
    table.wait(1)
    assert table.screen == "CountForm"
    table.touch("Back")
    table.wait(1)
    assert table.screen == "RegimeBoard"


def test_a_count_that_began_before_the_last_oust_goes_on_even_after_a_restart(table):
    [ana] = seated(table, "Regime", 3, phones=1)
    table.touch(*ALL_BUT_LAST, "Score", "seat 1", "4")
    ana.press(f"oust {LAST}")
    table.restart()
    assert (table.screen, table.reads("unrest 1")) == ("CountForm", "4")


# Scoring on the device


def test_score_opens_the_hand_of_the_phone_that_is_dead(table):
    ana, _ben, cyrus = seated(table, "Regime", 3)
    only_online(table, ana, cyrus)
    table.touch(*TRACK, "Score", "By cards")
    assert table.reads("header").startswith("Ben’s hand")


def test_score_asks_whose_hand_when_it_cannot_tell_and_phones_go_on(table):
    ana, ben, cyrus = seated(table, "Regime", 3)
    table.touch(*TRACK, "Score")
    ana.press("reveal", cards=CARDS)
    assert (table.screen, table.reads("about 0")) == ("WhoseHand", "scored")
    table.touch("seat 2", "By cards", after=1)
    assert table.reads("header").startswith("Cyrus’s hand")
    table.touch("Back", "Score")
    ben.press("reveal", cards=CARDS)
    cyrus.press("reveal", cards=CARDS)
    table.wait(1)
    assert table.screen == "RoundStandings"


def test_count_closes_when_its_only_seat_reveals(table):
    ana, ben = seated(table, "Regime", 2)
    table.touch(*TRACK)
    for phone, seat_button, screen in (
        (ana, "seat1", "RegimeBoard"),
        (ben, "seat2", "RoundStandings"),
    ):
        table.press(seat_button)
        table.touch("3")
        phone.press("reveal", cards=CARDS)
        table.wait(1)
        assert table.screen == screen
    assert table.play.state.sums() == [(2, 6, 7)] * 2


def test_without_a_track_every_seat_is_counted_in_one_go(table):
    seated(table, "Regime", 3)
    table.touch("Score", "1", "2", "3", "4", "5", "6")
    assert table.play.state.sums() == [(1, 4, 10), (2, 5, 8), (3, 6, 6)]


# What a phone is told of its hand


def test_a_phone_is_sent_its_own_scored_cards_and_no_others(table):
    ana, ben = seated(table, "Regime", 2)
    table.touch(*TRACK)
    table.press("seat1")
    table.touch("By cards", *HAND)
    assert "shown" not in hand_of(ana)
    table.touch("Done")
    assert hand_of(ana)["shown"] == {"round": 1, "cards": list(map(list, CARDS))}
    assert hand_of(ana)["score"] == [2, 6, 7]
    assert json.dumps(CARDS[0]) not in json.dumps([ben.own, ben.table])
    table.touch("Undo")
    assert not {"shown", "score"} & set(hand_of(ana))


def test_a_reveal_is_refused_if_the_device_has_scored_or_corrected_the_hand_meanwhile(table):
    ana, ben = seated(table, "Regime", 2)
    table.touch(*TRACK)
    stale = ana.request("reveal", cards=REDS)
    table.press("seat1")
    table.touch("1", "2")
    assert ana.send(stale) == "Your hand is already scored: 1 Unrest, 2 Calm, 12 Points"
    ben.press("reveal", cards=CARDS)
    table.touch("next round", after=1)
    assert hand_of(ana)["about"].startswith("Check your cards")
    fill_track(table)
    stale = ben.request("reveal", cards=CARDS)
    table.touch("seat 1", "round 1 seat 1", "card 0", *REDS[0], "Done", "Back")
    assert ben.send(stale).startswith("Your cards were corrected on the device")
