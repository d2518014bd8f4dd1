"""Names that are shortened can still be told apart."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.basics.shortening import short, shorter_wordings
from companion.games.names import identity
from companion.ui.toolkit.marks import Text

FAMILY = (
    "Grandma Rose",
    "Grandma Ruth",
    "Grandpa Rose",
    "Grandpa Ray",
    "Christina",
    "Christine",
    "Christopher Alexander I",
    "Christopher Alexander II",
    "Player 1",
    "Player 10",
    "Player 11",
    "Anna-Lena Schmidt",
)
GRANDMAS = ("Grandma Rose", "Grandma Ruth", "Maximiliana")


@pytest.mark.parametrize(
    ("text", "most", "expected"),
    [
        ("Grandma Rose", 12, "Grandma Rose"),
        ("Grandma Rose", 8, "Gra…Rose"),
        ("Grandma Ruth", 5, "G…Ru…"),
        ("Grandma Ruth", 3, "GRu"),
        ("Maximiliana", 6, "Maxim…"),
        ("Grandma Rose & Grandma Ruth", 16, "G…Rose & G…Ruth"),
        ("Grandma Ruth & Maximiliana", 7, "G…Ruth…"),
        ("Score Grand…Ruth", 12, "Score G…Ruth"),
        ("Ticket to Ride", 8, "Ticket…"),
    ],
)
def test_a_name_loses_its_middle_only_if_its_end_tells_it_apart(text, most, expected):
    assert short(text, most, GRANDMAS) == expected


@pytest.mark.parametrize(
    ("third", "expected"), [("Grandpa Joe", "Gra…Rose"), ("Grandpa Rod", "G…m…Rose")]
)
def test_a_letter_in_the_middle_is_kept_only_if_it_is_needed(third, expected):
    assert short("Grandma Rose", 8, ("Grandma Rose", "Grandma Ruth", third)) == expected


def test_a_number_is_kept_whole():
    assert [short(name, 4, FAMILY) for name in FAMILY[8:11]] == ["Pl…1", "P…10", "P…11"]


NAME = st.text("aAb1 -é李", min_size=1, max_size=12).map(str.strip).filter(bool)


@given(st.lists(NAME, min_size=2, max_size=12, unique_by=identity).map(tuple))
def test_no_two_names_share_a_form(names):
    forms = [form for name in names for form in (name, *shorter_wordings(name, names))]
    assert len(set(forms)) == len(forms)


def names_shown(table):
    """Returns the words that are painted for each name that stands alone."""
    from companion.ui.display.brushes import Brushes

    brushes = Brushes(800, 480)
    texts = [mark for mark in table.page.marks if isinstance(mark, Text)]
    return {mark.text: brushes.lettering(mark).words for mark in texts if mark.text in FAMILY}


@pytest.mark.parametrize("seats", [6, 12])
def test_alike_names_differ_from_set_up_to_results(window, table, seats):
    def check():
        shown = names_shown(table)
        assert len(set(shown.values())) == len(shown) == seats
        for name, words in shown.items():
            assert words in (name, *shorter_wordings(name, FAMILY[:seats]))

    table.set_up("Hearts", seats, FAMILY)
    check()
    table.touch("Start")
    check()
    table.touch("score")
    table.fill(*range(seats))
    table.lock()
    check()
    table.unlock()
    table.touch("End game")
    table.watch_finale()
    check()


def test_a_key_and_history_tell_them_apart(table):
    names = ("Great Grandmother Rose", "Great Grandmother Ruth")
    table.start("Reign", 2, names)
    assert table.find("End Great Grand…Rose’s turn")
    table.press("go")
    assert table.find("End Great Grand…Ruth’s turn")
    table.touch("log")
    assert names[0] in table.reads("entry 1")
