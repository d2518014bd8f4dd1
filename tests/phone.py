"""Plays as a phone would, with no browser or server, on simulated time."""

import json
import re
import secrets

from companion.phones.messages import Asked, Joined, Online, Request

# Each game's Table view names a seat's score in one of these ways.
SCORE_NAMES = ("score", "vp", "points", "army", "total")
SCORE = rf"({'|'.join(SCORE_NAMES)}) \d+"


class PretendLink:
    def __init__(self, hear):
        self.hear = hear
        self.update = None
        self.is_closed = False

    def send(self, update):
        self.update = update

    def close(self):
        self.is_closed = True


class Phone:
    def __init__(self, table, seat=None, code=None):
        self._table = table
        self.token = secrets.token_hex()
        self.number = 0  # This is the number of its latest request.
        table.settle()
        table.report(Joined(code or table.link.update.code, self.token))
        table.report(Online(table.app.phones.online | {self.token}))
        if seat is not None:
            self.sit(seat)

    @property
    def is_in(self):
        return self.token in self._table.link.update.phones

    @property
    def own(self):
        return json.loads(bytes(self._table.link.update.phones[self.token]))

    @property
    def table(self):
        return json.loads(bytes(self._table.link.update.table))

    @property
    def readouts(self):
        """Returns the picture's named texts, in the order drawn."""
        marks = self.table["picture"]["marks"]
        return {mark["name"]: mark["text"] for mark in marks if "name" in mark}

    @property
    def scores(self):
        return [text for name, text in self.readouts.items() if re.fullmatch(SCORE, name)]

    @property
    def keys(self):
        """Returns the keys that can be pressed, by id."""
        own = self.own
        actions = own["actions"]
        keys = list(actions.get("keys", ()))
        keys += [box["key"] for box in actions.get("boxes", ())]
        pickers = [key["picker"] for key in keys if "picker" in key]
        for picker in pickers:
            keys += picker["keys"]
        if own["undo"]:
            keys.append(own["undo"])
        if "hand" in actions:
            keys.append(actions["hand"]["reveal"])
            for row in actions["hand"]["oust"]["keys"]:
                keys += row
        return {key["id"]: key for key in keys if key.get("is_live", True)}

    def request(self, key, **more):
        """Returns the request for a press as things stand now, without sending it."""
        self.number += 1
        offered = self.keys.get(key, {})
        fields = {"seat": self.own["seat"], "basis": offered.get("basis", ""), **more}
        return Request(number=self.number, at=0, play=self.table["play"], key=key, **fields)

    def send(self, request, is_late=False):
        """Sends a request, and returns the reason if it is refused."""
        self._table.report(Asked(self.token, request, is_late))
        return dict(self.own["refusals"]).get(request.number)

    def ask(self, key, **more):
        return self.send(self.request(key, **more))

    def press(self, key, **more):
        refusal = self.ask(key, **more)
        assert not refusal, refusal

    def sit(self, seat):
        self.press("sit", seat=seat)
