"""Tests that a player whose page cannot go on is told why, and has a way back."""

import json

import language
from tests.phones.browser import Browser
from tests.xvfb import wait_for


def test_back_closes_a_form_and_keeps_the_player_in_the_game(served, join):
    served.start("Catan", 2)
    ana = join(0)
    for _twice in range(2):
        ana.tap("add", "3")
        ana.page.go_back()
        ana.key("+1").wait_for()
        ana.tap("add", "3", "confirm")
        ana.page.wait_for_function("() => history.state === null")
    ana.scores(8, 2)
    ana.page.go_back()  # A form that has been closed leaves no step behind.
    assert ana.page.url == "about:blank"


def test_a_page_with_no_socket_says_so_in_the_devices_language(served, join, relay):
    served.start("Catan", 2)
    way = relay()
    way.blocks_sockets = True
    language.choose("de")
    served.settle()
    ana = join(relay=way)
    ana.says("Das Gerät antwortet nicht")

    def with_a_name(route):
        script = route.fetch().text()
        device = json.loads(script.removeprefix("export default ").removesuffix(";"))
        body = f"export default {json.dumps(device | {'localName': 'table.local'})}"
        route.fulfill(body=body, content_type="text/javascript")

    ana.page.route("**/look.js", with_a_name)
    ana.page.reload()
    port = way.address.rpartition(":")[2]
    assert ana.page.get_attribute("a", "href") == f"http://table.local:{port}/#{served.code}"
    way.blocks_sockets = False
    ana.key("sit 0").wait_for()


def test_join_pressed_while_offline_says_so_and_joins_later(served, join, relay):
    served.start("Catan", 2)
    way = relay()
    ana = join(code="", relay=way)
    ana.page.fill("input", served.code)
    way.blocks_sockets = True
    ana.tap("join")
    ana.says("The device does not answer")
    way.blocks_sockets = False
    ana.key("sit 0").wait_for()


def test_the_code_works_however_it_is_typed_into_the_address(served, join):
    served.start("Catan", 2)
    served.phones_on()
    spaced = " ".join(served.code[start : start + 4] for start in range(0, 16, 4))
    ana = join(code="")
    for typed in (f"#{spaced}", spaced.lower(), served.code):
        ana.page.evaluate("localStorage.clear()")
        ana.page.goto(f"http://{served.address}/{typed}")
        ana.key("sit 0").wait_for()
        assert ana.page.url == f"http://{served.address}/#{served.code}"


def test_a_player_changes_browser_and_the_old_one_is_told(served, join, relay, browser):
    served.start("Ragami", 2)
    way = relay()
    scanner = join(0, relay=way)
    safari = Browser(browser, scanner.page.url.replace(way.address, served.address))
    safari.tap("claim 0")
    safari.says("On the device, tap")
    way.blocks_sockets = True
    way.cut()
    scanner.tap("+1")
    served.touch("give seat")
    safari.tap("+1")
    way.blocks_sockets = False
    scanner.says("Your seat was given to another phone")
    scanner.shows(".warning", "Not counted: +1 VP. That seat is no longer yours")
    safari.scores(1, 0)
    safari.close()


def test_phones_are_told_of_removal_and_turning_off_even_if_they_were_away(served, join, relay):
    served.start("Ragami", 3)
    ways = [relay(), relay()]
    ana, ben = (join(seat, relay=way) for seat, way in enumerate(ways))
    cyrus = join(2)
    for phone, way in zip((ana, ben), ways, strict=True):
        way.blocks_sockets = True
        way.cut()
        phone.tap("+1")
    served.touch("Menu", "Phones", "drop 0")
    ways[0].blocks_sockets = False
    ana.shows(".warning", "Not counted: +1 VP. This phone was removed on the device.")

    server = served.link.process
    served.touch("phones off", "turn off")
    cyrus.says("Phones were turned off on the device.")
    assert server.wait() == 0
    served.touch("phones on")
    wait_for(lambda: served.app.phones.port)
    ways[1].server_port = served.app.phones.port
    ways[1].blocks_sockets = False
    ben.says("Phones were turned off on the device.")
    ben.shows(".warning", "Never answered, so check the scores: +1 VP")
