"""Tests that a repeat backup passes over the plays that it knows, and keeps every promise."""

import pytest

from companion.exchange import known_lines, record
from companion.exchange.stick import HOME, INDEX, PREVIOUS, RECORD, HoldsMore
from tests.exchange.test_stick import back_up, contents, device, journals, restored

IDS = ("a", "b", "c", "d")


@pytest.fixture
def data(tmp_path):
    return device(tmp_path / "data", *IDS)


@pytest.fixture
def usb(tmp_path, data):
    (tmp_path / "usb").mkdir()
    back_up(data, tmp_path / "usb")
    return tmp_path / "usb"


def edit(file, old, new):
    text = file.read_bytes()
    assert old in text
    file.write_bytes(text.replace(old, new, 1))


def test_only_a_new_play_and_the_last_line_are_replayed(tmp_path, data, usb, monkeypatch):
    read = []
    written = []

    def as_stored(fields, real=record.as_stored):
        read.append(fields["id"])
        return real(fields)

    def play_as_line(play, real=record.play_as_line):
        written.append(play.id)
        return real(play)

    device(data, "e")
    monkeypatch.setattr(record, "as_stored", as_stored)
    monkeypatch.setattr(known_lines, "play_as_line", play_as_line)
    back_up(data, usb)
    assert (read, written) == (["d"], ["d", "e"])
    (tmp_path / "new stick").mkdir()
    back_up(data, tmp_path / "new stick")
    assert (usb / HOME / RECORD).read_bytes() == (
        tmp_path / "new stick" / HOME / RECORD
    ).read_bytes()


@pytest.mark.parametrize("index", [b"", b"\xc1 is no index", None])
def test_the_index_is_never_needed(tmp_path, data, usb, index):
    if index is None:
        (usb / HOME / INDEX).unlink()
    else:
        (usb / HOME / INDEX).write_bytes(index)
    assert back_up(data, usb) == []
    assert restored(tmp_path / "new", usb) == journals(data)


@pytest.mark.parametrize(("old", "new"), [(b'"id": "b"', b'"id": "b'), (b"\n]}\n", b"\n")])
def test_damage_among_known_lines_is_found_and_never_copied(tmp_path, data, usb, old, new):
    edit(usb / HOME / RECORD, old, new)
    [remark] = back_up(data, usb)
    assert remark.startswith("The last backup was damaged")
    assert not (usb / HOME / PREVIOUS).exists()
    assert restored(tmp_path / "new", usb) == journals(data)


def test_a_line_that_is_in_the_index_but_not_on_this_device_still_holds_more(tmp_path, usb):
    before = contents(usb)
    with pytest.raises(HoldsMore):
        back_up(device(tmp_path / "other", "a", "c", "d"), usb)
    assert contents(usb) == before


def test_a_line_that_was_changed_by_hand_is_checked_in_full(data, usb):
    edit(usb / HOME / RECORD, b'"id": "b"', b'"id": "z"')
    with pytest.raises(HoldsMore):
        back_up(data, usb)
