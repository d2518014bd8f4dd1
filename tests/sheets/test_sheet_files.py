import msgspec
import pytest

from companion.basics.refusal import Refused
from companion.games.score_sheet import Bonus, Category, ScoreSheet
from companion.games.shipped_words import ROWS_OF_EACH_SHEET, TIE_RULES
from companion.sheets.sheet_files import SHIPPED, read_folder, read_sheet, shipped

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
        (
            "winning",
            'tie_breaks = ["Fleet"]\nwinning',
            "a.toml: tie_breaks: 'Fleet' is no category",
        ),
        ("winning", 'tie_breaks = ["Ships", "ships"]\nwinning', "'ships' is there twice"),
        ('"lowest"', '"picked"\ntie_breaks = ["Ships"]', "a.toml: tie_breaks: it needs winning"),
        ('"lowest"', '"together"\ntie_rule = "Eldest"', "a.toml: tie_rule: it needs winning"),
        (CLEAN, f'tie_rule = "{"x" * 121}"', "a.toml: tie_rule: it has room for 120 characters"),
        (CLEAN, 'tie_rule = "a\\u0007"', "a.toml: tie_rule: it must be one line of text"),
        (CLEAN, "to_zero = true", "a.toml: to_zero: it needs a start other than 0"),
        (CLEAN, "to_zero = true\nstart = 9\ntarget = 5", "to_zero: the target is 5 already"),
        (CLEAN, 'to_zero = true\nscoring = "rounds"', 'to_zero: it needs scoring = "counter"'),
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


def sheet_in(folder, text):
    (folder / "a.toml").write_text(text)
    return read_sheet(folder / "a.toml").sheet


def test_a_tie_break_keeps_its_letters_and_a_rule_may_take_several_lines(tmp_path):
    sheet = sheet_in(
        tmp_path, 'Tie_Breaks = "Ships"\ntie_rule = """\nAsk\n  Grandma\n"""\n' + CLEAN
    )
    assert (sheet.tie_breaks, sheet.tie_rule) == (("Ships",), "Ask Grandma")


def test_a_file_counts_down_to_0_only_if_it_says_so(tmp_path):
    assert sheet_in(tmp_path, "start = 501\ntarget = 0").score_to_reach is None
    assert sheet_in(tmp_path, "start = 501\nto_zero = true").score_to_reach == 0


def test_a_sheet_without_the_later_keys_is_stored_as_ever_and_so_keeps_its_checksum(tmp_path):
    sheet = sheet_in(tmp_path, "start = 501\ntarget = 0")
    assert msgspec.json.encode(sheet) == b'{"start":501}'


def test_the_words_that_are_translated_are_those_of_the_shipped_sheets():
    sheets = [game.sheet for game in shipped().values()]
    rows = [{row.name for row in (*sheet.categories, *sheet.bonuses)} for sheet in sheets]
    assert tuple(filter(None, rows)) == ROWS_OF_EACH_SHEET
    assert tuple(sheet.tie_rule for sheet in sheets if sheet.tie_rule) == TIE_RULES
