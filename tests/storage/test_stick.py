import csv
import errno
import os
import random
import shutil
from itertools import count
from pathlib import Path

import pytest

from companion.games.score_sheet import ScoreSheet
from companion.refusal import Refused
from companion.reports.spreadsheet import write_spreadsheet
from companion.storage import stick
from companion.storage.folder import Folder
from companion.storage.preferences import Preferences, SavedGame
from companion.storage.stick import HOME, NEW, PREVIOUS, RECORD, SPREADSHEET, HoldsMore
from companion.storage.transfer import import_items
from tests.plays import random_play, store, stored, with_info

SHEET = 'title = "Harbour"\nscoring = "rounds"\n'


@pytest.fixture
def usb(tmp_path):
    (tmp_path / "usb").mkdir()
    return tmp_path / "usb"


def device(folder, *ids):
    store(folder, *(with_info(random_play(random.Random(id_), most=9), id_) for id_ in ids))
    return folder


def back_up(data, usb):
    stick.back_up(Folder(data), usb, write_spreadsheet)


def journals(data):
    return {info.id: play.journal for info, play in stored(data)}


def restored(data, usb, tell=print):
    stick.bring(Folder(data), usb, "", tell)
    return journals(data)


def contents(usb):
    return {file: file.read_bytes() for file in usb.rglob("*") if file.is_file()}


def test_a_new_card_gets_back_the_plays_and_the_owners_sheets(tmp_path, usb):
    old = device(tmp_path / "old", "a", "b")
    Folder(old).sheets.mkdir()
    (Folder(old).sheets / "what?.toml").write_text(SHEET)
    back_up(old, usb)
    assert restored(tmp_path / "new", usb) == journals(old)
    assert [it.read_text() for it in Folder(tmp_path / "new").sheets.iterdir()] == [SHEET]
    rows = list(csv.reader((usb / HOME / SPREADSHEET).read_text("utf-8-sig").splitlines()))
    assert len(rows) == 1 + sum(len(info.final_setup.players) for info, _ in stored(old))


def test_sheets_that_fat_would_give_one_name_all_come_back(tmp_path, usb):
    old, names = device(tmp_path / "old", "a"), ("what?", "what_", "WHAT_", "what_ 2")
    texts = {f'title = "Game {number}"\n': name for number, name in enumerate(names)}
    Folder(old).sheets.mkdir()
    for text, name in texts.items():
        (Folder(old).sheets / f"{name}.toml").write_text(text)
    for _ in range(2):
        back_up(old, usb)
    on_stick = [it.name.lower() for it in (usb / HOME / "sheets").iterdir()]
    assert len(on_stick) == len(set(on_stick)) == len(names)
    restored(tmp_path / "new", usb)
    assert {it.read_text() for it in Folder(tmp_path / "new").sheets.iterdir()} == set(texts)


def test_a_backup_that_holds_more_is_left_as_it_is_until_it_has_been_brought(tmp_path, usb):
    back_up(device(tmp_path / "theirs", "a", "b"), usb)
    ours, before = device(tmp_path / "ours", "a", "c"), contents(usb)
    for lacking in (ours, tmp_path / "empty"):
        with pytest.raises(HoldsMore):
            back_up(lacking, usb)
    assert contents(usb) == before
    restored(ours, usb)
    back_up(ours, usb)
    assert restored(tmp_path / "new", usb).keys() == {"a", "b", "c"}
    assert (usb / HOME / PREVIOUS).read_bytes() == before[usb / HOME / RECORD]


def test_an_unreadable_backup_is_passed_over_and_never_overwritten(tmp_path, usb):
    data = device(tmp_path / "data", "a")
    back_up(data, usb)
    back_up(device(data, "b"), usb)
    (usb / HOME / RECORD).write_bytes(torn := (usb / HOME / RECORD).read_bytes()[:-40])
    told = []
    assert restored(tmp_path / "new", usb, told.append).keys() == {"a"}
    assert told == ["The latest backup cannot be read, so the one before was used"]
    back_up(data, usb)
    assert torn in contents(usb).values()
    assert restored(tmp_path / "new", usb).keys() == {"a", "b"}


