import pytest

from companion.basics.refusal import Refused
from companion.games.score_sheet import Bonus, Category, ScoreSheet
from companion.sheets.sheet_files import SHIPPED, read_folder, read_sheet

CLEAN = """title = "True Harbour"
winning = "lowest"
categories = ["Ships", { name = "Debts", times = 2, negative = true }]

[[bonuses]]
name = "Fleet"
of = ["Ships"]
reaching = 5
points = 3
"""


def test_every_shipped_sheet_is_sound():
    games, problems = read_folder(SHIPPED)
    assert (len(games), problems) == (len(list(SHIPPED.iterdir())), [])


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("winning", "Winning").replace("lowest", "LOWEST").replace("true", "True"),
        CLEAN.replace(" = ", "\xa0=\xa0").replace("[[bonuses]]", "[[BONUSES]]"),
    ],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(tmp_path, text):
    (tmp_path / "a.toml").write_bytes(text.encode())
    game = read_sheet(tmp_path / "a.toml")
    rows = Category("Ships"), Category("Debts", times=2, negative=True)
    bonuses = (Bonus("Fleet", ("Ships",), 5, 3),)
    assert game.title == "True Harbour"
    assert game.sheet == ScoreSheet("categories", "lowest", categories=rows, bonuses=bonuses)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("times = 2", "times = 0", "a.toml: categories[1].times: Expected `int` >= 1"),
        ("times = 2", 'times = "__import__(1)"', "a.toml: categories[1].times: Expected `int`"),
        ("winning", "wining", "unknown field `wining`"),
        (
            '"lowest"',
            '"least"',
            'a.toml: winning: "least" is not one of "highest", "lowest", "together", "picked"',
        ),
        ('"lowest"', "lowest", "a.toml: Invalid value (at line 2, column 11): winning = lowest"),
        ("points = 3\n", "points =", "a.toml: Invalid value (at end of document): points ="),
        ('"lowest"', "x" * 99, "column 11): winning = " + "x" * 50 + "…"),
        (
            "winning",
            'scoring = "round"\nwinning',
            'a.toml: scoring: "round" is not one of "counter", "rounds", "categories", "none"',
        ),
        (
            "times = 2",
            "times = -2",
            "a.toml: categories[1].times: to take points away, write times = 2, negative = true",
        ),
        (
            "winning",
            "target = 5\nwinning",
            'a.toml: target: it needs scoring = "counter" or "rounds"',
        ),
        (CLEAN, 'scoring = "none"\ntarget = 5', "a.toml: target: it needs"),
        (CLEAN, 'scoring = "none"\nwinning = "highest"', "a.toml: winning: with no scores"),
        ('["Ships"]', '["Boats"]', "a.toml: bonuses: Fleet is of 'Boats', which is no category"),
        ('"Debts"', '"ships"', "a.toml: categories: two are called ships"),
        ("winning", "start = 3\nwinning", 'a.toml: start: it needs scoring = "counter"'),
        ("winning", 'Title = "B"\nwinning', "a.toml: Title: appears twice"),
        ("True Harbour", "x" * 81, "a.toml: title: The name"),
        ('"True Harbour"', "7", "a.toml: title: Expected `str`"),
        (CLEAN, "", "a.toml: is empty"),
        ("points = 3", "", "a.toml: bonuses[0]: Object missing required field `points`"),
        ("points = 3", "#" * 70_000, "a.toml: is longer than 64,000 characters"),
        ("points = 3", "a = " + "[\n" * 5000, "a.toml: is nested too deeply"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_names_the_file_and_the_key(tmp_path, old, new, message):
    (tmp_path / "a.toml").write_text(CLEAN.replace(old, new))
    with pytest.raises(Refused) as refusal:
        read_sheet(tmp_path / "a.toml")
    assert message in str(refusal.value)


def test_the_title_is_the_files_name_unless_given_and_two_files_cannot_share_one(tmp_path):
    (tmp_path / "Rummy.TOML").write_text('scoring = "rounds"')
    (tmp_path / "z.toml").write_text('title = "rummy"')
    (tmp_path / "._z.toml").write_bytes(b"\xff")
    games, problems = read_folder(tmp_path)
    assert games["rummy"].sheet.scoring == "rounds"
    assert problems == ["z.toml: title: another file is rummy too"]


def test_with_no_scores_the_winners_are_picked_unless_the_file_says_otherwise(tmp_path):
    for more, winning in (("", "picked"), ('winning = "together"', "together")):
        (tmp_path / "a.toml").write_text(f'scoring = "none"\n{more}')
        assert read_sheet(tmp_path / "a.toml").sheet == ScoreSheet("none", winning)
