"""The finale of every game, and the Table view of the results and of the score pad."""

import pytest

from companion.games.base import Setup
from companion.games.common import Leave
from companion.games.ragami import entries as ragami
from companion.games.reign.entries import Out
from companion.games.score_sheet import Category, ScoreSheet
from companion.games.tally.entries import Add, Finish, Score
from companion.ui.toolkit import theme
from companion.ui.toolkit.layout import TABLE_AREA, WIDTH
from companion.ui.toolkit.marks import Box, Shape
from tests.phone import Phone
from tests.plays import NAMES, TWELVE
from tests.scenes.common import touch_first
from tests.scenes.endings import pad_setup, regime_rounds

COUNTER = ScoreSheet()
COUNTS = [(5, 6), (4, 3)]
# Ben wins each of these with its last entry.
GAMES = {
    "reign": (Setup("reign", NAMES[:2]), [Out((0,))]),
    "regime": (Setup("regime", NAMES[:2]), regime_rounds(COUNTS, COUNTS, COUNTS)),
    "ragami": (Setup("ragami", NAMES[:2]), [ragami.Resolve(1, 4), ragami.Finish((0, 0))]),
    "tally": (pad_setup(NAMES[:2], COUNTER), [Add(1, 5), Finish()]),
}
every_game = pytest.mark.parametrize("game", GAMES)


def finish(table, game):
    setup, entries = GAMES[game]
    table.start_with(setup, *entries)


def wait_for_flood(table):
    while not table.app.stack.motion.is_moving:
        table.wait(0.01)


def flood(table):
    """Lists the colours along the top edge of the page."""
    boxes = [mark for mark in table.page.marks if isinstance(mark, Box)]
    return [box.colour for box in boxes if box.rect.y == 0]


def is_at_rest(table):
    marks = table.page.marks
    table.wait(0.1)
    return not table.app.stack.top.in_finale and table.page.marks == marks


@every_game
def test_the_win_sounds_once_as_the_colour_begins_to_flood(table, game):
    finish(table, game)
    while not table.app.stack.motion.is_moving:
        assert "win" not in table.cues
        table.wait(0.01)
    assert (table.cues[-1], flood(table)) == ("win", [])
    table.wait(2.02)
    assert (table.reads("headline"), flood(table)) == ("Ben wins", [theme.SEATS["green"]])
    assert is_at_rest(table)
    assert table.cues.count("win") == 1


def test_the_keys_stay_where_they_are_and_the_flood_ends_on_the_still_picture(table):
    finish(table, "ragami")
    places = {id_: control.rect for id_, control in table.page.controls.items()}
    wait_for_flood(table)
    table.wait(1.99)
    last_frame = table.page.readouts["headline"]
    assert table.app.stack.motion.is_moving
    table.wait(1)
    assert table.page.readouts["headline"] == last_frame
    assert {id_: control.rect for id_, control in table.page.controls.items()} == places


def touch_home(table):
    place = table.control("Home").rect.centre
    table.finger(True, *place)
    table.finger(False, *place)


def hold_go(table):
    table.button("go", True)
    table.wait(0.75)
    table.button("go", False)


@every_game
@pytest.mark.parametrize("interrupt", [touch_home, hold_go])
@pytest.mark.parametrize("waits_for_flood", [False, True])
def test_the_first_touch_or_press_only_skips_the_finale(table, game, interrupt, waits_for_flood):
    finish(table, game)
    if waits_for_flood:
        wait_for_flood(table)
    table.wait(0.1 if interrupt is hold_go else 0.6)  # A hold takes time before it counts.
    interrupt(table)
    assert (table.screen, table.reads("headline")) == ("Results", "Ben wins")
    assert is_at_rest(table)
    table.wait(20)
    assert table.cues.count("win") == 1
    interrupt(table)
    assert table.screen != "Results"


@every_game
@pytest.mark.parametrize("seconds", [1.0, 1.9])
def test_a_key_acts_once_the_flood_looks_finished(table, game, seconds):
    finish(table, game)
    wait_for_flood(table)
    table.wait(seconds)
    touch_home(table)
    assert table.screen == "Home"


def test_ending_a_past_game_again_has_no_finale_and_a_second_tap_starts_nothing(table):
    finish(table, "ragami")
    table.watch_finale()
    open_as_past_game(table)
    table.app.view.act(table.app.stack.top.play.undo)
    table.touch("End game")
    table.wait(1)
    place = table.control("Final scores").rect.right - 40, 450
    for _tap in range(2):
        table.finger(True, *place)
        table.finger(False, *place)
        table.wait(0.3)
    assert (table.screen, table.reads("headline")) == ("Results", "Ben wins")
    assert is_at_rest(table)


