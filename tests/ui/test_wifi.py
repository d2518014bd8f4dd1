"""Settings → Wi-Fi, against a pretended NetworkManager."""

import logging
import string
from unittest.mock import patch

import pytest

from companion.basics.job_reply import Reply
from companion.commands.checks.wifi import findings_in
from hardware.wifi.profiles import value_in
from hardware.wifi.worker import outcome_of
from tests.scenes.wifi import look_again, touch
from tests.wifi import HOME, PretendManager, Router, key_of

CLUB = Router(b"Club", "members only", strength=60)


def open_wifi(table, manager):
    table.wifi = manager
    touch(table, "Settings", "wifi")
    return manager


def type_password(table, password):
    table.type_name(password)
    table.finish_errands()


def listed(table):
    ids = [id_ for id_ in table.page.controls if id_.startswith("network ")]
    return [bytes.fromhex(id_.split()[1]) for id_ in ids]


def health(table):
    """Opens Health from Wi-Fi, with what `doctor` would find."""
    survey = table.wifi.run(lambda radio: radio.survey())
    findings = [finding[:3] for finding in findings_in(survey)]
    table.touch("Back", "health")
    table.finish_jobs(Reply(["1.1.0", "9000000000"], findings=findings))


def test_without_network_manager_there_are_no_such_pages(table):
    table.touch("Settings")
    assert not table.find("wifi")
    table.touch("phones")
    assert not table.find("hotspot")
    assert not table.errands


def test_each_network_is_listed_once_and_keeps_its_place_while_the_page_is_open(table):
    weak = Router(b"Weak", "12345678", strength=10)
    hidden = Router(b"Attic", "upstairs", is_hidden=True)
    manager = PretendManager(
        weak, CLUB, CLUB._replace(strength=5), hidden, HOME._replace(strength=9)
    )
    open_wifi(table, manager.store(Router(b"Away", "far from here")).store(HOME))
    assert listed(table) == [b"Home", b"Club", b"Weak", b"Away"]
    assert table.reads("about Away") == "Remembered, but not in reach"
    manager.routers += [weak._replace(strength=99), Router(b"New", "12345678")]
    look_again(table)
    assert listed(table) == [b"Home", b"Club", b"Weak", b"Away", b"New"]
    touch(table, "scan")
    assert listed(table) == [b"Home", b"New", b"Weak", b"Club", b"Away"]


@pytest.mark.parametrize("kind", ["wpa2", "wpa3"])
def test_a_wrong_password_stores_nothing_and_is_offered_for_mending(table, kind):
    manager = open_wifi(table, PretendManager(HOME, CLUB._replace(kind=kind)).store(HOME))
    table.touch(key_of(b"Club"))
    type_password(table, "members onli")
    assert table.reads("header") == "Wrong password for Club. Try again"
    assert (manager.stored, manager.joined) == ([(b"Home", "our secret")], b"Home")
    touch(table, "delete", "y", "done")
    assert table.reads("header") == "Joined Club"
    assert manager.stored == [(b"Home", "our secret"), (b"Club", "members only")]
    assert (manager.on_disk, manager.joined) == (set(manager.profiles), b"Club")


def test_a_changed_password_replaces_the_stored_one_only_once_it_works(table):
    manager = PretendManager(HOME._replace(password="a new secret"))
    open_wifi(table, manager.store(HOME, ipv4={"method": ("s", "manual")}))
    touch(table, key_of(b"Home"), "join")
    type_password(table, "a bad guess")
    assert manager.stored == [(b"Home", "our secret")]
    type_password(table, "a new secret")
    assert manager.stored == [(b"Home", "a new secret")]
    assert value_in(manager.profiles[manager.active], "ipv4", "method") == "manual"


@pytest.mark.parametrize(
    ("kind", "password"),
    [
        ("open", None),
        ("owe", None),
        ("mixed", "  Two  spaces "),
        ("wpa3", "abc"),
        ("wpa2", "f" * 64),
    ],
)
def test_each_supported_kind_is_joined(table, kind, password):
    manager = open_wifi(table, PretendManager(Router(b"Here", password, kind)))
    touch(table, key_of(b"Here"))
    if password:
        type_password(table, password)
    assert (manager.joined, table.reads("about Here")) == (b"Here", "Joined")


@pytest.mark.parametrize(("kind", "words"), [("wep", "WEP"), ("enterprise", "a user name")])
def test_the_other_kinds_say_why_not(table, kind, words):
    manager = open_wifi(table, PretendManager(Router(b"Work", kind=kind)))
    touch(table, key_of(b"Work"))
    assert words in table.reads("header")
    assert not manager.stored


@pytest.mark.parametrize(
    ("ssid", "shown"),
    [
        (b"-a:b\\c {x}", "-a:b\\c {x}"),
        (b"Caf\xe9", "Caf\N{REPLACEMENT CHARACTER}"),
        ("\N{RIGHT-TO-LEFT OVERRIDE}emoH\n".encode(), "?emoH?"),
        ("שלום".encode(), "שלום"),
        (b"  ", "“  ”"),
        (b"W" * 32, "W" * 32),
    ],
)
def test_a_stranger_s_name_is_shown_safely_and_joined_exactly(table, ssid, shown):
    manager = open_wifi(table, PretendManager(Router(ssid, kind="open")))
    assert table.says(shown)
    touch(table, key_of(ssid))
    assert manager.joined == ssid


