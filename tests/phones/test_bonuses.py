"""What a phone shows of a score sheet's bonuses."""

from tests.phone import Phone


def upper_bonus(phone):
    boxes = phone.own["actions"]["boxes"]
    [box] = [box for box in boxes if box["key"]["label"] == "Upper bonus"]
    return box["shown"]


def test_a_phone_shows_a_bonus_only_while_its_side_has_earned_it(table):
    table.start("Yahtzee", 2)
    table.phones_on()
    ana = Phone(table, 0)
    ben = Phone(table, 1)
    assert upper_bonus(ana) == ""

    for row, points in enumerate([2, 6, 9, 12, 15, 18]):
        ana.press(f"box {row}", typed=str(points))
    assert ana.scores[0] == "62"
    assert upper_bonus(ana) == ""

    ana.press("box 0", typed="3")
    assert ana.scores[0] == "98"
    assert upper_bonus(ana) == "35"
    assert upper_bonus(ben) == ""

    table.touch("Undo", after=1)
    assert ana.scores[0] == "62"
    assert upper_bonus(ana) == ""
