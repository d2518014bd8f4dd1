"""Tests what a phone's request does to the play, and to whatever is open on the device."""

import json
import stat

import pytest

from companion.phones.limits import MOST_PHONES
from companion.phones.messages import Listening, Online
from tests.phone import Phone
from tests.phones.regime import fill_track
from tests.plays import TWELVE, exported
from tests.scenes.common import CARDS, HAND, TRACK
from tests.ui.test_regime_screens import cards_shown

MOVED_ON = "The game has moved on"
BUSY = "The device was busy. Finish there, then try again"
HOUR = 3600


def seated(table, game, players, phones=None, **options):
    """Starts a game, and returns a phone for each of the first seats, by default for all."""
    table.start(game, players, TWELVE, **options)
    table.phones_on()
    if phones is None:
        phones = players
    return [Phone(table, seat) for seat in range(phones)]


def test_a_seat_has_one_phone_and_a_phone_only_its_own_keys(table):
    ana, ben = seated(table, "Ragami", 3, phones=2)
    guest = Phone(table)
    assert [seat["is_free"] for seat in guest.table["seats"]] == [False, False, True]
    assert guest.ask("sit", seat=0) == "Another phone has Ana’s seat"
    assert guest.ask("sit", seat=3) == "The seat must be from 0 to 2, not 3"
    assert guest.ask("+1", seat=2) == ana.ask("+1", seat=1) == "That seat is no longer yours"
    assert ana.ask("end turn") == ana.ask("resolve") == MOVED_ON
    assert not table.play.journal
    ben.sit(None)
    guest.sit(1)
    guest.press("+1")
    assert ana.scores == table.each("vp") == ["0", "1", "0"]
    assert ana.table["last"] == table.reads("header") == "Ben +1 VP, now 1"


def test_a_request_counts_once_however_often_or_late_it_comes(table):
    ana, _ben = seated(table, "Ragami", 2)
    first = ana.request("+1")
    second = ana.request("+1")
    for request in (first, first, second, first, second):
        assert not ana.send(request)
    assert "too late" in ana.send(ana.request("+1"), is_late=True)
    assert table.each("vp") == ["2", "0"]


def test_end_turn_on_a_stale_view_is_refused_even_when_the_turn_has_come_round(table):
    ana, ben = seated(table, "Reign", 2)
    assert "end turn" not in ben.keys
    assert ben.ask("end turn", basis="0") == MOVED_ON
    stale = ana.request("end turn")
    table.touch("End turn")
    ben.press("end turn")
    assert ana.send(stale) == MOVED_ON
    ana.press("end turn")
    assert table.reads("countdown") == ben.readouts["countdown"] == "8"


def test_scores_made_on_one_view_both_count_unless_they_are_for_one_box(table):
    ana, ben, cyrus, _dee = seated(table, "Spades", 4)
    from_ana = ana.request("box 0", typed="60")
    from_ben = ben.request("box 0", typed="−40")
    from_cyrus = cyrus.request("box 0", typed="7")  # He is in Ana's team, so this is her box too.
    assert ana.send(from_ana) is None
    assert ben.send(from_ben) is None
    assert cyrus.send(from_cyrus) == "That box now holds 60"
    assert cyrus.scores == ["60", "−40"]


def test_undo_is_for_ones_own_latest_entry_and_is_the_devices_undo(table):
    ana, ben = seated(table, "Ragami", 2)
    ana.press("+1")
    ben.press("die 4", ticked=(0,))
    assert ana.scores == ["2", "4"]
    first = ben.request("undo")
    second = ben.request("undo")
    assert ben.send(first) is None
    assert ben.send(second) == MOVED_ON
    table.touch("Undo", hold=0.8)
    assert ana.scores == ["2", "4"]


@pytest.mark.parametrize(
    ("game", "key", "more", "reason"),
    [
        ("Ragami", "die 2", {"ticked": (0,)}, "Ana’s own Saint cannot be at the conflict"),
        ("Ragami", "die 2", {"ticked": (-1,)}, "The seat must be from 0 to 1, not −1"),
        ("Hearts", "box 0", {"typed": "12345678"}, "A number has room for 7 digits"),
        ("Hearts", "box 1", {"typed": "1"}, MOVED_ON),
        ("Catan", "add", {"typed": "99999+1"}, "The new total must be from"),
        ("Regime", "reveal", {"cards": CARDS, "basis": "1"}, MOVED_ON),
    ],
)
def test_the_rules_refuse_a_phone_as_they_do_the_screen(table, game, key, more, reason):
    ana, _ben = seated(table, game, 2)
    assert ana.ask(key, **more).startswith(reason)
    assert not table.play.journal


