"""Draws one network of the list, with its strength and how it stands with us."""

from math import ceil

from companion.ui.toolkit import Action, Page, theme
from companion.ui.toolkit.layout import HAIR, PAD, SMALL_LINE, TIGHT, Fixed, Rect, Tiles
from companion.ui.toolkit.theme import SMALL
from hardware.wifi.networks import Network, Security
from language import _

NETWORKS = Tiles(narrowest=380, side_by_side=True)
BARS = 4
BARS_SIDE = Fixed(28)


def draw_network(page: Page, rect: Rect, network: Network, pick: Action) -> None:
    page.key(rect, f"network {network.ssid.hex()}", "", pick, suggest=True)
    bars, words = rect.inset(PAD, TIGHT).across(BARS_SIDE, 1, gap=PAD)
    _draw_bars(page, bars.middle(h=BARS_SIDE), network.strength or 0)
    remark = _remark_on(network)
    if remark:
        words, below = words.down(1, SMALL_LINE, gap=0)
        ink = theme.GOOD if network.is_joined else theme.MUTED
        page.text(below, remark, SMALL, ink, align="left", name=f"about {network.name}")
    page.text(words, network.name, bold=network.is_joined, align="left")


def _draw_bars(page: Page, rect: Rect, strength: int) -> None:
    lit = ceil(BARS * strength / 100)
    for number, column in enumerate(rect.columns(BARS, HAIR), start=1):
        _blank, bar = column.down(BARS - number, number, gap=0)
        page.box(bar, theme.TEXT if number <= lit else theme.SLATE, radius=1)


def _remark_on(network: Network) -> str:
    if network.is_joined:
        return _("Joined")
    if network.is_stored:
        is_away = network.strength is None and not network.is_hidden
        return _("Remembered, but not in reach") if is_away else _("Remembered")
    if network.security in (Security.WEP, Security.ENTERPRISE):
        return _("Not supported")
    return "" if network.security.has_password else _("No password")
