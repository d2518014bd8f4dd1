import copy
import io
import json
import random
import tracemalloc

import msgspec
import pytest

from companion.exchange.record import LARGEST_PLAY, RecordError, read_record
from companion.games.regime.entries import Hand
from companion.play import LONGEST_JOURNAL, MOST_ENTRIES
from tests.plays import items_of, random_play, read, record_of, with_info

PLAY = {
    "id": "Sunday",
    "game": "regime",
    "players": ["Zoë", "李雷"],
    "entries": [{"type": "oust", "faction": "red"}],
}
RECORD = {"format": 1, "plays": [PLAY]}
TEXT = json.dumps(RECORD, indent=2, ensure_ascii=False)
NO_RECORD = "neither a Table Companion record nor a BG Stats export"


def with_play(**changes):
    return {"format": 1, "plays": [{**PLAY, **changes}]}


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n\r\n").encode(),
        TEXT.replace("regime", "Regime").replace("oust", "OUST").replace("red", "Red ").encode(),
        TEXT.replace('"game"', '"Game"').replace('"players"', '"PLAYERS"').encode(),
    ],
)
def test_a_record_reads_the_same_however_it_was_saved(saved):
    assert record_of(read(saved)) == record_of(read(RECORD))
    [(info, _)] = read(saved)
    assert (info.id, info.setup.players) == ("Sunday", ("Zoë", "李雷"))


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (b"", NO_RECORD),
        (b"PK\3\4\x80", NO_RECORD),
        (b"{\\rtf1}", NO_RECORD),
        ({"name": "a package"}, NO_RECORD),
        ({"format": "png"}, NO_RECORD),
        ({"preferences": {"theme": "dark"}}, NO_RECORD),
        ({"plays": [1, 2]}, NO_RECORD),
        (b'{"format": 1, "plays": ' + b"[" * 100_000, "nested far deeper"),
        (b'{"format": 1,\n "plays": [}', "line 2 column 12"),
        (TEXT.replace("李雷", "Li").encode("cp1252"), "save it as UTF-8"),
        (b'{"format": 1, "format": 1, "plays": []}', "'format' is given twice"),
        ([], NO_RECORD),
        ({"format": 4, "games": []}, "reads formats 1 to 3, not 4"),
        ({"plays": []}, "has no `format`"),
        ({"format": 2, "plays": {}}, "must be a list"),
        (b'{"format": 2, "plays": []} {}', "Expecting the end"),
        (with_play(entries=None), "needs `entries`"),
        (with_play(journal=[]), "`entries` is not what `journal` leads to"),
        (with_play(journal=[{"type": "undo"}]), r"journal line 1 \(undo\): There is nothing"),
        (with_play(stored_result={"finished": True}), "needs a place and a total"),
        (with_play(id="x" * 201), "length must be from 1 to 200"),
        ({**RECORD, "preferences": {"brightness": 0}}, "preferences: The brightness must be"),
        ({**RECORD, "preferences": {"names": ["\n"]}}, "preferences: A name cannot be blank"),
        ({**RECORD, "extra": 1}, "unknown field `extra`"),
        (with_play(winner=0), "play 'Sunday': .*unknown field `winner`"),
        (with_play(id=7), r"play 1: .*`\$.id`"),
        (with_play(id="\ud800"), "surrogate"),
        (with_play(started="2027-01-02T10:00:00"), "timezone"),
        (with_play(started="0001-01-01T00:00:00+10:00"), "year must be"),
        (with_play(started="1970-01-01T00:00:00+01:00"), "year in UTC must be"),
        (with_play(details={"\ud800": True}), "details"),
        (with_play(entries=[{"type": "end_turn"}]), "'Sunday', entry 1: its type must be one of"),
        (with_play(entries=[{"type": "undo"}]), "its type must be one of"),
        (with_play(entries=[{"type": "end_round", "x": 1}]), r"entry 1 \(end_round\): .*`x`"),
        (with_play(entries=[{"type": "leave", "seat": True}]), "Expected `int`, got `bool`"),
        (with_play(entries=PLAY["entries"] * 2), r"entry 2 \(oust\): Red is already on the track"),
        (with_play(entries=[{}] * 100_001), "length <= 100000"),
        ({"format": 1, "plays": [PLAY, PLAY]}, "same id"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_bad_record_is_refused_with_the_place_and_the_cause(record, message):
    with pytest.raises(RecordError, match=message):
        read(record)


@pytest.mark.parametrize("block", [1, 7, 100])
def test_where_a_block_ends_changes_neither_the_plays_nor_the_place_of_a_mistake(
    monkeypatch, block
):
    record = json.loads(
        record_of([with_info(random_play(random.Random(n)), f"é{n}") for n in range(6)])
    )
    text = json.dumps({"plays": record["plays"], "format": 2}, indent=1)
    whole = record_of(read(text.encode()))
    mistaken = text[:-900] + text[-900:].replace(",", ";", 1)
    with pytest.raises(json.JSONDecodeError) as truth:
        json.loads(mistaken)
    monkeypatch.setattr("companion.exchange.json_stream.BLOCK", block)
    assert record_of(read(text.encode())) == whole
    with pytest.raises(RecordError, match=f"line {truth.value.lineno} column {truth.value.colno}$"):
        read(mistaken.encode())


def test_the_size_limit_is_for_each_play_and_memory_does_not_follow_the_record(monkeypatch):
    monkeypatch.setattr("companion.exchange.record.LARGEST_PLAY", 100_000)
    plays = [{**PLAY, "id": str(n), "players": ["Ana", "Ben"]} for n in range(1500)]
    record = json.dumps({"format": 2, "plays": plays}, indent=200).encode()
    tracemalloc.start()
    assert sum(1 for _ in items_of(record)) == 1500
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < len(record) / 10
    with pytest.raises(RecordError, match="one play may take at most"):
        read(with_play(title="x" * 200_000))


@pytest.mark.parametrize(
    "start", ["[", '{"format": [', '{"points": [', '{"games": [[', '{"about": {"points": [']
)
def test_a_huge_file_that_is_no_record_is_refused_before_it_is_read(start):
    huge = io.BytesIO(start.encode() + b"1234567890.5, " * 5_000_000)
    huge.close = lambda: None  # Its position is needed afterwards.
    with pytest.raises(RecordError, match=NO_RECORD):
        list(read_record(io.BufferedReader(huge)))
    assert huge.tell() < 5 * 2**20


def test_the_longest_play_that_the_rules_allow_is_within_the_limit():
    rng = random.Random(1)
    hand = Hand(4, (("purple", "sovereign", "6"),) * 5, round=3)
    entries = [hand, *(entry for _ in range(40) for entry in random_play(rng).entries)]
    longest = max(len(msgspec.json.format(msgspec.json.encode(e), indent=0)) + 2 for e in entries)
    assert longest * (MOST_ENTRIES + LONGEST_JOURNAL) < LARGEST_PLAY


def test_a_damaged_record_is_read_or_refused_and_never_crashes():
    rng = random.Random(7)
    junk = [None, True, -1, 0, 7, 10**30, 1.5, "", "red", "\ud800", [], [0], [[]], {}, {"a": 1}]
    records = [json.loads(record_of([with_info(random_play(rng, most=40))])) for _ in range(12)]
    refused = 0
    for _ in range(1500):
        record = node = copy.deepcopy(rng.choice(records))
        while node:
            key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not isinstance(node[key], dict | list) or rng.random() < 0.1:
                node[key] = rng.choice(junk)
                break
            node = node[key]
        data = bytearray(json.dumps(record).encode())
        if rng.random() < 0.2:
            data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            plays = read(bytes(data))
        except RecordError:
            refused += 1
        else:
            assert record_of(read(record_of(plays))) == record_of(plays)
    assert 1000 < refused < 1500
