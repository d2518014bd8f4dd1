"""Three devices and a stick play, correct and swap at random, all through their screens."""

import random
import shutil
from collections import defaultdict
from itertools import combinations, permutations

from companion.basics.job_reply import BACKUP
from hardware.sticks import Stick
from tests.plays import exported, imported, play_of
from tests.storage.test_merge import plays
from tests.table import Table

STICK = Stick("1", "/dev/sda1")
NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli")
TITLES = ("Harbour", "Harbor", "Golf", "Quay")


def shown(table):
    saved = table.app.store
    return saved.infos(), saved.deleted_infos(), saved.last and saved.last[0]


def tap_a_play(table, rng, infos):
    info = rng.choice(infos)
    while not table.find(f"play {info.id}"):
        table.touch("Next")
    table.touch(f"play {info.id}")
    return info


def pick_a_play(table, rng):
    table.touch("Past games")
    return tap_a_play(table, rng, table.app.store.infos())


def start(table, rng):
    table.date += 1000 + rng.randrange(1000)
    table.start(rng.choice(TITLES), names=rng.sample(NAMES, 2))
    table.touch("+1 0")


def play_on(table, rng):
    info = pick_a_play(table, rng)
    if info.finished:
        table.touch("History", "Undo")
    else:
        table.touch("Continue")
    if table.find("+1 0"):
        table.touch(rng.choice(["+1 0", "+1 1"]))
        if rng.random() < 0.5:
            table.touch("end game")


def rename_a_seat(table, rng):
    pick_a_play(table, rng)
    table.touch("resume", "Menu", "Players", f"rename {rng.randrange(2)}")
    table.type_name(rng.choice(NAMES))


def rename_everywhere(table, rng):
    table.touch("Past games", "Statistics")
    if players := [id_ for id_ in table.page.controls if id_.startswith("player ")]:
        table.touch(rng.choice(players), "Rename everywhere")
        table.type_name(rng.choice(NAMES))
        if table.find("one person"):
            table.touch("one person")


def redate(table, rng):
    pick_a_play(table, rng)
    table.touch("Correct the date", rng.choice(["Year +", "Year −"]), "Set")


def retitle(table, rng):
    table.set_up(rng.choice(table.app.store.infos()).setup.title)
    table.touch("scoring", "Title")
    table.type_name(rng.choice(TITLES))
    for key in ("one game", "done", "rename plays"):
        if table.find(key):
            table.touch(key)


def delete(table, rng):
    pick_a_play(table, rng)
    table.touch("Delete")


def restore(table, rng):
    if deleted := table.app.store.deleted_infos():
        table.touch("Past games", "Deleted")
        tap_a_play(table, rng, deleted)


def use_stick(table, *keys):
    table.saved()
    table.plug(STICK)
    if table.screen == "Home":
        table.touch("Settings", "stick")
    for key in keys:
        if table.find(key):
            table.touch(key)
        table.finish_jobs()
    table.plug()


def back_up(table, rng):
    use_stick(table, "back up")
    if table.app.keeper.has_failed:
        assert "Bring those first" in table.app.keeper.outcome
        return
    card = Table(table.data.with_name(f"card {rng.getrandbits(32)}"))
    bring(card, rng)
    assert as_seen(card.app.store.infos()) == as_seen(table.app.store.infos())
    card.close()


def as_seen(infos):
    """Says what a player sees of each play."""
    return sorted(
        (info.started, info.length, repr(info.final_setup), info.totals) for info in infos
    )


def bring(table, rng):
    use_stick(table, "bring", f"thing {BACKUP}")


ON_A_PLAY = [play_on, play_on, rename_a_seat, rename_everywhere, redate, retitle, delete]
ANY_TIME = [start, restore, back_up, back_up, bring, bring]


def send(source, target):
    source.saved()
    record = exported(source.data)
    target.close()
    imported(target.data, record)
    target.switch_on()
    target.go_home()


def evening(folder, rng):
    tables = [Table(folder / name) for name in "abc"]
    for _ in range(2):
        start(tables[0], rng)
        tables[0].go_home()
    for table in tables[1:]:
        send(tables[0], table)
    journals = set()
    for _ in range(45):
        table, other = rng.sample(tables, 2)
        if rng.random() < 0.15:
            send(table, other)
            continue
        rng.choice(ANY_TIME + ON_A_PLAY if table.app.store.infos() else ANY_TIME)(table, rng)
        if play := table.app.open_play:
            journals.add((play.info.id.partition("~")[0], tuple(play.journal)))
        table.go_home()
        if rng.random() < 0.3:
            before = shown(table)
            table.restart()
            table.go_home()
            assert shown(table) == before
    is_by_stick = rng.random() < 0.5
    for _ in range(3):
        for source, target in permutations(tables, 2):
            if is_by_stick:
                use_stick(target, "back up", "bring", f"thing {BACKUP}")
                target.go_home()
            else:
                send(source, target)
    for table in tables:
        table.close()
    return [table.data for table in tables], journals


def pasts(journals):
    """Lists each state that these have been in, both as a journal and as the entries in effect."""
    for journal in journals:
        for length in range(len(journal) + 1):
            yield journal[:length]
            yield tuple(play_of("tally", 2, *journal[:length]).entries)


def test_they_end_up_alike_and_no_play_doubles_unless_its_journals_part(
    tmp_path, usb, long_run, no_screen_fails
):
    for seed in range(150 if long_run else 4):
        folder = tmp_path / f"seed {seed}"
        folder.mkdir()
        (a, b, c), made = evening(folder, random.Random(seed))
        shutil.rmtree(tmp_path / STICK.id)
        assert plays(a) == plays(b) == plays(c), seed
        families = defaultdict(list)
        table = Table(a)
        saved = table.app.store
        for info in saved.infos() + saved.deleted_infos():
            families[info.id.partition("~")[0]].append(tuple(saved.play(info).journal))
        table.close()
        for journals in families.values():
            for one, other in combinations(journals, 2):
                assert one[: len(other)] != other[: len(one)], seed
        for id_, journal in made:
            assert journal in pasts(families[id_]), seed
