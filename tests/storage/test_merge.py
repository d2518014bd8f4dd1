"""Two devices that swap exports end up with the same plays, and merging again adds nothing."""

import contextlib
import json
import random

import pytest

from companion.basics.refusal import Refused
from companion.games.base import Setup
from companion.games.ragami.entries import Vp
from companion.games.tally.entries import Add, Finish
from companion.play import Play, Redo, Strike, Undo
from companion.storage import labels
from companion.storage.play_store import PlayStore
from companion.storage.preferences import Preferences
from tests.plays import exported, imported, play_of, store, stored, with_info
from tests.table import Table

ONE = Vp(0, 1)
TWO = Vp(0, 2)
THREE = Vp(0, 4)


@pytest.fixture
def devices(tmp_path):
    """Both have the same play, which the first is in the middle of."""
    a, b = tmp_path / "a", tmp_path / "b"
    store(a, with_info(play_of("ragami", 2, ONE), started=10**9))
    imported(b, exported(a))
    return a, b


def at(data, *touches):
    table = Table(data)
    table.touch(*touches)
    table.close()


def rename(data, name):
    table = Table(data)
    table.touch("Menu", "Players", "Rename 0")
    table.type_name(name)
    table.close()


def delete(data, id_="p1"):
    table = Table(data)
    table.go_home()
    table.touch("Past games", f"play {id_}", "Delete")
    table.close()


def scores(data):
    return sorted((info.setup.players[0], *play.state.vp) for info, play in stored(data))


def plays(data):
    return json.loads(exported(data))["plays"]


def swap(a, b):
    of_a = exported(a)
    of_b = exported(b)
    fates = imported(a, of_b), imported(b, of_a)
    assert plays(a) == plays(b)
    settled = plays(a)
    for record in (of_a, of_b, exported(a)):
        assert set(imported(a, record)) <= {"NONE", "STAYS_DELETED"}
    assert plays(a) == settled
    return fates


def test_a_game_that_has_moved_on_or_been_renamed_is_brought_up_to_date(devices):
    a, b = devices
    at(a, "+1 0")
    rename(b, "Anna")
    assert swap(a, b) == ({"UPDATED": 1}, {"UPDATED": 1})
    assert scores(a) == [("Anna", 2, 0)]


def test_an_old_export_does_not_bring_back_an_undone_mistake(devices):
    a, b = devices
    at(a, "Undo")
    swap(a, b)
    assert scores(b) == [("Ana", 0, 0)]


def test_copies_that_really_differ_are_both_kept(devices):
    a, b = devices
    at(a, "+1 0")
    at(b, "+1 1")
    before = scores(a) + scores(b)
    assert swap(a, b) == ({"KEPT_BOTH": 1}, {"KEPT_BOTH": 1})
    assert scores(a) == sorted(before)
    table = Table(b)
    assert (table.play.setup.players[0], *table.play.state.vp) == before[1]
    table.close()


def test_deleting_the_wrong_one_of_two_copies_spares_the_right_one_elsewhere(devices):
    a, b = devices
    at(a, "+1 0")
    at(b, "+1 1")
    imported(a, exported(b))
    delete(a, next(info.id for info, play in stored(a) if play.state.vp == (2, 0)))
    swap(a, b)
    assert scores(b) == [("Ana", 1, 1)]


def test_a_deleted_play_travels_whole_and_an_old_copy_neither_undoes_nor_shortens_it(
    devices, tmp_path
):
    a, b = devices
    old = exported(a)
    at(a, "+1 0", "+1 0")
    delete(a)
    [play] = plays(a)
    assert (play["deleted"], play["unfinished_at"], len(play["journal"])) == (True, 3, 3)
    assert swap(a, b) == ({"STAYS_DELETED": 1}, {"DELETED": 1})
    imported(tmp_path / "new", exported(a))
    assert imported(tmp_path / "new", old) == {"STAYS_DELETED": 1}
    revived = json.loads(old)
    revived["plays"][0]["revision"] = 2
    imported(a, revived)
    assert scores(a) == [("Ana", 3, 0)]


def test_a_finished_game_is_deleted_everywhere_by_its_id_alone(tmp_path):
    a, b = tmp_path / "a", tmp_path / "b"
    told = []
    for device in (a, b):
        store(device, with_info(play_of("tally", 2, Add(0, 1), Finish()), started=10**9))
    delete(a)
    deletion = {"format": 2, "plays": [{"id": "p1", "deleted": True, "revision": 1}]}
    assert imported(b, deletion, told.append) == {"DELETED": 1}
    assert (told, stored(b)) == (["play 'p1' was deleted elsewhere, and now here too"], [])
    assert plays(a) == plays(b)


