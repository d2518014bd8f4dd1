"""After a stall, inputs arrive late and together. Each must mean what it meant when made."""

import pytest
from msgspec.structs import replace

from hardware.config import DisplayConfig
from hardware.events import Edge, Keystroke, Touch
from tests.table import SILENT, WindowTable

# These are places on the panel.
UNDO = (0.05, 0.05)
END_TURN = (0.6, 0.9)
MENU = (0.95, 0.05)


@pytest.fixture
def table(tmp_path, window, no_screen_fails):
    table = WindowTable(tmp_path, window, replace(SILENT, display=DisplayConfig(touch="panel")))
    # This chooses Reign, starts it, ends two turns, and takes one back.
    table.press("go", "go", "go", "go", "undo")
    table.wait(1)
    assert table.reads("countdown") == "10"
    yield table
    table.close()


def emit(table, source, down, at):
    """The source is "key" for Backspace, or a button's name, or a place on the panel."""
    if source == "key":
        table.loop.emit(Keystroke(False, down, at))
        table.window.kivy.dispatch("on_key_down" if down else "on_key_up", 8, 0)
    elif isinstance(source, str):
        table.loop.emit(Edge(source, down, at))
    else:
        table.loop.emit(Touch(0, down, *source, at))


def stall(table, *presses):
    """Each press is a source, and when it began and ended."""
    for source, began, ended in presses:
        emit(table, source, True, table.now + began)
        emit(table, source, False, table.now + ended)
    table.now += 5
    table.settle()


@pytest.mark.parametrize("source", ["undo", UNDO, "key"])
def test_a_tap_whose_end_is_heard_late_is_no_hold(table, source):
    emit(table, source, True, table.now)
    table.settle()
    emit(table, source, False, table.now + 0.1)
    stall(table)
    assert table.reads("countdown") == "11"


@pytest.mark.parametrize("source", ["undo", UNDO, "key"])
def test_a_hold_heard_all_at_once_is_no_tap(table, source):
    stall(table, (source, 0, 1))
    assert table.reads("countdown") == "9"


def test_a_key_whose_release_is_stamped_before_its_press_does_not_stay_down(table):
    stall(table, ("key", 0.0009, 0.0001))
    assert table.reads("countdown") == "11"


@pytest.mark.parametrize("source", ["go", END_TURN])
@pytest.mark.parametrize(("gap", "countdown"), [(0.3, "9"), (1, "8")])
def test_a_second_press_is_judged_by_the_real_gap(table, source, gap, countdown):
    stall(table, (source, 0, 0.1), (source, gap, gap + 0.1))
    assert table.reads("countdown") == countdown


def test_inputs_from_two_sources_keep_their_order(table):
    stall(table, ("undo", 1, 1.1), (END_TURN, 0, 0.1))
    assert table.reads("header").startswith("Undid")


def test_a_tap_made_before_a_screen_appeared_does_not_work_it(table):
    stall(table, (MENU, 0, 0.1), (END_TURN, 2, 2.1))
    assert table.reads("header") == "Reign"
    assert table.find("Settings")


@pytest.mark.parametrize("button", ["go", "undo", "seat1", "seat5"])
def test_a_button_shows_at_contact_and_acts_on_release(table, button):
    before = table.screenshot()
    table.button(button, True)
    assert (table.screenshot() != before, table.reads("countdown")) == (True, "10")
    table.button(button, False)


def test_next_moves_the_ring_at_contact(table):
    table.button("next", True)
    moved = table.ring
    assert moved != "End turn"
    table.button("next", False)
    assert table.ring == moved


@pytest.mark.parametrize(("away", "countdown"), [(0.02, "9"), (0.08, "11")])
def test_chatter_is_judged_by_the_panels_own_times(table, away, countdown):
    table.press("go", "go")
    table.wait(1)
    starts = [tap * (0.04 + away) for tap in range(3)]
    stall(table, *[(UNDO, start, start + 0.04) for start in starts])
    assert table.reads("countdown") == countdown
