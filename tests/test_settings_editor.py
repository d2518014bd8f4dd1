from pathlib import Path

import pytest

from companion.basics.refusal import Refused
from companion.settings.editing import change
from companion.settings.reading import load

SHIPPED = Path(__file__).parents[1] / "config/settings.toml"


def test_one_line_of_the_shipped_file_changes_and_its_comments_stay(tmp_path):
    text = SHIPPED.read_text()
    file = tmp_path / "s.toml"
    file.write_text(text)
    assert change(file, "dice", baud=115200) == load(file)[0]
    assert file.read_text().strip() == text.replace("baud = 9600", "baud = 115200").strip() != text
    assert load(file)[0].dice.baud == 115200


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\ufeff# mine\r\n[DICE]\r\nBaud = 300\r\n",
        "dice.baud = 300\n",
        "dice = {baud = 300}",
        "[dice]\nsettle = 1\n\n[buttons]\n",
    ],
)
def test_a_file_as_people_write_it_takes_the_change(tmp_path, text):
    file = tmp_path / "s.toml"
    file.write_bytes(text.encode())
    change(file, "dice", baud=19200, port="auto")
    config, problems = load(file)
    assert (config.dice.baud, config.dice.port, problems) == (19200, "auto", [])
    assert ("# mine" in file.read_text()) == ("# mine" in text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("[dice", "line 1"), ("[dice]\nsetle = 1\n", "setle"), ("dice = 3", "not a section")],
)
def test_a_file_with_a_mistake_in_the_way_is_left_as_it_is(tmp_path, text, cause):
    file = tmp_path / "s.toml"
    file.write_text(text)
    with pytest.raises(Refused, match=f"cannot be changed.*{cause}"):
        change(file, "dice", baud=19200)
    assert [left.read_text() for left in tmp_path.iterdir()] == [text]


def test_comments_inside_a_list_and_their_capitals_stay(tmp_path):
    text = "[buttons]\nseats = [\n  22, # Ana, True blue\n  23,\n]\n"
    file = tmp_path / "s.toml"
    file.write_text(text)
    change(file, "buttons", seats=(22, 23), go=4)
    assert file.read_text().startswith(text)


def test_the_mistake_that_is_named_is_the_one_in_the_way(tmp_path):
    file = tmp_path / "s.toml"
    file.write_text("[dice]\nbaud = 1\n[display]\nfullscren = true\n")
    with pytest.raises(Refused, match="fullscren"):
        change(file, "display", rotation=180)


def test_a_value_that_would_not_read_back_is_refused_in_words(tmp_path):
    with pytest.raises(Refused, match="would not read back"):
        change(tmp_path / "s.toml", "feedback", sound_card="Intel ")
