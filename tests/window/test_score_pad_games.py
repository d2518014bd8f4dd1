"""Whole games on the score pad through Kivy's window, against totals worked out by hand."""

from tests.plays import TWELVE


def win_rates(table, names):
    table.touch("Home", "Past games", "Statistics")
    return [table.reads(f"{name} win rate") for name in names]


def test_hearts_for_six(real):
    real.start("Hearts", 6, TWELVE)
    hands = [
        (4, 0, 13, 3, 6, 0),
        (0, 17, 2, 0, 1, 6),
        (26, 26, 26, 0, 26, 26),
        (9, 1, 14, 2, 0, 0),
        (0, 0, 22, 1, 3, 0),
        (1, 0, 25, 0, 0, 0),
    ]
    for dealer, hand in zip(TWELVE, hands, strict=False):
        assert f"{dealer} deals" in real.reads("caption")
        real.touch("score")
        real.fill(*hand)
    assert real.each("score") == ["40", "44", "102", "6", "36", "32"]
    assert real.reads("target") == "The target of 100 is reached"
    real.press("go")
    assert (real.reads("headline"), real.each("place")) == ("Dee wins", list("456132"))


def test_wingspan_for_three_with_a_tie_that_the_table_breaks(real):
    real.start("Wingspan", 3)
    real.touch("score")
    real.fill(41, "12+7+20−3", 30, 7, 10, 4, 12, 15, 9, 14, 16, 21, 3, None, 0, 5, 5, 2)
    assert real.each("score") == ["82", "82", "66"]
    real.touch("End game")
    assert real.reads("rule") == "Most unused food tokens wins"
    real.touch("Still tied: share the win")
    assert real.reads("headline") == "Ana and Ben share the win"
    assert real.reads("working 1") == (
        "36 Birds + 10 Bonus cards + 15 Round goals + 16 Eggs + 5 Tucked cards"
    )
    real.touch("Break the tie", "winner 1", "Done")
    assert (real.reads("headline"), real.each("place")) == ("Ben wins", ["2", "1", "3"])
    assert real.reads("story") == "Tied on 82: the tie-break went to Ben"


def test_yahtzee_in_any_order_with_the_bonus_at_exactly_63(real):
    real.start("Yahtzee", 2)
    boxes = [
        (3, 6, 9, 12, 15, 18, 20, 0, 25, 30, 40, 50, 22),
        (2, 6, 9, 12, 15, 18, 24, 26, 0, 30, 0, 0, 19),
    ]
    orders = [range(13), range(12, -1, -1)]
    for turn in range(13):
        for seat, name in enumerate(("Ana", "Ben")):
            real.touch(f"Score {name}", f"box {orders[seat][turn]} {seat}")
            real.fill(boxes[seat][orders[seat][turn]])
        if turn == 11:
            real.touch("sheet 0", "box 13 0")
            real.fill(1)
    assert real.each("score") == ["385", "161"]  # 63 + 35 + 187 + 100, and 62 + 99
    real.touch("sheet 1")
    assert real.reads("Upper bonus 1") == "62 of 63"
    real.touch("Back")
    real.press("go")
    assert real.reads("headline") == "Ana wins"


def test_a_team_wins_together(real):
    real.start("Spades", 4)
    for hand in ((61, -40), (120, 83), (200, 150), (132, 41)):
        real.touch("score")
        real.fill(*hand)
    assert (real.reads("score 0"), real.reads("score 1")) == ("513", "234")
    real.touch("End game")
    assert real.reads("headline") == "Ana and Cyrus won"
    assert real.each("total") == ["513", "234"] * 2
    assert win_rates(real, TWELVE[:4]) == ["100%", "0%"] * 2


def test_a_lost_game_together_is_a_loss_for_everyone(real):
    real.start("Pandemic", 3)
    real.touch("End game", "Won", "Rematch", "Start", "End game", "Lost")
    assert real.reads("headline") == "The game is lost"
    assert win_rates(real, TWELVE[:3]) == ["50%"] * 3
