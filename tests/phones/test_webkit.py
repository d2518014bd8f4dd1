"""Plays a game in Safari's engine."""

import pytest

from tests.phones.regime import fill_track
from tests.phones.webkit import webkit
from tests.scenes.common import HAND, TRACK
from tests.xvfb import wait_for


def test_a_whole_game_of_regime_in_webkit(served, xvfb, long_run):
    if not long_run:
        pytest.skip("only in a long run")
    served.start("Regime", 2)
    served.phones_on()
    with webkit(xvfb.display) as ana:
        ana.command("/url", url=f"http://{served.address}/#{served.code}")
        ana.tap("sit 0", "card 0")
        ana.command("/back")
        ana.tap("card 0", *HAND)
        served.touch(*TRACK)
        wait_for(lambda: ana.texts(".band b") == ["2", "6", "7"])
        for number in range(3):
            ana.command("/refresh")
            ana.tap("reveal")
            wait_for(lambda: served.play.state.now.is_scored(0))
            served.touch("0", "0")  # Ben has no phone, and no Unrest or Calm.
            if number < 2:
                served.touch("next round")
                fill_track(served)
        served.wait(20)
        ana.says("Ben wins")
    assert served.play.state.finished
    assert served.play.state.round(1).score(0) == (2, 6, 7)
