"""The track on the board and in Table view, the revolution, and help in place."""

import pytest

from companion.games.regime.track import FACTION_NAMES
from companion.ui.games.regime.advice import BANNER_FILL
from companion.ui.games.regime.board import PAD_AREA, TRACK
from companion.ui.games.regime.track_layout import track_in
from companion.ui.toolkit.layout import HEIGHT, WHOLE_PAGE
from companion.ui.toolkit.marks import Box, Text
from tests.phone import Phone
from tests.scenes import common
from tests.ui.test_regime_screens import cards, cards_shown

PLACES = track_in(TRACK).places
FALLEN = ["Blue", "Sovereign", "6"]


@pytest.fixture
def standings(table):
    table.start("Regime")
    table.touch(*common.TRACK, "2", "3", "6", "7")
    return table


def overlap(a, b):
    return min(a.right, b.right) > max(a.x, b.x) and min(a.bottom, b.bottom) > max(a.y, b.y)


def is_moving(table):
    return table.app.stack.motion.is_moving


def lefts(table):
    return [rect.x for rect in cards(table, TRACK).values()]


def banner(table):
    boxes = [mark for mark in table.page.marks if isinstance(mark, Box)]
    return [box.rect for box in boxes if box.colour == BANNER_FILL]


def face(table, name, area=WHOLE_PAGE):
    """Returns the text on a faction's card, with its sizes."""
    card = cards(table, area)[name]
    texts = [mark for mark in table.page.marks if isinstance(mark, Text)]
    return [(text.text, text.size) for text in texts if card.holds(*text.rect.centre)]


# The track


def test_the_empty_track_says_what_to_do_until_the_first_oust(table):
    table.start("Regime")
    assert table.reads("starter") == "Ana starts"
    assert TRACK.holds(*table.readout("advice").rect.centre)
    table.touch("red")
    assert "advice" not in table.page.readouts
    table.touch("Undo", "Menu", "Table view")
    assert table.reads("advice") == "Tap each faction as it is ousted"


def test_a_title_has_the_same_face_on_the_pad_and_on_the_track(table):
    table.start("Regime")
    on_the_pad = [text for text, _size in face(table, "Sovereign", PAD_AREA)]
    table.touch("sovereign")
    on_the_track = [text for text, _size in face(table, "Sovereign", TRACK)]
    assert on_the_pad == on_the_track == ["S", "Sovereign"]


def test_the_board_shows_points_and_the_standings_say_what_their_total_adds(standings):
    assert "bonuses" in standings.reads("about totals")
    standings.touch("Next round", "red")
    assert standings.each("unit") == ["points", "points"]


def test_the_track_is_taller_than_the_pad_and_every_faction_starts_on_the_pad(table):
    table.start("Regime")
    assert table.control("track").rect.h > max(PAD_AREA.h, 0.45 * HEIGHT)
    assert cards_shown(table, PAD_AREA) == list(FACTION_NAMES.values())


def test_an_oust_lands_where_its_row_said_next(table):
    table.start("Regime")
    for faction, row in (("grey", 0), ("4", 2), ("red", 0), ("crown", 1)):
        promised = table.readout(f"next {row}").rect
        table.touch(faction)
        assert cards(table, TRACK)[FACTION_NAMES[faction]] == promised
    table.touch("blue", "green", "orange")
    assert "next 0" not in table.page.readouts


def test_an_oust_changes_few_marks(table):
    table.start("Regime", players=5)
    table.touch("red", "voice")
    table.saved()
    before = set(table.page.marks)
    table.touch("minister")
    table.saved()
    assert len(set(table.page.marks) - before) <= 6


def test_factions_are_cards_in_a_hand_and_in_a_past_round(standings):
    standings.touch("all rounds", "track", "round 1")
    assert len(cards(standings)) == 18
    standings.touch("Done", "round 1 seat 0", "By cards", "grey", "exalt", "2")
    assert cards_shown(standings, standings.control("card 0").rect) == ["Grey", "Exalt", "2"]


# The revolution


def test_on_leaving_the_standings_the_cards_slide_from_space_six_to_space_one(standings):
    standings.wait(5)
    assert "revolution" not in standings.cues
    standings.touch("Next round")
    assert cards_shown(standings, TRACK) == FALLEN
    frames = [lefts(standings)]
    for _frame in range(20):
        standings.wait(0.1)
        frames.append(lefts(standings))
    assert (frames[0], frames[-1]) == ([PLACES[0][5].x] * 3, [PLACES[0][0].x] * 3)
    assert frames == sorted(frames, reverse=True)
    assert len({tuple(frame) for frame in frames}) > 10
    standings.wait(0.05)
    assert (is_moving(standings), standings.cues.count("revolution")) == (False, 1)


