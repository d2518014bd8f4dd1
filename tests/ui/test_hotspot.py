"""The device's own network, against a pretended NetworkManager."""

from unittest.mock import patch

import pytest
import zxingcpp

from companion.phones.messages import Listening
from companion.ui.phones.hotspot_page import wifi_code
from companion.ui.phones.idling import LONGEST_IDLE
from hardware.sticks import Stick
from hardware.wifi.networks import HOTSPOT_ADDRESS
from hardware.wifi.profiles import HOTSPOT_ID, value_in
from tests.scenes.wifi import touch
from tests.test_appliance import CHECKOUT
from tests.wifi import HOME, PretendManager


def at_home(table):
    table.wifi = PretendManager(HOME).store(HOME)
    table.touch("Ragami", "Start", "Menu", "Phones")
    return table.wifi


def start(table):
    touch(table, "hotspot")
    table.report(Listening(8642))


def restart(table):
    table.wifi.end_app()
    table.errands.clear()
    table.restart()
    table.settle()


def wait(table, seconds):
    table.wait(seconds)
    table.finish_errands()


@pytest.fixture
def manager(table):
    manager = at_home(table)
    start(table)
    return manager


def test_one_tap_shows_two_codes_that_a_camera_reads(real):
    manager = at_home(real)
    start(real)
    name, password = manager.hotspot
    codes = sorted(zxingcpp.read_barcodes(real.screenshot()), key=lambda c: c.position.top_left.x)
    assert [code.text for code in codes] == [
        f"WIFI:T:WPA;S:{name};P:{password};;",
        f"http://10.42.86.1:8642/#{real.app.phones.party.code}",
    ]
    assert (real.reads("hotspot"), real.reads("password")) == (name, password)
    assert "mobile data" in real.reads("advice")


def test_the_code_escapes_what_would_end_a_field():
    assert wifi_code("a;b", 'c\\d:e,"f"') == r"WIFI:T:WPA;S:a\;b;P:c\\d\:e\,\"f\";;"


def test_it_is_never_stored_and_never_starts_by_itself(manager):
    assert manager.active not in manager.on_disk
    assert value_in(manager.profiles[manager.active], "connection", "autoconnect") is False
    manager.end_app()
    assert (manager.joined, len(manager.profiles)) == (b"Home", 1)


def test_it_is_offered_while_phones_are_on_and_stops_without_them(table):
    manager = at_home(table)
    table.touch("phones on")
    table.report(Listening(8642))
    code = table.reads("code")
    touch(table, "hotspot")
    assert (table.reads("address"), table.reads("code")) == ("10.42.86.1:8642", code)
    touch(table, "stop hotspot")
    assert (table.reads("address"), manager.joined) == ("192.168.1.20:8642", b"Home")


def test_it_gives_way_when_phones_go_off_and_keeps_its_password(table, manager):
    first = manager.hotspot
    touch(table, "phones off", "turn off")
    assert manager.hotspot == first  # The phones are still to be told.
    wait(table, 3)
    assert manager.joined == b"Home"
    restart(table)
    assert not table.errands
    table.touch("Menu", "Phones")
    start(table)
    assert manager.hotspot == first


def test_it_gives_way_when_nobody_has_played_for_hours(table, manager):
    table.touch("Back")
    wait(table, LONGEST_IDLE + 3)
    assert manager.joined == b"Home"


def test_it_comes_back_with_the_phones_once_network_manager_has_started(table, manager):
    first = manager.hotspot
    manager.is_running = False
    restart(table)
    for _try in range(5):
        wait(table, 4)
    assert table.find("Menu") and manager.hotspot is None
    manager.is_running = True
    wait(table, 4)
    assert manager.hotspot == first


def test_it_stays_away_if_the_phones_do(table, manager):
    table.close()
    (table.data / "phones.json").unlink()
    table.switch_on()
    table.settle()
    table.phones_on()
    table.finish_errands()
    restart(table)
    table.finish_errands()
    assert manager.joined == b"Home"


def test_it_is_brought_back_if_it_drops(table, manager):
    first = manager.hotspot
    manager.disconnect()
    wait(table, 31)
    assert manager.hotspot == first


def test_stopping_it_while_it_starts_leaves_it_stopped(table):
    manager = at_home(table)
    table.touch("hotspot")
    errand, hear = table.errands.pop()
    table.app.view.act(lambda: hear(manager.run(errand)))
    touch(table, "stop hotspot")
    wait(table, 60)
    assert manager.joined == b"Home"


def test_the_owner_s_password_is_used_at_once_and_kept(table, manager):
    table.touch("password")
    table.type_name("Grüße aus Köln")
    assert "English letters" in table.reads("header")
    table.type_name("pass; the dice")
    table.finish_errands()
    assert manager.hotspot[1] == "pass; the dice"
    restart(table)
    table.finish_errands()
    assert manager.hotspot[1] == "pass; the dice"


