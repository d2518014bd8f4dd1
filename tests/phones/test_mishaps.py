"""Tests what the page does when taps wait, tabs sleep and files go missing, in Chromium."""

import time

import pytest
from playwright.sync_api import expect

import language
from companion.games.base import Setup
from companion.games.score_sheet import Category, ScoreSheet
from companion.phones.messages import Asked
from tests.scenes.common import HAND
from tests.scenes.endings import pad_setup
from tests.xvfb import wait_for

pytestmark = pytest.mark.skipif("not config.getoption('--long')", reason="each starts a browser")

# While `asleep` is a list, the page's socket keeps its news there, as in a tab that is frozen.
SLEEPER = """
window.WebSocket = class extends WebSocket {
    set onmessage(listener) { super.onmessage = this.held(listener); }
    set onclose(listener) { super.onclose = this.held(listener); }
    held(listener) {
        const hear = (event) => this.isDropped || listener(event);
        this.isDropped = !listener;
        return (event) => (window.asleep ? asleep.push(() => hear(event)) : hear(event));
    }
};
"""


def add_at_once(phone, taps):
    phone.key("+1").evaluate("(key, taps) => { while (taps--) key.click(); }", taps)


def cut_off(phone, way):
    way.blocks_sockets = True
    way.cut()
    phone.page.wait_for_selector('main[data-status="offline"]')


def test_a_tab_that_wakes_to_an_old_goodbye_leaves_a_newer_tab_its_seat(served, join):
    served.start("Ragami", 2)
    ana = join(0)
    old_tab = ana.page
    old_tab.add_init_script(SLEEPER)
    old_tab.reload()
    ana.wait_until_online()
    old_tab.evaluate("window.asleep = []; window.setTimeout = () => {}")
    served.touch("Menu", "Phones", "drop 0")
    code = served.reads("code").replace(" ", "")
    ana.page = ana.context.new_page()
    ana.page.goto(f"http://{served.address}/#{code}")
    ana.tap("sit 0", "+1")
    ana.scores(1, 0)
    old_tab.evaluate("asleep.forEach((hear) => hear())")
    ana.page.reload()
    ana.tap("+1")
    ana.scores(2, 0)


def test_a_tap_that_another_tab_left_waiting_is_sent(served, join):
    served.start("Ragami", 2)
    ana = join(0)
    other = ana.context.new_page()
    other.goto(f"http://{served.address}/page.css")
    leave_a_tap = """(play) => {
        const outbox = JSON.parse(localStorage.outbox);
        const request = { play, seat: 0, key: "+1" };
        outbox.taps.push({ number: ++outbox.last, madeAt: Date.now(), request, label: "+1 VP" });
        localStorage.outbox = JSON.stringify(outbox);
    }"""
    other.evaluate(leave_a_tap, served.app.open_play.info.id)
    language.choose("de")
    served.settle()
    ana.scores(1, 0)


def test_a_number_from_one_game_never_comes_back_on_the_pad_of_the_next(served, join, relay):
    served.start("Catan", 2)
    way = relay()
    ana = join(0, relay=way)
    cut_off(ana, way)
    ana.tap("add", "7", "confirm")
    with served.turn:
        served.start_with(served.play.state.setup)
    way.blocks_sockets = False
    ana.says("That game is no longer open")
    assert not ana.key("confirm").is_visible()


def test_a_blank_box_whose_number_is_waiting_cannot_be_sent_again(served, join, relay):
    served.start("7 Wonders", 2)
    way = relay()
    ana = join(0, relay=way)
    cut_off(ana, way)
    ana.tap("box 0", "4", "confirm", "back")
    ana.shows('[data-id="box 0"].pending:disabled .count', ["1", "1"])
    way.blocks_sockets = False
    ana.scores(4, "–")
    ana.tap("box 0", "5", "confirm")
    ana.scores(5, "–")


def test_a_long_warning_hides_neither_the_pads_box_nor_a_score(served, join, relay):
    names = [f"A long category {number}" for number in range(12)]
    sheet = ScoreSheet("categories", categories=tuple(map(Category, names)))
    served.start_with(pad_setup(("Ana", "Ben"), sheet))
    way = relay()
    ana = join(0, relay=way, size=(320, 568))
    cut_off(ana, way)
    ana.tap("box 0", *["1", "confirm"] * 11)
    ana.says(f"{names[10]}: 1")
    title = "(display) => getComputedStyle(display, '::before').content"
    assert ana.page.locator(".display").evaluate(title) == f'"{names[11]}"'
    ana.tap("back")
    warning = ana.page.locator(".warning").bounding_box()
    assert 60 < warning["height"] <= ana.page.locator("figure").bounding_box()["y"] + 1


