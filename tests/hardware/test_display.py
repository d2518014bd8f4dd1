import shutil

import pytest

from hardware import display
from hardware.display import Backlight, best_monitor, number_on_card, video_driver


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setattr(display, "DRM", tmp_path)
    monkeypatch.setattr(display, "BACKLIGHTS", tmp_path)
    monkeypatch.delenv("SDL_VIDEODRIVER", raising=False)
    monkeypatch.delenv("DISPLAY", raising=False)

    def write(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
        return tmp_path / name

    return write


def plug(write, *connectors):
    for connector in connectors:
        write(f"{connector}/status", "connected")
        write(f"{connector}/modes", "800x480")


@pytest.mark.parametrize("panel", ["card1-DSI-1", "card2-DSI-2", "card0-DPI-1"])
def test_a_panel_comes_before_hdmi_on_any_card(write, panel):
    plug(write, "card1-HDMI-A-1", panel, "card1-HDMI-A-2")
    best = best_monitor()
    assert f"card{best.card}-{best.name}" == panel
    on_its_card = [each for each in display.monitors() if each.card == best.card]
    assert on_its_card[number_on_card(best)] == best


def test_a_second_screen_takes_the_picture_only_if_it_is_a_panel(write):
    plug(write, "card1-HDMI-A-2")
    in_use = best_monitor()
    plug(write, "card0-HDMI-A-1")
    assert best_monitor(in_use) == in_use
    plug(write, "card2-DSI-1")
    assert best_monitor(in_use).name == "DSI-1"


@pytest.mark.parametrize("change", ["renderD128/dev", "card1-HDMI-A-1/modes"])
def test_a_late_gpu_or_another_mode_is_another_screen(write, change):
    plug(write, "card1-HDMI-A-1")
    in_use = best_monitor()
    write(change, "1920x1080")
    assert best_monitor(in_use) != in_use


def test_the_driver_is_the_named_one_or_the_desktop_or_a_connected_screen(write, monkeypatch):
    write("card1-HDMI-A-1/status", "disconnected")
    assert video_driver() is None
    plug(write, "card1-DSI-1")
    assert video_driver() == "kmsdrm"
    monkeypatch.setenv("DISPLAY", ":0")
    assert video_driver() == "x11"
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    assert video_driver() == "offscreen"


@pytest.mark.parametrize(("fraction", "level"), [(1, 31), (0.5, 16), (0, 2), (-1, 2), (9, 31)])
def test_the_backlight_follows_its_own_scale_and_never_goes_dark(write, fraction, level):
    write("11-0045/max_brightness", 31)
    brightness = write("11-0045/brightness", 0)
    Backlight.find().set(fraction)
    assert int(brightness.read_text()) == level


@pytest.mark.parametrize("brightest", ["1", "nonsense"])
def test_a_backlight_that_cannot_dim_is_none(write, brightest):
    assert Backlight.find() is None
    write("panel/max_brightness", brightest)
    write("panel/brightness", 1)
    assert Backlight.find() is None


def test_a_backlight_that_vanishes_is_no_error(write):
    write("panel/max_brightness", 255)
    folder = write("panel/brightness", 255).parent
    backlight = Backlight.find()
    shutil.rmtree(folder)
    backlight.set(0.5)
