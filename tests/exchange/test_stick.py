import csv
import errno
import json
import os
import random
import shutil
from itertools import count
from pathlib import Path
from unittest.mock import Mock

import pytest

import language
from companion.basics.job_reply import BACKUP
from companion.basics.refusal import Refused
from companion.exchange import sheet_folder, stick
from companion.exchange.record import RecordError
from companion.exchange.spreadsheet import write_spreadsheet
from companion.exchange.stick import HOME, NEW, PREVIOUS, RECORD, SPREADSHEET, HoldsMore
from companion.exchange.transfer import import_items
from companion.games.score_sheet import ScoreSheet
from companion.sheets.sheet_files import read_folder
from companion.storage.folder import Folder
from companion.storage.preferences import Preferences
from companion.storage.saved_games import SavedGame
from tests.plays import imported, random_play, store, stored, with_info

SHEET = 'title = "Harbour"\nscoring = "rounds"\n'


@pytest.fixture
def usb(tmp_path):
    (tmp_path / "usb").mkdir()
    return tmp_path / "usb"


def device(folder, *ids):
    store(folder, *(with_info(random_play(random.Random(id_), most=9), id_) for id_ in ids))
    return folder


def back_up(data, usb):
    return stick.back_up(Folder(data), usb, write_spreadsheet)


def journals(data):
    return {info.id: play.journal for info, play in stored(data)}


def restored(data, usb, tell=print):
    stick.bring(Folder(data), usb, BACKUP, tell)
    return journals(data)


def record(**fields):
    play = {"id": "secret", "game": "reign", "players": ["Ana", "Ben"], "entries": []}
    return {"format": 3, "plays": [play | {"started": "2027-01-02T12:00:00Z"} | fields]}


def own_sheets(data):
    games, problems = read_folder(Folder(data).sheets)
    assert not problems
    return {game.title: game.sheet.target for game in games.values()}


def write_sheets(folder, **texts):
    folder.mkdir(parents=True, exist_ok=True)
    for stem, text in texts.items():
        (folder / f"{stem}.toml").write_text(text, "utf-8-sig")


def contents(usb):
    return {file: file.read_bytes() for file in usb.rglob("*") if file.is_file()}


def test_a_new_card_gets_back_the_plays_and_the_owners_sheets(tmp_path, usb):
    old = device(tmp_path / "old", "a", "b")
    Folder(old).sheets.mkdir()
    (Folder(old).sheets / "what?.toml").write_text(SHEET)
    back_up(old, usb)
    assert restored(tmp_path / "new", usb) == journals(old)
    assert [file.read_text() for file in Folder(tmp_path / "new").sheets.iterdir()] == [SHEET]
    rows = list(csv.reader((usb / HOME / SPREADSHEET).read_text("utf-8-sig").splitlines()))
    assert len(rows) == 1 + sum(len(info.final_setup.players) for info, _ in stored(old))


def test_sheets_that_fat_would_give_one_name_all_come_back(tmp_path, usb):
    old = device(tmp_path / "old", "a")
    names = ("what?", "what_", "WHAT_", "what_ 2")
    texts = {f'title = "Game {number}"\n': name for number, name in enumerate(names)}
    Folder(old).sheets.mkdir()
    for text, name in texts.items():
        (Folder(old).sheets / f"{name}.toml").write_text(text)
    for _ in range(2):
        back_up(old, usb)
    on_stick = [file.name.lower() for file in (usb / HOME / "sheets").iterdir()]
    assert len(on_stick) == len(set(on_stick)) == len(names)
    restored(tmp_path / "new", usb)
    assert {file.read_text() for file in Folder(tmp_path / "new").sheets.iterdir()} == set(texts)


