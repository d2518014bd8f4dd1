"""Tests that every tap counts once or is refused by name, in Chromium, through bad Wi-Fi."""

import random
import re
import time
from functools import partial

from tests.xvfb import wait_for

# This player counts their taps, and reads and dismisses each refusal. Both notes outlast a reload.
PLAYER = """
const note = (name, text) => localStorage.setItem(name, (localStorage.getItem(name) || "") + text);
addEventListener("click", (event) => {
    if (event.target.closest('[data-id="+1"]:enabled')) note("player tapped", "|");
}, true);
new MutationObserver(() => {
    const warning = document.querySelector(".warning");
    if (!warning || !/Not counted|Never answered/.test(warning.textContent)) return;
    note("player read", warning.textContent);
    warning.click();
}).observe(document, { subtree: true, childList: true, characterData: true });
"""


def noted(phone, name):
    return phone.page.evaluate("(name) => localStorage.getItem(name) || ''", f"player {name}")


def refused_by_name(phone):
    read = noted(phone, "read")
    assert "Never answered" not in read
    return sum(int(times or 1) for times in re.findall(r"Not counted: \+1 VP(?: ×(\d+))?\.", read))


def centre_of(phone, key):
    box = phone.key(key).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Evening:
    """Holds the four phones, and the troubles that can befall them."""

    def __init__(self, served, relays, phones, chance):
        self.served = served
        self.relays = relays
        self.phones = phones
        self.chance = chance
        self.places = [centre_of(phone, "+1") for phone in phones]

    def tap(self, seat):
        """Taps where +1 is. It misses if the page is still loading, or shows no game."""
        self.phones[seat].page.touchscreen.tap(*self.places[seat])

    def cut_a_line(self):
        self.chance.choice(self.relays).cut()

    def reload_a_page(self):
        wait_for(lambda: self.served.app.phones.port)
        self.chance.choice(self.phones).page.reload()

    def close_the_game(self):
        self.served.touch("Menu", "Home")
        time.sleep(0.3)  # The taps that arrive meanwhile are refused.
        self.served.touch("Continue")

    def restart(self):
        self.served.crash()
        self.served.switch_on()
        self.served.settle()

    def lose_power_before_saving(self):
        self.served.stop_saving()
        for seat in range(len(self.phones)):
            self.tap(seat)
        time.sleep(0.7)  # Some of those are answered, but none reaches the card.
        self.restart()


def test_two_hundred_taps_all_count_but_for_those_refused_by_name(served, join, relay, long_run):
    chance = random.Random(27)
    served.start("Ragami", 4)
    relays = [relay() for _seat in range(4)]
    phones = [join(seat, relay=way) for seat, way in enumerate(relays)]
    for seat, (phone, way) in enumerate(zip(phones, relays, strict=True)):
        phone.context.add_init_script(PLAYER)
        phone.page.evaluate(f"() => {{ {PLAYER} }}")
        way.delay = partial(random.Random(seat).choice, [0, 0, 0.1, 0.3, 1])

    evening = Evening(served, relays, phones, chance)
    troubles = [evening.cut_a_line] * 6 + [evening.reload_a_page] * 4
    troubles += [evening.close_the_game, evening.restart, evening.lose_power_before_saving]
    taps = 200
    if long_run:
        troubles *= 5
        taps *= 5
    trouble_after = dict(zip(chance.sample(range(taps - 40), len(troubles)), troubles, strict=True))
    for number in range(taps - 40):
        evening.tap(chance.randrange(4))
        if number in trouble_after:
            trouble_after[number]()
    for phone in phones:
        phone.wait_until_online()
        phone.key("+1").wait_for()
    still_to_make = taps - sum(len(noted(phone, "tapped")) for phone in phones)
    for _tap in range(still_to_make):
        evening.tap(chance.randrange(4))

    for way in relays:
        way.delay = lambda: 0
    for phone in phones:
        phone.wait_until_online()
        phone.page.wait_for_timeout(350)
        phone.shows(".warning", "")
    tapped = [len(noted(phone, "tapped")) for phone in phones]
    refused = [refused_by_name(phone) for phone in phones]
    assert sum(tapped) == taps
    assert sum(refused) < taps / 2
    assert list(served.play.state.vp) == [t - r for t, r in zip(tapped, refused, strict=True)]


def test_five_taps_on_a_slow_line_show_as_waiting_and_all_count(served, join, relay):
    served.start("Ragami", 2)
    way = relay()
    ana = join(0, relay=way)
    place = centre_of(ana, "+1")
    with served.turn:  # The device answers nothing meanwhile.
        for _tap in range(5):
            ana.page.touchscreen.tap(*place)
        ana.shows(".warning", "Sending: +1 VP ×5")
        ana.shows(".pending .count", "5")
        assert ana.key("undo").is_disabled()
    ana.scores(5, 0)
    ana.shows(".warning", "")


def test_a_waiting_tap_outlasts_its_tab_and_one_that_is_too_late_is_named(served, join, relay):
    served.start("Ragami", 2)
    way = relay()
    ana = join(0, relay=way)
    way.blocks_sockets = True
    way.cut()
    ana.says("Offline")
    ana.tap("resolve", "die 4")
    ana.context.clock.set_system_time(time.time() + 16)
    ana.tap("+1")
    ana.page.close()
    way.blocks_sockets = False
    ana.page = ana.context.new_page()
    ana.page.goto(f"http://{way.address}/")
    ana.scores(1, 0)
    ana.says("4. It reached the device too late")
    ana.page.locator(".warning").click()
    ana.shows(".warning", "")
