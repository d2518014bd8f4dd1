import random
import tracemalloc

import pytest

from hardware.config import DiceConfig
from hardware.events import Ignored, Roll
from hardware.rolls import LONGEST_LINE, RollReader

ROLLS = {
    "4": (4,),
    "3 5": (3, 5),
    "3,5": (3, 5),
    "ROLL 4": (4,),
    "ROLL 3 5": (3, 5),
    "You rolled: 4": (4,),
    "You rolled a 2": (2,),
    "You rolled a 6!": (6,),
    "Dice: 4": (4,),
    "dice: 1": (1,),
    "Result: 5": (5,),
    "Dice 1: 3, Dice 2: 5, Total: 8": (3, 5),
    "Dice 1: 6  Dice 2: 2": (6, 2),
    "DICE:1,4,4,2,6": (1, 4, 4, 2, 6),
    "   Roll state: ON_FACE value: 3": (3,),
    "ROLL 0": (0,),
    "Roll: 12": (12,),
    "Rolled: 4": (4,),
    "Rolled: 3 and 5": (3, 5),
    "Dice roll: 4": (4,),
    "Number: 4": (4,),
    "Drawn number: 4": (4,),
    "Chose number 2": (2,),
    "Rolled this number: 2": (2,),
    "Random number = 2": (2,),
    "Dice rolled! Result: 5": (5,),
    "Dice value displayed: 3": (3,),
    "diceValue: 6": (6,),
    "The number is 4.": (4,),
    "*** Landed on 6 ***": (6,),
    "[DICE] Top face -> 1": (1,),
    "🎲 4": (4,),
    "Player 2 rolled: 5": (5,),
    "Ana rolled a 5": (5,),
    "Roll #17: 2": (2,),
    "Rolled d6: 4": (4,),
    "You rolled 4 on a d6": (4,),
    "2d6: 3 + 5 = 8": (3, 5),
    "Rolls: [1, 4, 6]": (1, 4, 6),
    "Rolled 2, 3, and 4 (total 9)": (2, 3, 4),
    "Die 1 = 3 | Die 2 = 5 | Sum = 8": (3, 5),
    "Die 1: 3": (3,),
    "Würfel: 4": (4,),
    "Resultado: 4": (4,),
}
NOT_ROLLS = [
    "Rolling: 4",
    "Rolling...",
    "   Roll state: ROLLING value: 2",
    "   Roll state: CROOKED value: 5",
    "Max Roll: 6",
    "With your plus of 2 your total is: 6",
    "Dice 1 set to: 4",
    "Dice 1: 3, Dice 2: 5, Total: 9",
    "Roll: 12.5",
    "Battery level: 85% is_charging: 0",
    "mode:DIO, clock div:1",
    "ho 0 tail 12 room 4",
    "STATUS:SHAKING",
    "READY",
    "Dice 2: 3, Dice 3: 5",
    "Number of dice: 2",
    "Dice ID: 3",
    "Dice sides: 6",
    "Roll count: 3",
    "Roll number: 3",
    "Rolls: 3",
    "Times rolled: 3",
    "Last roll: 4",
    "Pin number: 4",
    "Chose 2",
    "Cards drawn: 4",
    "Player 2",
    "Value: 4",
    "Roll: 4, Pitch: 3",
    "Roll: -4",
    "Roll: 1234",
    "Rolled 3 times",
    "3 + 5 = 9",
    "TOTAL: 8",
    "-4",
    "115200",
    "٤",
    "1 2 3 4 5 6 1 2 3 4 5 6 1",
]
SPELLINGS = [
    str,
    str.upper,
    str.lower,
    lambda line: f" {line.replace(' ', '  ')}\t",
    lambda line: line.replace(" ", "\t"),
    lambda line: line.replace(": ", ":").replace(", ", ","),
    lambda line: line.replace(":", " : ").replace(",", " , "),
]


