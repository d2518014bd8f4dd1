"""Looking at the past harms nothing, and correcting it changes only what was corrected."""

import pytest

from companion.basics.job_reply import BACKUP
from hardware.sticks import Stick
from tests.phone import Phone
from tests.plays import read
from tests.table import Table

STICK = Stick("1", "/dev/sda1")
MINUTE = 60


def play_to_the_end(table, game="Harbour", names=("Ana", "Ben")):
    """Plays a short game, goes Home, and returns the id of its row in Past games."""
    table.start(game, names=names)
    table.touch("+1 0", "end game")
    id_ = table.app.open_play.info.id
    table.go_home()
    return f"play {id_}"


def rename(table, seat, name):
    table.touch("Menu", "Players", f"rename {seat}")
    table.type_name(name)
    table.touch("Back")


def join(table, name):
    table.touch("Menu", "Add a player")
    if table.find("Type a name"):
        table.touch("Type a name")
    table.type_name(name)


def titles(table):
    store = table.app.store
    return sorted(info.setup.title for info in store.infos() + store.deleted_infos())


def test_back_twice_from_a_past_play_only_goes_back(table):
    old = play_to_the_end(table)
    table.touch("Past games", old, "History")
    journal = list(table.play.journal)
    place = table.control("Back").rect
    table.touch("Back")
    assert table.control("Back").rect == place
    table.touch("Back")
    assert table.screen == "PastGames"
    table.touch(old, "Results")
    table.hold("undo")
    table.press("undo")
    assert table.screen == "PastGames"
    table.touch(old, "Results")
    assert table.play.journal == journal


def test_back_from_an_unfinished_plays_history_leads_to_the_list(table):
    table.start("Reign")
    table.touch("End turn")
    old = f"play {table.app.open_play.info.id}"
    table.go_home()
    table.touch("Past games", old, "History", "Back")
    assert table.screen == "PastGames"


@pytest.mark.parametrize(
    "correction",
    [
        lambda table: rename(table, 0, "Al"),
        lambda table: table.touch("result 1", "7", "Set"),
        lambda table: table.touch("History", "Undo"),
        lambda table: table.touch("History", "Undo", "+1 1", "end game"),
    ],
    ids=["a name", "a score", "the end undone", "ended again"],
)
def test_correcting_an_old_play_leaves_the_game_in_progress_on_home(table, correction):
    old = play_to_the_end(table)
    table.start("Reign")
    table.touch("End turn")
    table.go_home()
    before = table.app.store.infos()
    table.touch("Past games", old, "Results")
    correction(table)
    table.go_home()
    assert table.reads("last game").startswith("Reign")
    corrected = table.app.store.infos()
    table.restart()
    assert table.reads("countdown") == "10"
    assert before != corrected == table.app.store.infos()


def test_an_old_play_that_is_reopened_is_resumed_if_no_other_is_in_progress(table):
    old = play_to_the_end(table)
    play_to_the_end(table, "Golf")
    table.touch("Past games", old, "History", "Undo")
    table.restart()
    assert (table.screen, table.play.setup.title) == ("CounterBoard", "Harbour")


def test_a_deleted_play_is_brought_back_after_a_restart(table):
    table.start("Reign")
    table.touch("End turn")
    play = f"play {table.app.open_play.info.id}"
    table.go_home()
    table.touch("Past games", play, "Delete")
    table.restart()
    assert not table.find("resume")
    table.touch("Past games", "Deleted", play)
    assert table.reads("header").startswith("Restored Reign")
    assert table.find(play) and not table.find("Deleted")
    table.touch("Back", "Continue")
    assert table.reads("countdown") == "10"


def test_renaming_a_seat_in_an_old_play_changes_that_play_alone(table):
    old = play_to_the_end(table)
    before = table.app.store.preferences
    table.touch("Past games", old, "Results")
    rename(table, 0, "Dee")
    assert table.play.state.setup.players == ("Dee", "Ben")
    assert table.app.store.preferences == before


def test_nor_does_an_old_play_that_is_reopened_say_who_plays_next(table):
    old = play_to_the_end(table)
    play_to_the_end(table)
    before = table.app.store.preferences
    table.touch("Past games", old, "History", "Undo")
    rename(table, 0, "Dee")
    assert table.app.store.preferences == before


