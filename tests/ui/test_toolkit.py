import pytest
from msgspec.structs import force_setattr

from companion.games import game_called, setups
from companion.games.base import Setup
from companion.games.ragami.entries import Vp
from companion.ui.toolkit import theme
from companion.ui.toolkit.layout import BODY, FINGERTIP, Fixed, Rect
from companion.ui.toolkit.page import Page


def test_a_split_gives_shares_what_the_fixed_lengths_leave():
    parts = Rect(0, 0, 420, 10).across(Fixed(100), 1, 2, gap=10)
    assert [(part.x, part.w) for part in parts] == [(0, 100), (110, 100), (220, 200)]


def test_two_controls_cannot_share_an_id():
    page = Page()
    page.key(BODY, "done", "Done", print)
    with pytest.raises(ValueError, match="two controls have the id 'done'"):
        page.key(BODY, "done", "Finished", print)


@pytest.fixture
def room_for_twelve(monkeypatch):
    tally = game_called("tally")
    players = tally.players
    force_setattr(tally, "players", range(1, 13))
    monkeypatch.setattr(Setup, "colour", lambda self, seat: list(theme.SEATS)[seat % 5])
    yield
    force_setattr(tally, "players", players)


@pytest.mark.parametrize("seats", [6, 12])
def test_no_seat_vanishes_from_the_list_of_players(table, room_for_twelve, seats):
    table.app.start(Setup("tally", setups.stand_ins(seats)), {})
    table.touch("Menu", "Players")
    found = set()
    while True:
        controls = table.page.controls
        found |= {id_ for id_ in controls if id_.startswith("rename")}
        assert all(min(control.rect[2:]) >= FINGERTIP - 0.01 for control in controls.values())
        if not table.find("next"):
            break
        table.touch("next")
    assert found == {f"rename {seat}" for seat in range(seats)}


def test_something_other_than_a_screen_can_enter_and_listen(table):
    table.start("Ragami")
    play, heard = table.app.open_play, []
    play.listeners.append(lambda operation, before: heard.append((operation, before.vp)))
    table.touch("+1 0")
    table.app.view.act(lambda: play.enter(Vp(1, 3)))
    assert heard == [(Vp(0, 1), (0, 0)), (Vp(1, 3), (1, 0))]
    assert table.each("vp") == ["1", "3"]
