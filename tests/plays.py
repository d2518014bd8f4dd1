"""Plays for tests and benchmarks: small ones by hand, and random ones from a seed."""

import contextlib
import io
import json

from msgspec.structs import replace

from companion.basics.refusal import Refused
from companion.exchange.record import read_record, write_record
from companion.exchange.transfer import exporting, import_items
from companion.games import GAMES, game_called
from companion.games.base import Setup
from companion.games.common import Correct, FirstPlayer, Leave
from companion.games.ragami import entries as ragami
from companion.games.regime import entries as regime
from companion.games.regime.track import FACTIONS
from companion.games.reign import entries as reign
from companion.games.reign.battle import Battle
from companion.games.score_sheet import Bonus, Category, ScoreSheet
from companion.games.setups import with_every_rule
from companion.games.tally import entries as tally
from companion.play import Play
from companion.storage.database import Database
from companion.storage.folder import Folder
from companion.storage.stored import UNFILED, Copy, PlayInfo

NAMES = ("Ana", "Ben", "Cyrus", "Dee", "Eli")
TWELVE = (*NAMES, "Fatima", "Gus", "Hana", "Ivo", "Jo", "Kemal", "Lu")
SHEETS = (
    None,
    ScoreSheet(teams=True, start=20, steps=(-1, 1)),
    ScoreSheet("rounds", "lowest", target=100),
    ScoreSheet("rounds", "together"),
    ScoreSheet("none", "picked", teams=True),
    ScoreSheet(
        "categories",
        categories=(
            Category("Gold", per=3),
            Category("Ships", times=2),
            Category("Debts", negative=True),
        ),
        bonuses=(Bonus("Fleet", ("Gold", "Ships"), 12, 5),),
    ),
)


def play_of(game, players, *entries, first=0, **house_rules):
    return Play(Setup(game, NAMES[:players], first, house_rules=house_rules), entries)


def column(state, field):
    return [seat[field] for seat in state.report()["seats"]]


def random_hand(rng):
    return tuple(tuple(map(rng.choice, FACTIONS)) for _ in range(5))


def random_entry(state, rng):
    """Something that might happen next. It may well be impossible."""
    seat, other = rng.choice(state.seats), rng.choice(state.seats)
    each = tuple(rng.randrange(3) for _ in state.seats)

    def pair(low, high):
        return rng.randint(low, high), rng.randint(low, high)

    if rng.random() < 0.003:
        return rng.choice([Leave, FirstPlayer])(seat)
    if state.numbers and rng.random() < 0.02:
        what = rng.choice(list(state.numbers))
        return Correct(what, rng.randint(0, 7), rng.choice([seat, None]))
    match state.setup.game:
        case "reign":
            choices = {
                reign.EndTurn(): 40,
                reign.CatchUp(seat): 2,
                reign.Lose(seat, before_turn=rng.choice([None, True, False])): 10,
                reign.Casualties(each): 3,
                reign.Out((seat,)): 0.3,
                reign.CollectStone(seat): 4,
                reign.SpendStone(state.turn): 1,
                reign.UseStone(seat): 1,
                reign.CountStones(each): 0.3,
                reign.SetTurn(seat): 0.3,
                reign.TakeFallBack(1, seat): 0.3,
                Battle(state.turn, other, pair(1, 3), pair(1, 6), pair(0, 1)): 20,
            }
        case "regime":
            unrest, calm = pair(0, 7)
            choices = {
                regime.Oust(rng.choice(rng.choice(FACTIONS))): 40,
                regime.MendRow(tuple(rng.sample(rng.choice(FACTIONS), 6))): 1,
                regime.Hand(seat, random_hand(rng)): 12,
                regime.Totals(seat, unrest, calm, 15 - unrest - calm): 1,
                regime.Hand(seat, random_hand(rng), ends_round=True): 3,
                regime.EndRound(): 6,
            }
        case "ragami":
            choices = {
                ragami.Vp(seat, rng.choice([1, 1, 1, 2, -1])): 30,
                ragami.Resolve(seat, rng.randint(1, 6), rng.choice([(), (other,)])): 12,
                ragami.Fail(seat): 1,
                ragami.NextRound(rng.randint(0, 4)): 4,
                ragami.SetRound(*pair(1, 9), seat): 0.3,
                ragami.SetDie(*pair(0, 5)): 2,
                ragami.Finish(each): 8 * state.last_round,
            }
        case _:
            row = rng.randint(0, len(state.rows))
            choices = {
                tally.Add(seat, rng.randint(-3, 20)): 30,
                tally.Score(seat, row, rng.choice([None, *range(-3, 20)])): 30,
                tally.Join(f"Late {other}", min(1, len(state.setup.teams))): 0.5,
                tally.Join(f"Later {other}", min(1, len(state.setup.teams)), row): 0.3,
                tally.Rejoin(seat, rng.choice([None, row])): 2,
                tally.WayOfWinning(seat % 2 == 0): 0.3,
                tally.Finish(): 1,
                tally.Finish((seat,) * other): 0.5,
            }
    return rng.choices(list(choices), list(choices.values()))[0]


def random_play(rng, game=None, most=1000, names=NAMES):
    game = game or rng.choice(GAMES)
    players = tuple(
        rng.sample(names, rng.choice(game_called(game).players[: len(names) - (game != "tally")]))
    )
    setup = Setup(game, players, rng.randrange(len(players)))
    if game == "tally" and (sheet := rng.choice(SHEETS)):
        teams = tuple(rng.randint(1, 3) for _ in players) * sheet.teams
        setup = replace(setup, sheet=sheet, teams=teams, title=sheet.scoring)
    play = Play(setup)
    while len(play.steps) < most and not play.state.finished:
        with contextlib.suppress(Refused):
            play.do(random_entry(play.state, rng))
    return play


def with_info(play, id_="p1", **fields):
    play = Play(with_every_rule(play.setup, is_new=True), play.journal)
    return PlayInfo(id_, play.setup, **{"filed": UNFILED, **fields}).summing_up(play), play


def record_of(plays):
    out = io.BytesIO()
    copies = (Copy.of(replace(info, filed=max(0, info.filed)), play) for info, play in plays)
    write_record(copies, None, out)
    return out.getvalue()


def items_of(record):
    data = record if isinstance(record, bytes) else json.dumps(record).encode()
    return read_record(io.BufferedReader(io.BytesIO(data)))


def pairs(items):
    return [
        (it.info, it.replayed()) for it in items if isinstance(it, Copy) and not it.info.deleted
    ]


def read(record):
    return pairs(items_of(record))


def store(data, *plays):
    return import_items(Folder(data), (Copy.of(*play) for play in plays), print)


def imported(data, record, tell=print):
    """How many plays met each fate, by its name."""
    return {fate.name: n for fate, n in import_items(Folder(data), items_of(record), tell).items()}


def exported(data):
    out = io.BytesIO()
    with exporting(Folder(data)) as (plays, preferences, gaps):
        write_record(plays, preferences, out)
    assert not gaps
    return out.getvalue()


def stored(data):
    """What the games' own file holds at this moment."""
    with Database.open(Folder(data).database) as db:
        return pairs(map(db.read, db.ids_in_order()))


def stored_vp(data):
    """The first seat's VP in each stored play of Ragami."""
    return [play.state.vp[0] for _, play in stored(data)]