def test_waiting_taps_are_named_after_a_reload_but_not_in_a_tab_that_is_replaced(
    served, join, relay
):
    served.start("Ragami", 2)
    way = relay()
    ana = join(0, relay=way)
    cut_off(ana, way)
    ana.tap("+1")
    ana.page.reload()
    ana.shows(".warning", "Offline. Waiting to send: +1 VP")
    way.blocks_sockets = False
    ana.scores(1, 0)
    with served.turn:  # The device answers nothing meanwhile.
        ana.tap("+1")
        ana.shows(".warning", "Sending: +1 VP")
        ana.context.new_page().goto(ana.page.url)
        ana.says("This is now open in another tab")
    ana.shows(".warning", "")


def test_both_phones_can_read_how_a_seat_changes_hands_when_held_sideways(served, join):
    served.start("7 Wonders", 6)
    old = join(size=(568, 320))
    old.tap("sit 0")
    old.key("seat").wait_for()
    new = join(size=(568, 320))
    new.tap("claim 0")
    expect(new.page.get_by_text("On the device, tap")).to_be_in_viewport(ratio=1)
    new.tap("watch")
    served.touch("give seat")
    expect(old.page.get_by_text("Your seat was given")).to_be_in_viewport(ratio=1)
    old.tap("claim 0")
    old.says("On the device, tap")
    served.touch("give seat")
    new.says("Your seat was given to another phone")


@pytest.mark.parametrize("file", ["outbox.js", "page.css"])
def test_a_page_that_loses_one_of_its_files_loads_again(served, join, file):
    served.start("Ragami", 2)
    ana = join(0)
    ana.page.route(f"**/{file}", lambda route: route.abort(), times=1)
    ana.page.reload()
    expect(ana.page.locator("main")).to_have_css("display", "flex", timeout=20_000)
    ana.tap("+1")
    ana.scores(1, 0)


def test_a_full_outbox_counts_whole_in_a_browser_that_stores_nothing(served, join, relay):
    served.start("Ragami", 2)
    way = relay()
    ana = join(code="", relay=way)
    ana.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error(); }; }")
    ana.page.fill("input", served.code)
    ana.tap("join", "sit 0")
    ana.key("+1").wait_for()
    cut_off(ana, way)
    add_at_once(ana, 105)
    ana.shows(".warning", "Offline. Waiting to send: +1 VP ×100")
    assert ana.key("+1").is_disabled()
    way.blocks_sockets = False
    ana.scores(100, 0)
    ana.shows(".warning", "")


def test_back_leaves_a_chain_of_pads_or_of_cards_in_one_step(served, join):
    served.start("7 Wonders", 2)
    ana = join(0)
    ana.tap("box 0", "1", "confirm", "2", "confirm")
    ana.page.go_back()
    ana.scores(1, "–")
    with served.turn:
        served.start_with(Setup("regime", ("Ana", "Ben")))
    ana.tap("card 0", *HAND[:6])
    ana.page.go_back()
    ana.tap("oust")
    ana.page.reload()
    ana.key("oust").wait_for()
    ana.page.wait_for_function("() => history.state === null")
    ana.shows(".card .symbol.empty", [""] * 9)


def test_a_reload_that_overtakes_its_own_hello_is_not_taken_for_another_tab(served, join, relay):
    served.start("Ragami", 2)
    way = relay()
    ana = join(0, relay=way)
    way.delay = lambda: 2
    with ana.page.expect_websocket() as opening:
        way.cut()
    opening.value.wait_for_event("framesent")
    ana.page.wait_for_timeout(100)
    way.delay = lambda: 0
    ana.page.reload()
    ana.page.wait_for_timeout(2500)
    assert ana.page.get_attribute("main", "data-status") == "online"


def test_a_tap_that_was_slow_to_arrive_is_not_lost_unseen_in_a_power_cut(served, join, relay):
    served.start("Ragami", 2)
    way = relay()
    ana = join(0, relay=way)
    served.stop_saving()
    cut_off(ana, way)
    ana.tap("+1")
    ana.context.clock.set_system_time(time.time() + 8)
    way.blocks_sockets = False
    ana.scores(1, 0)
    ana.context.clock.set_system_time(time.time() + 16)
    ana.page.reload()
    ana.tap("+1")
    ana.scores(2, 0)
    served.crash()
    served.switch_on()
    served.settle()
    ana.says("Not counted: +1 VP. It reached the device too late")
    ana.scores(1, 0)


def test_a_full_outbox_and_what_a_power_cut_lost_are_all_named_if_refused(served, join, relay):
    served.start("Ragami", 2)
    way = relay()
    ana = join(0, relay=way)
    served.stop_saving()
    add_at_once(ana, 10)
    ana.scores(10, 0)
    cut_off(ana, way)
    add_at_once(ana, 100)
    served.crash()
    served.switch_on()
    served.settle()
    ana.context.clock.set_system_time(time.time() + 16)
    with served.turn:  # The taps reach the device, and the line is cut before any answer.
        way.blocks_sockets = False
        ana.says("Sending")
        time.sleep(0.3)
        cut_off(ana, way)
    wait_for(lambda: sum(isinstance(report, Asked) for report in served.reports) > 110)
    way.blocks_sockets = False
    ana.says("Not counted: +1 VP ×110. It reached the device too late")
    ana.scores(0, 0)
