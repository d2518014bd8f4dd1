import random
import re
from pathlib import Path

import pytest

from companion.settings import reading
from companion.settings.reading import load
from hardware.config import Config

CHECKOUT = Path(__file__).parents[1]
SHIPPED = (CHECKOUT / "config" / "settings.toml").read_text()
WIRED = """\
[buttons]
enabled = true
go = "BOARD7"
undo = "GPIO6"
prev = false
seats = [22, false, "bcm27"]

[dice]
port = "auto"
baud = 115200

[display]
rotation = 90
"""


@pytest.fixture
def read(tmp_path):
    def read(text):
        path = tmp_path / "settings.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        settings, problems = load(path)
        for problem in problems:
            assert problem.startswith(f"{path}: ")
            assert problem.isprintable()
        return settings, [problem.removeprefix(f"{path}: ") for problem in problems]

    return read


def test_the_shipped_file_is_the_defaults_and_touches_nothing(read):
    settings, problems = read(SHIPPED)
    assert (settings, problems) == (Config(), [])
    assert (settings.buttons.pins, settings.feedback.pins, settings.dice.port) == ({}, {}, "")


def test_the_installer_can_switch_on_buttons_and_dice(read):
    text = SHIPPED.replace("\nenabled = false\n", "\nenabled = true\n")
    settings, problems = read(text.replace('\nport = ""\n', '\nport = "auto"\n'))
    assert list(settings.buttons.pins.values()) == [5, 6, 16, 26, 22, 23, 27, 17, 24]
    assert (settings.dice.port, problems) == ("auto", [])


def test_every_key_is_in_the_shipped_file_and_in_the_manual():
    manual = (CHECKOUT / "docs" / "settings.md").read_text()
    for section in Config.__struct_fields__:
        for key in getattr(Config(), section).__struct_fields__:
            assert re.search(rf"(?m)^{key} = ", SHIPPED)
            assert f"`{key}`" in manual


def test_pins_may_be_named_or_left_out(read):
    settings, problems = read(WIRED)
    assert settings.buttons.pins == {"go": 4, "undo": 6, "next": 26, "seat1": 22, "seat3": 27}
    assert (settings.dice.baud, settings.display.rotation, problems) == (115200, 90, [])


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + WIRED,
        WIRED.replace("\n", "\r\n"),
        WIRED.replace("\n", "\r"),
        WIRED.replace("\n", " \n\n\t"),
        WIRED.upper(),
        WIRED.replace("true", "True").replace("90", '"90"'),
        WIRED.replace(" ", "\xa0"),
        WIRED.rstrip(),
    ],
    ids=["BOM", "CRLF", "CR", "blank lines", "upper case", "as typed", "pasted", "no last newline"],
)
def test_the_way_a_file_was_saved_changes_nothing(read, text):
    assert read(text) == read(WIRED)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('"BOARD7"', '"BOARD6"', "buttons.go: 'BOARD6' is not a GPIO pin"),
        ('"BOARD7"', "28", "buttons.go: 28 is not a GPIO pin"),
        ('"BOARD7"', "true", "buttons.go: true is not a GPIO pin"),
        ('"BOARD7"', '"BOARD31"', "buttons.undo: pin 6 is used twice, also by buttons.go"),
        ('"BOARD7"', "BOARD7", "buttons.go, line 3: invalid value"),
        ("false, ", "22, ", "buttons.seats: pin 22 is used twice"),
        ("false, ", "7, 8, 9, 10, ", "buttons.seats: [22, 7, 8, 9, 10, 'bcm27'] is not a list of"),
        ("enabled = true", 'enabled = "yes"', "buttons.enabled: 'yes' is not true or false"),
        ("undo", "unod", "buttons.unod: unknown key; try enabled, go, undo"),
        ("undo", "GO", "buttons.go: appears twice"),
        ("prev", "go", "buttons.go, line 5: cannot overwrite"),
        ("[buttons]", "[buttons", "buttons, line 1: expected ']'"),
        ("[buttons]", "[button]", "button: settings belong under one of [buttons]"),
    ],
)
def test_a_mistake_is_named_and_switches_off_only_its_section(read, old, new, problem):
    settings, problems = read(WIRED.replace(old, new))
    assert [line[: len(problem)] for line in problems] == [problem]
    assert settings.buttons == Config().buttons
    assert (settings.dice.port, settings.display.rotation) == ("auto", 90)


