"""Writes a play's result for the `score` command, as JSON or as text."""

from itertools import zip_longest
from typing import Any

from companion.games.base import Standing, State
from companion.games.setups import house_rules_in_words, title_of
from companion.storage.stored import Copy, PlayInfo
from language import harmless


def as_json(copy: Copy) -> dict[str, Any]:
    info = copy.info
    play = copy.replayed()
    about = {"id": info.id, "game": info.setup.game, "finished": info.finished}
    if play is None:
        return about | _stored_report(info)
    return about | _replayed_report(play.state)


def _stored_report(info: PlayInfo) -> dict[str, Any]:
    results = zip_longest(info.final_setup.players, info.places, info.totals)
    seats = [{"name": name, "place": place, "total": total} for name, place, total in results]
    return {"replayed": False, "seats": seats}


def _replayed_report(state: State) -> dict[str, Any]:
    """Returns the game's own report, with each seat's name and, at the end, its place."""
    report = state.report()
    seats = [
        {"name": name, **figures}
        for name, figures in zip(state.setup.players, report["seats"], strict=True)
    ]
    if state.finished:
        for figures, standing in zip(seats, state.outcome().standings, strict=True):
            figures["place"] = standing.place
    return report | {"seats": seats}


def as_text(copy: Copy) -> str:
    info = copy.info
    play = copy.replayed()
    outcome = play.state.outcome() if play else info.stored_outcome
    names = info.final_setup.players
    width = max(map(len, names))
    lines = [_heading(info, is_replayed=play is not None)]
    for seat in outcome.order:
        lines.append(_standing_line(names[seat].ljust(width), outcome.standings[seat]))
    if info.finished and outcome.reason:
        lines.append(f"  {outcome.reason}")
    return "\n".join(map(harmless, lines))


def _heading(info: PlayInfo, is_replayed: bool) -> str:
    setup = info.final_setup
    phrases = [
        title_of(setup),
        info.progress_in_words,
        _status(info, is_replayed),
        house_rules_in_words(setup),
    ]
    about = ", ".join(phrase for phrase in phrases if phrase)
    return f"{info.id}: {about}"


def _status(info: PlayInfo, is_replayed: bool) -> str:
    if is_replayed:
        return "finished" if info.finished else "if it ended now"
    if info.finished:
        return "cannot be replayed; its stored result"
    return "cannot be replayed"


def _standing_line(name: str, standing: Standing) -> str:
    total = "" if standing.total is None else f"{standing.total:>4}  "
    return f"  {standing.place}  {name}  {total}{standing.working}".rstrip()
