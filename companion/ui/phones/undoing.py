"""Works out what a phone's Undo takes back.

The journal does not say who entered what, so the play's info lists the latest entries of each
seat's phone. They are saved together, and so a restart forgets nothing.
"""

from typing import Any

from companion.games.base import Entry
from companion.open_play import OpenPlay
from companion.phones.views import PhoneKey
from companion.play import Operation, Step, Strike, Undo
from companion.ui.phones.game import Offers, PhoneGame, game_of
from language import _, signed

ENTRIES_KEPT = 10  # This is for each seat.


def undo_key(game: PhoneGame[Any], seat: int, offer: Offers) -> PhoneKey:
    find_step = _latest_from_phone if game.undoes_past_others else _latest_if_own
    step = find_step(game, seat)
    if step is None:
        return PhoneKey("undo", _("Undo"), is_live=False)
    key = PhoneKey("undo", _label(game, step, seat), basis=str(step.id))
    return offer(key, lambda _request: _taking_back(game.play, step))


def _label(game: PhoneGame[Any], step: Step, seat: int) -> str:
    if not game.undoes_past_others:
        return _("Undo")
    # The line beside the key may be about someone else's entry.
    gain = step.after.scores()[seat] - step.before.scores()[seat]
    return _("Undo {amount}", amount=signed(int(gain)))


def _latest_if_own(game: PhoneGame[Any], seat: int) -> Step | None:
    """Returns the last thing done, if it is this seat's own entry."""
    done = game.play.done
    last = done[-1] if done else None
    if not isinstance(last, Step):
        return None
    is_from_phone = last.id in _entries_of(game.play, seat)
    return last if game.is_own(last, seat) or is_from_phone else None


def _latest_from_phone(game: PhoneGame[Any], seat: int) -> Step | None:
    """Returns the latest entry of this seat's phone, if it stands and nothing since rests on it."""
    ids = _entries_of(game.play, seat)
    if not ids or game.state.finished or seat in game.state.left:
        return None
    later_steps: list[Step] = []
    for step in reversed(game.play.steps):
        if step.id < ids[-1]:
            break
        if step.id == ids[-1]:
            is_built_on = any(game.rests_on(later, step) for later in later_steps)
            return None if is_built_on else step
        later_steps.append(step)
    return None


def _taking_back(play: OpenPlay[Any], step: Step) -> Undo | Strike:
    is_last_thing_done = play.done[-1] is step
    return Undo() if is_last_thing_done else Strike(step.id)


def _entries_of(play: OpenPlay[Any], seat: int) -> tuple[int, ...]:
    return play.info.phone_entries.get(seat, ())


def remember(play: OpenPlay[Any], seat: int, operation: Operation) -> None:
    """Notes that the operation which has just been done came from this seat's phone."""
    if isinstance(operation, Entry):
        ids = (*_entries_of(play, seat), play.steps[-1].id)
    elif game_of(play).undoes_past_others:
        ids = ()  # It has had its one undo, even if the device brings the entry back.
    else:
        return
    play.save(phone_entries={**play.info.phone_entries, seat: ids[-ENTRIES_KEPT:]})
