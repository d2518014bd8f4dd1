import pytest

from companion.basics.refusal import within
from companion.games.base import Setup
from companion.games.names import stand_ins
from companion.games.ragami.entries import Vp
from companion.ui.toolkit import Choose, theme
from companion.ui.toolkit.layout import BODY, FINGERTIP, Fixed, Rect
from companion.ui.toolkit.page import Page


def test_a_split_gives_shares_what_the_fixed_lengths_leave():
    parts = Rect(0, 0, 420, 10).across(Fixed(100), 1, 2, gap=10)
    assert [(part.x, part.w) for part in parts] == [(0, 100), (110, 100), (220, 200)]


def test_the_ring_is_thicker_and_changes_colour_while_a_number_is_open(table):
    table.set_up("Reign")
    ring = table.inputs.ring
    table.choose("Players")
    assert ring.opened
    (opened,) = ring.marks()
    table.press("go")
    (closed,) = ring.marks()
    assert (opened.colour, closed.colour) == (theme.WARNING, theme.TEXT)
    assert opened.line > closed.line


def test_two_controls_cannot_share_an_id():
    page = Page()
    page.key(BODY, "done", "Done", print)
    with pytest.raises(ValueError, match="two controls have the id 'done'"):
        page.key(BODY, "done", "Finished", print)


@pytest.mark.parametrize("seats", [6, 12])
def test_no_seat_vanishes_from_the_list_of_players(table, seats):
    table.app.start(Setup("tally", stand_ins(seats)), {})
    table.touch("Menu", "Players")
    found = set()
    while True:
        controls = table.page.controls
        found |= {id_ for id_ in controls if id_.startswith("rename")}
        assert all(min(control.rect.size) >= FINGERTIP - 0.01 for control in controls.values())
        if not table.find("next"):
            break
        table.touch("next")
    assert found == {f"rename {seat}" for seat in range(seats)}


def test_something_other_than_a_screen_can_enter_and_listen(table):
    table.start("Ragami")
    play = table.app.open_play
    heard = []
    play.listeners.append(lambda operation, before: heard.append((operation, before.vp)))
    table.touch("+1 0")
    table.app.view.act(lambda: play.enter(Vp(1, 3)))
    assert heard == [(Vp(0, 1), (0, 0)), (Vp(1, 3), (1, 0))]
    assert table.each("vp") == ["1", "3"]


def test_a_screens_timer_runs_while_it_is_covered_and_stops_when_it_closes(table):
    screen = Choose("Which?", [])
    rung = []
    table.app.stack.open(screen)
    screen.after(1, lambda: rung.append("covered"))
    screen.open(Choose("Which?", []))
    table.wait(2)
    screen.after(1, lambda: rung.append("closed"))
    screen.close()
    table.wait(2)
    assert rung == ["covered"]


def test_a_screen_stays_open_if_its_job_is_refused(table):
    screen = Choose("Which?", [])
    done = []
    table.app.stack.top.open(screen, afterwards=lambda: done.append("afterwards"))
    table.app.view.act(screen.finishing(within, 7, 1, 6, "A die"))
    assert (table.screen, done) == ("Choose", [])
    table.app.view.act(screen.finishing(done.append, "job"))
    assert (table.screen, done) == ("Home", ["job", "afterwards"])
