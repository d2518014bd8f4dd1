"""The screens that belong to no one game."""

from functools import partial

from companion.basics.job_reply import Reply
from companion.games.base import Setup
from companion.phones.messages import Listening, Online
from companion.storage.stored import PlayInfo
from companion.ui.screens.device.calibration import TARGETS
from companion.ui.screens.device.checkup import PARTS
from hardware.events import Ignored, PinPress, Status
from hardware.sticks import Stick
from language import _
from tests.phone import Phone
from tests.scenes.common import (
    CARDS,
    CODE,
    DAY,
    TRACK,
    touch_first,
)
from tests.scenes.roller import roller_lesson


def corrections(table, names, seats):
    table.start("Pandemic")
    table.touch("end game", "won")
    table.go_home()
    table.touch("Past games")
    touch_first(table, "play")
    table.touch("resume")
    yield "past-results"
    table.touch("Back")
    touch_first(table, "play")
    table.touch("delete play")
    yield "past-games-deleted"
    table.touch("deleted")
    yield "deleted-games"
    touch_first(table, "play")
    table.go_home()
    for title in ("Rummy for the whole family", "Romme"):
        table.start(title)
        table.touch("+1 0", "end game")
        table.go_home()
    table.touch("Any game", "game Romme", "scoring", "remove")
    yield "remove-game"
    table.touch("Back", "title")
    table.type_name("Rummy for the whole family")
    yield "join-games"
    table.touch("Back", "title")
    table.type_name("Rommé")
    table.touch("done")
    yield "retitle-plays"
    table.go_home()
    table.touch("Any game", "game 7 Wonders", "scoring", "rows")
    touch_first(table, "row")
    table.touch("remove")
    yield "remove-row"
    table.go_home()
    table.start("Dominoes", names=("Newcomer", "Another newcomer"))
    table.touch("+1 0", "end game")
    table.go_home()
    table.touch("Past games", "Statistics", "games", "find")
    table.type_name("Dominoes")
    table.touch("game Dominoes", "player Newcomer", "rename throughout")
    table.type_name(names[0])
    yield "join-players"
    table.go_home()


def device(table, names, seats):
    table.touch("Past games")
    yield "past-games"
    touch_first(table, "play")
    yield "past-game"
    table.touch("Correct the date")
    yield "date"
    table.touch("Back", "Statistics")
    yield "statistics"
    table.touch("Games")
    yield "games-played"
    table.touch("game Hearts")
    yield "game-statistics"
    touch_first(table, "player")
    yield "player-statistics"
    table.go_home()
    for game in ("Reign", "Regime", "Ragami", "Any game"):
        table.touch(game)
        if game == "Any game":
            table.touch("Just a counter")
        table.touch("Rules")
        yield f"rules-{game}".lower().replace(" ", "-")
        for topic in [id_ for id_ in table.page.controls if id_ != "back"]:
            table.touch(topic)
            yield f"rules-{game}-{topic}".lower().replace(" ", "-")
            table.touch("Back")
        table.go_home()
    table.touch("Reign", "name 0")
    yield "recent-names"
    table.go_home()
    table.touch("Shut down")
    yield "shut-down"
    table.touch("Switch off")
    yield "switching-off"
    table.refusal = "Access denied"
    table.saved()
    table.wait(7)
    table.touch("Settings")
    yield "settings-on-a-desktop"
    table.touch("Hardware")
    table.hear(Status("buttons", "8 buttons"))
    table.hear(Status("dice", "dice roller ready"))
    table.hear(Ignored("Rolling..."))
    table.roll(4)
    table.wait(3)
    table.button("seat2", True)
    yield "hardware"
    table.button("seat2", False)


