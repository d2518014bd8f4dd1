"""Regenerates the manual's pictures of a phone and a television.

.venv/bin/python -m scripts.phone_screenshot
"""

import tempfile
from pathlib import Path

from companion.games.base import Setup
from companion.games.ragami.entries import Finish, Resolve, Vp
from tests.phones.browser import Browser, chromium
from tests.phones.served import Served
from tests.scenes.common import HAND, TRACK

SCREENS = Path(__file__).parents[1] / "docs/screens"

with tempfile.TemporaryDirectory() as folder, chromium() as browser:
    table = Served(Path(folder) / "data")
    table.start("Regime", 4)
    # This ousts only some of the factions, so that the round is still being played.
    table.touch(*TRACK[:4], *TRACK[5:8], *TRACK[10:12])
    table.phones_on()
    url = f"http://{table.address}/#{table.code}"
    phone = Browser(browser, url)
    phone.tap("sit 0", "card 0", *HAND)
    phone.says("Tap a card to trade it")
    phone.page.screenshot(path=SCREENS / "phone.png")

    # Chloé and Ben both reach 38, and she has resolved more conflicts.
    table.start_with(Setup("ragami", ("Ana", "Ben", "Chloé", "Dee")))
    table.enter(Vp(0, 24), Vp(1, 28), Vp(2, 21), Vp(3, 19))
    table.enter(Resolve(2, 6), Resolve(2, 4), Resolve(1, 5), Finish((4, 2, 0, 0)))
    table.watch_finale()
    television = Browser(browser, url, size=(1280, 720))
    television.tap("watch")
    television.reads("headline", "Chloé wins")
    television.page.screenshot(path=SCREENS / "television.png")
    table.close()
