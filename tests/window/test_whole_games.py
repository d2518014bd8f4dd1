"""Whole games through Kivy's window, read from what it has painted."""

from tests.scenes.common import HAND, TRACK
from tests.ui.test_regime_screens import BY_CARDS, ROUND_TWO


def test_reign_from_set_up_to_the_final_battle(real):
    real.start("Reign", players=3, details=["Count armies"])
    real.touch(*["End turn"] * 11)
    assert (real.reads("banner"), real.reads("countdown")) == ("A zone falls", "9")
    real.wait(2)
    real.touch("Casualties", "count 0", "1", "1", "Set", "Remove them", "End turn", "lose 0")
    real.touch("In Ana’s own turn")
    assert (real.reads("warning 0"), real.each("army")[1:]) == ("out", ["12"] * 2)
    real.press(*["go"] * 44)
    assert real.reads("countdown") == "Final battle"
    real.touch(*["lose 2"] * 11, "Battle", "level 0 1", "level 1 3", "face 2", "face 1", "Confirm")
    assert real.reads("headline") == "Ben wins"
    assert real.each("place") == ["3", "1", "2"]


def test_regime_through_three_rounds(real):
    real.start("Regime", details=BY_CARDS)
    real.touch(*TRACK, *HAND, "Done", *["red", "exalt", "6"] * 5, "Done")
    assert real.each("total") == ["17", "11"]
    real.touch("Next round", *ROUND_TWO, "Done", "card 0", "green", "archon", "5", "Done")
    real.touch("Next round", "red")
    assert real.each("points") == ["12", "8"]
    real.touch("Score", "7", "2", "5", "3")
    real.wait(10)
    assert real.reads("headline") == "Ana wins"
    assert (real.each("points"), real.each("total")) == (["15", "18"], ["25", "24"])
    assert [real.reads(f"{band} 1 bonus") for band in ("unrest", "calm")] == ["+3", "+3"]


def test_ragami_to_thirty_and_past_it(real):
    real.start("Ragami", players=3)
    real.touch(*["Resolve 0", "saint 2", "die 6"] * 5, *["Resolve 1", "die 5"] * 6, "+1 0")
    assert real.reads("round") == "Last round: play to its end"
    assert (real.each("vp"), real.each("conflicts")) == (["31", "30", "5"], ["5", "6", "0"])
    real.touch("End game", "count 0", "5", "Set", "Final scores")
    real.wait(10)
    assert (real.reads("headline"), real.each("total")) == ("Ben wins", ["37", "37", "5"])
    assert real.reads("story") == "Tied on 37: Ben resolved more conflicts, 6 to 5"
