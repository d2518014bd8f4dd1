"""Asks which country the device is in, since that decides what its radio may do."""

from collections.abc import Callable

from companion.ui.screens.long_list import LongList
from companion.ui.toolkit import Action, Page, Screen
from companion.ui.toolkit.layout import BELOW_HEADER, TALL_KEY, WIDE
from companion.ui.toolkit.theme import LARGE, NORMAL
from hardware.wifi.country import countries, country_of_zone
from language import _


def ask_country(accept: Callable[[str], object]) -> Screen:
    """Suggests the time zone's country, if it has one. `accept` gets a code such as "DE"."""
    code = country_of_zone()
    if code in countries():
        return SuggestedCountry(code, accept)
    return Countries(accept)


class SuggestedCountry(Screen):
    def __init__(self, code: str, accept: Callable[[str], object]) -> None:
        self.code = code
        self.name = countries()[code]
        self.accept = accept

    def draw(self, page: Page) -> None:
        page.title = _("Which country is this device in?")
        why, keys, _below = BELOW_HEADER.down(3, TALL_KEY, 2)
        words = _("Each country has its own rules for Wi-Fi. The time zone suggests this one.")
        page.note(why.inset(4 * WIDE), words, NORMAL, "center")
        suggested, other = keys.columns(2)
        page.main_key(suggested, "country", self.name, self.finishing(self.accept, self.code))
        page.key(other, "other", _("Another country"), self._list_countries, font=LARGE)

    def _list_countries(self) -> None:
        self.give_way(Countries(self.accept))


class Countries(LongList):
    id_prefix = "country"

    def __init__(self, accept: Callable[[str], object]) -> None:
        # The names are in English, so each has its code beside it.
        by_name = sorted((name, code) for code, name in countries().items())
        self.picks: dict[str, Action] = {
            f"{name} ({code})": self.finishing(accept, code) for name, code in by_name
        }

    def draw(self, page: Page) -> None:
        page.title = _("Which country is this device in?")
        self.draw_list(page, self.picks)
