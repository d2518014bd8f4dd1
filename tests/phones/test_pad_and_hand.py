"""Tests the page's number pad and its hand of cards, in Chromium."""

import random

import pytest

from companion.basics import sums
from companion.basics.refusal import Refused
from companion.ui.phones.pad_words import pad_words
from language import figure
from tests.phones.regime import fill_track
from tests.scenes.common import CARDS, HAND, TRACK

TYPE_EACH = """async ([sequences, words]) => {
    const { spaced, total, typed } = await import("./sums.js");
    return sequences.map((sequence) => {
        let keys = "";
        return [...sequence].map((key) => {
            const result = typed(keys, key);
            if (!result.refusal) keys = result.keys;
            return [spaced(keys), total(keys), words[result.refusal] || ""].join("|");
        });
    });
}"""


def typed_on_the_device(sequence):
    keys = ""
    for key in sequence:
        refusal = ""
        try:
            keys = sums.typed(keys, key)
        except Refused as reason:
            refusal = str(reason)
        assert sums.checked(keys) == keys
        total = "" if sums.is_blank(keys) else figure(sums.total(keys))
        yield "|".join([sums.spaced(keys), total, refusal])


@pytest.fixture
def long_only(long_run):
    if not long_run:
        pytest.skip("--long plays this in a browser")


def test_the_pad_shows_the_sum_that_the_device_will_use_and_its_result(served, join):
    served.start("Hearts", 2)
    ana = join(0)
    ana.tap("box 0", "1", "0", "×", "−", "2")
    ana.shows(".display > div", ["10 − 2", "8"])
    ana.tap("confirm")
    ana.scores(8, "–")

    rng = random.Random(27)
    alphabets = ("0123456789−+×", "001−+×", "999999999×")
    sequences = ["".join(rng.choices(keys, k=50)) for keys in alphabets for _ in range(30)]
    on_the_page = ana.page.evaluate(TYPE_EACH, [sequences, pad_words()])
    assert on_the_page == [list(typed_on_the_device(sequence)) for sequence in sequences]


def test_an_open_pad_says_what_its_box_now_holds(long_only, served, join):
    served.start("Hearts", 2)
    ana = join(0)
    ana.tap("box 0", "5")
    served.touch("box 0 0", "7", "confirm")
    ana.shows(".caution", "That box now holds 7")
    ana.tap("confirm")
    ana.shows(".result", "5")  # It was refused, and has come back.
    ana.tap("confirm")
    ana.scores(5, "–")


def shows_cards(phone, cards):
    names = [symbol.capitalize() for card in cards for symbol in card]
    phone.shows(".card .symbol span", names)


def test_a_hand_follows_the_device_and_keeps_its_later_trades(long_only, served, join):
    _first, second, third, fourth, fifth = CARDS
    red = ("red", "voice", "1")
    orange = ("orange", "exalt", "2")
    served.start("Regime", 2)
    ana = join(0)
    ana.tap("card 0", *HAND)
    served.touch(*TRACK, "Back")
    ana.tap("reveal")
    ana.says("Your hand is scored")
    served.press("seat1")
    served.touch("card 0", *red, "Done")
    shows_cards(ana, [red, second, third, fourth, fifth])
    ana.shows(".band b", ["4", "5", "6"])
    served.touch("Undo", after=1)
    shows_cards(ana, CARDS)

    served.touch("Score", "1", "2", "next round")
    ana.tap("card 1", *orange)
    ana.context.set_offline(True)
    # The last round's hand is entered again, in another order and with one card put right.
    again = [symbol for card in (fifth, fourth, third, second, red) for symbol in card]
    served.touch("Menu", "all rounds", "round 1 seat 0", "clear", *again, "Done", "Back")
    ana.context.set_offline(False)
    ana.page.reload()
    hand = (fifth, fourth, third, orange, red)
    shows_cards(ana, hand)
    assert not any("exalt" in frame for frame in ana.sent)
    fill_track(served)
    served.touch("Back")
    ana.tap("reveal")
    ana.says("Your hand is scored")
    assert served.play.state.now.cards(0) == hand


def test_a_phone_that_comes_back_shows_the_score_that_the_device_has(long_only, served, join):
    served.start("Regime", 3)
    ana = join(0)
    ben = join(1)
    ana.tap("card 0", *HAND, "oust", "oust red")
    ben.says("Red ousted")
    served.touch(*TRACK[1:], "seat 0", "9", "0", "1", "0", after=1)
    ana.page.reload()
    ana.shows(".band b", ["9", "1", "5"])
    ana.says("Counted on the device, not from these cards.")
    served.press("seat2")
    served.touch("By cards", *HAND, "Done", "next round")
    shows_cards(ben, CARDS)
