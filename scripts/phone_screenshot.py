"""Regenerates the manual's picture of a phone.

.venv/bin/python -m scripts.phone_screenshot
"""

import tempfile
from pathlib import Path

from tests.phones.browser import Browser, chromium
from tests.phones.served import Served
from tests.scenes.common import HAND, TRACK

with tempfile.TemporaryDirectory() as folder, chromium() as browser:
    table = Served(Path(folder) / "data")
    table.start("Regime", 4)
    # This ousts only some of the factions, so that the round is still being played.
    table.touch(*TRACK[:4], *TRACK[5:8], *TRACK[10:12])
    table.phones_on()
    phone = Browser(browser, f"http://{table.address}/#{table.code}")
    phone.tap("sit 0", "card 0", *HAND)
    phone.says("Tap a card to trade it")
    phone.page.screenshot(path=Path(__file__).parents[1] / "docs/screens/phone.png")
    table.close()