def test_renaming_a_seat_at_the_table_forgets_only_a_name_that_no_play_has(table):
    play_to_the_end(table)
    table.start("Reign", names=("Ana", "Bne"))
    rename(table, 0, "Dee")
    rename(table, 1, "Bea")
    preferences = table.app.store.preferences
    assert preferences.names == ("Bea", "Dee", "Ana", "Ben")
    assert preferences.next_setup("reign").players == ("Dee", "Bea")


@pytest.mark.parametrize(
    ("undoes", "name", "latecomers"),
    [(False, "Dan", ("Cy", "Dan")), (True, "Dan", ("Dan",)), (True, "Eve", ("Eve",))],
)
def test_a_latecomer_never_gets_anothers_name(table, undoes, name, latecomers):
    table.start("Tally")
    join(table, "Dan")
    rename(table, 2, "Cy")
    table.touch("Undo")
    if not undoes:
        table.hold("undo")
    join(table, name)
    assert table.play.state.setup.players[2:] == latecomers
    table.restart()
    assert table.play.state.setup.players[2:] == latecomers


@pytest.mark.parametrize(("answer", "player"), [("two people", "Cy"), ("one person", "Ana")])
def test_renaming_into_another_player_asks_first(table, answer, player):
    play_to_the_end(table)
    deleted = play_to_the_end(table, names=("Cy", "Ben"))
    play_to_the_end(table, names=("Cy", "Dee"))
    table.touch("Past games", deleted, "Delete", "Statistics", "player Cy", "Rename everywhere")
    table.type_name("Ana")
    assert table.reads("header") == "Are Cy and Ana one person?"
    table.touch(answer)
    store = table.app.store
    assert store.infos()[0].setup.players[0] == store.deleted_infos()[0].setup.players[0] == player


@pytest.mark.parametrize(("answer", "title"), [("leave plays", "Harbor"), ("rename plays", "Port")])
def test_correcting_a_title_offers_to_rename_its_plays(table, answer, title):
    deleted = play_to_the_end(table, "Harbor")
    play_to_the_end(table, "Harbor")
    table.touch("Past games", deleted, "Delete", "Back", "Results", "Play again")
    table.touch("scoring", "Title")
    table.type_name("Port")
    table.touch("Done")
    assert table.reads("header") == "Rename its 1 past game too?"
    table.touch(answer, "Back", "result 1", "7", "Set")
    assert titles(table) == [title] * 2
    table.restart()
    assert titles(table) == [title] * 2


def test_two_spellings_of_a_title_are_joined(table):
    play_to_the_end(table, "Harbour")
    play_to_the_end(table, "Harbor")
    table.touch("Any game", "game Harbor", "scoring", "Title")
    table.type_name("harbour")
    assert table.reads("header") == "Are Harbor and Harbour one game?"
    table.touch("one game")
    assert table.reads("header") == "Harbour: who is playing?"
    table.touch("Back")
    assert (titles(table), table.find("game Harbor")) == (["Harbour"] * 2, None)


def pass_time(table, minutes):
    table.wait(minutes * MINUTE)
    table.date += minutes * MINUTE
    table.app.dimmer.wake()


@pytest.mark.parametrize(
    ("game", "ending", "pause", "minutes"),
    [
        ("Pandemic", ("end game", "won"), 90, 90),
        ("Pandemic", ("end game", "won"), 10 * 60, 30),
        ("Wingspan", ("score", "5", "confirm"), 90, 90),
        ("Tally", ("+1 0",), 90, 90),
        ("Reign", ("End turn",), 90, 30),
    ],
)
def test_a_game_scored_at_its_end_counts_its_hours_but_no_night(
    table, game, ending, pause, minutes
):
    table.start(game)
    pass_time(table, pause)
    table.touch(*ending)
    assert table.app.store.infos()[0].minutes == minutes