def test_the_password_is_in_one_private_file_and_in_no_backup(table, manager, usb, tmp_path):
    table.touch("Back", "+1 0")
    table.go_home()
    table.saved()
    table.plug(Stick("1", "/dev/sda1"))
    table.touch("back up")
    table.finish_jobs()
    assert list(tmp_path.glob("1/*/games.json"))
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    [file] = [file for file in files if manager.hotspot[1].encode() in file.read_bytes()]
    assert (file.name, file.stat().st_mode & 0o777) == ("hotspot.json", 0o600)


@pytest.mark.parametrize("damage", [b"", b"\xff", b'{"name": "", "password": "short"}'])
def test_damaged_notes_give_way_to_a_new_password(table, damage):
    table.app.store.folder.hotspot.write_bytes(damage)
    manager = at_home(table)
    start(table)
    assert len(manager.hotspot[1]) == 12


def test_a_card_that_cannot_save_it_says_so_and_the_hotspot_still_starts(table):
    manager = at_home(table)
    table.app.store.folder.hotspot.mkdir()
    touch(table, "hotspot")
    assert manager.hotspot
    assert table.reads("header") == "The hotspot was not saved: Is a directory"


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("has_radio", "no Wi-Fi radio"),
        ("can_be_hotspot", "could not make a network"),
        ("has_firewall", "firewall"),
    ],
)
def test_a_failure_says_why_and_leaves_the_home_network(table, fault, words):
    manager = at_home(table)
    setattr(manager, fault, False)
    touch(table, "hotspot")
    assert words in table.reads("header")
    wait(table, 60)
    assert manager.joined == b"Home"


def test_on_a_new_card_it_asks_for_the_country_and_unblocks_the_radio(table):
    table.addresses = []
    manager = at_home(table)
    manager.country = ""
    manager.is_switched_on = False
    with patch("hardware.clock.zone", lambda: "Europe/Madrid"):
        table.choose("hotspot")
        table.finish_errands()
    table.choose("Spain")
    table.finish_errands()
    assert (manager.country, bool(manager.hotspot)) == ("ES", True)


def test_the_firewall_knows_the_hotspot_by_a_name_that_no_network_can_have():
    script = (CHECKOUT / "systemd/hotspot-firewall.sh").read_text()
    assert f'"{HOTSPOT_ID}"' in script and HOTSPOT_ADDRESS in script
    assert len(HOTSPOT_ID) > 32


def test_a_second_hotspot_shows_the_wi_fi_s_code_though_the_first_ended_on_the_list(table, manager):
    touch(table, "who", "phones off", "turn off")
    start(table)
    assert table.reads("hotspot") == manager.hotspot[0]


def test_a_double_tap_on_start_does_not_stop_it(table):
    table.addresses = []
    manager = at_home(table)
    rect = table.control("hotspot").rect
    place = (rect.x + rect.w - 20, rect.centre[1])
    table.touch_at(place)
    table.wait(0.1)
    table.finish_errands()
    table.report(Listening(8642))
    table.wait(0.1)
    table.finger(True, *place)
    table.finger(False, *place)
    table.finish_errands()
    assert manager.hotspot


def answer_the_country(table):
    """Leaves the radio in the middle of setting it."""
    manager = at_home(table)
    manager.country = ""
    with patch("hardware.clock.zone", lambda: "Europe/Madrid"):
        touch(table, "hotspot")
    table.touch("Spain")
    return manager


def test_shutting_down_while_the_country_is_set_leaves_the_phones_off(table):
    manager = answer_the_country(table)
    table.app.ask_power()
    table.touch("switch off")
    table.finish_errands()
    wait(table, 3)
    assert (table.app.phones.party, manager.joined) == (None, b"Home")


def test_coming_back_while_the_country_is_set_shows_that_it_is_starting(table):
    manager = answer_the_country(table)
    table.touch("Back", "Menu", "phones")
    assert table.reads("phones") == "Starting the hotspot…"
    touch(table, "stop hotspot")
    assert (manager.country, manager.joined) == ("ES", b"Home")


def test_shutting_down_before_the_radio_has_answered_leaves_the_phones_off(table):
    manager = at_home(table)
    table.touch("hotspot")
    table.app.ask_power()
    touch(table, "switch off")
    assert (table.screen, table.app.phones.party, manager.joined) == ("SwitchingOff", None, b"Home")


def test_a_card_that_cannot_save_does_not_hide_why_it_failed(table):
    manager = at_home(table)
    manager.has_firewall = False
    table.app.store.folder.hotspot.mkdir()
    touch(table, "hotspot")
    assert "firewall" in table.reads("header")