def hear(*script, **settings):
    """Returns the events from a script of bytes and pauses, on simulated time."""
    reader = RollReader(DiceConfig(**settings))
    now = 0.0
    events = []
    for step in (*script, 60):
        if isinstance(step, bytes):
            events += reader.feed(step, now)
            continue
        now += step
        while (deadline := reader.deadline()) is not None and deadline <= now:
            events += reader.due(deadline)
    assert reader.deadline() is None
    return events


def rolls(*script, **settings):
    return [event.dice for event in hear(*script, **settings) if isinstance(event, Roll)]


@pytest.mark.parametrize("line", [*ROLLS, *NOT_ROLLS])
def test_a_line_reads_the_same_in_any_case_spacing_or_line_end(line):
    for spell in SPELLINGS:
        for end in ("\n", "\r", "\r\n", ""):
            (event,) = hear((spell(line) + end).encode())
            assert getattr(event, "dice", None) == ROLLS.get(line), spell(line)


def test_a_roll_is_due_as_soon_as_no_other_frame_can_follow():
    reader = RollReader(DiceConfig())
    assert reader.feed(b"ROLL 4\r\n", 0) == []
    assert reader.deadline() == 0.25
    assert reader.due(0.25) == [Roll((4,), "ROLL 4")]


def test_with_no_settling_every_roll_counts_at_once():
    assert RollReader(DiceConfig(settle=0)).feed(b"4\n4\n", 0) == [Roll((4,), "4")] * 2


def test_only_the_last_frame_of_an_animation_counts():
    assert hear(b"1\n", 0.05, b"6\n", 0.05, b"3\n") == [Ignored("1"), Ignored("6"), Roll((3,), "3")]


def test_an_animation_that_slows_down_is_one_roll():
    assert rolls(b"1\n", 0.1, b"2\n", 0.2, b"3\n", 0.28, b"4\n", 0.4, b"5\n") == [(5,)]


def test_an_animation_that_overwrites_its_line_is_one_roll():
    assert rolls(b"\r1", 0.1, b"\r2", 0.1, b"\r3") == [(3,)]


APART = b"DIE 1: 3\r\nDIE 2: 5\r\n"


@pytest.mark.parametrize("settle", [0, 0.25])
@pytest.mark.parametrize("ending", [b"TOTAL: 8\r\n", b"-----\nTotal: 8", b""])
def test_dice_on_lines_of_their_own_are_one_roll(ending, settle):
    assert rolls(APART + ending, 1, APART + ending, settle=settle) == [(3, 5)] * 2
    assert rolls(b"DIE 1: 3\n", 0.4, b"DIE 2: 5\n", 0.4, ending, settle=settle) == [(3, 5)]


def test_a_wrong_total_on_its_own_line_drops_the_dice():
    lines = ("DIE 1: 3", "DIE 2: 5", "TOTAL: 9")
    assert hear(APART + b"TOTAL: 9\n") == [Ignored("DIE 1: 3, DIE 2: 5, TOTAL: 9", lines)]


def test_dice_on_lines_of_their_own_may_be_animated_or_repeated():
    assert rolls(b"DIE 1: 1\nDIE 2: 1\n", 0.2, b"DIE 1: 2\nDIE 2: 2\n", 0.2, APART) == [(3, 5)]
    assert rolls(APART, 1, APART, 1, APART, repeats="ignore") == [(3, 5)]


def test_dice_that_come_slowly_count_one_by_one():
    assert rolls(b"DIE 1: 3\n", 2, b"DIE 2: 5\n", 2, b"TOTAL: 8\n") == [(3,), (5,)]


def test_status_lines_do_not_put_off_a_roll():
    events = hear(b"4\n", *[0.1, b"READY\n"] * 10)
    assert events.index(Roll((4,), "4")) == 2


def test_two_equal_rolls_are_two_rolls():
    assert rolls(b"4\n", 1, b"4\n") == [(4,), (4,)]


