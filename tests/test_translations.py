"""Each language is whole, and changes only what is on the screen."""

import io
import json
from datetime import date
from functools import cache
from string import Formatter
from urllib.parse import unquote

import pytest

import language
from companion.basics.job_reply import Job, ask
from companion.basics.refusal import Refused
from companion.commands.cli import main
from companion.exchange.bg_stats_link import bg_stats_link
from companion.exchange.spreadsheet import write_spreadsheet
from companion.reports.statistics import figures_of, renamed
from companion.storage import chosen_language
from companion.storage.folder import Folder
from companion.storage.stored import Copy
from scripts.translations import CODES, ROOT, compiled, translated, wanted
from tests.phone import Phone
from tests.plays import exported, stored

messages = cache(wanted)


def spreadsheet_of(data):
    out = io.StringIO()
    write_spreadsheet((Copy.of(*play) for play in stored(data)), out)
    return out.getvalue()


def forms(text):
    """Lists a message's one form, or its singular and its plural."""
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    parts = Formatter().parse(text)
    return {
        (name, spec, conversion) for _words, name, spec, conversion in parts if name is not None
    }


@pytest.mark.parametrize("code", CODES)
def test_every_message_is_translated_with_its_own_values(code):
    catalog = translated(code)
    faults = []
    for message in messages():
        if not message.id:  # This is the catalogue's header.
            continue
        found = catalog.get(message.id, message.context)
        if not found or found.fuzzy or not all(forms(found.string)):
            faults.append(f"untranslated: {message.id}")
        elif any(fields(form) != fields(forms(message.id)[-1]) for form in forms(found.string)):
            faults.append(f"other values: {message.id}")
    assert not faults, "\n".join(faults)
    assert len(catalog) == len(messages()), "run python -m scripts.translations"
    file = ROOT / "language" / f"{code}.mo"
    assert file.read_bytes() == compiled(catalog), "run python -m scripts.translations"


@pytest.mark.parametrize(
    ("code", "day", "numbers"),
    [
        ("en", "5 Mar 2027", "12,345 −7.5"),
        ("de", "5. März 2027", "12.345 −7,5"),
        ("es", "5 mar 2027", "12.345 −7,5"),
        ("pt", "5 mar 2027", "12.345 −7,5"),
    ],
)
def test_dates_and_numbers_follow_the_language(code, day, numbers):
    language.choose(code)
    assert language.day_in_words(date(2027, 3, 5)) == day
    assert f"{language.grouped(12345)} {language.to_places(-7.5, 1)}" == numbers


def test_it_is_chosen_on_home_by_its_own_name_and_phones_follow(table):
    table.start("Wingspan", 2)
    table.phones_on()
    ana = Phone(table, 0)
    table.go_home()
    table.touch("English", "Español", "Continuar")
    ana.press("box 0", typed="7")
    assert table.reads("header") == ana.table["last"] == "Ana, Aves: 7"
    assert json.loads(bytes(table.link.update.look))["words"]["back"] == "Atrás"
    assert chosen_language.read(Folder(table.data)) == "es"


def test_seats_that_nobody_has_named_follow_it_and_are_never_recent_names(table):
    table.touch("Ragami", "Start")
    table.go_home()
    table.touch("English", "Deutsch", "Ragami", "Start")
    assert table.play.setup.players == ("Spieler 1", "Spieler 2")
    assert table.app.store.preferences.names == ()


def test_statistics_take_a_stand_in_for_one_player_in_every_language(table):
    for language_key in ("English", "Deutsch"):
        table.touch("language", language_key, "Ragami", "Start", "+1 0", "end game", "confirm")
        table.go_home()
    table.touch("past games", "statistics")
    lines = table.app.stack.top.lines
    assert [(figures.plays, figures.against_others.wins) for _name, figures in lines] == [
        (2, 2),
        (2, 0),
    ]


def test_two_stand_ins_at_one_table_stay_two_players(table):
    table.start("Ragami", 2, ("Player 1", "Spieler 1"))
    table.touch("+1 1", "end game", "confirm")
    infos = [table.app.open_play.info]
    lines = [
        (player.name, player.plays, player.against_others.wins)
        for player in figures_of(infos, one_game=True)
    ]
    assert lines == [("Spieler 1", 1, 1), ("Player 1", 1, 0)]
    assert renamed(infos, "Spieler 1", "Zoe")[0].final_setup.players == ("Player 1", "Zoe")


@pytest.mark.parametrize("beside", ["Spieler 2", "Player 2"])
def test_a_rename_never_gives_a_seat_the_name_of_a_stand_in_beside_it(table, beside):
    table.start("Ragami", 2, ("Ana", beside))
    with pytest.raises(Refused, match="two people"):
        renamed([table.app.open_play.info], "Ana", "Spieler 2")


def test_records_the_spreadsheet_the_link_and_commands_stay_english(table, capsys):
    table.touch("English", "Deutsch")
    table.start("Wingspan", 2)
    table.touch("score")
    table.fill(3)
    table.go_home()
    table.start("tally", 2)
    table.touch("+1 0", "End game")
    table.saved()
    assert '"name":"Any game"' in unquote(bg_stats_link(table.app.open_play.info))
    written = exported(table.data), spreadsheet_of(table.data)
    language.choose(language.ENGLISH)
    assert written == (exported(table.data), spreadsheet_of(table.data))
    record = table.data / "record.json"
    record.write_bytes(written[0])
    assert main(["--data", str(table.data), "score", "--json", str(record)]) == 0
    assert '"Birds": 3' in capsys.readouterr().out


def test_a_slow_job_answers_in_the_language_that_it_was_asked_in(tmp_path):
    language.choose("pt")
    settings = tmp_path / "settings.toml"
    settings.write_text("[display]\nwhat = 1\n")
    reply = ask(Job("health", str(tmp_path), str(settings)))
    assert any("chave desconhecida" in text for _verdict, _part, text in reply.findings)


@pytest.mark.parametrize(("text", "code"), [("\ufeffDE\r\n", "de"), ("", "en"), ("../x", "en")])
def test_the_choice_is_read_as_typed_or_else_is_english(tmp_path, text, code):
    (tmp_path / "language").write_text(text)
    assert chosen_language.read(Folder(tmp_path)) == code