@pytest.mark.parametrize(("kind", "password"), [("wpa2", "upstairs"), ("open", None)])
def test_a_hidden_network_is_joined_by_name_and_forgotten(table, kind, password):
    manager = open_wifi(table, PretendManager(Router(b"my attic", password, kind, is_hidden=True)))
    table.touch("hidden")
    table.type_name("my attic")
    type_password(table, password or "")
    assert manager.joined == b"my attic"
    touch(table, key_of(b"my attic"), "forget")
    assert (manager.stored, listed(table)) == ([], [])


def test_the_keys_type_all_of_ascii_and_it_shows_only_when_asked(table):
    open_wifi(table, PretendManager(HOME))
    table.touch(key_of(b"Home"), "a", "space", "shift", "b", "123", "\\")
    assert table.reads("name") == "••••|"
    table.touch("show")
    assert table.reads("name") == "a B\\|"
    labels = set()
    for key in ("123", "abc", "shift"):
        table.touch(key)
        labels |= {control.label for control in table.page.controls.values()}
    assert labels >= set(string.ascii_letters + string.digits + string.punctuation)


def test_a_real_keyboard_may_start_a_password_with_a_digit(table):
    manager = open_wifi(table, PretendManager(Router(b"Here", "1234 5678")))
    table.touch(key_of(b"Here"))
    for letter in "1234 5678":
        table.inputs.typed(letter)
    touch(table, "done")
    assert manager.joined == b"Here"


def test_what_cannot_be_a_name_or_a_password_is_refused_at_once(table):
    open_wifi(table, PretendManager(HOME))
    table.touch("hidden", "done")
    assert table.reads("header") == "Type the network’s name"
    table.inputs.typed("é" * 17)
    assert table.reads("header") == "No network has a longer name than this"
    table.touch("Back", key_of(b"Home"))
    table.inputs.typed("x" * 64)
    assert table.reads("header") == "No Wi-Fi password is longer than this"
    table.type_name("seven77")
    assert table.reads("header") == "The password needs at least 8 characters"
    assert not table.errands


def test_it_all_works_by_the_buttons(table):
    table.wifi = manager = PretendManager(Router(b"Here", "qqqqqqqq"))
    table.choose("Settings", "wifi")
    table.finish_errands()
    table.choose(key_of(b"Here"), *"q" * 8, "done")
    table.finish_errands()
    assert manager.joined == b"Here"


def test_the_country_is_asked_once_and_suggested_by_the_time_zone(table):
    manager = PretendManager(HOME, country="")
    manager.is_switched_on = False
    with patch("hardware.clock.zone", lambda: "Europe/Lisbon"):
        open_wifi(table, manager)
    touch(table, "Portugal")
    assert (manager.country, listed(table)) == ("PT", [b"Home"])
    touch(table, "Back", "wifi")
    assert table.screen == "WifiScreen"


def test_a_zone_without_a_country_leads_to_the_list(table):
    with patch("hardware.clock.zone", lambda: "Etc/UTC"):
        manager = open_wifi(table, PretendManager(country=""))
    table.touch("find")
    table.type_name("germ")
    touch(table, "country Germany (DE)")
    assert manager.country == "DE"


@pytest.mark.parametrize(
    ("fault", "value", "there", "in_health"),
    [
        ("has_radio", False, "has no Wi-Fi radio", "There is no Wi-Fi radio"),
        ("is_blocked", True, "blocked by a switch", "radio is blocked. Open"),
        ("is_switched_on", False, "until it is switched on", "radio is blocked. Open"),
        ("is_running", False, "NetworkManager does not answer", "Wi-Fi is not working"),
    ],
)
def test_each_fault_has_its_own_words_there_and_in_health(table, fault, value, there, in_health):
    manager = PretendManager(HOME)
    setattr(manager, fault, value)
    open_wifi(table, manager)
    assert there in table.reads("wifi")
    health(table)
    assert table.says(in_health) and table.says(there)


def test_health_tells_of_a_wrong_password_until_a_network_is_joined(table):
    open_wifi(table, PretendManager(HOME))
    table.touch(key_of(b"Home"))
    type_password(table, "a bad guess")
    table.touch("Back")
    health(table)
    assert table.says("Home refused the last password")
    touch(table, "Back", "wifi", key_of(b"Home"))
    type_password(table, "our secret")
    health(table)
    assert table.reads("well") == "Everything is working well"


def test_health_suspects_the_password_of_a_stored_network_that_is_not_joined(table):
    open_wifi(table, PretendManager(HOME._replace(password="a new secret")).store(HOME))
    health(table)
    assert table.says("A Wi-Fi password seems wrong")


def test_a_slow_join_never_holds_up_a_game_or_opens_over_it(table):
    open_wifi(table, PretendManager(HOME))
    table.touch(key_of(b"Home"))
    table.type_name("a bad guess")
    table.go_home()
    table.start("Reign")
    board = table.screen
    table.finish_errands()
    assert (table.screen, table.reads("header")) == (board, "The password is wrong")
    table.wait(60)
    assert not table.errands


def test_an_unforeseen_error_keeps_its_text_to_itself(caplog):
    def errand(radio):
        raise TypeError("cannot send 'our secret'")

    with caplog.at_level(logging.DEBUG):
        failure = outcome_of(errand, None)
    assert str(failure) == "Wi-Fi is not working (TypeError)"
    assert "secret" not in caplog.text


def test_a_page_that_is_left_open_seldom_wakes_the_device(table):
    open_wifi(table, PretendManager(HOME).store(HOME))
    for _look in range(5):
        table.wait(30)
        table.finish_errands()
    looks = 0
    for _second in range(120):
        table.wait(1)
        looks += len(table.errands)
        table.finish_errands()
    assert looks == 2
