"""The countdown, the turn, the armies and the Power Stones."""

from typing import Any, ClassVar, NamedTuple, Self

from msgspec.structs import replace

from companion.basics.refusal import Refused
from companion.games.base import Alert, HouseRule, Number, Outcome, Setup, Standing, State, put
from companion.games.ranking import places
from language import N_, _, ngettext

ZONES = 7
STONES = 24
MOST_PIECES = 30
COUNTDOWNS = (
    HouseRule("first_countdown", N_("First countdown"), 1, 30, default=11, unstated=11),
    HouseRule("second_countdown", N_("Second countdown"), 1, 30, default=9, unstated=9),
    HouseRule("later_countdowns", N_("Later countdowns"), 1, 30, default=7, unstated=7),
)
ARMY = HouseRule("army", N_("Army size"), 1, MOST_PIECES, default=12, unstated=12)
NOBODY: frozenset[int] = frozenset()  # one set for every state, to keep long plays small


class Exit(NamedTuple):
    order: int  # equal for seats that went out together
    turn: int
    in_battle: bool = False  # a refereed one, so the device knows whose turn it was


class Reign(State, frozen=True, kw_only=True):
    turn: int
    countdown: int
    pieces: tuple[int, ...]
    exits: tuple[Exit | None, ...]
    stones: tuple[int, ...]
    turns_ended: int = 0
    zones_fallen: int = 0
    disaster: bool = False  # a zone fell at the last End turn
    zones_were_set: bool = False  # by a correction, and none has fallen since
    turn_untouched: bool = False  # and the seat to move has done nothing since
    turn_begun: bool = False  # the seat to move is known to have played
    turn_vouched_for: bool = False  # at some point the table has said whose turn it is
    stones_gone: int = 0
    spent_this_turn: frozenset[int] = NOBODY

    numbers: ClassVar = {
        "countdown": Number(N_("The countdown"), 1, 30),
        "zones_fallen": Number(N_("The number of fallen zones"), 0, ZONES),
        "pieces": Number(N_("{name}’s pieces"), 0, MOST_PIECES),
        "stones": Number(N_("{name}’s Power Stones"), 0, STONES),
    }
    chart_title: ClassVar = N_("Armies from start to finish")

    def number(self, what: str, seat: int | None = None) -> Number:
        number = super().number(what, seat)
        if what == "pieces":
            # No rule adds a piece to an army.
            return replace(number, high=ARMY.of(self.setup))
        if what == "countdown":
            # Any of the three may be the right one, since the fallen zones may be wrong too.
            return replace(number, high=max(rule.of(self.setup) for rule in COUNTDOWNS))
        if what == "stones":
            in_other_hands = sum(self.stones[other] for other in self.seats if other != seat)
            return replace(number, high=max(0, STONES - in_other_hands))
        return number

    @property
    def final_battle(self) -> bool:
        return self.zones_fallen == ZONES

    @property
    def standing(self) -> list[int]:
        return [seat for seat in self.seats if self.pieces[seat]]

    def check_standing(self, seat: int) -> None:
        self.check_seat(seat)
        if not self.pieces[seat]:
            raise Refused(_("{name} is already out", name=self.name(seat)))

    def next_seat(self, after: int) -> int:
        return next((seat for seat in self.standing if seat > after), self.standing[0])

    def turns_left(self, seat: int) -> int | None:
        """The turns this seat still gets before the zone falls, the present one included."""
        if not self.pieces[seat]:
            return 0
        if self.final_battle:
            return None
        standing = self.standing
        # A seat that went out in its own turn still uses up that count.
        counts = self.countdown - (not self.pieces[self.turn])
        wait = (standing.index(seat) - sum(s < self.turn for s in standing)) % len(standing)
        return len(range(wait, counts, len(standing)))

    def full_countdown(self, zones_fallen: int) -> int:
        return COUNTDOWNS[min(zones_fallen, 2)].of(self.setup)

    def may_have_fallen_early(self, countdown: int) -> bool:
        """A lower countdown on the board means missed turns here, or else turns too many."""
        missed = self.countdown - countdown
        too_many = self.full_countdown(self.zones_fallen) - missed
        has_fallen = self.zones_fallen > 0 and not self.zones_were_set
        return has_fallen and too_many <= 2 * missed  # If in doubt, it is worth asking.

    def with_turn(self, seat: int) -> Self:
        """With no count."""
        return self.but(turn=seat, turn_begun=False, spent_this_turn=NOBODY)

    def started_by(self, seat: int) -> Self:
        """The turns that have been counted were each that many seats further round."""
        if self.turn_vouched_for:
            return super().started_by(seat)
        turn = (self.turn + seat - self.setup.first) % len(self.seats)
        return super().started_by(seat).with_turn(self.next_seat(turn - 1))

    def after_turn(self) -> Self:
        falls = self.countdown == 1 and not self.final_battle
        if falls:
            countdown = self.full_countdown(self.zones_fallen + 1)
        else:
            countdown = self.countdown - (not self.final_battle)
        return self.but(
            turn=self.next_seat(self.turn),
            turns_ended=self.turns_ended + 1,
            countdown=countdown,
            zones_fallen=self.zones_fallen + falls,
            disaster=falls,
            zones_were_set=self.zones_were_set and not falls,
            turn_untouched=falls,
            turn_begun=False,
            spent_this_turn=NOBODY,
        )

    def with_pieces(self, pieces: tuple[int, ...], in_battle: bool = False) -> Self:
        last = max(filter(None, self.exits), default=Exit(0, 0))
        now = Exit(last.order + 1, self.turns_ended + (not self.turn_untouched), in_battle)
        if self.finished and not any(pieces) and self.exits.index(last) not in self.left:
            now = last  # The winner's army turns out to have fallen with the last one.
        exits = tuple(None if n else e or now for n, e in zip(pieces, self.exits, strict=True))
        return self.but(pieces=pieces, exits=exits, finished=exits.count(None) <= 1)

    def after_losses(self, pieces: tuple[int, ...], before_turn: bool) -> Self:
        """If the seat to move was wiped out before it played, the turn passes without a count."""
        if not (before_turn and self._loses_mover(pieces) and any(pieces)):
            return self.with_pieces(pieces)
        after = self.but(turn_untouched=True).with_pieces(pieces)
        return after.but(turn=after.next_seat(self.turn), turn_untouched=self.turn_untouched)

    def leaves_turn_in_doubt(self, after: Any) -> bool:
        """The seat to move has gone out, and only the table knows whether it had played."""
        return self._loses_mover(after.pieces) and not (self.turn_begun or after.finished)

    def _loses_mover(self, pieces: tuple[int, ...]) -> bool:
        """If that ended the game nobody was asked, so it counts again when the game reopens."""
        return not pieces[self.turn] and (self.finished or self.pieces[self.turn] > 0)

    def seats_up_to(self, seat: int) -> list[int]:
        """Those that sit after the seat to move, and before that one."""
        count = len(self.seats)
        return [(self.turn + n) % count for n in range(1, (seat - self.turn) % count)]

    def may_have_played_before(self, seat: int) -> list[int]:
        """Seats on the way to that one which went out, unseen, since the last End turn."""
        return [
            other
            for other in self.seats_up_to(seat)
            if (went := self.exits[other]) and other not in self.left
            if went.turn > self.turns_ended and not went.in_battle
        ]

    def after_mover_acts(self) -> Self:
        return self.but(turn_untouched=False, turn_begun=True)

    def after_stone(self, seat: int) -> Self:
        if seat in self.spent_this_turn:
            raise Refused(
                _("{name} has already used a Power Stone this turn", name=self.name(seat))
            )
        return self.but(
            # A table need not count its stones, so one can be spent from an empty hand.
            stones=put(self.stones, seat, max(0, self.stones[seat] - 1)),
            stones_gone=self.stones_gone + 1,
            spent_this_turn=self.spent_this_turn | {seat},
        )

    def check_stone_on_board(self) -> None:
        if sum(self.stones) + self.stones_gone >= STONES:
            raise Refused(_("All {stones} Power Stones have been collected", stones=STONES))

    def corrected(self, what: str, value: Any) -> Self:
        if what == "countdown" and self.final_battle:
            raise Refused(_("There is no countdown in the final battle"))
        if what == "pieces":
            return self.with_pieces(value)
        if what == "zones_fallen":
            return self.but(
                zones_fallen=value, zones_were_set=True, disaster=False, turn_untouched=False
            )
        return super().corrected(what, value)

    def without(self, seat: int) -> Self:
        after = super().without(seat).with_pieces(put(self.pieces, seat, 0))
        if seat != self.turn or not after.standing:
            return after
        return after.with_turn(after.next_seat(seat))

    def alert(self, before: Self) -> Alert | None:
        if self.turns_ended == before.turns_ended:
            return None
        if self.disaster:
            return Alert.ALARM
        return Alert.NUDGE if self.turns_left(self.turn) == 1 else None

    def scores(self) -> tuple[int, ...]:
        return self.pieces

    def progress(self) -> int:
        return max(e.turn for e in self.exits if e) if self.finished else self.turns_ended + 1

    def outcome(self) -> Outcome:
        merits = [(0, e.order) if e else (1, self.pieces[s]) for s, e in enumerate(self.exits)]
        standings = tuple(
            Standing(place, note=self._fate(seat)) for seat, place in enumerate(places(merits))
        )
        is_shared = self.finished and len(Outcome(standings).winners) > 1
        wiped_out = _("The last armies fell together, so the win is shared")
        return Outcome(standings, wiped_out if is_shared else "")

    def _fate(self, seat: int) -> str:
        if went := self.exits[seat]:
            return (
                _("left in turn {turn}", turn=went.turn)
                if seat in self.left
                else _("out in turn {turn}", turn=went.turn)
            )
        return _("last one standing") if self.finished else _("still standing")

    def report(self) -> dict[str, Any]:
        return {
            "turn": self.turn,
            "countdown": None if self.final_battle else self.countdown,
            "zones_fallen": self.zones_fallen,
            "seats": [
                {"pieces": pieces, "out": not pieces, "moves_left": self.turns_left(seat)}
                for seat, pieces in enumerate(self.pieces)
            ],
        }


def in_turns(number: int, finished: bool) -> str:
    return ngettext("{n} turn", "{n} turns", number) if finished else _("turn {n}", n=number)


def start(setup: Setup) -> Reign:
    seats = len(setup.players)
    return Reign(
        setup=setup,
        turn=setup.first,
        countdown=COUNTDOWNS[0].of(setup),
        pieces=(ARMY.of(setup),) * seats,
        exits=(None,) * seats,
        stones=(0,) * seats,
    )