def test_a_backup_that_holds_more_is_left_as_it_is_until_it_has_been_brought(tmp_path, usb):
    back_up(device(tmp_path / "theirs", "a", "b"), usb)
    ours = device(tmp_path / "ours", "a", "c")
    before = contents(usb)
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
    torn = (usb / HOME / RECORD).read_bytes()[:-40]
    (usb / HOME / RECORD).write_bytes(torn)
    told = []
    assert restored(tmp_path / "new", usb, told.append).keys() == {"a"}
    assert told[0] == "The latest backup cannot be read, so the one before was used"
    assert told[1].startswith("games.json: not valid JSON")
    assert back_up(data, usb) == [
        "The last backup was damaged, and is kept as games-unreadable-1.json"
    ]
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

    data = device(tmp_path / "data", "a")
    copy = shutil.copyfile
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
        patch.setattr("companion.exchange.transfer.WAIT_FOR_SAVING", 0)
        with pytest.raises(Refused, match="not saved yet"):
            back_up(data, usb)
    assert restored(tmp_path / "new", usb) == journals(data)


@pytest.mark.parametrize("name", [RECORD, NEW, PREVIOUS])
def test_a_backup_is_offered_whichever_of_its_files_is_left(tmp_path, usb, name):
    back_up(device(tmp_path / "data", "a"), usb)
    (usb / HOME / RECORD).rename(usb / HOME / name)
    assert stick.things_to_bring(usb) == [BACKUP]


def test_exports_and_sheets_are_offered_and_a_sheet_replaces_its_namesake(tmp_path, usb):
    for name in ("Log.JSON", "mine/h.toml", "._Log.JSON", "run.sh", "a/b/deep.json"):
        (usb / name).parent.mkdir(parents=True, exist_ok=True)
        (usb / name).write_text(SHEET)
    assert stick.things_to_bring(usb) == ["Log.JSON", "mine/h.toml"]
    folder = Folder(device(tmp_path / "data", "a"))
    folder.sheets.mkdir()
    (folder.sheets / "old.toml").write_text('title = "HARBOUR"\n')
    stick.bring(folder, usb, "mine/h.toml", print)
    texts = {file.name: file.read_text() for file in folder.sheets.iterdir()}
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


@pytest.mark.parametrize(
    "newer",
    [
        {"format": 99, "plays": []},
        record(location="Home"),
        record(game="another"),
        record(entries=[{"type": "new"}]),
        record() | {"preferences": {"theme": "dark"}},
    ],
)
def test_a_newer_releases_backup_is_left_alone(tmp_path, usb, newer):
    (usb / HOME).mkdir()
    (usb / HOME / RECORD).write_text(json.dumps(newer))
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


def test_a_backup_restores_a_play_that_another_device_deleted(tmp_path, usb):
    ours = device(tmp_path / "ours", "a")
    theirs = device(tmp_path / "theirs", "a", "b")
    imported(theirs, {"format": 2, "plays": [{"id": id_, "deleted": True} for id_ in "ab"]})
    back_up(theirs, usb)
    back_up(ours, usb)
    assert restored(tmp_path / "new", usb) == journals(ours)
    plays = json.loads((usb / HOME / RECORD).read_bytes())["plays"]
    assert [(play["id"], play.get("deleted"), "journal" in play) for play in plays] == [
        ("a", None, True),
        ("b", True, True),
    ]


def test_a_sheet_keeps_the_title_that_its_file_name_gave_it(tmp_path, usb):
    old = device(tmp_path / "old", "a")
    write_sheets(old / "sheets", **{"Catan: Sea": "target = 13", "one": 'title = "Harbour"'})
    write_sheets(usb, Harbour="target = 7")
    stick.bring(Folder(old), usb, "Harbour.toml", print)
    back_up(old, usb)
    restored(tmp_path / "new", usb)
    assert own_sheets(old) == own_sheets(tmp_path / "new") == {"Catan: Sea": 13, "Harbour": 7}


def test_a_sheet_on_the_stick_is_replaced_by_its_title_and_not_by_its_file_name(tmp_path, usb):
    ours = device(tmp_path / "ours", "a")
    write_sheets(usb / HOME / "sheets", a='title = "Golf"', b='title = "Quay"')
    write_sheets(ours / "sheets", b='title = "Golf"\ntarget = 9', c='title = "Golf"', d="target")
    back_up(ours, usb)
    restored(tmp_path / "new", usb)
    assert own_sheets(tmp_path / "new") == {"Golf": 9, "Quay": 0}
    assert {file.name for file in usb.rglob("*.unused")} == {"c.toml.unused", "d.toml.unused"}


