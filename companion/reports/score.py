"""The `score` command's two ways of printing a play."""

from typing import Any

from companion.games.setups import house_rules_in_words, title_of
from companion.play import Play


def as_json(id_: str, play: Play) -> dict[str, Any]:
    state = play.state
    report = state.report()
    seats = [
        {"name": name, **seat}
        for name, seat in zip(play.setup.players, report["seats"], strict=True)
    ]
    if state.finished:
        for seat, standing in zip(seats, state.outcome().standings, strict=True):
            seat["place"] = standing.place
    return {
        "id": id_,
        "game": play.setup.game,
        "finished": state.finished,
        **report,
        "seats": seats,
    }


def as_text(id_: str, play: Play) -> str:
    state = play.state
    outcome = state.outcome()
    status = "finished" if state.finished else "if it ended now"
    about = (title_of(play.setup), state.progress(), status, house_rules_in_words(state.setup))
    lines = [f"{id_ if id_.isprintable() else repr(id_)}: {', '.join(filter(None, about))}"]
    width = max(map(len, play.setup.players))
    for seat in outcome.order:
        standing = outcome.standings[seat]
        total = "" if standing.total is None else f"{standing.total:>4}  "
        lines.append(f"  {standing.place}  {state.name(seat):<{width}}  {total}{standing.working}")
    if state.finished and outcome.reason:
        lines.append(f"  {outcome.reason}")
    return "\n".join(lines)
