"""Every file that is replaced is on the disk before it takes its name, and so is the name after."""

import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.basics import files
from companion.exchange import stick
from companion.exchange.spreadsheet import write_spreadsheet
from companion.phones import party
from companion.settings.editing import change
from companion.storage import chosen_language
from companion.storage.folder import Folder
from companion.storage.own_notes import OwnNotes
from tests.plays import imported, play_of, store, with_info
from tests.storage.test_released import RELEASED


@pytest.fixture
def calls(monkeypatch):
    """Lists every rename, and every sync in `files`, with the size that the file then had.

    Syncs made elsewhere are left out, since more may have been written after them.
    """
    calls = []
    real_rename = os.rename

    def fsync(handle):
        path = Path(f"/proc/self/fd/{handle}").readlink()
        calls.append(SimpleNamespace(name="sync", path=path, size=path.stat().st_size))
        os.fsync(handle)

    def rename(source, target):
        path = Path(source)
        size = path.stat().st_size
        calls.append(SimpleNamespace(name="rename", path=path, size=size, target=Path(target)))
        real_rename(source, target)

    monkeypatch.setattr(files, "os", SimpleNamespace(**vars(os) | {"fsync": fsync}))
    monkeypatch.setattr(os, "rename", rename)
    return calls


def choose_a_language(folder):
    chosen_language.write(folder, "de")


def choose_a_stick(folder):
    OwnNotes(sticks=("A",)).write(folder)


def turn_phones_on(folder):
    file = party.PartyWriter(folder.phones)
    file.save(party.Party())
    file.close()


def change_a_setting(folder):
    change(folder.path / "settings.toml", "feedback", speaker=False)


def store_a_play(folder):
    store(folder.path, with_info(play_of("ragami", 2)))


def mend_the_games(folder):
    store_a_play(folder)
    folder.database.write_bytes(b"junk" * 999)
    store(folder.path)


def upgrade_the_backup(folder):
    folder.latest_backup.parent.mkdir()
    for file in (folder.database, folder.latest_backup):
        shutil.copyfile(RELEASED / "2.db", file)
    store(folder.path)


def usb_of(folder):
    usb = folder.path / "usb"
    usb.mkdir(exist_ok=True)
    return usb


def bring_a_sheet_twice(folder):
    for target in (1, 2):
        (usb_of(folder) / "Golf.toml").write_text(f"target = {target}")
        stick.bring(folder, usb_of(folder), "Golf.toml", print)


def back_up_to_a_stick(folder):
    """Another device has deleted the play, and has backed up to the stick first."""
    other = Folder(folder.path / "other")
    store_a_play(other)
    imported(other.path, {"format": 2, "plays": [{"id": "p1", "deleted": True}]})
    stick.back_up(other, usb_of(folder), write_spreadsheet)
    store_a_play(folder)
    folder.sheets.mkdir()
    (folder.sheets / "Golf.toml").write_text("target = 1")
    (folder.sheets / "Broken.toml").write_text("target")
    stick.back_up(folder, usb_of(folder), write_spreadsheet)


@pytest.mark.parametrize(
    ("action", "file"),
    [
        (choose_a_language, "language"),
        (choose_a_stick, "device.json"),
        (turn_phones_on, "phones.json"),
        (change_a_setting, "settings.toml"),
        (store_a_play, "backups/games-00000001.db"),
        (upgrade_the_backup, "backups/games-00000001.db"),
        (mend_the_games, "damaged-1/replacement.db"),
        (mend_the_games, "games.db"),
        (bring_a_sheet_twice, "sheets/Golf.toml"),
        (bring_a_sheet_twice, "sheets/Golf.toml.before"),
        (back_up_to_a_stick, "usb/Table Companion/games.json"),
        (back_up_to_a_stick, "usb/Table Companion/games-before.json"),
        (back_up_to_a_stick, "usb/Table Companion/games-deleted-elsewhere.json"),
        (back_up_to_a_stick, "usb/Table Companion/games.csv"),
        (back_up_to_a_stick, "usb/Table Companion/sheets/Golf.toml"),
        (back_up_to_a_stick, "usb/Table Companion/sheets/Broken.toml.unused"),
    ],
)
def test_a_file_is_synced_before_its_rename_and_its_folder_after(tmp_path, calls, action, file):
    action(Folder(tmp_path))
    final = tmp_path / file
    renames = [
        at for at, call in enumerate(calls) if call.name == "rename" and call.target == final
    ]
    assert renames
    for at in renames:
        assert at > 0
        before, rename, after = calls[at - 1 : at + 2]
        assert (before.name, before.path, before.size) == ("sync", rename.path, rename.size)
        assert (after.name, after.path) == ("sync", final.parent)
