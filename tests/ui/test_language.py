"""Every word on every screen passes through gettext."""

import re
from gettext import NullTranslations

import pytest

import language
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
from tests.table import Table

SHEET_ROWS = [
    row.name for it in shipped().values() for row in (*it.sheet.categories, *it.sheet.bonuses)
]
# What the scenes type, what sheets hold, or what the hardware says.
NOT_OURS = (
    *(game.title for game in shipped().values()),
    *TWELVE,
    "Zoë",
    "Harbour.toml|Harbour|Gold|Ships|Fleet",
    "Romme|Rommé|Rummy for the w|Newcomer",
    "Access denied",
    *sorted(
        {city(zone) for zone in zones() if zone.startswith(("Europe", "Etc"))},
        key=len,
        reverse=True,
    ),
    city(zone()),
    "8 buttons",
    "dice roller ready",
    "K7QW M2XD 9HRT 4BNE",
    "Rolling",
    "ROLL",
)
SAME_IN_ANY_LANGUAGE = ("Table Companion", *language.LANGUAGES.values(), "abc", "àéñ", "łšő", "абв")


class Bracketed(NullTranslations):
    """A pseudo-language: ⟦each⟧ ⟦word⟧ that has been translated."""

    def gettext(self, message):
        return re.sub(r"\{.*?\}|([^\W\d]+)", lambda m: f"⟦{m[1]}⟧" if m[1] else m[0], message)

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


def test_no_word_on_any_screen_is_missed(tmp_path, no_screen_fails, speak):
    speak(Bracketed())
    table, missed = Table(tmp_path), set()
    for scene in evening(table, NAMES, 4):
        for mark in table.page.marks:
            if isinstance(mark, Text):
                left = re.sub("|".join(["⟦.*?⟧", *NOT_OURS, *SAME_IN_ANY_LANGUAGE]), "", mark.text)
                if re.search(r"[^\W\d]{2}", left):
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
