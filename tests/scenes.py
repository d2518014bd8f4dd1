"""An evening that visits every screen and form. Each yield names what is showing."""

from functools import partial
from itertools import chain

from companion.basics.job_reply import Reply
from companion.games.base import Setup
from companion.games.regime.track import FACTIONS
from companion.phones.messages import Listening, Online
from companion.storage.stored import PlayInfo
from companion.ui.screens.device.calibration import TARGETS
from companion.ui.screens.device.checkup import PARTS
from hardware.events import Ignored, PinPress, Status
from hardware.sticks import Stick
from language import _
from tests.phone import Phone
from tests.plays import NAMES, TWELVE

LONG_NAMES = (
    "Maximiliana Wolfeschlege",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
    "Дмитрий Александрович Ши",
    "李雷李雷李雷李雷李雷李雷李雷李雷李雷李雷李雷李雷",
    "[b]Łukasz & Zoë[/b] =1+1",
)
LONG_TITLE = "The Lord of the Rings: Journeys in Middle-earth, Shadowed Paths and Spreading W."
CODE = "K7QWM2XD9HRT4BNE"
TRACK = (*FACTIONS[0][:5], *FACTIONS[1][:5], "1", "3", "4", "2", "5")
CARDS = (
    ("blue", "voice", "3"),
    ("blue", "crown", "4"),
    ("purple", "voice", "5"),
    ("grey", "minister", "3"),
    ("green", "archon", "4"),
)
HAND = tuple(chain.from_iterable(CARDS))  # These touches enter the cards.
DAY = 86_400


def touch_first(table, kind):
    """Touches the first control of a kind, such as the first play in a list."""
    ids = [id_ for id_ in table.page.controls if id_.startswith(f"{kind} ")]
    table.touch(ids[0])


def reign(table, names, seats):
    table.set_up("Reign", min(seats, 4), names, ["Count armies", "Count Power Stones"])
    yield "setup"
    table.touch("name 0")
    if table.screen == "RecentNames":
        table.touch("Type a name")
    table.touch("z", "o", "àéñ", "ë")
    yield "keyboard"
    for layer in ("abc", "łšő", "абв", "123"):
        table.touch(layer)
        yield f"keyboard-{ord(layer[0])}"
    table.touch("Back", "colour 0")
    yield "colours"
    table.touch("Back", "House rules")
    yield "house-rules"
    table.touch("Done", "Start", "seat 0", "Collected a stone", "seat 1", "Collected a stone")
    table.touch(*["End turn"] * 11)
    yield "reign-disaster"
    table.touch("countdown", "1", "Set")
    yield "reign-fall-back"
    table.touch("Back", "lose 1", "count 0 +", "count 0 +")
    yield "reign-casualties"
    table.touch("Remove them", *["End turn"] * 9, "End turn", "lose 0", "End turn")
    yield "reign"
    table.touch("seat 1")
    yield "reign-seat"
    table.touch("catch up", "Battle")
    yield "reign-battle-start"
    table.touch("defender 0", "level 0 2", "level 1 3", "stone 0", "face 2")
    yield "reign-battle"
    table.touch("face 5")
    yield "reign-battle-too-late-for-a-stone"
    table.touch("face 3")
    yield "reign-battle-won"
    table.touch("Confirm", "Log")
    yield "log"
    table.touch("Back", "countdown")
    yield "number"
    table.touch("Back", "Menu")
    yield "menu"
    table.touch("Details")
    yield "details"
    table.touch("Count armies", "Count Power Stones", "Back", "Menu", "Players")
    yield "players"
    table.touch("Back", "Menu", "Table view")
    yield "locked"
    table.touch("Unlock", hold=0.8)
    while not table.play.state.final_battle:
        table.touch("End turn")
    yield "reign-last-zone"
    table.touch("Casualties", "out 0")
    yield "reign-wiped-out"
    table.touch("Back", "End turn")
    yield "reign-final-uncounted"
    table.touch("Count armies", "Set armies")
    yield "reign-final"
    for seat in table.play.state.standing[1:]:
        table.touch("End turn", f"seat {seat}")
        yield "reign-seat-going-out"
        table.touch("Out" if table.find("Out") else "Out in this turn")
    yield "reign-results"
    table.touch("Chart")
    yield "reign-chart"


