"""Tests the page in Chromium, through the real server, on loopback."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from companion.games.regime.track import FACTIONS
from companion.phones.messages import Asked
from tests.phones.regime import fill_track
from tests.scenes.common import HAND, TRACK
from tests.xvfb import wait_for

# The two taps come in one go, however busy the machine is.
DOUBLE_TAP = """(id) => {
    const { left, top } = document.querySelector(`[data-id="${id}"]`).getBoundingClientRect();
    const tap = { bubbles: true, detail: 1, clientX: left + 20, clientY: top + 20 };
    for (let half = 0; half < 2; half++) {
        const key = document.elementFromPoint(tap.clientX, tap.clientY);
        key.dispatchEvent(new MouseEvent("click", tap));
    }
}"""


def test_a_whole_game_of_regime_by_four_browsers(served, join):
    served.start("Regime", 4)
    phones = [join(seat) for seat in range(4)]
    ana, ben, _cyrus, _dee = phones
    others = (("red", "voice", "1"), ("blue", "sovereign", "6"), ("purple", "exalt", "4"))
    hands = [HAND] + [card * 5 for card in others]
    for phone, hand in zip(phones, hands, strict=True):
        phone.tap("card 0", *hand)
    served.touch(*TRACK[:7])
    ana.shows(".band b", ["2", "2", "4"])
    ana.says("7 symbols are not on the track yet")
    served.touch(*TRACK[7:])
    ana.shows(".band b", ["2", "6", "7"])  # This is the rulebook's example.
    ana.page.reload()
    ana.shows(".band b", ["2", "6", "7"])
    _colours, titles, _ranks = FACTIONS
    for phone in phones:
        for frame in phone.sent:
            assert not any(title in frame for title in titles)

    for number in range(3):
        touches = served.touches
        for phone in phones:
            phone.tap("reveal")
        wait_for(lambda number=number: len(served.play.state.ended) > number)
        assert served.touches == touches
        if number < 2:
            served.touch("next round")
            ben.says(f"round {number + 2} of 3")
            ben.tap(f"card {number}", "green", "archon", "5")
            fill_track(served)
    # These were worked out apart from the code. Round 2's rows run blue, red, orange, purple, grey,
    # green, and likewise the others. Round 3's run green, red, orange, purple, grey, blue.
    assert served.play.state.sums() == [(12, 17, 16), (42, 0, 3), (15, 0, 30), (0, 40, 5)]
    served.wait(20)
    ben.says("wins")
    ben.scores(*sorted(map(int, served.each("total")), reverse=True))


def test_the_page_is_small_loads_nothing_from_elsewhere_and_keeps_names_as_text(served, join):
    name = "<img src=x>&amp;<b>"
    served.start("Ragami", 2, (name, "Ben"))
    ana = join(0)
    ana.tap("+1", "resolve", "tick 1", "die 4")
    ana.scores(5, 1)
    ana.shows(".last", f"{name} resolved a 4 · Ben’s Saint +1")
    assert ana.page.locator("img").count() == 0
    for response in ana.loaded:
        assert response.url.startswith(f"http://{served.address}/")
        assert response.ok
    files = list(Path(__file__).parents[2].glob("companion/phones/page/*"))
    assert len(ana.loaded) == len(files) + 1  # The server makes look.js.
    assert sum(int(response.headers["content-length"]) for response in ana.loaded) < 50_000


def test_a_column_is_filled_while_another_phone_scores(served, join):
    served.start("7 Wonders", 2)
    ana = join(0)
    ben = join(1)
    ana.tap("box 0", "1", "2", "+")
    key = ana.key("3").element_handle()
    ben.tap("box 0", "−", "2", "confirm", "back")
    ben.scores("–", "−2")
    key.tap()  # It is still the same element, so a finger on its way down would not miss.
    ana.tap("confirm", "7", "confirm", "back")  # 7 coins are 2 points.
    ben.scores(17, "−2")
    ana.tap("undo")
    ben.scores(15, "−2")
    ana.tap("box 2", *"12345678")
    ana.shows(".caution", "A number has room for 7 digits")
    ana.tap("×", "9", "confirm")
    ana.says("A score must be from")
    ana.shows(".title", "Wonder")  # The pad has not gone on to the next box.
    ana.tap("delete", "confirm")
    ben.scores(1234582, "−2")


def test_a_refusal_goes_with_its_game(served, join):
    served.start("Reign", 2)
    ana = join(0)
    served.touch("Battle")
    ana.tap("end turn")
    busy = "The device was busy. Finish there, then try again"
    ana.shows(".warning", f"Not counted: End my turn. {busy}")
    ana.page.wait_for_timeout(1000)
    served.touch("Back", "Menu", "Home")
    ana.shows(".warning", "")


def test_a_phone_catches_up_unaided_after_losing_wi_fi_the_server_or_the_device(served, join):
    served.start("Reign", 2)
    ana = join(0)
    ana.context.set_offline(True)
    ana.shows(".warning", "Offline. Trying again…")
    served.touch("End turn", "End turn")
    ana.context.set_offline(False)
    ana.reads("countdown", "9")

    served.link.process.kill()
    ana.shows(".warning", "Offline. Trying again…")
    ana.tap("end turn")
    ana.reads("countdown", "8")

    served.crash()
    ana.shows(".warning", "Offline. Trying again…")
    served.switch_on()
    served.touch("End turn")
    ana.tap("end turn")
    ana.reads("countdown", "6")


def test_a_request_whose_answer_is_lost_is_sent_again_and_counts_once(served, join):
    served.start("Ragami", 2)
    ana = join(0)
    is_deaf = False

    def lossy(route):
        def pass_on(frame):
            if not is_deaf:
                route.send(frame)

        route.connect_to_server().on_message(pass_on)

    ana.page.route_web_socket("**/play", lossy)
    ana.page.reload()
    ana.wait_until_online()
    is_deaf = True
    ana.tap("+1")
    ana.shows(".warning", "Sending: +1 VP")
    ana.shows(".warning", "Offline. Waiting to send: +1 VP")  # Only the silence tells it so.
    is_deaf = False
    ana.wait_until_online()
    ana.tap("+1")
    ana.scores(2, 0)
    requests = [report.request for report in served.reports if isinstance(report, Asked)]
    assert [request.number for request in requests if request.key == "+1"] == [2, 3]


def test_a_television_types_the_code_and_a_dropped_one_needs_the_new_code(served, join):
    served.start("Catan", 3)
    television = join(code="WRONG", size=(1280, 720))
    television.says("That code is not right")
    television.page.fill("input", " ".join(served.code.lower()))
    television.tap("join", "watch")
    served.touch("+1 2")
    television.scores(2, 2, 3)
    served.touch("Menu", "Phones", "drop 0")
    television.says("This phone was removed")
    television.page.reload()
    television.says("That code is not right")
    assert "Ana" not in television.page.content()
    new_code = served.reads("code").replace(" ", "")
    television.page.goto(f"http://{served.address}/#{new_code}")
    television.scores(2, 2, 3)


def test_another_sites_page_can_neither_connect_nor_frame_the_page(served, join, tmp_path):
    served.start("Ragami", 2)
    ana = join(0)
    site = tmp_path / "site"
    site.mkdir()
    (site / "index.html").write_text(f'<iframe src="http://{served.address}/"></iframe>')
    attempt = """(url) => new Promise((done) => {
        const socket = new WebSocket(url);
        socket.onopen = () => done("open");
        socket.onerror = () => done("refused");
    })"""
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        other = ana.context.new_page()
        other.goto(f"http://127.0.0.1:{server.server_port}/")
        server.shutdown()
    url = f"ws://{served.address}/play"
    assert [page.evaluate(attempt, url) for page in (other, ana.page)] == ["refused", "open"]
    assert not other.frames[1].url.startswith("http")


def test_a_double_tap_presses_nothing_underneath_and_undoes_once(served, join):
    served.start("Catan", 2)
    ana = join(0, size=(320, 500))
    ana.tap("+1", "+1", "add", "3")
    for key, score in (("confirm", 7), ("undo", 4)):
        ana.page.wait_for_timeout(450)
        ana.page.evaluate(DOUBLE_TAP, key)
        ana.scores(score, 2)
    ana.page.wait_for_timeout(450)
    ana.tap("+2")
    ana.scores(6, 2)
    assert len(served.play.journal) == 5


def test_a_card_traded_in_a_second_tab_is_the_one_that_the_first_reveals(served, join):
    served.start("Regime", 2)
    ana = join(0, size=(320, 520))
    ana.tap("card 0", *HAND)
    served.touch(*TRACK, "Back")
    first_tab = ana.page
    ana.page = ana.context.new_page()
    ana.page.goto(f"http://{served.address}/")
    ana.tap("card 0", "red", "voice", "1")
    ana.page = first_tab
    ana.tap("again")
    ana.shows(".band b", ["4", "5", "6"])
    assert ana.key("reveal").bounding_box()["y"] < 520 - 52
    ana.tap("reveal")
    ana.says("Ana: 4 Unrest, 5 Calm, 6 Points")
