"""Phones and televisions show the device's Table view."""

import pytest

import language
from companion.games.base import Setup
from companion.games.ragami.entries import Finish, Resolve, Vp
from companion.games.regime.entries import Oust
from companion.games.reign.entries import EndTurn
from companion.games.score_sheet import Category, ScoreSheet
from companion.games.tally.entries import Add, Score
from companion.ui.toolkit.marks import Text
from tests.phone import Phone
from tests.phones.browser import SCORES, Browser, chromium
from tests.plays import NAMES, TWELVE
from tests.scenes.common import HAND, LONG_NAMES, TRACK, touch_first
from tests.scenes.endings import pad_setup

RAGAMI = Setup("ragami", ("Ben", "Chloé"))
GAMES = {
    "reign": (Setup("reign", NAMES[:3]), EndTurn()),
    "regime": (Setup("regime", NAMES[:5]), Oust("red")),
    "ragami": (RAGAMI, Resolve(1, 4)),
    "counter": (pad_setup(TWELVE, ScoreSheet()), Add(3, 12)),
    "rounds": (pad_setup(NAMES[:4], ScoreSheet("rounds", teams=True), teams=2), Score(0, 0, 7)),
}
# Ben has 28 + 5, 1 from cubes and the bonus of 4. Chloé has 21 + 6 + 4 and the bonus of 7.
TIED_ON_38 = [Vp(0, 28), Vp(1, 21), Resolve(1, 6), Resolve(1, 4), Resolve(0, 5), Finish((2, 0))]


def watching(table, setup):
    table.start_with(setup)
    table.phones_on()
    return Phone(table)


def words_on(phone):
    return [mark["text"] for mark in phone.table["picture"]["marks"] if mark["type"] == "text"]


@pytest.mark.parametrize("game", GAMES)
def test_the_picture_is_the_table_view_whatever_is_open(table, game):
    setup, entry = GAMES[game]
    television = watching(table, setup)
    table.touch("Menu", "Settings")
    table.enter(entry)
    sent = words_on(television)
    slim_line = television.table["picture"]["slim_line"]
    while table.find("Back"):
        table.touch("Back")
    table.lock()
    table.saved()
    on_device = [mark.text for mark in table.page.marks if isinstance(mark, Text)]
    assert [*sent, slim_line, "Hold to unlock"] == on_device


def test_the_bonuses_land_and_then_the_tie_break_is_told(table):
    television = watching(table, RAGAMI)
    table.lock()
    table.enter(*TIED_ON_38)
    seen = []
    while table.app.stack.top.in_finale:
        sight = television.readouts["headline"], television.scores
        if sight not in seen:
            seen.append(sight)
        assert "story" not in television.readouts
        table.wait(0.2)
    assert seen == [
        ("Before the bonuses…", ["33", "31"]),
        ("Ben: +1 from cubes", ["34", "31"]),
        ("Ben: +4 second-most conflicts", ["38", "31"]),
        ("Chloé: +7 most conflicts", ["38", "38"]),
        ("The game ended", ["38", "38"]),
    ]
    assert words_on(television) == [
        "Chloé wins",
        "Tied on 38: Chloé resolved more conflicts, 2 to 1",
        *("1", "Chloé", "38", "+7 most conflicts"),
        *("2", "Ben", "38", "+1 from cubes", "+4 second-most conflicts"),
    ]
    assert all(map(table.says, words_on(television)))


def test_a_past_play_is_not_shown_even_if_it_was_the_last_one(table):
    television = watching(table, RAGAMI)
    table.enter(*TIED_ON_38)
    table.go_home()
    table.touch("Past games")
    touch_first(table, "play")
    table.touch("Results")
    assert (table.screen, television.table) == ("Results", None)


def test_a_moment_sends_one_still_picture_and_goes_on_playing(table):
    television = watching(table, RAGAMI)
    table.enter(Vp(0, 30))
    update = table.link.update
    assert television.scores == ["30", "0"]
    assert table.app.stack.motion.is_moving
    table.wait(3)
    assert table.link.update is update


def test_the_picture_follows_a_roll_a_detail_a_name_and_the_language(table):
    television = watching(table, Setup("reign", NAMES[:2]))
    at_rest = television.table["picture"]
    table.roll(4)
    assert television.table["picture"] != at_rest
    table.wait(6)
    assert television.table["picture"] == at_rest

    table.start_with(RAGAMI, Resolve(0, 4))
    assert television.readouts["bonus 0"] == "+7 bonus"
    table.touch("Menu", "Details", "standings")
    assert "bonus 0" not in television.readouts
    table.app.open_play.rename(0, "Zed")
    table.settle()
    assert "Zed" in words_on(television)
    language.choose("de")
    table.settle()
    assert "1 gelöst" in words_on(television)


def test_results_have_four_tiles_to_a_row_at_most_so_that_names_can_be_read(table):
    television = watching(table, pad_setup(TWELVE, ScoreSheet()))
    table.enter(Add(0, 1))
    table.touch("End game")
    table.wait(20)
    marks = television.table["picture"]["marks"]
    tops = [mark["rect"][1] for mark in marks if mark.get("text") in TWELVE]
    assert [tops.count(top) for top in sorted(set(tops))] == [4, 4, 4]


# In a browser