def test_regime_is_scored_with_no_touch_and_one_undo_reopens_the_round(table):
    ana, ben = seated(table, "Regime", 2)
    table.touch(*TRACK)
    assert "Waiting for Ana and Ben" in table.reads("full")
    assert ana.ask("reveal", cards=CARDS[:4]) == "A hand is 5 cards, not 4"
    ana.press("reveal", cards=CARDS)
    ben.press("reveal", cards=(("red", "voice", "1"),) * 5)
    assert (table.screen, ana.scores) == ("RoundStandings", ["7", "0"])
    table.touch("all rounds")
    assert ben.ask("undo") == BUSY
    table.touch("Back")
    ben.press("undo")
    assert table.screen == "RegimeBoard"
    assert "Waiting for Ben" in table.reads("full")


def test_regime_asks_on_the_device_only_for_seats_without_a_phone(table):
    ana, ben = seated(table, "Regime", 3, phones=2)
    table.touch(*TRACK, "By cards", *HAND[:4])
    ana.press("reveal", cards=CARDS)
    assert table.reads("header").startswith("Cyrus’s hand")
    assert table.says("card 2 of 5")
    table.touch(*HAND[4:], "Done")
    assert table.screen == "RegimeBoard"
    table.touch("Score", *HAND[:2])  # Ben's phone seems dead, and then wakes.
    ben.press("reveal", cards=CARDS)
    assert (table.screen, table.reads("points")) == ("HandForm", "7")
    table.restart()
    table.touch("red")  # The scores return with the first oust.
    assert (table.screen, table.each("points")) == ("RegimeBoard", ["7", "7", "7"])


def test_the_result_waits_for_the_devices_finale(table):
    ana, ben = seated(table, "Regime", 2)
    for _ in range(3):
        fill_track(table)
        ana.press("reveal", cards=CARDS)
        ben.press("reveal", cards=(("red", "voice", "1"),) * 5)
        if table.screen == "RoundStandings":
            table.touch("next round")
    assert table.screen == "Results"
    assert ana.readouts["headline"] == "Before the bonuses…"
    table.wait(20)
    assert ana.readouts["headline"] == table.reads("headline") == "Ana wins"
    assert ana.scores == table.each("total")


def test_a_category_sheet_fills_in_parallel_and_the_pad_skips_what_a_phone_has(table):
    ana, *_ = seated(table, "7 Wonders", 3, phones=1)
    table.touch("score")
    assert table.reads("header") == "Ben · Military"
    assert ana.keys["box 0"]["pad"]["then"] == "box 1"
    ana.press("box 0", typed="4×3−1")
    ben = Phone(table, 1)
    cyrus = Phone(table, 2)
    ben.press("box 0", typed="5")
    cyrus.press("box 0", typed="9")
    assert (table.screen, table.reads("number")) == ("ScorePad", "5")
    table.touch("confirm")
    assert table.reads("header") == "Ben · Coins"
    assert ana.scores == ["11", "5", "9"]
    assert len(table.play.journal) == 3


def test_a_forms_undo_takes_back_its_own_entry_and_not_a_phones(table):
    ana, *_ = seated(table, "Hearts", 3, phones=1)
    table.touch("score", "8", "confirm")
    ana.press("box 0", typed="3")
    table.press("undo")
    assert ana.scores == ["3", "–", "–"]
    table.go_home()
    table.start("Ragami", 2, TWELVE, details=["Rounds and chips"])
    table.touch("Next round", "virtue to vp", "+1 1")
    ana.press("+1")
    table.press("undo")
    assert (table.screen, ana.scores) == ("NextRoundForm", ["1", "0"])


def test_an_open_pad_follows_the_number_and_so_does_a_sum_that_goes_on_from_it(table):
    ana, _ben = seated(table, "Ragami", 2)
    table.touch("vp 0")
    ana.press("die 5")
    assert table.reads("number") == "5"
    table.touch("+", "3")
    ana.press("+1")
    table.touch("Set")
    assert ana.scores == ["9", "0"]


def test_a_die_that_a_phone_resolves_leaves_the_calculator(table):
    table.start("Ragami", 2, details=["The six conflict dice"])
    table.roll(1, 2, 3, 4, 5, 6)
    table.touch("Place")
    table.phones_on()
    ana = Phone(table, 0)
    table.touch("Resolve 1", "Calculator", "die 4")
    ana.press("die 4")
    assert table.screen == "Calculator"
    assert table.find("die 5")
    assert not table.find("die 4")
    assert "die 4" not in ana.keys


def test_a_turn_waits_for_its_battle_but_not_for_a_menu(table):
    ana, _ben = seated(table, "Reign", 2)
    table.touch("Battle")
    assert ana.ask("end turn") == BUSY
    table.touch("Back", "Menu")
    ana.press("end turn")
    assert (table.screen, table.play.state.turn) == ("Menu", 1)