def test_undo_during_the_bonuses_takes_the_ending_back_in_silence(table):
    finish(table, "ragami")
    table.press("undo")
    table.wait(20)
    assert not table.play.state.finished
    assert "win" not in table.cues


def undo_and_redo(table):
    table.press("undo")
    table.hold("undo")


def restart(table):
    table.restart()
    table.touch("Results")


def open_as_past_game(table):
    table.go_home()
    table.touch("Past games")
    touch_first(table, "play")
    table.touch("Results")


@every_game
@pytest.mark.parametrize("come_back", [undo_and_redo, restart, open_as_past_game])
def test_the_finale_never_plays_again(table, game, come_back):
    finish(table, game)
    table.watch_finale()
    come_back(table)
    assert (table.reads("headline"), flood(table)) == ("Ben wins", [theme.SEATS["green"]])
    assert is_at_rest(table)
    assert table.cues.count("win") == 1


def test_a_correction_changes_the_colour_and_the_sentence_at_once(table):
    finish(table, "tally")
    table.watch_finale()
    assert "story" not in table.page.readouts
    table.touch("result 0", "6", "Set")
    assert (table.reads("story"), flood(table)) == ("Won by just 1 point", [theme.SEATS["yellow"]])
    assert is_at_rest(table)


def test_with_motion_off_the_win_is_its_sound_and_the_still_picture(table):
    table.touch("Settings", "Motion")
    finish(table, "tally")
    assert (table.cues[-1], flood(table)) == ("win", [theme.SEATS["green"]])
    table.wait(0.6)
    touch_home(table)
    assert table.screen == "Home"


@pytest.mark.parametrize(
    ("setup", "entries", "headline", "colours", "cue"),
    [
        (pad_setup(NAMES[:3], COUNTER), [Add(0, 4), Add(2, 4), Finish()],
         "Ana and Cyrus share the win", [theme.SEATS["yellow"], theme.SEATS["blue"]], "win"),
        (pad_setup(TWELVE, ScoreSheet(teams=True), teams=2), [Add(3, 4), Finish()],
         "Team 2 wins", [theme.SEATS["green"]], "win"),
        (pad_setup(NAMES[:2], COUNTER, colours=("black", "white")), [Add(0, 4), Finish()],
         "Ana wins", [theme.BLACK], "win"),
        (pad_setup(NAMES[:2], ScoreSheet("none", "together")), [Finish(())],
         "The game is lost", [theme.SLATE], "fall"),
    ],
    ids=["shared", "a team", "black", "lost together"],
)  # fmt: skip
def test_the_flood_suits_the_ending(table, setup, entries, headline, colours, cue):
    table.start_with(setup, *entries)
    table.watch_finale()
    assert (table.reads("headline"), flood(table), table.cues[-1]) == (headline, colours, cue)


@pytest.fixture
def shared_without_bonuses(table):
    setup = Setup("regime", NAMES[:3], house_rules={"first_bonus": 0, "second_bonus": 0})
    level = [(5, 5), (5, 5), (4, 6)]
    table.start_with(setup, *regime_rounds(level, level, level))
    return table


def test_a_bonus_of_nothing_neither_lands_nor_has_a_chip(shared_without_bonuses):
    table = shared_without_bonuses
    assert table.cues[-1] == "win"
    table.watch_finale()
    assert not table.says("+0")


def test_the_sentence_has_margins_and_no_confetti_falls_on_it(shared_without_bonuses):
    table = shared_without_bonuses
    table.watch_finale()
    story = table.readout("story")
    assert story.text == "Tied on 15: Ana and Ben had more Unrest, 15 to 12, then stayed level"
    assert min(story.rect.x, WIDTH - story.rect.right) >= 40
    shapes = [mark for mark in table.page.marks if isinstance(mark, Shape)]
    assert not any(story.rect.inset(-8, -8).holds(*shape.centre) for shape in shapes)


@pytest.mark.parametrize(("players", "size"), [(2, 96), (3, 96), (4, 76)])
def test_the_headline_is_as_large_as_the_seats_allow(table, players, size):
    table.start_with(pad_setup(NAMES[:players], COUNTER), Add(0, 1), Finish())
    table.watch_finale()
    assert table.reads("story") == "Won by just 1 point"
    assert table.readout("headline").size >= size