def finished_play(revision, **fields):
    """Returns a record of a play that has been brought back, or deleted, at that revision."""
    entries = [{"type": "finish"}]
    play = {"id": "p1", "game": "tally", "players": ["Ana", "Ben"], "filed": 1}
    play |= {"entries": entries, "journal": entries, "revisions": {"deleted": revision}}
    return {"format": 3, "plays": [play | fields]}


def deletion_by_id(revision):
    return {"format": 2, "plays": [{"id": "p1", "deleted": True, "revision": revision}]}


def whole_deleted_copy(revision):
    return finished_play(revision, deleted=True)


@pytest.mark.parametrize("deletion", [deletion_by_id, whole_deleted_copy])
@pytest.mark.parametrize("comes_first", [False, True], ids=["after the play", "before the play"])
def test_a_deletion_needs_a_later_revision_than_the_play_has(tmp_path, deletion, comes_first):
    records = [finished_play(2), deletion(2)]
    if comes_first:
        records.reverse()
    for record in records:
        imported(tmp_path, record)
    assert [info.id for info, _ in stored(tmp_path)] == ["p1"]
    assert imported(tmp_path, deletion(2)) == {"NONE": 1}
    assert imported(tmp_path, deletion(3)) == {"DELETED": 1}
    assert stored(tmp_path) == []


def test_deleting_a_stale_copy_spares_the_game_that_went_on(devices, tmp_path):
    a, b = devices
    delete(b)
    at(a, "+1 0", "Menu", "Home", "Reign", "Start")
    imported(tmp_path / "c", exported(b))
    assert imported(tmp_path / "c", exported(a)) == {"UPDATED": 1, "ADDED": 1}
    stale = {"id": "p1", "deleted": True, "revision": 1, "unfinished_at": 1}
    imported(tmp_path / "d", {"format": 2, "plays": [stale]})
    assert imported(tmp_path / "d", exported(a)) == {"ADDED": 2}
    assert swap(a, b) == ({"SPARED": 1}, {"UPDATED": 1, "ADDED": 1})
    assert stored(b)[0][1].state.vp == (2, 0)


def test_an_import_neither_displaces_nor_deletes_the_game_in_progress(devices):
    a, b = devices
    at(a, "+1 0")
    imported(b, exported(a))
    delete(b)
    at(b, "Reign", "Start")
    assert imported(a, exported(b)) == {"SPARED": 1, "ADDED": 1}
    table = Table(a)
    assert table.reads("vp 0") == "2"
    table.close()
    swap(a, b)
    assert len(stored(b)) == 2


def outline(*entries, **fields):
    entries = [{"type": "vp", "seat": 0, "amount": entry.amount} for entry in entries]
    play = {"id": "p1", "game": "ragami", "players": ["Ana", "Ben"], "entries": entries, **fields}
    return {"format": 1, "plays": [play]}


@pytest.mark.parametrize(
    ("entries", "fate", "vp"),
    [
        ([], "NONE", [5]),
        ([ONE, TWO], "NONE", [5]),
        ([THREE], "NONE", [5]),
        ([ONE, THREE], "NONE", [5]),
        ([ONE, THREE, TWO], "UPDATED", [7]),
        ([TWO], "KEPT_BOTH", [2, 5]),
        ([ONE, TWO, THREE], "KEPT_BOTH", [5, 7]),
    ],
)
def test_a_format_1_copy_is_a_past_state_or_extends_the_play_or_is_kept_beside_it(
    tmp_path, entries, fate, vp
):
    store(tmp_path, with_info(play_of("ragami", 2, ONE, TWO, Undo(), THREE, Strike(0), Undo())))
    assert imported(tmp_path, outline(*entries)) == {fate: 1}
    assert imported(tmp_path, outline(*entries)) == {"NONE": 1}
    assert [score[1] for score in scores(tmp_path)] == vp


@pytest.mark.parametrize("later", [[], [THREE]])
def test_a_play_that_once_travelled_without_its_undos_is_still_one_play(tmp_path, later):
    a, b = tmp_path / "a", tmp_path / "b"
    store(a, with_info(play_of("ragami", 2, ONE, Undo(), TWO, *later), started=10**9))
    store(b, with_info(play_of("ragami", 2, TWO), started=10**9))
    assert swap(a, b) == ({"NONE": 1}, {"UPDATED": 1})
    assert [play.journal for _, play in stored(b)] == [[ONE, Undo(), TWO, *later]]