@pytest.mark.parametrize("gap", [0.03, 3])
def test_a_roller_that_repeats_itself_can_be_heard_only_when_it_changes(gap):
    script = [b"4\n", gap] * 50 + [b"2\n", gap] * 50 + [b"4\n"]
    assert rolls(*script, repeats="ignore") == [(4,), (2,), (4,)]


def test_a_number_split_across_reads_is_one_number():
    assert rolls(b"ROLL 1", 0.3, b"2\n") == [(12,)]


def test_a_reader_that_was_held_up_does_not_split_a_number():
    reader = RollReader(DiceConfig(settle=0))
    assert reader.feed(b"1", 0) + reader.feed(b"2\n", 5) == [Roll((12,), "12")]


def test_a_pause_in_a_sentence_does_not_make_its_end_a_roll():
    assert hear(b"Max Roll: ", 1, b"6\n") == [Ignored("Max Roll: 6")]


def test_garbage_is_shown_printably_and_does_not_spoil_a_later_roll():
    assert hear(b"\x00\xff\x1b[4", 1, b"5\n") == [Ignored("???[4"), Roll((5,), "5")]


def test_an_endless_line_is_reported_once_in_bounded_memory():
    reader = RollReader(DiceConfig())
    events = []
    tracemalloc.start()
    for _ in range(500):
        events += reader.feed(b"1 " * 2048, 0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    events += reader.feed(b"4\n5\n", 0) + reader.due(1)
    assert [type(event) for event in events] == [Ignored, Roll]
    assert events[1].dice == (5,)
    assert peak < 500_000


def test_half_a_line_is_dropped_on_unplugging_and_a_whole_one_kept():
    reader = RollReader(DiceConfig())
    reader.feed(b"3\nROLL 1", 0)
    assert reader.unplugged() == [Roll((3,), "3")]
    assert reader.deadline() is None


def test_a_pattern_replaces_the_known_shapes():
    script = [b"D6=3/5\n", 1, b"d6=2\n", 1, b"4\n", 1, b"d6=3 or so\n"]
    assert rolls(*script, pattern=r"d6=(\d+)(?:/(\d+))?") == [(3, 5), (2,)]


def test_a_pattern_that_captures_something_else_is_no_roll():
    assert rolls(b"<1.5>\n", 1, b"<x>\n", 1, b"<>\n", 1, b"<2, 6>\n", pattern="<(.*)>") == [(2, 6)]


@pytest.mark.parametrize("seed", range(10))
def test_rolls_survive_any_noise_between_them_and_any_splitting(seed):
    chance = random.Random(seed)
    script = []
    expected = []
    for _ in range(30):
        line = chance.choice(list(ROLLS))
        junk = b"\xfe" + chance.randbytes(chance.choice([3, 50, 900])).translate(None, b"\r\n")
        data = b"\r\n".join([junk, chance.choice(NOT_ROLLS).encode(), line.encode()])
        data += chance.choice([b"\n", b"\r", b"\r\n", b""])
        while data:
            size = chance.randint(1, 40)
            script += [data[:size], chance.uniform(0, 0.1)]
            data = data[size:]
        script.append(1)
        expected.append(ROLLS[line])
    assert rolls(*script) == expected


@pytest.mark.parametrize("seed", range(10))
def test_any_bytes_at_any_pace_give_short_printable_events(seed):
    chance = random.Random(seed)
    script = []
    for _ in range(300):
        data = bytearray(chance.choice([*ROLLS, *NOT_ROLLS]).encode() + b"\n")
        for _ in range(chance.randint(0, 3)):
            at = chance.randrange(len(data) + 1)
            data[at : at + chance.randint(0, 2)] = chance.randbytes(1) * chance.choice([0, 1, 300])
        script += [bytes(data), chance.choice([0, 0.1, 0.6, 3])]
    for event in hear(*script, repeats=chance.choice(["count", "ignore"])):
        assert event.line.isprintable()
        assert 0 < len(event.line) <= LONGEST_LINE + 3
        if isinstance(event, Roll):
            assert all(str(die) in event.line for die in event.dice)
