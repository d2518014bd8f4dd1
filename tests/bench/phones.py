"""Twelve phones on loopback, against the app as a process of its own under X."""

import asyncio
import random
import statistics
import time

import aiohttp
import msgspec

from companion.games.base import Setup
from companion.games.tally.entries import Score
from companion.phones.party import Party, read
from companion.play import Play
from companion.sheets.sheet_files import shipped
from tests.bench.beside import CASES, Case
from tests.bench.figures import compare_times, heading, percentile_95, row
from tests.plays import TWELVE, with_info
from tests.xvfb import wait_for

SHEETS = {game.title: game.sheet for game in shipped().values()}


def twelve_at(title, rounds=0):
    play = Play(Setup("tally", TWELVE, title=title, sheet=SHEETS[title]))
    for box in range(12 * rounds):
        play.do(Score(box % 12, box // 12, 0))
    return Case([], 0, (0, 0, 800, 60), with_info(play))  # The header names each entry.


class SocketPhone:
    async def join(self, client, party, seat):
        origin = f"http://127.0.0.1:{party.port}"
        self.socket = await client.ws_connect(f"{origin}/play", origin=origin)
        self.view, self.changed_at = {}, 0
        await self.socket.send_json({"type": "hello", "code": party.code})
        self._tasks = [asyncio.create_task(it()) for it in (self._listen, self._ping)]
        await until(lambda: self.view.get("table"))
        if seat is not None:
            await self.ask("sit", seat=seat)
            await until(lambda: self.view["own"]["seat"] == seat)
        return self

    async def _listen(self):
        async for message in self.socket:
            now, frame = time.monotonic(), msgspec.json.decode(message.data)
            self.view |= frame
            self.changed_at = now if "table" in frame else self.changed_at

    async def _ping(self):
        while True:
            await asyncio.sleep(2.5)
            await self.socket.send_json({"type": "ping"})

    async def ask(self, key, **more):
        own, play = self.view["own"], self.view["table"]["play"]
        about = {"number": own["answered"] + 1, "at": self.view["at"], "seat": own["seat"]}
        for box in own["actions"].get("boxes", ()):
            if box["key"]["id"] == key:
                about["basis"] = box["key"].get("basis", "")
        await self.socket.send_json({"type": "request", "play": play, "key": key} | about | more)


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.0005)
    return time.monotonic()


def with_phones(rig, case, count, measure):
    """With a count of 0, phones stay off."""
    arguments, file = rig.arguments(case), rig.scratch / "data" / "phones.json"
    if count:
        file.write_bytes(msgspec.json.encode(Party(port=0)))

    async def run():
        await asyncio.sleep(3)
        seats = len(case.play[0].setup.players)
        async with aiohttp.ClientSession() as client:
            phones = [
                await SocketPhone().join(client, read(file), seat if seat < seats else None)
                for seat in range(count)
            ]
            return await measure(phones)

    with rig.running(["-m", "tests.bench.subject", *arguments]):
        return asyncio.run(run())


def phone_entries(rig, rounds):
    heading(
        "From one of twelve phones, ms (median / 95th percentile)",
        "To the device’s screen",
        "To the last phone",
    )
    cases = {
        "A counter": (twelve_at("Catan"), lambda number: "+1"),
        "A category": (twelve_at("Yahtzee"), lambda number: f"box {number // 12}"),
        "A score after 190 rounds": (twelve_at("Hearts", 190), lambda n: f"box {190 + n // 12}"),
    }
    for label, (case, key) in cases.items():

        async def measure(phones, case=case, key=key):
            shown, told = [], []
            for number in range(12 * min(8, 2 * rounds)):
                await asyncio.sleep(random.uniform(0.2, 0.3))
                before, start = rig.screen.grab(*case.watch, step=4), time.monotonic()
                await phones[number % 12].ask(key(number), typed="3")
                end = await until(lambda b=before: rig.screen.grab(*case.watch, step=4) != b)
                await until(lambda start=start: all(it.changed_at > start for it in phones))
                shown.append(1000 * (end - start))
                told.append(1000 * (max(it.changed_at for it in phones) - start))
            return shown, told

        times = with_phones(rig, case, 12, measure)
        row(label, *(f"{statistics.median(it):.1f} / {percentile_95(it):.1f}" for it in times))


def own_taps(rig, rounds):
    heading("The device’s own tap, ms (median / 95th percentile)", "Twelve phones", "Off", "Ratio")
    for name, case in CASES.items():

        async def measure(phones, case=case):
            samples = []
            for x, y in case.taps:
                rig.screen.move(x, y)
                await asyncio.sleep(0.55 + random.uniform(0, 1 / 30))
                before, start = rig.screen.grab(*case.watch), time.monotonic()
                rig.screen.button(1)
                end = wait_for(lambda b=before: rig.screen.grab(*case.watch) != b, 2, 0.0003)
                samples.append(end - start)
                rig.screen.button(0)
            return samples

        times = {12: [], 0: []}
        for count in [12, 0] * rounds:
            times[count] += with_phones(rig, case, count, measure)
        compare_times(name, *times.values())