def regime(table, names, seats):
    table.set_up("Regime", seats, names)
    yield "regime-setup"
    *all_but_two, last_suit, last_number = HAND
    table.touch("Start", *TRACK, *all_but_two)
    yield "regime-hand"
    table.touch(last_suit, last_number, "Done", "Count", "4")
    yield "regime-count"
    table.touch("6")
    for seat in range(2, seats):
        table.touch(str(seat - 1), str(seat + 3))
    yield "regime-standings"
    table.touch("Next round", "red", "voice", "1", "purple")
    yield "regime"
    table.touch("track", "red")
    yield "regime-mend"
    table.touch("Done", "Score")
    yield "regime-count-without-track"
    for seat in range(seats):
        table.touch(str(7 + seat % 2), "5")
    table.touch("Next round")
    yield "regime-carry-over"
    table.touch("seat 0")
    yield "regime-rounds"
    table.touch("Back", "Score")
    for seat in range(seats):
        table.touch(str(7 - seat % 3), "6")
    table.wait(2.5)
    yield "finale"
    table.wait(20)
    yield "regime-results"
    table.touch("Chart")
    yield "regime-chart"


def ragami(table, names, seats):
    seats = min(seats, 4)
    table.start("Ragami", seats, names)
    table.touch("+1 0", "Resolve 1", "saint 0")
    yield "ragami-resolve"
    table.touch("die 4")
    yield "ragami-light"
    table.touch("Menu", "Details", "Rounds and chips")
    yield "ragami-so-far"
    table.touch("Set", "Back", "Next round")
    yield "ragami-chips"
    table.touch("+1 0", "+1 1", "+1 1")
    yield "ragami-chips-with-vp"
    table.touch("Back")
    yield "ragami-pending"
    table.touch("Menu", "End game")
    yield "ragami-cubes-with-pending"
    table.touch("Back", "Next round")
    table.touch("chips 2")
    yield "ragami-round-begun"
    table.touch("Menu", "Details", "The six conflict dice")
    table.roll(1, 2, 5, 4)
    yield "ragami-place"
    table.roll(4, 3)
    table.touch("Place", "Back", "Resolve 0", "Calculator")
    yield "ragami-calculator-0"
    table.touch("die 6")
    yield "ragami-calculator-1"
    table.touch("demons 2", "saint 1")
    yield "ragami-calculator"
    table.touch("pay", "I pay −")
    yield "ragami-calculator-3"
    table.touch("to power die")
    yield "ragami-power-die"
    table.app.device.change("dice", six_sided=False)
    table.roll(5)
    yield "six-sided-offer"
    table.touch("six-sided")
    table.touch("face 1", "Resolve", "Resolve 1", "Calculator", "die 2", "pay", "I pay −")
    table.touch("power", "twice", "face 0", "face 0", "Failed")
    yield "ragami-failed"
    table.touch("Next round")
    yield "ragami-next-round"
    table.touch("face 1", "Start round")
    vp_and_conflicts = [(17, 4), (17, 4), (23, 3), (12, 2)]
    for seat in range(seats):
        vp, conflicts = vp_and_conflicts[seat]
        table.touch(f"vp {seat}", *str(vp), "Set", f"conflicts {seat}", str(conflicts), "Set")
    table.touch("Resolve 0", "saint 1", "die 5")
    yield "ragami"
    table.touch("die 1")
    yield "ragami-die"
    table.touch("Back", "Next round")
    yield "ragami-next-round-with-a-six"
    table.touch("Back", "round")
    yield "ragami-round"
    table.touch("Back", "Menu", "If it ended now")
    yield "if-it-ended-now"
    table.go_home()
    yield "home"
    table.touch("Resume", "vp 1", "3", "0", "Set", "vp 0", "2", "6", "Set")
    yield "ragami-last-round"
    table.touch("End game", "count 0 +", "count 0 +")
    yield "ragami-cubes"
    table.touch("Final scores")
    table.wait(20)
    yield "results"
    table.touch("Chart")
    yield "chart"
    table.touch("Back", "Share")
    yield "share"


def everyone(names, seats):
    """Returns more names and seats, since the score pad has room for more than the three games."""
    more_names = (*names, *TWELVE[len(names) :])
    more_seats = {2: 2, 4: 6, 5: 12}[seats]
    return more_names, more_seats


