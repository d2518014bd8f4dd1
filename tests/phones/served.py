"""Runs the app on simulated time, with its real server on loopback."""

import threading
from functools import partial

from companion.phones.link import Link
from companion.phones.party import USUAL_PORT
from tests.table import Table
from tests.xvfb import wait_for


class Served(Table):
    """Reports are heard on the server's thread, in turn with whatever the test does."""

    def __init__(self, data):
        self.turn = threading.RLock()
        self.reports = []
        super().__init__(data)
        self.addresses = ["127.0.0.1"]

    def serve_phones(self, port, hear):
        app = self.app

        def heard(report):
            with self.turn:
                if app is not self.app or self.is_closed:
                    return
                self.reports.append(report)
                self.app.view.act(partial(hear, report))
                self.settle()

        if port == USUAL_PORT:
            port = 0  # Tests run side by side, so each starts on a free port and not the usual one.
        self.link = Link(port, heard, "127.0.0.1")
        return self.link

    def settle(self):
        with self.turn:
            super().settle()

    def finger(self, down, x, y):
        with self.turn:
            super().finger(down, x, y)

    @property
    def page(self):
        with self.turn:
            return super().page

    def close(self):
        with self.turn:
            self.is_closed = True
            super().close()

    def switch_on(self):
        super().switch_on()
        self.is_closed = False

    def phones_on(self):
        self.touch("Menu", "Phones", "phones on")
        wait_for(lambda: self.app.phones.port)
        self.address = self.reads("address")
        self.code = self.reads("code").replace(" ", "")
        self.touch("Back")

    def crash(self):
        self.close()
        self.link.process.wait()