def test_a_restore_says_when_it_keeps_a_sheet_that_differs(tmp_path, usb):
    ours = device(tmp_path / "ours", "a")
    write_sheets(ours / "sheets", Golf="target = 1", Quay="target = 1")
    back_up(ours, usb)
    write_sheets(ours / "sheets", Golf="target = 2")
    told = []
    restored(ours, usb, told.append)
    assert told == ["The stick has another sheet for Golf. This one is kept"]
    assert own_sheets(ours) == {"Golf": 2, "Quay": 1}


@pytest.mark.parametrize("pulled_at", ["Golf.toml.before", "Golf.toml"])
def test_a_stick_pulled_while_a_sheet_changes_still_has_it(tmp_path, usb, monkeypatch, pulled_at):
    def rename(source, target):
        if target.name == pulled_at:
            raise OSError("pulled")
        return source.replace(target)

    ours = device(tmp_path / "ours", "a")
    write_sheets(ours / "sheets", Golf="target = 3")
    back_up(ours, usb)
    write_sheets(ours / "sheets", Golf="target = 4")
    with monkeypatch.context() as patch, pytest.raises(OSError, match="pulled"):
        patch.setattr(Path, "rename", rename)
        back_up(ours, usb)
    restored(tmp_path / "new", usb)
    assert own_sheets(tmp_path / "new") == {"Golf": 3}


def test_restoring_reads_no_sheet_again_for_each_of_the_others(tmp_path, usb, monkeypatch):
    write_sheets(usb / HOME / "sheets", **{f"Game {n}": "target = 3" for n in range(40)})
    write_sheets(tmp_path / "new/sheets", **{f"Own {n}": "target = 3" for n in range(40)})
    read_sheet = Mock(wraps=sheet_folder.read_sheet)
    monkeypatch.setattr(sheet_folder, "read_sheet", read_sheet)
    monkeypatch.setattr(stick, "read_sheet", read_sheet)
    stick.bring(Folder(tmp_path / "new"), usb, BACKUP, print)
    assert (len(own_sheets(tmp_path / "new")), read_sheet.call_count) == (80, 80)


@pytest.mark.parametrize(
    ("plays", "message"),
    [
        (record(first=1)["plays"], "Reign, 2. Jan. 2027 weicht von der Kopie hier ab"),
        ([{"id": "secret", "deleted": True}], "Reign, 2. Jan. 2027 wurde anderswo gelöscht"),
        (record(first=7)["plays"], "Reign, 2. Jan. 2027 ist nicht lesbar"),
    ],
)
def test_messages_name_a_play_by_game_and_date_in_the_devices_language(
    tmp_path, usb, plays, message
):
    imported(tmp_path / "data", record())
    (usb / "more.json").write_text(json.dumps({"format": 3, "plays": plays}))
    language.choose("de")
    told = []
    try:
        stick.bring(Folder(tmp_path / "data"), usb, "more.json", told.append)
    except RecordError as error:
        told.append(str(error))
    [line] = told
    assert line.startswith(message)
    assert "secret" not in line


@pytest.mark.parametrize("name", ["photos.json", "project.toml"])
def test_a_wrong_file_is_told_what_the_device_takes(tmp_path, usb, name):
    (usb / name).write_text("[project]")
    with pytest.raises(Refused, match="takes its own backups, BG Stats exports and score sheets"):
        stick.bring(Folder(tmp_path / "data"), usb, name, print)


def test_a_deletion_still_crosses_a_stick_that_is_backed_up_to_first(tmp_path, usb):
    ours = device(tmp_path / "ours", "a", "b")
    theirs = device(tmp_path / "theirs", "a", "b")
    imported(theirs, {"format": 2, "plays": [{"id": "a", "deleted": True}]})
    back_up(theirs, usb)
    for _ in range(2):
        back_up(ours, usb)
    assert restored(ours, usb).keys() == {"b"}
    back_up(ours, usb)
    assert restored(tmp_path / "new", usb).keys() == {"b"}