def test_a_format_1_copy_from_before_a_rename_is_skipped(tmp_path):
    started = "2027-01-02T19:30:00Z"
    imported(tmp_path, outline(ONE, started=started, players=["Anna", "Ben"]))
    assert imported(tmp_path, outline(ONE, started=started)) == {"NONE": 1}
    assert scores(tmp_path) == [("Anna", 1, 0)]


def test_an_undated_play_with_a_journal_is_imported_once(tmp_path):
    record = outline(ONE, journal=[{"type": "vp", "seat": 0, "amount": 1}])
    assert [imported(tmp_path, record) for _ in range(2)] == [{"ADDED": 1}, {"NONE": 1}]


def test_counts_at_their_limit_can_still_be_exported(tmp_path):
    imported(tmp_path, outline(ONE, revision=10**9, seconds=10**9))
    rename(tmp_path, "Anna")
    at(tmp_path, "+1 0", "+1 0")
    assert imported(tmp_path / "new", exported(tmp_path)) == {"ADDED": 1}


def test_a_rename_never_seats_one_name_twice_at_the_last_table():
    table = Setup("tally", ("Ana", "Ben"))
    assert Preferences(last_table=table).after_renaming("Ana", "BEN").last_table == table
    stored_before = Preferences(sound=False, last_table=Setup("tally", ("Ben", "Ben")))
    assert stored_before.valid_part() == Preferences(sound=False)


def test_another_game_under_the_same_id_is_kept_beside_it(tmp_path):
    imported(tmp_path, outline(ONE))
    assert imported(tmp_path, outline(ONE, players=["Cy", "Dee"])) == {"KEPT_BOTH": 1}
    assert imported(tmp_path, outline(ONE, players=["Ana", "Ben", "Cy"])) == {"KEPT_BOTH": 1}


def test_a_new_card_gets_the_preferences_the_names_and_the_order_of_a_wrong_clock(table, tmp_path):
    table.touch("Settings", "Sound", "Back")
    for game, jump in (("Reign", 0), ("Regime", -(10**8)), ("Ragami", 0), ("Tally", -99)):
        table.date += jump
        table.start(game)
        table.go_home()
    table.saved()
    imported(tmp_path / "new", exported(table.data))
    new = Table(tmp_path / "new")
    assert new.app.store.preferences == table.app.store.preferences
    assert [c.setup.game for c in new.app.store.infos()] == ["tally", "ragami", "regime", "reign"]
    new.touch("Menu", "Settings", "Sound")
    new.close()
    imported(tmp_path / "new", exported(table.data))
    assert "sound" not in json.loads(exported(tmp_path / "new"))["preferences"]


def test_three_devices_agree_whatever_they_did_and_no_entry_is_lost(tmp_path, long_run):
    for seed in range(400 if long_run else 12):
        three_devices(tmp_path / str(seed), random.Random(seed))


def three_devices(tmp_path, rng):
    devices = [tmp_path / name for name in "abc"]
    for device in devices:
        store(device, with_info(play_of("ragami", 2, ONE), started=10**9))
    records = []
    made = []
    for step in range(14):
        device = rng.choice(devices)
        if records and rng.random() < 0.4:
            imported(device, rng.choice(records))
        else:
            saved = PlayStore(device)
            info = rng.choice(saved.infos())
            play = saved.play(info)
            if rng.random() < 0.25:
                saved.revise(labels.redated(info, 10**9 + step))
            else:
                with contextlib.suppress(Refused):
                    play.enter(rng.choice([ONE, TWO, Undo(), Redo()]))
                saved.save(info.summing_up(play), play)
                made.append(play.journal)
            assert saved.close(10)
        records.append(exported(device))
    for _ in range(3):
        for source in devices:
            for device in devices:
                imported(device, exported(source))
    assert plays(devices[0]) == plays(devices[1]) == plays(devices[2])
    kept = [play.journal for _, play in stored(devices[0])]
    setup = stored(devices[0])[0][0].setup
    pasts = [journal[:length] for journal in kept for length in range(len(journal) + 1)]
    # A journal with no undos is also kept by one that came to the very same entries.
    past_entries = [Play(setup, past).entries for past in pasts]
    assert all(journal in pasts or journal in past_entries for journal in made)
    for record in records:
        assert set(imported(devices[0], record)) <= {"NONE", "UPDATED"}
        assert set(imported(devices[0], record)) == {"NONE"}
