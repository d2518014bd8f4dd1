"""Drives Debian's Chromium at a phone's size."""

import contextlib
import math
import shutil

from playwright.sync_api import expect, sync_playwright

from tests.phone import SCORE_NAMES

SCORES = ", ".join(f'[data-name^="{name} "]' for name in SCORE_NAMES)
QUIET = ["--disable-background-networking", "--disable-gpu", "--disable-quic", "--no-proxy-server"]

# These are a little more than the page's own limits for a double tap.
SAME_SPOT_PIXELS = 45
DOUBLE_TAP_MS = 420


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        yield browser
        browser.close()


class Browser:
    def __init__(self, chromium, url, size=(390, 760), proxy=None):
        width, height = size
        self.context = chromium.new_context(
            viewport={"width": width, "height": height},
            has_touch=True,
            is_mobile=width < 500,
            proxy={"server": proxy} if proxy else None,
        )
        self.sent = []
        self.loaded = []
        self.errors = []
        self._last_spot = None
        self.page = self.context.new_page()
        self.page.set_default_timeout(20_000)
        self.page.on("websocket", self._watch_socket)
        self.page.on("response", lambda response: self.loaded.append(response))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(url)

    def _watch_socket(self, socket):
        socket.on("framesent", lambda frame: self.sent.append(frame))

    def key(self, id_):
        return self.page.locator(f'[data-id="{id_}"]').first

    def tap(self, *ids):
        for id_ in ids:
            key = self.page.locator(f'[data-id="{id_}"]:enabled').first
            key.scroll_into_view_if_needed()
            box = key.bounding_box()
            x = box["x"] + box["width"] / 2
            y = box["y"] + box["height"] / 2
            if self._last_spot and math.dist((x, y), self._last_spot) < SAME_SPOT_PIXELS:
                self.page.wait_for_timeout(DOUBLE_TAP_MS)
            self.page.touchscreen.tap(x, y)
            self._last_spot = (x, y)

    def shows(self, selector, text, seconds=20):
        """Waits for the text. A list gives the text of every element that matches, in order."""
        expect(self.page.locator(selector)).to_have_text(text, timeout=1000 * seconds)

    def says(self, words, seconds=20):
        expect(self.page.locator("body")).to_contain_text(words, timeout=1000 * seconds)

    def scores(self, *scores):
        self.shows(SCORES, list(map(str, scores)))

    def reads(self, name, text):
        """Waits for a readout of the picture."""
        self.shows(f'[data-name="{name}"]', text)

    def wait_until_online(self):
        self.page.wait_for_selector('main[data-status="online"]')

    def close(self):
        self.context.close()
        assert not self.errors
