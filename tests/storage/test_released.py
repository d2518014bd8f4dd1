"""What a released version stored must open whole in every later one. Never remake these files."""

import json
import shutil
from pathlib import Path

import pytest

from companion.reports.score import as_json
from companion.storage.database import MIGRATIONS
from tests.plays import read, record_of, stored
from tests.table import Table

RELEASED = Path(__file__).with_name("released")
VERSIONS = range(1, len(MIGRATIONS) + 1)


@pytest.mark.parametrize("version", VERSIONS)
def test_a_released_record_scores_as_it_did(version):
    plays = read((RELEASED / f"{version}.json").read_bytes())
    scores = json.loads(json.dumps([as_json(card.id, play) for card, play in plays]))
    assert scores == json.loads((RELEASED / f"{version}.scores.json").read_bytes())


@pytest.mark.parametrize("version", VERSIONS)
def test_a_released_database_opens_whole(tmp_path, version):
    shutil.copyfile(RELEASED / f"{version}.db", tmp_path / "games.db")
    table = Table(tmp_path)
    assert table.reads("header") == "Ana’s hand · round 1 · card 2 of 5"
    assert not table.shell.shelf.preferences.sound
    table.close()
    assert record_of(stored(tmp_path)) == record_of(
        read((RELEASED / f"{version}.json").read_bytes())
    )
