"""The `score` command's two ways of printing a play."""

from itertools import zip_longest
from typing import Any

from companion.games.setups import house_rules_in_words, title_of
from companion.games.words import harmless
from companion.storage.card import Copy


def as_json(copy: Copy) -> dict[str, Any]:
    card, play = copy.card, copy.replayed()
    about = {"id": card.id, "game": card.setup.game, "finished": card.finished}
    if play is None:
        results = zip_longest(card.setup.players, card.places, card.totals)
        seats = [dict(zip(("name", "place", "total"), seat, strict=True)) for seat in results]
        return {**about, "replayed": False, "seats": seats}
    state = play.state
    report = state.report()
    seats = [
        {"name": name, **seat}
        for name, seat in zip(play.setup.players, report["seats"], strict=True)
    ]
    if state.finished:
        for seat, standing in zip(seats, state.outcome().standings, strict=True):
            seat["place"] = standing.place
    return {**about, **report, "seats": seats}


def as_text(copy: Copy) -> str:
    card, play = copy.card, copy.replayed()
    setup, outcome = card.final_setup, play.state.outcome() if play else card.stored_outcome
    status = "finished" if card.finished else "if it ended now"
    if play is None:
        status = "cannot be replayed" + ("; its stored result" if card.finished else "")
    about = (title_of(setup), card.progress, status, house_rules_in_words(setup))
    lines = [f"{card.id}: {', '.join(filter(None, about))}"]
    width = max(map(len, setup.players))
    for seat in outcome.order:
        standing, name = outcome.standings[seat], setup.players[seat]
        total = "" if standing.total is None else f"{standing.total:>4}  "
        lines.append(f"  {standing.place}  {name:<{width}}  {total}{standing.working}")
    if card.finished and outcome.reason:
        lines.append(f"  {outcome.reason}")
    return "\n".join(map(harmless, lines))