def appliance(table, names, seats):
    table.pose_as_appliance()
    table.app._has_played = False
    table.app.device.date = lambda: 400 * DAY
    table.app.view.act(table.app.go_home)
    table.settle()
    yield "home-with-a-wrong-clock"
    table.touch("clock")
    yield "clock"
    table.touch("Time zone", f"place {_('Europe')}")
    yield "zones"
    table.app._has_played = True
    table.app.device.date = lambda: table.date
    table.go_home()
    table.plug(Stick("1", "/dev/sda1", "Zoë"))
    yield "stick-offer"
    table.touch("back up")
    yield "stick-busy"
    table.finish_jobs(Reply())
    table.wait(7)
    yield "stick"
    table.touch("bring")
    table.finish_jobs(Reply(["Table Companion/", "Harbour.toml"]))
    yield "stick-things"
    table.saved()
    table.touch("thing Table Companion/")
    yield "bringing"
    table.finish_job(Reply(["Harbour"]))
    table.finish_jobs(Reply())
    yield "brought"
    table.plug()
    table.touch("Done", "Settings")
    yield "settings"
    table.touch("calibrate")
    yield "calibration"
    for x, y in TARGETS:
        table.wait(1)
        table.app.view.act(partial(table.app.stack.top.hear_raw_touch, (int(x), int(y))))
        table.settle()
    yield "calibration-trial"
    table.touch("Back", "teach")
    table.hear(Status("teaching", ""))
    yield "teaching-first"
    table.hear(PinPress(5))
    table.touch("skip")
    yield "teaching"
    table.touch("Back", "roller", "port auto")
    yield "roller"
    yield from roller_lesson(table)
    table.touch("port ", "Back", "sound card")
    yield "sound-card"
    table.touch("Back", "health")
    all_well = [("ok", part, "") for part in PARTS]
    roller_fault = ("FAIL", "dice", "8 buttons")
    table.finish_jobs(Reply(["1.1.0", "9000000000"], findings=[*all_well, roller_fault]))
    yield "health"
    table.touch("Back", "health")
    faults = [("FAIL", part, "8 buttons") for part in PARTS]
    table.finish_jobs(Reply(["1.1.0", "9000000"], findings=faults))
    while table.find("next"):
        yield "health-faults"
        table.touch("next")
    yield "health-faults"


def phones(table, names, seats):
    table.start("Regime", seats, names)
    addresses = table.addresses
    table.addresses = []
    table.touch("Menu", "Phones")
    yield "phones-without-a-network"
    table.addresses = addresses
    table.wait(3)
    yield "phones-off"
    table.touch("phones on")
    table.report(Listening(None))
    yield "phones-failed"
    table.app.phones.party.code = CODE
    table.report(Listening(8642))
    yield "phones-waiting"
    _offline, *online = [Phone(table, seat) for seat in range(seats)]
    table.report(Online(frozenset(phone.token for phone in online)))
    Phone(table)
    yield "phones"
    table.addresses = [*addresses, "192.168.100.100"]
    table.touch("network", after=3)
    for _watcher in range(8):
        Phone(table)
    yield "phones-crowded"
    table.touch("Back")
    Phone(table).press("claim", seat=0)
    yield "seat-claimed"
    table.touch("Menu", "lock")
    table.wait(5)
    yield "seat-claimed-in-table-view"
    table.touch("give seat")
    table.touch("unlock", hold=0.8)
    table.touch(*TRACK)
    yield "regime-waiting-for-phones"
    table.touch("Score")
    yield "regime-count-beside-phones"
    table.touch("Back")
    table.report(Online(frozenset()))
    if seats > 2:
        online[0].press("reveal", cards=CARDS)
    table.touch("Score", after=1)
    yield "regime-whose-hand"
    table.touch("Back", "Menu", "lock")
    yield "regime-table-view-waiting-for-phones"
    table.touch("unlock", hold=0.8)
    table.touch("Menu", "phones", "phones off")
    yield "phones-turning-off"
    table.touch("turn off")


def lost_journal(table, names, seats):
    seats = min(seats, 4)
    setup = Setup("ragami", names[:seats])
    places = (1, 2, 3, 4)[:seats]
    totals = (41, 35, 22, 9)[:seats]
    info = PlayInfo(
        "lost", setup, filed=2**32, length=9, finished=True, places=places, totals=totals
    )
    table.app.store.revise(info)
    table.saved()
    table.touch("Past games", "play lost", "Results")
    yield "stored-result"