@pytest.mark.parametrize("fault", [errno.ENOSPC, errno.EIO], ids=["full", "pulled"])
def test_a_fault_at_any_step_leaves_a_whole_backup(tmp_path, usb, monkeypatch, fault):
    def failing(real):
        def call(source, target, **options):
            if usb in Path(target).parents and next(calls) >= step:
                if real is copy:
                    target.write_bytes(source.read_bytes()[:50])
                raise OSError(fault, "fault")
            return real(source, target, **options)

        return call

    data, copy = device(tmp_path / "data", "a"), shutil.copyfile
    back_up(data, usb)
    device(data, "b")
    start = shutil.copytree(usb, tmp_path / "start")
    for step in range(5):  # Two files are written, and there are three renames.
        shutil.rmtree(usb)
        shutil.copytree(start, usb)
        calls = count()
        with monkeypatch.context() as patch, pytest.raises(OSError, match="fault"):
            patch.setattr(shutil, "copyfile", failing(copy))
            patch.setattr(os, "rename", failing(os.rename))
            back_up(data, usb)
        assert "a" in restored(tmp_path / f"after {step}", usb)
        back_up(data, usb)
        assert restored(tmp_path / f"after {step}", usb) == journals(data)


def test_a_stick_that_garbles_what_is_written_keeps_its_old_backup(tmp_path, usb, monkeypatch):
    data = device(tmp_path / "data", "a")
    back_up(data, usb)
    before = contents(usb)
    monkeypatch.setattr(shutil, "copyfile", lambda source, copy: copy.write_bytes(b"\0" * 99))
    with pytest.raises(Refused, match="does not keep"):
        back_up(device(data, "b"), usb)
    assert contents(usb) == before


def test_a_backup_that_may_lack_entries_is_made_but_not_called_whole(tmp_path, usb, monkeypatch):
    data = device(tmp_path / "data", "a")
    with monkeypatch.context() as patch:
        patch.setattr(Folder, "has_unsaved", lambda self: True)
        patch.setattr("companion.storage.transfer.WAIT_FOR_SAVING", 0)
        with pytest.raises(Refused, match="not saved yet"):
            back_up(data, usb)
    assert restored(tmp_path / "new", usb) == journals(data)


@pytest.mark.parametrize("name", [RECORD, NEW, PREVIOUS])
def test_a_backup_is_offered_whichever_of_its_files_is_left(tmp_path, usb, name):
    back_up(device(tmp_path / "data", "a"), usb)
    (usb / HOME / RECORD).rename(usb / HOME / name)
    assert stick.things_to_bring(usb) == [""]


def test_exports_and_sheets_are_offered_and_a_sheet_replaces_its_namesake(tmp_path, usb):
    for name in ("Log.JSON", "mine/h.toml", "._Log.JSON", "run.sh", "a/b/deep.json"):
        (usb / name).parent.mkdir(parents=True, exist_ok=True)
        (usb / name).write_text(SHEET)
    assert stick.things_to_bring(usb) == ["Log.JSON", "mine/h.toml"]
    folder = Folder(device(tmp_path / "data", "a"))
    folder.sheets.mkdir()
    (folder.sheets / "old.toml").write_text('title = "HARBOUR"\n')
    stick.bring(folder, usb, "mine/h.toml", print)
    texts = {it.name: it.read_text() for it in folder.sheets.iterdir()}
    assert texts == {"old.toml": SHEET, "old.toml.before": 'title = "HARBOUR"\n'}


def test_a_whole_backup_that_was_not_yet_renamed_counts(tmp_path, usb):
    data = device(tmp_path / "data", "a")
    back_up(data, usb)
    back_up(device(data, "b"), usb)
    (usb / HOME / RECORD).rename(usb / HOME / NEW)
    (usb / HOME / PREVIOUS).rename(usb / HOME / RECORD)
    with pytest.raises(HoldsMore):
        back_up(device(tmp_path / "another", "a"), usb)
    assert restored(tmp_path / "new", usb).keys() == {"a", "b"}


def test_a_newer_releases_backup_is_left_alone(tmp_path, usb):
    (usb / HOME).mkdir()
    (usb / HOME / RECORD).write_text('{"format": 99, "plays": []}')
    before = contents(usb)
    with pytest.raises(HoldsMore, match="newer release"):
        back_up(device(tmp_path / "data", "a"), usb)
    assert contents(usb) == before


def test_saved_games_and_sheets_that_only_the_stick_has_stay_on_it(tmp_path, usb):
    theirs = Preferences(games=(SavedGame("Quay", ScoreSheet()),))
    import_items(Folder(tmp_path / "theirs"), iter([theirs]), print)
    back_up(tmp_path / "theirs", usb)
    ours = Folder(device(tmp_path / "ours", "a"))
    for folder, text in ((usb / HOME / "sheets", "# edited"), (ours.sheets, SHEET)):
        folder.mkdir()
        (folder / "h.toml").write_text(text)
    for _ in range(2):
        back_up(ours.path, usb)
    assert b"Quay" in (usb / HOME / RECORD).read_bytes()
    assert b"# edited" in contents(usb).values()