def test_the_scores_that_the_device_finds_missing_may_come_from_phones(table):
    ana, ben, cyrus = seated(table, "Hearts", 3)
    ana.press("box 0", typed="20")
    table.touch("End game")
    assert table.reads("header") == "Ben and Cyrus have scores missing"
    ben.press("box 0", typed="6")
    assert table.reads("header") == "Cyrus has a score missing"
    cyrus.press("box 0", typed="0")
    assert table.reads("header") == "All the scores are in. Tap End game"
    table.touch("End game")
    assert table.reads("headline") == "Cyrus wins"


def test_a_half_filled_sheet_is_not_called_complete(table):
    ana, ben = seated(table, "Wingspan", 2)
    ana.press("box 0", typed="20")
    table.touch("End game")
    ben.press("box 0", typed="25")
    assert table.screen == "GridBoard"
    assert "All the scores" not in table.reads("header")


def test_a_sheet_emptied_by_an_undo_is_not_called_complete(table):
    ana, _ben, _cyrus = seated(table, "Hearts", 3)
    ana.press("box 0", typed="20")
    table.touch("End game")
    ana.press("undo")
    assert table.screen == "GridBoard"
    assert "All the scores" not in table.reads("header")


def test_the_doubt_about_ending_goes_when_a_phone_reaches_the_target(table):
    ana, _ben = seated(table, "Ragami", 2)
    table.touch("vp 0", "2", "9", "Set", "end game")
    table.saved()
    assert table.reads("subtitle") == "Nobody has reached 30 VP yet"
    ana.press("+1")
    table.saved()
    table.wait(10)
    assert table.screen == "LeftoverCubes"
    assert "subtitle" not in table.page.readouts


def test_phones_find_their_seats_in_the_next_play_and_never_see_an_old_one(table):
    ana, ben = seated(table, "Catan", 2)
    ana.press("+1")
    stale = ana.request("+1")
    old = table.app.open_play.info.id
    table.touch("End game")
    table.go_home()
    assert ana.table is None
    table.start("Ragami", 3, ("Zoë", "Cyrus", "Ana"))
    assert (ana.own["seat"], ben.own["seat"]) == (2, None)
    assert ana.send(stale) == "That game is no longer open"
    table.go_home()
    table.saved()
    table.touch("Past games", f"play {old}", "Results")
    assert table.screen == "Results"
    assert ana.table is None


def test_dropping_a_phone_revokes_it_and_changes_the_code(table):
    ana, ben = seated(table, "Ragami", 2)
    code = table.link.update.code
    request = ana.request("+1")
    table.touch("Menu", "Phones", "drop 0")
    assert not ana.is_in
    assert ben.table["seats"][0]["is_free"]
    assert table.reads("code").replace(" ", "") == table.link.update.code != code
    assert not Phone(table, code=code).is_in
    with pytest.raises(KeyError):
        ana.send(request)
    assert not table.play.journal


def test_a_full_party_makes_room_only_by_forgetting_a_watcher_who_has_gone(table):
    [ana] = seated(table, "Ragami", 2, phones=1)
    watchers = [Phone(table) for _ in range(MOST_PHONES - 1)]
    assert not table.link.update.has_room
    assert not Phone(table).is_in
    table.report(Online(frozenset(watcher.token for watcher in watchers[1:])))
    assert Phone(table).is_in
    assert ana.is_in
    assert not watchers[0].is_in


def test_secrets_survive_a_restart_and_stay_in_one_private_file(table, caplog):
    caplog.set_level(0)
    ana, _ben = seated(table, "Catan", 2)
    code = table.link.update.code
    ana.press("+1")
    table.touch("End game", "Rematch", "Start")
    table.restart()
    table.settle()
    assert (table.link.update.code, ana.own["seat"]) == (code, 0)
    table.restart()
    files = [path for path in table.data.parent.rglob("*") if path.is_file()]
    for secret in (code, ana.token):
        [file] = [path for path in files if secret.encode() in path.read_bytes()]
        assert (file.name, stat.S_IMODE(file.stat().st_mode)) == ("phones.json", 0o600)
        assert secret not in caplog.text + str(exported(table.data)) + json.dumps(ana.table)


def assert_is_off(table):
    link = table.link
    assert link.is_closed
    table.restart()
    table.settle()
    assert table.link is link
    assert not (table.data / "phones.json").exists()


def test_phones_are_off_until_asked_for_and_again_at_shut_down(table):
    table.start("Ragami", 2)
    table.touch("Menu", "Phones")
    table.press("go")
    assert table.link is None
    table.phones_on()
    table.go_home()
    table.touch("Shut down", "Switch off")
    assert_is_off(table)