@pytest.mark.parametrize(
    ("section", "line"),
    [
        ("dice", "baud = 0"),
        ("dice", "baud = 96.5"),
        ("dice", "port = 3"),
        ("dice", 'port = "COM3"'),
        ("dice", "pattern = '('"),
        ("dice", "pattern = 'no group'"),
        ("dice", "settle = nan"),
        ("dice", "repeats = true"),
        ("feedback", 'buzzer_type = "loud"'),
        ("display", "rotation = 45"),
        ("display", "rotation = false"),
        ("display", "touch = [1]"),
        ("feedback", "sound_card = 1"),
        ("feedback", 'sound_card = "file:notes.txt"'),
        ("feedback", 'sound_card = "plug:tee:null,notes.txt"'),
        ("feedback", 'sound_card = "plug:SLAVE={type null}"'),
        ("feedback", 'sound_card = "hw:0|1"'),
        ("touch", "x_range = [200]"),
        ("touch", "x_range = [200, 200]"),
        ("touch", "y_range = [0.1, 0.9]"),
        ("touch", "y_range = [[1], [2]]"),
        ("touch", "swap_xy = 1"),
    ],
)
def test_a_wrong_value_is_named_by_its_key(read, section, line):
    settings, (problem,) = read(f"[{section}]\n{line}\n")
    assert problem.startswith(f"{section}.{line.split()[0]}: ")
    assert settings == Config()


def test_the_light_cannot_take_a_buttons_pin(read):
    settings, problems = read(WIRED + "[feedback]\nlight = 6\nbuzzer = 13")
    assert problems == ["feedback.light: pin 6 is used twice, also by buttons.undo"]
    assert (settings.buttons.enabled, settings.feedback.pins) == (True, {})


def test_a_default_pin_gives_way_to_one_that_is_named(read):
    settings, problems = read("[buttons]\nenabled = true\ngo = 17\n[feedback]\nlight = 6")
    assert (settings.buttons.go, settings.buttons.undo, problems) == (17, None, [])
    assert settings.buttons.seats == (22, 23, 27, None, 24)


def test_a_section_given_twice_is_off(read):
    for heading in ("[dice]", "[DICE]"):
        settings, (problem,) = read(f"{WIRED}{heading}\nbaud = 300\n")
        assert "twice" in problem
        assert (settings.dice.port, settings.buttons.enabled) == ("", True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (WIRED.encode("utf-16"), "UTF-8"),
        ("#" * 100_000, "longer than 64,000"),
        ("a." * 20_000 + "a = 1", "nested too deeply"),
        ("a = " + "[\n" * 20_000, "nested too deeply"),
        ("a = " + "9" * 9000, "digits"),
    ],
    ids=["UTF-16", "long", "deep key", "deep list", "long number"],
)
def test_a_file_past_the_limits_is_refused_whole(read, text, cause):
    settings, (problem,) = read(text)
    assert (settings, cause in problem) == (Config(), True)


def test_a_named_file_that_is_missing_is_a_problem(tmp_path):
    path = tmp_path / "gone.toml"
    assert load(path) == (Config(), [f"{path}: cannot be read: No such file or directory"])


def test_the_users_file_comes_before_the_systems_and_neither_is_needed(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setattr(reading, "SYSTEM_FILE", tmp_path / "system.toml")
    assert load(None) == (Config(), [])
    (tmp_path / "system.toml").write_text("[dice]\nbaud = 300")
    assert load(None)[0].dice.baud == 300
    (tmp_path / "table-companion").mkdir()
    (tmp_path / "table-companion" / "settings.toml").write_text("[dice]\nbaud = 600")
    assert load(None)[0].dice.baud == 600


def test_no_slip_of_the_keyboard_raises_or_shares_a_pin(read):
    chance = random.Random(1)
    for _ in range(500):
        text = list(WIRED + "[feedback]\nlight = 12\nbuzzer = 2\n")
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text))
            text[at : at + chance.randint(0, 3)] = chance.choice("[]{}\"'=.,#\n\\\0 0126é")
        settings, problems = read("".join(text))
        pins = [*settings.buttons.pins.values(), *settings.feedback.pins.values()]
        assert len(pins) == len(set(pins))
        assert all(len(problem) < 200 for problem in problems)


@pytest.mark.parametrize("card", ["vc4hdmi0", "plughw:1,0", "hdmi:CARD=vc4-hdmi,DEV=0", "file"])
def test_a_card_or_a_plain_alsa_device_is_accepted(read, card):
    settings, problems = read(f'[feedback]\nsound_card = "{card}"\n')
    assert (settings.feedback.sound_card, problems) == (card, [])
