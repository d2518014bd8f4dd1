"""Names, title, date and deletion each merge alone, and never make two plays of one."""

from itertools import combinations

import pytest

from companion.games.base import Setup
from companion.games.tally.entries import Add, Finish, Join
from companion.play import Play
from companion.storage import labels
from companion.storage.play_store import PlayStore
from tests.plays import exported, imported, store, stored, with_info
from tests.storage.test_merge import plays, swap

STARTED = 10**9
CORRECTIONS = {
    "first seat": (lambda info: labels.renamed(info, 0, "Al"), "Al"),
    "second seat": (lambda info: labels.renamed(info, 1, "Bea"), "Bea"),
    "latecomer": (lambda info: labels.renamed(info, 2, "Abe"), "Abe"),
    "title": (lambda info: labels.retitled(info, "Dock"), "Dock"),
    "date": (lambda info: labels.redated(info, STARTED - 99), STARTED - 99),
    "deletion": (labels.deleted, True),
}


def harbour(amount=1):
    setup = Setup("tally", ("Ana", "Ben"), title="Harbour")
    return with_info(Play(setup, [Join("Cy"), Add(0, amount), Finish()]), started=STARTED)


@pytest.fixture
def devices(tmp_path):
    for name in "ab":
        store(tmp_path / name, harbour())
    return tmp_path / "a", tmp_path / "b"


def every_info(data):
    saved = PlayStore(data)
    infos = saved.infos() + saved.deleted_infos()
    assert saved.close(10)
    return infos


def correct(data, correction):
    infos = every_info(data)
    saved = PlayStore(data)
    for info in infos:
        saved.revise(correction(info))
    assert saved.close(10)


def shown(data):
    return [
        (*info.final_setup.players, info.setup.title, info.started, info.deleted)
        for info in every_info(data)
    ]


@pytest.mark.parametrize("two", list(combinations(CORRECTIONS, 2)), ids=" and ".join)
def test_two_corrections_on_two_devices_both_hold(devices, two):
    expected = dict(zip(CORRECTIONS, ("Ana", "Ben", "Cy", "Harbour", STARTED, False), strict=True))
    for device, name in zip(devices, two, strict=True):
        correction, expected[name] = CORRECTIONS[name]
        correct(device, correction)
    swap(*devices)
    assert shown(devices[0]) == [tuple(expected.values())]


def test_two_new_names_for_one_seat_settle_alike_and_a_later_one_wins(devices):
    a, b = devices
    correct(a, lambda info: labels.renamed(info, 0, "Anna"))
    correct(b, lambda info: labels.renamed(info, 0, "Hanna"))
    swap(a, b)
    assert [play[0] for play in shown(a)] == ["Hanna"]
    correct(a, lambda info: labels.renamed(info, 0, "Al"))
    swap(a, b)
    assert [play[0] for play in shown(b)] == ["Al"]


def test_one_name_given_to_two_seats_still_makes_two_players(devices):
    a, b = devices
    correct(a, lambda info: labels.renamed(info, 0, "Dee"))
    correct(b, lambda info: labels.renamed(info, 1, "dee"))
    swap(a, b)
    assert [play[:2] for play in shown(a)] == [("Dee", "dee 2")]


def format_2(players, revision=0, id_="p1", **fields):
    entries = [{"type": "finish"}]
    play = {"id": id_, "game": "tally", "players": players, "revision": revision, "filed": 1}
    return {"format": 2, "plays": [play | {"entries": entries, "journal": entries} | fields]}


@pytest.mark.parametrize(("revision", "players"), [(1, ("Ana", "Bea")), (2, ("Al", "Ben"))])
def test_of_format_2_copies_the_higher_revision_wins_and_a_tie_settles_alike(
    tmp_path, revision, players
):
    a, b = tmp_path / "a", tmp_path / "b"
    imported(a, format_2(["Al", "Ben"], revision))
    imported(b, format_2(["Ana", "Bea"], 1))
    swap(a, b)
    assert [play[:2] for play in shown(a)] == [players]


def test_a_correction_beats_a_format_2_copy_of_the_same_revision(tmp_path):
    imported(tmp_path, format_2(["Zoe", "Ben"]))
    correct(tmp_path, CORRECTIONS["first seat"][0])
    imported(tmp_path, format_2(["Zoe", "Bo"], 1))
    assert [play[:2] for play in shown(tmp_path)] == [("Al", "Bo")]


@pytest.mark.parametrize(("id_", "count"), [("1", 2), ("play-0123456789ab", 1), ("bgstats-1", 1)])
def test_only_an_id_made_by_hand_can_belong_to_two_games(tmp_path, id_, count):
    imported(tmp_path, format_2(["Ana", "Ben"], id_=id_))
    imported(tmp_path, format_2(["Cy", "Dee"], id_=id_))
    assert len(stored(tmp_path)) == count


@pytest.mark.parametrize("name", CORRECTIONS)
def test_each_of_two_kept_copies_keeps_its_correction(devices, name):
    a, _ = devices
    store(a, harbour(2))
    correction, value = CORRECTIONS[name]
    correct(a, correction)
    assert [play[list(CORRECTIONS).index(name)] for play in shown(a)] == [value, value]


def test_a_correction_made_before_a_play_parted_reaches_both_copies(tmp_path):
    a, b = tmp_path / "a", tmp_path / "b"
    info, play = harbour()
    store(a, (info, play))
    store(a, harbour(2))
    store(b, with_info(Play(play.setup, play.journal[:1]), started=STARTED))
    correct(b, CORRECTIONS["title"][0])
    imported(a, exported(b))
    assert [play["title"] for play in plays(a)] == ["Dock", "Dock"]
