"""One play: a journal of operations, and the entries and state that follow from it."""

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
    """An entry in effect. Its id is its position in the journal, which only grows."""

    id: int
    entry: Entry
    before: State
    after: State

    @property
    def old(self) -> tuple["Step", ...]:
        return ()

    @property
    def new(self) -> tuple["Step", ...]:
        return (self,)

    def sentence(self) -> str:
        return self.entry.sentence(self.before, self.after)

    def meaning(self) -> object:
        return self.entry.meaning(self.before, self.after)


class Struck(Struct, frozen=True):
    """An entry and those after it were `old`; without it, they became `new`."""

    old: tuple[Step, ...]
    new: tuple[Step, ...]

    def sentence(self) -> str:
        return _("Removed “{sentence}”", sentence=self.old[0].sentence())


Change = Step | Struck  # what one undo takes back


class Play:
    def __init__(self, setup: Setup, journal: Iterable[Operation] = ()) -> None:
        check_setup(setup)
        self.setup = setup
        self.game = game_called(setup.game)
        self.opening = self.game.start(setup)
        self.journal: list[Operation] = []
        self.steps: list[Step] = []
        self.done: list[Change] = []
        self.undone: list[Change] = []
        for operation in journal:
            self.do(operation)

    @property
    def state(self) -> State:
        return self.steps[-1].after if self.steps else self.opening

    @property
    def entries(self) -> list[Entry]:
        return [step.entry for step in self.steps]

    @property
    def struck(self) -> list[Step]:
        """Each entry that is struck, as it stood at the time."""
        return [change.old[0] for change in self.done if isinstance(change, Struck)]

    def enter(self, operation: Operation) -> Change:
        """As `do`, for something new. Stored journals may hold what this would refuse."""
        if isinstance(operation, Strike):
            _check_strike(self._striking(operation.id))
        elif isinstance(operation, Entry):
            operation.check_new(self.state)
        return self.do(operation)

    def do(self, operation: Operation) -> Change:
        """Carry out an operation and journal it, or raise Refused and change nothing."""
        if len(self.journal) >= LONGEST_JOURNAL:
            raise Refused(
                _(
                    "A game holds at most {longest_journal} entries and undos",
                    longest_journal=grouped(LONGEST_JOURNAL),
                )
            )
        if isinstance(operation, Undo):
            change = _move_last(self.done, self.undone, _("There is nothing to undo"))
            self._swap(change.new, change.old)
        elif isinstance(operation, Redo):
            change = _move_last(self.undone, self.done, _("There is nothing to redo"))
            self._swap(change.old, change.new)
        else:
            if isinstance(operation, Strike):
                change = self._striking(operation.id)
            else:
                change = self._entering(operation)
            self._swap(change.old, change.new)
            self.done.append(change)
            self.undone.clear()
        self.journal.append(operation)
        return change

    def _swap(self, old: tuple[Step, ...], new: tuple[Step, ...]) -> None:
        self.steps[len(self.steps) - len(old) :] = new

    def _entering(self, entry: Entry) -> Step:
        if len(self.steps) >= MOST_ENTRIES:
            raise Refused(
                _("A game holds at most {most_entries} entries", most_entries=grouped(MOST_ENTRIES))
            )
        return _step(len(self.journal), entry, self.state)

    def _striking(self, id_: int) -> Struck:
        old = tuple(step for step in self.steps if step.id >= id_)
        if not old or old[0].id != id_:
            raise Refused(_("That entry is no longer in the history"))
        state, new = old[0].before, []
        for later in old[1:]:
            try:
                new.append(_step(later.id, later.entry, state))
            except Refused as reason:
                raise Refused(
                    _(
                        "That would make “{sentence}” impossible. {reason}",
                        sentence=later.sentence(),
                        reason=reason,
                    )
                ) from None
            state = new[-1].after
        return Struck(old, tuple(new))


def _step(id_: int, entry: Entry, state: State) -> Step:
    if state.finished and not entry.is_correction:
        raise Refused(_("The game is over, so it can only be corrected"))
    return Step(id_, entry, state, entry.apply(state))


def _check_strike(struck: Struck) -> None:
    gone, *later = struck.old
    for was, now in zip(later, struck.new, strict=True):
        # Striking one press too many is meant to hand each later turn back by a seat.
        shifts_turns = gone.entry.ends_turn and was.entry.ends_turn
        if was.meaning() != now.meaning() and not shifts_turns:
            raise Refused(
                _("That would change the meaning of “{sentence}”", sentence=was.sentence())
            )
        if was.after == now.after and gone.after != gone.before:
            raise Refused(
                _("That would change nothing, because of “{sentence}”", sentence=was.sentence())
            )


def _move_last(source: list[Change], target: list[Change], if_empty: str) -> Change:
    if not source:
        raise Refused(if_empty)
    target.append(source.pop())
    return target[-1]