@every_game
def test_a_phone_learns_the_result_when_the_finale_is_over(table, game):
    setup, entries = GAMES[game]
    table.start_with(setup)
    table.phones_on()
    phone = Phone(table, 0)
    table.enter(*entries)
    while table.app.stack.top.in_finale:
        assert "wins" not in phone.readouts["headline"]
        table.wait(0.1)
    assert phone.readouts["headline"] == "Ben wins"


def test_a_game_that_a_phone_ends_keeps_its_finale_until_the_menu_is_closed(table):
    setup, (*entries, last) = GAMES["regime"]
    table.start_with(setup, *entries)
    table.phones_on()
    phone = Phone(table, 0)
    table.touch("Menu", "Settings")
    table.app.view.act(lambda: table.app.open_play.enter(last, by_phone=True))
    table.wait(20)
    assert phone.readouts["headline"] == "Before the bonuses…"
    while table.screen != "Results":
        table.touch("Back")
    assert table.reads("headline") == "Before the bonuses…"
    table.watch_finale()
    assert (phone.readouts["headline"], table.cues.count("win")) == ("Ben wins", 1)


def test_the_finale_plays_in_table_view(table):
    setup, entries = GAMES["ragami"]
    table.start_with(setup)
    table.lock()
    table.enter(*entries)
    assert (table.reads("headline"), table.each("total")) == ("Before the bonuses…", ["0", "4"])
    table.watch_finale()
    assert (table.reads("headline"), table.each("total")) == ("Ben wins", ["0", "11"])
    assert list(table.page.controls) == ["unlock"]
    table.press("go")
    assert table.find("Play again")


# The score pad's Table view

SHEETS = {
    "counter": (COUNTER, lambda seat: Add(seat, 100 + seat)),
    "rounds": (ScoreSheet("rounds"), lambda seat: Score(seat, 0, 100 + seat)),
    "categories": (
        ScoreSheet("categories", categories=(Category("Gold"),)),
        lambda seat: Score(seat, 0, 100 + seat),
    ),
}
FROM_THREE_METRES = 72  # At this size, digits are 9 mm high on a 7-inch panel.


@pytest.mark.parametrize("way", SHEETS)
def test_table_view_shows_every_total_large_for_any_number_of_players(table, way):
    sheet, score = SHEETS[way]
    for players in range(1, 13):
        table.start_with(pad_setup(TWELVE[:players], sheet))
        table.lock()
        centres = [table.readout(f"score {seat}").rect.centre[0] for seat in range(players)]
        table.enter(*map(score, range(players)))
        assert table.each("score") == [str(100 + seat) for seat in range(players)]
        for seat, centre in enumerate(centres):
            mark = table.readout(f"score {seat}")
            assert mark.size >= FROM_THREE_METRES
            assert mark.rect.bottom <= TABLE_AREA.bottom
            assert mark.rect.centre[0] == centre
        table.unlock()


def test_table_view_says_who_deals_and_that_the_target_is_reached(table):
    table.start_with(pad_setup(NAMES[:2], ScoreSheet("rounds", target=50)), Score(0, 0, 60))
    table.lock()
    assert table.reads("caption") == "Round 1 · Ana dealt · 1 still to score"
    table.press("seat2")
    table.press(*["next"] * 7, "go")
    table.saved()
    assert (table.each("score"), table.reads("header")) == (["60", "7"], "Ben, round 1: 7")
    assert table.reads("target") == "The target of 50 is reached"


def test_table_view_of_a_game_with_no_scores_shows_who_is_playing(table):
    sheet = ScoreSheet("none", "picked", teams=True)
    table.start_with(pad_setup(TWELVE, sheet, "Codenames", teams=2), Leave(0))
    table.wait(11 * 60)
    assert not table.page.controls
    assert all(map(table.says, [*TWELVE, "Codenames", "team 2", "has left"]))


def test_a_whole_game_in_table_view_by_the_buttons_alone(table):
    table.start("Catan")
    table.choose("Menu", "lock")
    table.press(*["seat1", "seat1", "seat2"] * 3)
    assert table.each("score") == ["8", "5"]
    table.press("go")
    table.choose("End game")
    table.watch_finale()
    assert table.reads("headline") == "Ana wins"
    assert table.reads("story") == "Never behind, from start to finish"
