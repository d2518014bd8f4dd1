"""Every word on every screen passes through gettext."""

import re
from gettext import NullTranslations

import pytest

import language
from companion.games import names
from companion.games.base import Setup
from companion.games.reign.entries import CatchUp
from companion.play import Play
from companion.sheets.sheet_files import shipped
from companion.ui.phones import host
from companion.ui.screens.device.clock import city
from companion.ui.toolkit.marks import Text
from hardware.clock import zone, zones
from tests.plays import NAMES, TWELVE
from tests.scenes import evening
from tests.scenes.wifi import FOREIGN_WORDS
from tests.table import Table


def shipped_row_names():
    for game in shipped().values():
        for row in (*game.sheet.categories, *game.sheet.bonuses):
            yield row.name


SHEET_ROWS = list(shipped_row_names())
CITIES = {city(zone) for zone in zones() if zone.startswith(("Europe", "Etc"))}
# These are what the scenes type, what score sheets hold, and what the hardware says.
NOT_OURS = (
    *map(re.escape, FOREIGN_WORDS),
    *(game.title for game in shipped().values()),
    *TWELVE,
    "Zoë",
    "Harbour.toml|Harbour|Gold|Ships|Fleet",
    "Romme|Rommé|Rummy for the w|Newcomer",
    "Auction|Fire Crew|Race",
    "Access denied",
    *sorted(CITIES, key=len, reverse=True),
    city(zone()),
    "8 buttons",
    "dice roller ready",
    "K7QW M2XD 9HRT 4BNE",
    "Rolling",
    "ROLL",
)
SAME_IN_ANY_LANGUAGE = ("Table Companion", *language.LANGUAGES.values(), "abc", "àéñ", "łšő", "абв")


class Bracketed(NullTranslations):
    """Stands for a language, and brackets ⟦each⟧ ⟦word⟧ that it translates."""

    def gettext(self, message):
        def bracket(match):
            # A placeholder, such as {name}, stays as it is.
            return f"⟦{match['word']}⟧" if match["word"] else match.group()

        return re.sub(r"\{.*?\}|(?P<word>[^\W\d]+)", bracket, message)

    def pgettext(self, context, message):
        return self.gettext(message) if message in SHEET_ROWS else message

    def ngettext(self, one, many, n):
        return self.gettext(super().ngettext(one, many, n))


@pytest.fixture
def speak(monkeypatch):
    def speak(translations):
        monkeypatch.setattr(language, "catalogue", lambda code: translations)
        language.choose("de")

    yield speak
    monkeypatch.undo()
    host._look_in.cache_clear()
    names._foreign_stand_ins.cache_clear()


def has_untranslated_word(text):
    accounted_for = "|".join(["⟦.*?⟧", *NOT_OURS, *SAME_IN_ANY_LANGUAGE])
    left_over = re.sub(accounted_for, "", text)
    return re.search(r"[^\W\d]{2}", left_over) is not None


def test_no_word_on_any_screen_is_missed(tmp_path, no_screen_fails, speak):
    speak(Bracketed())
    table = Table(tmp_path)
    missed = set()
    for scene in evening(table, NAMES, 4):
        for mark in table.page.marks:
            if isinstance(mark, Text) and has_untranslated_word(mark.text):
                missed.add(f"{scene}: {mark.text}")
    table.close()
    assert not missed, "\n".join(sorted(missed))


def test_a_language_chooses_its_own_plurals(speak):
    class WithADual(NullTranslations):
        def ngettext(self, one, many, n):
            return "{name}: both" if n == 2 else many

    speak(WithADual())
    play = Play(Setup("reign", NAMES[:4]))
    assert play.do(CatchUp(2)).sentence() == "Cyrus: both"
    assert play.do(CatchUp(1)).sentence() == "Caught up 3 turns, to Ben"