# It returns the characters that have a width, from left to right.
AS_SEEN = """(node) => {
    const text = document.createTreeWalker(node, NodeFilter.SHOW_TEXT).nextNode();
    const glyphs = text.data.split("").map((letter, index) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + 1);
        return [letter, range.getBoundingClientRect()];
    });
    const seen = glyphs.filter(([letter, box]) => box.width && !/\\p{Cf}/u.test(letter));
    return seen.sort((a, b) => a[1].left - b[1].left).map(([letter]) => letter).join("");
}"""
# It lists what is off the screen, too large for its key, or under the warning.
FAULTS = """(scores) => {
    const warning = document.querySelector(".warning");
    const keys = [...document.querySelectorAll("button")].filter((key) => !key.closest(".column"));
    const places = () => JSON.stringify(keys.map((key) => key.getBoundingClientRect()));
    const before = places();
    warning.textContent = "Not counted: +1 VP ×3. It came too late. ".repeat(4).slice(0, 150);
    const faults = places() === before ? [] : ["keys moved"];
    const over = warning.getBoundingClientRect();
    for (const part of [...keys, ...document.querySelectorAll(`${scores}, .band, .display`)]) {
        const number = new Range();
        number.selectNodeContents(part);
        const box = (part.matches(".display") ? number : part).getBoundingClientRect();
        const isOff = box.left < 0 || box.top < 0 || box.right > innerWidth
            || box.bottom > innerHeight + 1;
        const isCovered = box.top + 1 < over.bottom && box.bottom - 1 > over.top
            && box.right > over.left && part.dataset.id !== "seat"
            && part.dataset.id !== "take seat";
        const overflows = keys.includes(part) && part.scrollWidth > part.clientWidth;
        const zooms = getComputedStyle(part).touchAction !== "manipulation";
        if (isOff || isCovered || overflows || zooms) faults.push(part.textContent);
    }
    warning.textContent = "";
    return faults;
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def phone(browser, served):
    """Returns a small phone that has joined, and has no seat."""
    served.start_with(RAGAMI)
    served.phones_on()
    phone = Browser(browser, f"http://{served.address}/#{served.code}", size=(320, 568))
    phone.wait_until_online()
    yield phone
    phone.close()


def start(served, setup, *entries):
    with served.turn:
        served.start_with(setup, *entries)


def test_no_name_reorders_the_numbers_beside_it(served, phone):
    phone.tap("watch")
    phone.page.set_viewport_size({"width": 1280, "height": 720})
    for name, as_seen in {
        "\u202eAna": "Ana",
        "Bo\u2067": "Bo",
        "Cy\u2069\u202e": "Cy",
        "Di\u200f": "Di",
        "דנה כהן": "ןהכ הנד",
        "ورد": "درو",
    }.items():
        start(served, pad_setup((name, "Eli"), ScoreSheet(target=50), title=name), Add(0, 12))
        phone.says(name.strip("\u202e\u2067\u2069\u200f"))
        assert phone.page.locator(".last").evaluate(AS_SEEN) == f"{as_seen} +12, now 12"
        assert phone.page.locator("figure text").first.evaluate(AS_SEEN) == f"{as_seen} · to 50"
        assert phone.page.locator(SCORES).first.evaluate(AS_SEEN) == "12"


def test_text_shrinks_and_then_is_cut_but_twelve_scores_stay_large(served, phone):
    names = (*LONG_NAMES[:4], *TWELVE[4:])
    start(served, pad_setup(names, ScoreSheet()), *(Add(seat, 100) for seat in range(12)))
    phone.scores(*[100] * 12)
    sizes = "(scores) => scores.map((score) => parseFloat(score.style.fontSize))"
    assert min(phone.page.locator(SCORES).evaluate_all(sizes)) >= 28
    texts = phone.page.locator("figure text")
    _caption, *shown = [text for text in texts.all_text_contents() if text != "100"]
    assert [name.endswith("…") for name in shown] == [True] * 4 + [False] * 8
    _caption, *widths = texts.evaluate_all("(texts) => texts.map((text) => text.getBBox().width)")
    assert max(widths) < 320 / 4


@pytest.mark.skipif("not config.getoption('--long')", reason="it walks through every game")
def test_small_and_sideways_phones_cut_nothing_and_a_warning_covers_no_score(served, phone):
    def check():
        for width, height in ((568, 320), (320, 568)):
            phone.page.set_viewport_size({"width": width, "height": height})
            phone.page.evaluate("() => new Promise(requestAnimationFrame)")
            assert phone.page.evaluate(FAULTS, SCORES) == []

    language.choose("de")
    column = ScoreSheet("categories", categories=tuple(map(Category, "ABCDEFGH")))
    names = (LONG_NAMES[0], *TWELVE[1:])
    counter = pad_setup(names, ScoreSheet(steps=(1, 5, 100, -100)))
    start(served, counter)
    phone.says("Kemal")
    phone.tap("sit 0")
    phone.says("Rückgängig")
    for setup, ways_in in (
        (counter, ["add", "back"]),
        (pad_setup(names, column), ["box 0", "back"]),
        (Setup("ragami", names[:4]), ["resolve", "back"]),
        (Setup("reign", names[:4]), []),
        (Setup("regime", names[:5]), ["card 0"]),
    ):
        start(served, setup)
        phone.key(ways_in[0] if ways_in else "end turn").wait_for()
        check()
        for key in ways_in:
            phone.tap(key)
            check()
    phone.tap(*HAND)
    with served.turn:
        served.enter(*map(Oust, TRACK))
    phone.page.locator('[data-id="reveal"]:enabled').wait_for()
    check()
    phone.tap("seat", "leave", "watch")
    check()
