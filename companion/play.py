"""A play is a journal of operations, and the entries and state that follow from it."""

from collections.abc import Iterable

from msgspec import Struct

from companion.basics.refusal import Refused
from companion.games import game_called
from companion.games.base import Entry, Setup, State
from companion.games.setups import check_setup
from language import _, grouped

MOST_ENTRIES = 100_000
LONGEST_JOURNAL = 2 * MOST_ENTRIES


class Undo(Struct, frozen=True, tag="undo"):
    pass


class Redo(Struct, frozen=True, tag="redo"):
    pass


class Strike(Struct, frozen=True, tag="strike"):
    id: int


Operation = Entry | Undo | Redo | Strike


class Step(Struct, frozen=True, gc=False):
    """A step is an entry in effect. Its id is its position in the journal, which only grows."""

    id: int
    entry: Entry
    before: State
    after: State

    @property
    def old(self) -> tuple["Step", ...]:
        """Returns the steps that this change took away, as `Struck.old` does."""
        return ()

    @property
    def new(self) -> tuple["Step", ...]:
        """Returns the steps that this change put in their place, as `Struck.new` does."""
        return (self,)

    def sentence(self) -> str:
        return self.entry.sentence(self.before, self.after)

    def meaning(self) -> object:
        return self.entry.meaning(self.before, self.after)


class Struck(Struct, frozen=True):
    """Holds what a strike did to the steps."""

    old: tuple[Step, ...]  # These were the struck entry and all those after it.
    new: tuple[Step, ...]  # These are the later entries, applied again without it.

    @property
    def removed(self) -> Step:
        return self.old[0]

    def sentence(self) -> str:
        return _("Removed “{sentence}”", sentence=self.removed.sentence())


Change = Step | Struck  # One undo takes back one change.


class Play:
    def __init__(self, setup: Setup, journal: Iterable[Operation] = ()) -> None:
        check_setup(setup)
        self.setup = setup
        self.game = game_called(setup.game)
        self.opening_state = self.game.start(setup)  # This is the state before any entry.
        self.journal: list[Operation] = []
        self.steps: list[Step] = []
        self.done: list[Change] = []  # Undo takes the last of these.
        self.undone: list[Change] = []  # Redo takes the last of these.
        for operation in journal:
            self.do(operation)

    @property
    def state(self) -> State:
        return self.steps[-1].after if self.steps else self.opening_state

    @property
    def entries(self) -> list[Entry]:
        return [step.entry for step in self.steps]

    @property
    def struck(self) -> list[Step]:
        """Returns each entry that is struck, as it stood at the time."""
        return [change.removed for change in self.done if isinstance(change, Struck)]

    def enter(self, operation: Operation) -> Change:
        """Does a new operation, after further checks that a stored journal need not pass."""
        if isinstance(operation, Strike):
            _check_new_strike(self._striking(operation.id))
        elif isinstance(operation, Entry):
            operation.check_new(self.state)
        return self.do(operation)

    def do(self, operation: Operation) -> Change:
        """Carries out an operation and journals it, or raises Refused and changes nothing."""
        if len(self.journal) >= LONGEST_JOURNAL:
            raise Refused(
                _(
                    "A game holds at most {longest_journal} entries and undos",
                    longest_journal=grouped(LONGEST_JOURNAL),
                )
            )
        if isinstance(operation, Undo):
            change = self._undo()
        elif isinstance(operation, Redo):
            change = self._redo()
        elif isinstance(operation, Strike):
            change = self._striking(operation.id)
            self._make(change)
        else:
            change = self._entering(operation)
            self._make(change)
        self.journal.append(operation)
        return change

    def _undo(self) -> Change:
        if not self.done:
            raise Refused(_("There is nothing to undo"))
        change = self.done.pop()
        self._replace_last_steps(change.new, change.old)
        self.undone.append(change)
        return change

    def _redo(self) -> Change:
        if not self.undone:
            raise Refused(_("There is nothing to redo"))
        change = self.undone.pop()
        self._replace_last_steps(change.old, change.new)
        self.done.append(change)
        return change

    def _make(self, change: Change) -> None:
        self._replace_last_steps(change.old, change.new)
        self.done.append(change)
        self.undone.clear()

    def _replace_last_steps(self, last: tuple[Step, ...], replacements: tuple[Step, ...]) -> None:
        kept = len(self.steps) - len(last)
        self.steps[kept:] = replacements

    def _entering(self, entry: Entry) -> Step:
        """Returns the change that the entry would make, without making it."""
        if len(self.steps) >= MOST_ENTRIES:
            raise Refused(
                _("A game holds at most {most_entries} entries", most_entries=grouped(MOST_ENTRIES))
            )
        return _step(len(self.journal), entry, self.state)

    def _striking(self, id_: int) -> Struck:
        """Returns the change that striking that entry would make, without making it."""
        old = tuple(step for step in self.steps if step.id >= id_)
        if not old or old[0].id != id_:
            raise Refused(_("That entry is no longer in the history"))
        removed, *later = old
        state = removed.before
        new = []
        for step in later:
            again = _step_again(step, state)
            new.append(again)
            state = again.after
        return Struck(old, tuple(new))


def _step(id_: int, entry: Entry, state: State) -> Step:
    if state.finished and not entry.is_correction:
        raise Refused(_("The game is over, so it can only be corrected"))
    return Step(id_, entry, state, entry.apply(state))


def _step_again(step: Step, state: State) -> Step:
    """Applies a step's entry to the state that a strike has left before it."""
    try:
        return _step(step.id, step.entry, state)
    except Refused as reason:
        raise Refused(
            _(
                "That would make “{sentence}” impossible. {reason}",
                sentence=step.sentence(),
                reason=reason,
            )
        ) from None


def _check_new_strike(struck: Struck) -> None:
    """Raises Refused if a later entry would change its meaning, or would cancel the strike."""
    removed, *later = struck.old
    for was, now in zip(later, struck.new, strict=True):
        # Striking one press too many is meant to hand each later turn back by a seat.
        shifts_turns = removed.entry.ends_turn and was.entry.ends_turn
        if was.meaning() != now.meaning() and not shifts_turns:
            raise Refused(
                _("That would change the meaning of “{sentence}”", sentence=was.sentence())
            )
        if was.after == now.after and removed.after != removed.before:
            raise Refused(
                _("That would change nothing, because of “{sentence}”", sentence=was.sentence())
            )