@pytest.mark.parametrize(("away", "minutes"), [(80, 90), (10 * 60, 10)])
@pytest.mark.parametrize("restarts", [False, True])
def test_such_a_game_goes_on_through_home_and_a_restart(table, restarts, away, minutes):
    table.start("Pandemic")
    pass_time(table, away)
    if restarts:
        table.restart()
    else:
        table.touch("Menu", "Home", "Continue")
    pass_time(table, 10)
    table.touch("end game", "won")
    assert table.app.store.infos()[0].minutes == minutes


def test_time_spent_ended_or_put_aside_is_not_caught_up_with(table):
    table.start("Pandemic")
    pandemic = f"play {table.app.open_play.info.id}"
    pass_time(table, 20)
    table.touch("end game", "won")
    pass_time(table, 60)
    table.touch("Undo", "Menu", "Home", "Reign", "Start", "Menu", "Home")
    pass_time(table, 120)
    table.touch("Past games", pandemic, "Continue")
    pass_time(table, 40)
    table.restart()
    pass_time(table, 30)
    table.touch("end game", "won")
    assert table.app.open_play.info.minutes == 90


def test_phones_enter_nothing_in_a_past_play_that_is_being_looked_at(table):
    table.start("Harbour")
    old = f"play {table.app.open_play.info.id}"
    table.go_home()
    table.start("Golf")
    table.phones_on()
    phone = Phone(table, 0)
    assert phone.keys
    table.touch("Menu", "Home", "Past games", old, "History")
    assert not phone.keys


# With a stick


def finish_backup(table):
    table.wait(5)
    table.saved()
    table.finish_jobs()


def rename_from_results(table):
    table.touch("Results")
    rename(table, 0, "Al")


@pytest.mark.parametrize(
    "correct",
    [
        lambda table: table.touch("Correct the date", "Year +", "Set"),
        lambda table: table.touch("Delete"),
        rename_from_results,
    ],
    ids=["a date", "a deletion", "a name"],
)
def test_a_correction_reaches_a_stick_that_is_plugged_in(table, usb, tmp_path, correct):
    old = play_to_the_end(table)
    table.plug(STICK)
    table.touch("back up", "Back")
    finish_backup(table)
    table.touch("Past games", old)
    correct(table)
    finish_backup(table)
    backup = (tmp_path / STICK.id / BACKUP / "games.json").read_bytes()
    assert usb == [STICK] * 2
    assert [info for info, _ in read(backup)] == table.app.store.infos()


def test_a_changed_sheet_reaches_the_stick_but_starting_a_game_writes_nothing(table, usb):
    play_to_the_end(table)
    table.plug(STICK)
    table.touch("back up", "Back")
    finish_backup(table)
    table.touch("Any game", "game Harbour", "scoring", "rounds", "Done")
    finish_backup(table)
    assert usb == [STICK] * 2
    for game in ("Harbour", "Wingspan"):
        table.go_home()
        table.start(game)
        finish_backup(table)
    assert usb == [STICK] * 2


def test_a_restore_ends_the_warning_that_asked_for_it(table, usb, tmp_path):
    old = Table(tmp_path / "old")
    play_to_the_end(old)
    for device in (old, table):
        device.plug(STICK)
        device.touch("back up")
        finish_backup(device)
    old.close()
    assert table.app.health.troubles[0].startswith("Not backed up")
    table.touch("bring")
    table.finish_jobs()
    table.touch(f"thing {BACKUP}")
    table.finish_jobs()
    table.touch("Done")
    assert (table.reads("status"), len(usb)) == ("", 3)


def test_a_phones_tap_is_refused_while_the_games_are_being_brought(table, usb, tmp_path):
    (tmp_path / STICK.id).mkdir()
    (tmp_path / STICK.id / "Quay.toml").write_text("target = 3")
    table.start("Tally")
    table.phones_on()
    phone = Phone(table, 0)
    phone.press("+1")
    on_its_way = phone.request("+1")
    table.plug(STICK)
    table.touch("Menu", "Settings", "stick", "bring")
    table.finish_jobs()
    table.touch("thing Quay.toml")
    assert phone.send(on_its_way) == "That game is no longer open"
    assert not phone.keys
    table.finish_jobs()
    table.touch("Done", "Continue")
    phone.press("+1")
    table.restart()
    assert table.play.state.scores() == (2, 0)