def test_the_words_stay_until_the_first_oust_and_leave_score(standings):
    standings.touch("Next round")
    standings.restart()
    assert (standings.reads("revolution"), is_moving(standings)) == ("Revolution", False)
    assert standings.reads("header") == "Round 2 of 3 · Round 1 ended · 12 to go"
    assert standings.find("Score")
    standings.touch("red")
    assert "revolution" not in standings.page.readouts
    standings.touch("Undo")
    assert (standings.reads("revolution"), is_moving(standings)) == ("Revolution", False)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_words_show_from_the_first_frame_and_cover_neither_track_nor_keys(table, players):
    table.start("Regime", players=players)
    score_key = table.control("score").rect
    table.touch(*common.TRACK, *["5"] * 2 * players, "Next round")
    assert is_moving(table)
    sliding = banner(table)
    table.wait(3)
    assert banner(table) == sliding != []
    assert table.control("score").rect == score_key
    for rect in sliding:
        assert not any(overlap(rect, control.rect) for control in table.page.controls.values())


def test_a_table_without_the_track_gets_its_scores_back_after_the_revolution(table):
    table.start("Regime")
    table.touch("Score", "2", "3", "6", "7", "Next round")
    table.wait(3)
    assert (table.reads("revolution"), table.each("points")) == ("Revolution", ["7", "5"])


def test_a_round_that_a_phone_reopens_has_no_revolution(table):
    table.start("Regime")
    table.phones_on()
    phones = [Phone(table, seat) for seat in range(2)]
    table.touch(*common.TRACK)
    for phone in phones:
        phone.press("reveal", cards=common.CARDS)
    phones[-1].press("undo")
    assert (table.play.state.now.number, is_moving(table)) == (1, False)
    assert "revolution" not in table.cues


def test_an_oust_during_the_revolution_acts_at_once_and_ends_it(standings):
    standings.touch("Next round", "red")
    assert (standings.play.state.now.track[0], is_moving(standings)) == (("blue", "red"), False)


def test_neither_an_undo_nor_a_redo_is_a_revolution(standings):
    standings.touch("Undo", "Back")
    standings.hold("undo")
    assert (standings.play.state.now.number, is_moving(standings)) == (2, False)
    assert "revolution" not in standings.cues


def test_the_revolution_waits_while_all_rounds_is_read(standings):
    standings.touch("all rounds")
    assert "revolution" not in standings.cues
    standings.touch("Back")
    assert is_moving(standings)


def test_a_round_that_phones_end_has_its_revolution_in_table_view(table):
    table.start("Regime")
    table.phones_on()
    phones = [Phone(table, seat) for seat in range(2)]
    table.touch(*common.TRACK, "Menu", "Table view")
    assert table.reads("full") == "Hands are revealed on the phones · Waiting for Ana and Ben"
    for phone in phones:
        phone.press("reveal", cards=common.CARDS)
    table.press("go")
    start = cards(table)["Blue"].x
    table.wait(3)
    assert cards(table)["Blue"].x < start
    assert (table.reads("revolution"), table.cues.count("revolution")) == ("Revolution", 1)


# Table view


def test_cards_keep_their_faces_in_table_view_when_the_track_fills(table):
    table.start("Regime")
    table.touch(*common.TRACK[:-1], "Menu", "Table view")
    faces = [face(table, name) for name in ("Red", "Voice", "1")]
    table.touch("unlock", hold=0.8)
    table.touch(common.TRACK[-1], "Back", "Menu", "Table view")
    assert [face(table, name) for name in ("Red", "Voice", "1")] == faces


def test_table_view_shows_the_track_and_the_scores_and_buttons_play_on(standings):
    standings.touch("Next round", "Menu", "Table view")
    assert (cards_shown(standings), list(standings.page.controls)) == (FALLEN, ["unlock"])
    standings.press("go")
    standings.choose("red")
    assert (standings.each("points"), standings.each("calm")) == (["7", "5"], ["C 6", "C 7"])
    assert cards_shown(standings) == ["Blue", "Red", "Sovereign", "6"]
    standings.saved()
    assert standings.reads("header") == "Round 2 of 3 · Red ousted · 11 to go"


# Help in place


@pytest.mark.parametrize(
    ("way_there", "topic"),
    [
        ([], "The revolution"),
        (["all rounds"], "Scoring a round"),
        (["all rounds", "track", "blue"], "A turn"),
        (["all rounds", "round 1 seat 0", "4"], "Scoring a round"),
        (["all rounds", "round 1 seat 0", "By cards", "red"], "Scoring a round"),
    ],
    ids=["standings", "all rounds", "mending", "count", "hand"],
)
def test_each_page_leads_to_its_rule_and_back(standings, way_there, topic):
    standings.touch(*way_there)
    standings.saved()
    standings.wait(10)
    marks = standings.page.marks
    standings.choose("Rules")
    assert standings.reads("header") == f"Regime: {topic}"
    standings.touch("Back")
    assert standings.page.marks == marks


@pytest.mark.parametrize(("players", "deck"), [(2, "26"), (5, "11")])
def test_the_layout_page_deals_for_that_many_players(table, players, deck):
    table.set_up("Regime", players)
    table.touch("Lay the table")
    assert (table.reads("deck"), len(cards(table))) == (deck, 18)
    assert table.says("Eli") == (players == 5)
