"""An HDMI screen drops the start of each new stream, so one stream is kept open for a game."""

import sys
import time

import pytest

from hardware.config import FeedbackConfig
from hardware.faults import Unusable
from hardware.speaker import BYTES_IN_A_SAMPLE, RATE, Speaker, is_hdmi, synthesise, try_card
from hardware.tunes import TUNES
from tests.xvfb import wait_for

ONE_SECOND = RATE * BYTES_IN_A_SAMPLE
TICK = synthesise(TUNES["tick"])
# It takes sound at a steady pace, as a card does, though several times as fast.
APLAY = """
import os, sys, time
with open(sys.argv[1], "wb", buffering=0) as played:
    while sound := os.read(0, 1024):
        played.write(sound)
        time.sleep(0.003)
"""


class Television:
    """Keeps what each aplay was given."""

    def __init__(self, folder):
        self.folder = folder

    def name_card(self, number, name):
        card = self.folder / f"card{number}"
        (card / "pcm0p").mkdir(parents=True, exist_ok=True)
        (card / "id").write_text(f"{name}\n")

    @property
    def streams(self):
        return [file.read_bytes() for file in sorted(self.folder.glob("stream*"))]

    @property
    def is_open(self):
        return (self.folder / "open").exists()

    def times_heard(self, sound):
        return sum(stream[ONE_SECOND:].count(sound) for stream in self.streams)


@pytest.fixture
def television(tmp_path, monkeypatch, fake_command):
    monkeypatch.setattr("hardware.speaker.CARDS", tmp_path)
    (tmp_path / "aplay.py").write_text(APLAY)
    fake_command(
        "aplay",
        f"cd {tmp_path}; touch open; {sys.executable} aplay.py stream$(date +%s%N); rm open",
    )
    television = Television(tmp_path)
    television.name_card(0, "vc4hdmi0")
    television.name_card(1, "Headphones")
    return television


@pytest.mark.parametrize("card", ["", "vc4hdmi1", "hdmi:CARD=vc4hdmi0", "plughw:0,0", "hw:CARD=0"])
def test_these_settings_lead_to_hdmi(television, card):
    assert is_hdmi(card)


@pytest.mark.parametrize("card", ["Headphones", "plughw:1,0", "plughw:7,0", "hw:CARD=Device"])
def test_these_settings_do_not(television, card):
    assert not is_hdmi(card)


def test_a_games_cues_share_one_stream_which_closes_with_the_game(television, start_wiring):
    wiring = start_wiring()
    wiring.expect_sound(True)
    wait_for(lambda: television.streams and len(television.streams[0]) > 2 * ONE_SECOND)
    assert not any(television.streams[0])
    for count in (1, 2):
        wiring.cue("tick", sound=True)
        wait_for(lambda count=count: television.times_heard(TICK) == count)
    assert len(television.streams) == 1
    wiring.expect_sound(False)
    wait_for(lambda: not television.is_open)


def test_a_cue_outside_a_game_waits_until_the_screen_listens(television, start_wiring):
    start_wiring().cue("tick", sound=True)
    wait_for(lambda: television.times_heard(TICK) == 1)
    wait_for(lambda: not television.is_open)


@pytest.mark.parametrize(
    "feedback", [FeedbackConfig(sound_card="Headphones"), FeedbackConfig(speaker=False)]
)
def test_nothing_is_kept_open_for_another_card_or_for_none(television, start_wiring, feedback):
    start_wiring(feedback=feedback).expect_sound(True)
    time.sleep(0.3)
    assert not television.is_open


def test_closing_the_wiring_ends_the_stream(television, start_wiring):
    wiring = start_wiring()
    wiring.expect_sound(True)
    wait_for(lambda: television.streams)
    wiring.close()
    time.sleep(0.2)
    played = television.streams
    time.sleep(0.2)
    assert television.streams == played


@pytest.mark.parametrize("aplay", ["exit 1", "exec sleep 60"])
def test_a_failing_or_hanging_aplay_is_left_alone_until_it_is_time_to_retry(
    television, fake_command, monkeypatch, tmp_path, aplay
):
    monkeypatch.setattr("hardware.sound_stream.PATIENCE", 0.2)
    monkeypatch.setattr("hardware.speaker.RETRY", 2)
    log = tmp_path / "log"
    fake_command("aplay", f"echo started >> {log}; {aplay}")
    speaker = Speaker()
    speaker.keep_ready(True)

    def starts_after_a_cue():
        speaker.play(TUNES["tick"])
        speaker.finish()
        time.sleep(0.1)
        return log.read_text().count("started")

    wait_for(log.exists)
    assert [starts_after_a_cue() for _ in range(5)] == [1] * 5
    wait_for(lambda: starts_after_a_cue() == 2)
    speaker.keep_ready(False)


def test_a_check_takes_busy_hdmi_to_be_held_by_the_app(television, fake_command):
    fake_command("aplay", "echo 'aplay: audio open error: Device or resource busy' >&2; exit 1")
    try_card("vc4hdmi0")
    with pytest.raises(Unusable, match="busy"):
        try_card("Headphones")
