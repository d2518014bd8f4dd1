import array
import itertools
import time

import pytest
from gpiozero import InputDevice

from companion.ui.toolkit import Cue
from hardware.config import FeedbackConfig
from hardware.events import Status
from hardware.speaker import RATE, Speaker, sound_cards, synthesise
from hardware.tunes import TUNES, Note

BOTH = FeedbackConfig(light=12, buzzer=13, speaker=False)


def wait_for(condition):
    deadline = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def levels(pin):
    return [state.state for state in pin.states]


def test_the_cues_differ_in_rhythm_alone():
    assert set(TUNES) == set(Cue)
    assert len({tuple(note.seconds for note in tune) for tune in TUNES.values()}) == len(Cue)


def test_a_cue_flashes_the_light_and_sounds_the_buzzer(start_wiring, heard, pins):
    wiring = start_wiring(feedback=BOTH)
    assert heard.take(2) == [Status(part, f"{part} ready") for part in ("light", "buzzer")]
    wiring.cue("refusal", sound=True)
    wait_for(lambda: levels(pins.pin(12)) == levels(pins.pin(13)) == [0, 1, 0, 1, 0])


def test_a_muted_cue_only_flashes(start_wiring, heard, pins):
    wiring = start_wiring(feedback=BOTH)
    heard.take(2)
    wiring.cue("tick", sound=False)
    wait_for(lambda: levels(pins.pin(12)) == [0, 1, 0])
    assert levels(pins.pin(13)) == [0]


def test_a_passive_buzzer_plays_the_note(start_wiring, heard, pins):
    wiring = start_wiring(feedback=FeedbackConfig(buzzer=13, buzzer_type="passive", speaker=False))
    heard.take(1)
    wiring.cue("tick", sound=True)
    wait_for(lambda: levels(pins.pin(13)) == [0, 0.5, 0])
    assert pins.pin(13).frequency == TUNES["tick"][0].hertz


def test_an_active_low_buzzer_rests_high(start_wiring, heard, pins):
    wiring = start_wiring(feedback=FeedbackConfig(buzzer=13, buzzer_active_low=True, speaker=False))
    heard.take(1)
    pins.pin(13).clear_states()
    wiring.cue("tick", sound=True)
    wait_for(lambda: levels(pins.pin(13)) == [1, 0, 1])


def test_of_cues_that_come_together_the_most_important_is_played(start_wiring, pins):
    def cue_at_once(status):  # This is well within the moment for which cues are gathered.
        wait_for(lambda: wirings)
        for name in ("tick", "nudge", "tick"):
            wirings[0].cue(name, sound=False)

    wirings = []
    light = pins.pin(12)
    wirings.append(start_wiring(cue_at_once, feedback=FeedbackConfig(light=12)))
    wait_for(lambda: len(levels(light)) >= 7)
    time.sleep(0.2)
    assert levels(light) == [0, 1, 0, 1, 0, 1, 0]


def test_closing_mid_cue_leaves_the_buzzer_off(start_wiring, heard, pins):
    wiring = start_wiring(feedback=BOTH)
    heard.take(2)
    wiring.cue("alarm", sound=True)
    wait_for(lambda: 1 in levels(pins.pin(13)))
    wiring.close()
    wait_for(lambda: pins.pin(13).function == "input")
    assert levels(pins.pin(13))[-1] == 0


def test_a_busy_light_leaves_the_buzzer_working(start_wiring, heard, pins):
    with InputDevice(12):
        wiring = start_wiring(feedback=BOTH)
        assert [status.ok for status in heard.take(2)] == [False, True]
    wiring.cue("tick", sound=True)
    wait_for(lambda: levels(pins.pin(13)) == [0, 1, 0])


def test_an_unknown_cue_is_refused(start_wiring):
    with pytest.raises(ValueError, match="fanfare"):
        start_wiring().cue("fanfare", sound=False)


def test_a_cue_reaches_aplay_as_sound(start_wiring, fake_command, tmp_path):
    played = tmp_path / "played"
    fake_command("aplay", f"cat > {played}")
    start_wiring().cue("tick", sound=True)
    wait_for(lambda: played.exists() and played.read_bytes() == synthesise(TUNES["tick"]))


def test_a_note_has_its_pitch_and_length():
    samples = array.array("h", synthesise((Note(880, 1.0, rest=0),)))
    waves = sum(a <= 0 < b for a, b in itertools.pairwise(samples))
    assert (waves, len(samples)) == pytest.approx((880, RATE), rel=0.01)


def test_every_tune_fits_in_a_pipe():
    assert max(len(synthesise(tune)) for tune in TUNES.values()) < 65536


def test_with_no_sound_card_aplay_is_not_started_for_every_tick(fake_command, tmp_path):
    fake_command("aplay", f"echo started >> {tmp_path}/log; exit 1")
    speaker = Speaker()
    for _ in range(5):
        speaker.play(TUNES["tick"])
        speaker.finish()
    assert (tmp_path / "log").read_text() == "started\n"


@pytest.mark.parametrize("aplay", [None, "exec sleep 60"])
def test_a_missing_or_hanging_aplay_is_no_error(fake_command, monkeypatch, aplay):
    monkeypatch.setattr("hardware.speaker.PATIENCE", 0.05)
    if aplay:
        fake_command("aplay", aplay)
    speaker = Speaker()
    speaker.play(TUNES["win"])
    speaker.finish()


@pytest.fixture
def cards(tmp_path, monkeypatch):
    monkeypatch.setattr("hardware.speaker.CARDS", tmp_path)

    def add(number, name, stream="pcm0p"):
        (tmp_path / f"card{number}" / stream).mkdir(parents=True)
        (tmp_path / f"card{number}" / "id").write_text(f"{name}\n")

    return add


@pytest.mark.parametrize(
    ("card", "device"),
    [("headphones", "sysdefault:CARD=Headphones"), ("plughw:1,0", "plughw:1,0")],
)
def test_the_chosen_card_plays(fake_command, tmp_path, cards, card, device):
    cards(1, "Headphones")
    cards(2, "Microphone", "pcm0c")
    assert sound_cards() == ["Headphones"]
    fake_command("aplay", f'cat >/dev/null; echo "$@" > {tmp_path}/asked')
    speaker = Speaker(card)
    speaker.play(TUNES["tick"])
    speaker.finish()
    assert f"--device={device}" in (tmp_path / "asked").read_text().split()


def test_a_card_that_comes_late_is_tried_at_once(fake_command, tmp_path, cards):
    fake_command("aplay", f"echo started >> {tmp_path}/log; exit 1")
    speaker = Speaker()
    for number in range(2):
        cards(number, "Device")
        speaker.play(TUNES["tick"])
        speaker.finish()
    assert (tmp_path / "log").read_text() == "started\n" * 2
