"""The device's colours, badges and words, for the page."""

from companion.ui.toolkit import shapes, theme
from language import _


def _points(polygon: shapes.Polygon) -> str:
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in polygon)


def look() -> dict[str, object]:
    colours = ("background", "tile", "key", "slate", "text", "muted", "faint", "warning")
    return {
        "colours": {name: getattr(theme, name.upper()) for name in colours},
        "seats": {
            name: {"fill": fill, "points": _points(shapes.badge(name, 1)[0])}
            for name, fill in theme.SEATS.items()
        },
        "icons": {id_: list(map(_points, icon)) for id_, icon in shapes.ICONS.items()},
        "words": {
            "offline": _("Offline. Trying again…"),
            "unknown": _("Scan the code on the device, under Menu and Phones, or type it here"),
            "wrongCode": _("That code is not right"),
            "sending": _("Sending…"),
            "seatTaken": _("Is yours taken? Remove its phone on the device, under Menu and Phones"),
            "code": _("Code"),
            "join": _("Join"),
            "full": _("No more phones can join. Remove one on the device"),
            "replaced": _("This is now open in another tab"),
            "useHere": _("Use it here"),
            "noGame": _("No game is open on the device"),
            "pickSeat": _("Pick your seat"),
            "watch": _("Just watch"),
            "takeSeat": _("Take a seat"),
            "leaveSeat": _("Give up this seat"),
            "back": _("Back"),
            "delete": _("Delete"),
            "blank": _("blank"),
            "yourHand": _("Your hand. Only this phone sees it."),
            "revealed": _("Your hand is scored for this round."),
            "enterCards": _("Tap a card to enter it"),
            "tradeCard": _("Tap a card to trade it"),
            "pickSymbols": _("Tap the card’s colour, title and rank"),
        },
    }
