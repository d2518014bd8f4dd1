"""Gives the page the device's colours, badges, icons and words."""

from companion.ui.phones.pad_words import pad_words
from companion.ui.toolkit import shapes, theme
from language import _

TAPS = "{taps}"
COLOURS = {
    "background": theme.BACKGROUND,
    "tile": theme.TILE,
    "key": theme.KEY,
    "slate": theme.SLATE,
    "text": theme.TEXT,
    "muted": theme.MUTED,
    "faint": theme.FAINT,
    "warning": theme.WARNING,
}


def look() -> dict[str, object]:
    return {"colours": COLOURS, "seats": _badges(), "icons": _icons(), "words": _words()}


def _badges() -> dict[str, dict[str, str]]:
    badges = {}
    for colour, fill in theme.SEATS.items():
        [outline] = shapes.badge(colour, 1)
        badges[colour] = {"fill": fill, "points": _svg_points(outline)}
    return badges


def _icons() -> dict[str, list[str]]:
    icons = {}
    for key_id, polygons in shapes.ICONS.items():
        icons[key_id] = [_svg_points(polygon) for polygon in polygons]
    return icons


def _svg_points(polygon: shapes.Polygon) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in polygon)


def _words() -> dict[str, str]:
    return {
        "connecting": _("Connecting…"),
        "outOfReach": _(
            "The device does not answer. Check that it is on, with phones turned on, "
            "and that this phone is on its Wi-Fi. Trying again…"
        ),
        "tryName": _("If all that is so, try this address:"),
        "offline": _("Offline. Trying again…"),
        # The page puts the taps' names in.
        "offlineWith": _("Offline. Waiting to send: {taps}", taps=TAPS),
        "sending": _("Sending: {taps}", taps=TAPS),
        "notCounted": _("Not counted: {taps}.", taps=TAPS),
        "unsure": _("Never answered, so check the scores: {taps}", taps=TAPS),
        "removed": _("This phone was removed on the device."),
        "turnedOff": _("Phones were turned off on the device."),
        "scan": _("Scan the code that the device shows under Phones, or type it here"),
        "wrongCode": _("That code is not right"),
        "seatTaken": _("Is yours taken? Tap it to ask for it back"),
        "code": _("Code"),
        "join": _("Join"),
        "full": _("No more phones can join. Remove one on the device"),
        "replaced": _("This is now open in another tab"),
        "useHere": _("Use it here"),
        "noGame": _("You have joined. The game will show here once it is open on the device"),
        "pickSeat": _("Pick your seat"),
        "watch": _("Just watch"),
        "takeSeat": _("Take a seat"),
        "leaveSeat": _("Give up this seat"),
        "back": _("Back"),
        "delete": _("Delete"),
        "blank": _("blank"),
        **pad_words(),
        "yourHand": _("Your hand. Only this phone sees it."),
        "enterCards": _("Tap a card to enter it"),
        "tradeCard": _("Tap a card to trade it"),
        "pickSymbols": _("Tap the card’s colour, title and rank"),
    }
