"""A pattern learned from one line reads the next rolls, and nothing else."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.roll_lines import read_line
from hardware.roll_patterns import MOST_SHAPES, HeardLine, HeardLines

# Each has the line with its die in braces, later rolls, and other lines of the same sketch.
LESSONS = [
    ("{4} 19", {"6 112": 6, "12 3": 12, "1   7": 1}, ["4", "419", "512 300", "4 19 2", "-4 19"]),
    ("19 {4}", {"20 6": 6}, ["6", "v 19 4"]),
    ("4 {4}", {"5 1": 1}, []),
    ("{4}-19", {"2-7": 2}, ["2 7"]),
    ("[00:09:59.980] got {4}", {"[00:10:00.5] GOT 20": 20}, ["[00:10:00.500] temp 20"]),
    ("x=-3 y=0.25 up={4}", {"x=14 y=-1.50 up= 2": 2}, ["x=1 y=0.25 up=-1", "x=1 y=0.25 up=2.5"]),
    ("T3 V{4}", {"T10 V6": 6}, ["T4 B6"]),
    ("d6: {4}", {"D6:1": 1}, ["d20: 1"]),
    ("d{6}", {"d2": 2}, []),
    ("(a|b)* [{4}] $^\\ +.", {"(a|b)* [5] $^\\ +.": 5}, ["a [5] $^\\ +.", "(a|b)* [5] $^\\ +x"]),
    ("??won {4}", {"won 2": 2, "???won 3": 3}, ["lost 2"]),
    ("{4}?19", {"2??7": 2}, ["27"]),
    ("?[32m{4}?[0m", {"?[31m1?[0m": 1}, ["?[32mready?[0m"]),
    ("id 0x1F face {4}", {"id 0xa0c face 6": 6}, []),
    ("⚃ {4} pips", {"⚀ 1 pip": 1}, ["⚀ 1 pin"]),
    ("{1} pip", {"5 pips": 5}, []),
    ("{4} Augen", {"1 Auge": 1}, ["4 Volt"]),
    ("{1} Punkt", {"3 Punkte": 3}, []),
    ("Wow, a {4}!", {"Wow, an 8!": 8}, ["Wow, at 8!"]),
    ("wait.... {4}", {"wait.. 3": 3}, ["wait....", "wait 3"]),
    ("出目は{4}です", {"出目は6です": 6}, ["電池は6です"]),
    ("w{004}", {"w012": 12}, []),
]


def die_after(line, before):
    (die,) = [number for number in line.numbers if number.before == before]
    return die


def heard(*lines):
    heard_lines = HeardLines()
    for line in lines:
        heard_lines.hear(line)
    return heard_lines.latest()


@pytest.mark.parametrize(("marked", "rolls", "chatter"), LESSONS)
def test_one_line_teaches_the_rest(marked, rolls, chatter):
    (line,) = heard(marked.replace("{", "").replace("}", ""))
    pattern = line.pattern(die_after(line, marked.partition("{")[0]))
    assert {roll: read_line(roll, pattern).dice for roll in rolls} == {
        roll: (die,) for roll, die in rolls.items()
    }
    assert not [other for other in chatter if read_line(other, pattern).dice]


@given(st.text("0123456789 -.:=?dxs\\[(*é٤²⚃_İß", min_size=1).map(str.strip))
def test_any_line_reads_as_it_was_taught(text):
    line = HeardLine(text)
    for number in line.numbers:
        if number.may_be_a_die:
            assert read_line(text, line.pattern(number)).dice == (int(number.text),)


def test_a_digit_that_names_the_kind_of_line_is_kept():
    result, sensor = heard("A0 4", "A1 37", "A0 2", "A1 5")
    assert (result.text, sensor.text) == ("A0 2", "A1 5")
    pattern = result.pattern(die_after(result, "A0 "))
    assert [read_line(line, pattern).dice for line in ("A0 6", "A1 6")] == [(6,), ()]


def test_a_count_is_not_taken_for_such_a_digit():
    (line,) = heard("n1 5", "n1 4", "n2 3", "n2 2")
    assert read_line("n3 6", line.pattern(die_after(line, "n2 "))).dice == (6,)


def test_a_count_after_the_die_may_repeat_by_chance():
    line, *_others = heard("3 bounces 2", "5 bounces 1", "1 bounces 2", "2 bounces 1")
    assert read_line("6 bounces 3", line.pattern(die_after(line, ""))).dice == (6,)


def test_a_sensors_readings_do_not_hide_a_result_of_the_same_shape():
    assert [line.text for line in heard("4 19", "512 300", "498 311")] == ["4 19", "498 311"]


def test_chatter_neither_moves_the_result_nor_fills_the_memory():
    lines = heard("x=1", "got 4", *[f"x={x}" for x in range(-9, 50)], "got  2")
    assert [line.text for line in lines] == ["got  2", "x=49"]
    assert len(heard(*["a" * length for length in range(1, 99)])) == MOST_SHAPES