def counter(table, names, seats):
    table.touch("Any game")
    yield "saved-games"
    table.go_home()
    names, most = everyone(names, seats)
    for players in (min(seats, 5), most):
        table.start("Catan", players, names)
        table.touch("+1 0", "Add 1", "4", "Add", "Add 0", "−", "1", "2", "3")
        yield "adding"
        table.touch("Add")
        yield "tally" if players == seats else "tally-crowded"
        table.go_home()


def rounds(table, names, seats):
    names, seats = everyone(names, seats)
    table.set_up("Hearts", seats, names)
    yield "tally-setup"
    table.touch("Start")
    for hand in range(3):
        table.touch("score")
        for seat in range(seats if hand < 2 else seats // 2):
            table.touch(*str((7 * seat + 5 * hand) % 14), "confirm")
    yield "score-pad"
    table.touch("Back")
    yield "rounds"
    table.touch("sheet 0")
    yield "own-rounds"
    table.touch("box 0 0", "Delete", "Done", "Back")
    yield "rounds-with-a-gap"
    table.touch("Menu", "Players")
    yield "many-players"
    table.touch("Back", "End game")
    if table.find("End anyway"):
        yield "scores-missing"
        table.touch("End anyway")
    yield "tally-results"
    table.touch("Chart")
    yield "tally-chart"
    table.go_home()
    table.start("Spades", seats, names)
    table.touch("score")
    table.touch("1", "3", "0", "confirm", "Back")
    yield "team-rounds"
    table.go_home()
    table.start("Hearts", 2, names)
    table.touch("score", "4", "confirm", "2", "2", "confirm", "Menu", "Add a player")
    if table.find("Type a name"):
        table.touch("Type a name")
    table.type_name(names[2])
    yield "starting-score"
    table.touch("last place")


def categories(table, names, seats):
    names, seats = everyone(names, seats)
    table.start("7 Wonders", seats, names)
    table.touch("score")
    for box in range(2 * seats + 1):
        table.touch(*str(5 + 3 * box % 17), "confirm")
    table.touch("1", "2", "+", "7")
    yield "category-pad"
    table.touch("Back")
    yield "categories"
    table.touch("End game")
    if table.find("End anyway"):
        table.touch("End anyway")
    yield "category-results"
    table.go_home()
    table.start("Yahtzee", seats, names)
    table.touch("score", "box 5 0", "2", "4", "Done", "sheet 0")
    yield "own-sheet"
    table.touch("Back")
    while table.find("down"):
        table.touch("down")
    yield "bonus-row"


def no_scores(table, names, seats):
    names, seats = everyone(names, seats)
    table.set_up("Codenames", seats, names)
    yield "teams"
    table.touch("Start")
    yield "no-scores"
    table.touch("End game", "winner 1")
    yield "who-won"
    table.touch("won")
    yield "team-results"
    table.go_home()
    table.start("Pandemic", seats, names)
    table.touch("End game", "Lost")
    yield "lost-together"


def editing(table, names, seats):
    table.touch("Any game", "Add a game")
    table.type_name(LONG_TITLE if names == LONG_NAMES else "Harbour")
    yield "editor"
    table.touch("steps")
    yield "steps-editor"
    table.touch("Done", "categories", "rows")
    for row in ("Gold", "Ships"):
        table.touch("Add a row")
        table.type_name(row)
    table.touch("row Gold", "per +", "per +")
    yield "category-editor"
    table.touch("Done", "Add a bonus")
    table.type_name("Fleet")
    yield "bonus-editor"
    table.touch("Done")
    yield "rows-editor"
    table.touch("Done")
    yield "editor-with-rows"
    table.touch("Rounds", "Back")
    yield "keep-or-discard"
    table.touch("Keep")
    yield "delete-rows"
    table.touch("keep rows")
    table.touch("Done", "Start", "End game")
    yield "discard-or-end"
    table.touch("End anyway")
    yield "nothing-scored"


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
    table.touch("Back", *TRACK)
    yield "regime-waiting-for-phones"
    table.touch("Menu", "phones", "phones off")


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


def evening(table, names=NAMES, seats=4):
    yield "first-home"
    for part in (
        reign,
        regime,
        ragami,
        counter,
        rounds,
        categories,
        no_scores,
        editing,
        device,
        appliance,
        phones,
        corrections,
        lost_journal,
    ):
        yield from part(table, names, seats)
        table.go_home()