def test_phones_go_off_after_three_idle_hours_whatever_the_date_does(table):
    ana, _ben = seated(table, "Ragami", 2)
    for keep_on in (lambda: ana.press("+1"), lambda: table.press("seat2")):
        table.date += 100 * HOUR
        table.wait(3 * HOUR - 10)
        keep_on()
    table.date -= 1000 * HOUR
    table.wait(3 * HOUR - 10)
    assert not table.link.is_closed
    table.wait(20)
    assert_is_off(table)


@pytest.mark.parametrize("hours", [-1000, 0, 1000])
def test_idle_hours_before_a_restart_count_whatever_the_date_does(table, hours):
    seated(table, "Ragami", 2)
    table.wait(2 * HOUR + 10)
    table.date += hours * HOUR
    table.restart()
    table.settle()
    table.wait(HOUR / 2)
    table.date += hours * HOUR
    table.wait(HOUR / 2 - 10)
    assert not table.link.is_closed
    table.wait(20)
    assert_is_off(table)


def test_refused_requests_do_not_keep_phones_on(table):
    ana, _ben = seated(table, "Ragami", 2)
    table.wait(2 * HOUR)
    assert ana.ask("end turn") == MOVED_ON
    table.wait(HOUR + 10)
    assert_is_off(table)


def test_turning_off_asks_first_and_phones_play_on_meanwhile(table):
    ana, _ben = seated(table, "Ragami", 2)
    table.touch("Menu", "Phones", "phones off")
    ana.press("+1")
    table.press("go")
    assert (table.screen, table.link.is_closed) == ("PhonesScreen", False)
    table.touch("phones off", "turn off")
    assert table.link.update.is_last
    assert ana.own["answered"] == ana.number
    assert_is_off(table)


def test_the_screen_says_when_there_is_no_network_or_no_server(table):
    table.start("Ragami", 2)
    table.addresses = []
    table.touch("Menu", "Phones")
    assert table.says("not on a network")
    assert not table.find("phones on")
    table.addresses = ["10.42.0.1", "192.168.0.7"]
    table.wait(3)
    table.touch("phones on")
    table.report(Listening(None))
    assert table.says("could not start")
    table.report(Listening(9000))
    table.touch("network")
    assert table.reads("address") == "192.168.0.7:9000"


def test_a_press_on_the_device_just_after_a_phones_was_meant_for_what_came_before(table):
    ana, _ben = seated(table, "Reign", 2)
    ana.press("end turn")
    table.touch("End turn", "Undo", after=0.1)
    assert (len(table.play.journal), table.play.state.turn) == (1, 1)


def test_a_round_that_phones_end_under_an_open_form_is_still_announced(table):
    ana, ben = seated(table, "Regime", 2)
    table.touch(*TRACK, "track", "blue")
    for phone in (ana, ben):
        phone.press("reveal", cards=CARDS)
    table.touch("green")
    assert table.play.steps[-1].sentence().startswith("Round 1’s colours corrected")
    table.touch("Done")
    table.wait(0.01)
    assert cards_shown(table) == ["Green", "Sovereign", "6"]
    table.touch("next round", "Menu", "Back", "red")
    assert table.screen == "RegimeBoard"


def test_the_resolve_form_says_that_a_phone_has_resolved(table):
    ana, _ben = seated(table, "Ragami", 2)
    table.touch("Resolve 0")
    ana.press("die 4")
    assert (table.screen, table.reads("header")) == ("ConflictForm", "Ana resolved a 4")


def test_at_the_target_a_phone_is_not_urged_to_score_another_round(table):
    ana, ben = seated(table, "Hearts", 2)
    ana.press("box 0", typed="100")
    assert ben.own["actions"]["keys"][0]["label"] == "Score Round 1"
    ben.press("box 0", typed="4")
    [main_key] = ana.own["actions"]["keys"]
    assert (main_key["label"], main_key["is_live"]) == ("End the game on the device", False)
    ana.press("box 1", typed="3")  # A table may still play on.
    assert ben.own["actions"]["keys"][0]["label"] == "Score Round 2"


def test_after_a_round_of_regime_a_television_has_the_totals_that_the_device_ranks_by(table):
    ana, ben = seated(table, "Regime", 2)
    table.touch(*TRACK)
    ana.press("reveal", cards=CARDS)
    ben.press("reveal", cards=(("red", "voice", "1"),) * 5)
    assert table.each("total") == ["17", "6"]
    for touches in ([], ["next round", "red"]):
        table.touch(*touches)
        assert ana.table["picture"]["slim_line"].startswith("With bonuses · Ana: 17, Ben: 6")


def test_before_any_game_no_seat_is_promised_and_the_phones_are_told_apart(table):
    table.touch("Settings", "Phones", "phones on")
    table.report(Listening(8642))
    Phone(table)
    Phone(table)
    assert table.page.title == "Scan the code, then start a game"
    assert table.says("Watcher 1") and table.says("Watcher 2")
