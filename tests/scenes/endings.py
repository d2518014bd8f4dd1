"""The results: each kind of win and of story, with the keys and in Table view."""

from companion.games.base import COLOURS, Setup
from companion.games.common import Leave
from companion.games.ragami import entries as ragami
from companion.games.regime.entries import EndRound, Totals
from companion.games.reign.entries import Lose, Out
from companion.games.score_sheet import ScoreSheet
from companion.games.tally.entries import Add, Finish, Score
from tests.scenes.common import everyone


def pad_setup(names, sheet, title="Carcassonne", teams=0, colours=()):
    """Returns a set-up for the score pad. Seats go to that many teams in turn."""
    numbers = tuple(seat % teams + 1 for seat in range(len(names))) if teams else ()
    return Setup("tally", names, title=title, sheet=sheet, teams=numbers, colours=colours)


def in_table_view(table, scene):
    table.lock()
    yield scene
    table.unlock()


def both_views(table, scene):
    table.watch_finale()
    yield scene
    yield from in_table_view(table, f"{scene}-table-view")


def regime_rounds(*rounds):
    """Returns the entries for rounds in which each seat has that Unrest and that Calm."""
    entries = []
    for counts in rounds:
        for seat, (unrest, calm) in enumerate(counts):
            entries.append(Totals(seat, unrest, calm, 15 - unrest - calm))
        entries.append(EndRound())
    return entries


def endings(table, names, seats):
    for part in (ragami_ending, regime_endings, reign_endings, pad_endings, team_endings):
        yield from part(table, names, seats)


def ragami_ending(table, names, seats):
    seats = min(seats, 4)
    winner = seats - 1
    table.start_with(Setup("ragami", names[:seats]))
    table.enter(*(ragami.Vp(seat, 21 - 4 * seat) for seat in range(seats)))
    table.enter(*[ragami.NextRound(2)] * 3, ragami.Vp(0, 9))
    table.enter(ragami.Resolve(winner, 6), ragami.Vp(winner, 4 * winner))
    table.lock()
    table.enter(ragami.Finish((0,) * seats))
    table.wait(1.3)
    yield "bonus-table-view"
    table.wait(2.3)
    yield "flood-table-view"
    table.watch_finale()
    table.unlock()
    yield from both_views(table, "winner")


def regime_endings(table, names, seats):
    setup = Setup("regime", names[:seats], house_rules={"first_bonus": 6})
    behind = [(5, 6), *[(6, 3)] * (seats - 1)]
    table.start_with(setup, *regime_rounds(behind, behind, [(5, 4), *[(6, 3)] * (seats - 1)]))
    yield from both_views(table, "regime-comeback")

    # With no bonuses, all are level on Points, and it takes both tie-breaks to part them.
    no_bonuses = {"first_bonus": 0, "second_bonus": 0}
    level = [(5, 5), (5, 5), *[(4, 6)] * (seats - 2)]
    setup = Setup("regime", names[:seats], house_rules=no_bonuses)
    table.start_with(setup, *regime_rounds(level, level, level))
    yield from both_views(table, "regime-shared-win")


def reign_endings(table, names, seats):
    seats = min(seats, 4)
    setup = Setup("reign", names[:seats], house_rules={"army": 5})
    table.start_with(setup, *[Lose(1, before_turn=False)] * 4)
    for seat in (*range(2, seats), 0):
        table.enter(*[Lose(seat, before_turn=False)] * 5)
    yield from both_views(table, "reign-comeback")
    table.start_with(setup, Out(tuple(range(seats))))
    yield from both_views(table, "reign-all-fell")


def pad_endings(table, names, seats):
    names, most = everyone(names, seats)
    counter = ScoreSheet()
    for colour, players in (("black", seats), ("white", most)):
        others = [other for other in COLOURS if other != colour]
        colours = (colour, *others)[:players]
        table.start_with(pad_setup(names[:players], counter, colours=colours))
        for _lap in range(3):
            table.enter(*(Add(seat, 40 - 3 * seat) for seat in range(players)))
        table.enter(Finish())
        table.wait(1.4)
        yield f"flood-{colour}"
        yield from both_views(table, f"winner-{colour}")
    table.press("prev")
    yield "winner-with-the-ring"

    table.start_with(pad_setup(names[:most], counter), *(Add(seat, 9) for seat in range(most)))
    table.enter(Finish())
    yield from both_views(table, "everyone-shares")

    players = most // 2 + 2
    table.start_with(pad_setup(names[:players], ScoreSheet("rounds", "lowest"), "Hearts"))
    table.enter(*(Score(seat, 0, 20 + seat) for seat in range(players)))
    table.enter(Leave(players - 1), Finish())
    yield from both_views(table, "closest-margin")

    table.start_with(pad_setup(names[:1], counter), Add(0, 42), Finish((0,)))
    yield from both_views(table, "solo-win")


def team_endings(table, names, seats):
    names, most = everyone(names, seats)
    table.start_with(pad_setup(names[:most], ScoreSheet("rounds", teams=True), "Spades", teams=2))
    for row in range(3):
        table.enter(Score(0, row, 60), Score(1, row, 90))
    table.enter(Finish())
    yield from both_views(table, "team-win")

    together = pad_setup(names[:most], ScoreSheet("none", "together"), "Pandemic")
    table.start_with(together, Finish((0,)))
    yield from both_views(table, "won-together")
    table.start_with(together, Finish(()))
    yield from both_views(table, "all-lost")
