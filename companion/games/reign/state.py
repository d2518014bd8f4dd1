"""The countdown, the turn, the armies and the Power Stones."""

from typing import Any, ClassVar, NamedTuple, Self

from msgspec.structs import replace

from companion.basics.refusal import Refused
from companion.games.base import Alert, HouseRule, Number, Outcome, Setup, Standing, State, put
from companion.games.ranking import places
from language import N_, _, ngettext

ZONES = 7
MOST_STONES = 24
MOST_PIECES = 30

FIRST_COUNTDOWN = HouseRule(
    "first_countdown", N_("First countdown"), 1, 30, default=11, unstated=11
)
SECOND_COUNTDOWN = HouseRule(
    "second_countdown", N_("Second countdown"), 1, 30, default=9, unstated=9
)
LATER_COUNTDOWNS = HouseRule(
    "later_countdowns", N_("Later countdowns"), 1, 30, default=7, unstated=7
)
COUNTDOWNS = (FIRST_COUNTDOWN, SECOND_COUNTDOWN, LATER_COUNTDOWNS)
ARMY = HouseRule("army", N_("Army size"), 1, MOST_PIECES, default=12, unstated=12)

NOBODY: frozenset[int] = frozenset()  # Every state shares this set, to keep long plays small.


class Exit(NamedTuple):
    """Records when a seat went out."""

    order: int  # Seats that went out together have the same.
    turn: int
    in_battle: bool = False  # The battle was refereed, so the device knows whose turn it was.


class Reign(State, frozen=True, kw_only=True):
    """Holds a play of Reign at one moment. The "mover" is the seat whose turn it is."""

    turn: int  # This is the mover's seat.
    countdown: int
    pieces: tuple[int, ...]
    exits: tuple[Exit | None, ...]  # A seat that is still standing has None.
    stones: tuple[int, ...]
    turns_ended: int = 0
    zones_fallen: int = 0
    disaster: bool = False  # A zone fell at the last End turn.
    zones_were_set: bool = False  # A correction set the fallen zones, and none has fallen since.
    turn_untouched: bool = False  # A zone has just fallen, and the mover has done nothing since.
    turn_begun: bool = False  # The mover is known to have played.
    turn_vouched_for: bool = False  # At some point the table has said whose turn it is.
    stones_gone: int = 0
    spent_this_turn: frozenset[int] = NOBODY  # These seats have used their one stone.

    numbers: ClassVar = {
        "countdown": Number(N_("The countdown"), 1, 30),
        "zones_fallen": Number(N_("The number of fallen zones"), 0, ZONES),
        "pieces": Number(N_("{name}’s pieces"), 0, MOST_PIECES),
        "stones": Number(N_("{name}’s Power Stones"), 0, MOST_STONES),
    }
    chart_title: ClassVar = N_("Armies from start to finish")

    # The seats

    @property
    def standing(self) -> list[int]:
        """Lists the seats that still have a piece."""
        return [seat for seat in self.seats if self.pieces[seat]]

    def check_standing(self, seat: int) -> None:
        self.check_seat(seat)
        if not self.pieces[seat]:
            raise Refused(_("{name} is already out", name=self.name(seat)))

    def next_seat(self, after: int) -> int:
        """Returns the next seat clockwise that is still standing."""
        standing = self.standing
        for seat in standing:
            if seat > after:
                return seat
        return standing[0]

    def seats_up_to(self, seat: int) -> list[int]:
        """Lists the seats that sit after the mover, and before that one."""
        seat_count = len(self.seats)
        distance = (seat - self.turn) % seat_count
        return [(self.turn + step) % seat_count for step in range(1, distance)]

    # The countdown

    @property
    def final_battle(self) -> bool:
        return self.zones_fallen == ZONES

    def full_countdown(self, zones_fallen: int) -> int:
        """Returns where the countdown starts once that many zones have fallen."""
        if zones_fallen == 0:
            return FIRST_COUNTDOWN.of(self.setup)
        if zones_fallen == 1:
            return SECOND_COUNTDOWN.of(self.setup)
        return LATER_COUNTDOWNS.of(self.setup)

    def turns_left(self, seat: int) -> int | None:
        """Returns how many turns the seat gets before the zone falls, the present one included.

        Returns None for a seat in the final battle, which has no countdown.
        """
        if not self.pieces[seat]:
            return 0
        if self.final_battle:
            return None
        turns_to_share = self.countdown
        if not self.pieces[self.turn]:
            # A seat that went out in its own turn still uses up that count.
            turns_to_share -= 1
        standing = self.standing
        before_mover = [other for other in standing if other < self.turn]
        turns_to_wait = (standing.index(seat) - len(before_mover)) % len(standing)
        own_turns = range(turns_to_wait, turns_to_share, len(standing))
        return len(own_turns)

    def turns_to_come(self) -> list[int]:
        """Lists whose each turn is, from the present one to the one that brings the zone down."""
        if self.final_battle:
            return []
        seats = [self.turn]
        while len(seats) < self.countdown:
            seats.append(self.next_seat(seats[-1]))
        return seats

    def may_have_fallen_early(self, countdown: int) -> bool:
        """Says whether the table, by setting this countdown, may mean that the zone has not fallen.

        A lower countdown has two explanations. Either some presses of End turn were missed, or
        there were too many, and the table is still counting down to the zone that fell here.
        """
        if self.zones_fallen == 0 or self.zones_were_set:
            return False
        missed = self.countdown - countdown
        too_many = self.full_countdown(self.zones_fallen) - missed
        # If in doubt it is worth asking, so the second may take twice as many mistakes.
        return too_many <= 2 * missed

    # The turn

    def with_turn(self, seat: int) -> Self:
        """Gives the turn to that seat, and leaves the countdown as it is."""
        return self.but(turn=seat, turn_begun=False, spent_this_turn=NOBODY)

    def started_by(self, seat: int) -> Self:
        """Corrects the first player, and moves the turn round the table by as many seats."""
        after = super().started_by(seat)
        if self.turn_vouched_for:
            return after
        mover = (self.turn + seat - self.setup.first) % len(self.seats)
        if not self.pieces[mover]:
            mover = self.next_seat(mover)
        return after.with_turn(mover)

    def after_turn(self) -> Self:
        countdown = self.countdown
        if not self.final_battle:
            countdown -= 1
        zones_fallen = self.zones_fallen
        zone_falls = countdown == 0
        if zone_falls:
            zones_fallen += 1
            countdown = self.full_countdown(zones_fallen)
        return self.but(
            turn=self.next_seat(self.turn),
            turns_ended=self.turns_ended + 1,
            countdown=countdown,
            zones_fallen=zones_fallen,
            disaster=zone_falls,
            zones_were_set=self.zones_were_set and not zone_falls,
            turn_untouched=zone_falls,
            turn_begun=False,
            spent_this_turn=NOBODY,
        )

    def after_mover_acts(self) -> Self:
        return self.but(turn_untouched=False, turn_begun=True)

    def may_have_played_before(self, seat: int) -> list[int]:
        """Lists the seats on the way to that one which may have gone out in their own turn."""
        return [other for other in self.seats_up_to(seat) if self._has_just_gone_out_unseen(other)]

    def _has_just_gone_out_unseen(self, seat: int) -> bool:
        """Says whether the seat went out since the last End turn, in nobody knows whose turn."""
        exit_ = self.exits[seat]
        if exit_ is None or seat in self.left:
            return False
        return exit_.turn > self.turns_ended and not exit_.in_battle

    # The armies

    def with_pieces(self, pieces: tuple[int, ...], in_battle: bool = False) -> Self:
        """Sets every army, notes who has gone out, and ends or reopens the game to match."""
        new_exit = self._new_exit(pieces, in_battle)
        exits: list[Exit | None] = []
        for army, earlier_exit in zip(pieces, self.exits, strict=True):
            if army:
                exits.append(None)
            else:
                exits.append(earlier_exit or new_exit)
        seats_standing = exits.count(None)
        return self.but(pieces=pieces, exits=tuple(exits), finished=seats_standing <= 1)

    def _new_exit(self, pieces: tuple[int, ...], in_battle: bool) -> Exit:
        """Returns the exit for any seat that goes out when the armies become these."""
        latest = max(filter(None, self.exits), default=Exit(order=0, turn=0))
        if self.finished and not any(pieces):
            last_out = self.exits.index(latest)
            if last_out not in self.left:
                # The winner's army turns out to have fallen with the last one.
                return latest
        # A disaster's toll belongs to the turn that brought the zone down.
        turn = self.turns_ended if self.turn_untouched else self.turns_ended + 1
        return Exit(latest.order + 1, turn, in_battle)

    def after_losses(self, pieces: tuple[int, ...], before_turn: bool) -> Self:
        """Sets every army. A mover wiped out before it played passes the turn without a count."""
        turn_passes = before_turn and self._loses_mover(pieces) and any(pieces)
        if not turn_passes:
            return self.with_pieces(pieces)
        # The turn counts as untouched for a moment, which dates the exit to the turn before.
        after = self.but(turn_untouched=True).with_pieces(pieces)
        return after.but(turn=after.next_seat(self.turn), turn_untouched=self.turn_untouched)

    def leaves_turn_in_doubt(self, after: "Reign") -> bool:
        """Says whether the mover goes out, and only the table knows whether it had played."""
        if self.turn_begun or after.finished:
            return False
        return self._loses_mover(after.pieces)

    def _loses_mover(self, pieces: tuple[int, ...]) -> bool:
        if pieces[self.turn]:
            return False
        # If its going out ended the game, nobody was asked. So it counts again on reopening.
        return self.pieces[self.turn] > 0 or self.finished

    def without(self, seat: int) -> Self:
        after = super().without(seat).with_pieces(put(self.pieces, seat, 0))
        if seat == self.turn and after.standing:
            return after.with_turn(after.next_seat(seat))
        return after

    # The Power Stones

    def check_no_stone_used(self, seat: int) -> None:
        if seat in self.spent_this_turn:
            raise Refused(
                _("{name} has already used a Power Stone this turn", name=self.name(seat))
            )

    def check_stone_on_board(self) -> None:
        collected = sum(self.stones) + self.stones_gone
        if collected >= MOST_STONES:
            raise Refused(_("All {stones} Power Stones have been collected", stones=MOST_STONES))

    def after_stone(self, seat: int) -> Self:
        """Spends one of the seat's stones. Raises Refused if it is the second in this turn."""
        self.check_no_stone_used(seat)
        # A table need not count its stones, so one can be spent from an empty hand.
        in_hand = max(0, self.stones[seat] - 1)
        return self.but(
            stones=put(self.stones, seat, in_hand),
            stones_gone=self.stones_gone + 1,
            spent_this_turn=self.spent_this_turn | {seat},
        )

    # Corrections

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
            return replace(number, high=max(0, MOST_STONES - in_other_hands))
        return number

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

    # What the table is told

    def alert(self, before: Self) -> Alert | None:
        if self.turns_ended == before.turns_ended:
            return None
        if self.disaster:
            return Alert.ALARM
        if self.turns_left(self.turn) == 1:
            return Alert.NUDGE
        return None

    def scores(self) -> tuple[int, ...]:
        return self.pieces

    def progress(self) -> int:
        if self.finished:
            return max(exit_.turn for exit_ in self.exits if exit_)
        return self.turns_ended + 1

    def outcome(self) -> Outcome:
        merits = [self._merit(seat) for seat in self.seats]
        standings = tuple(
            Standing(place, note=self._fate(seat)) for seat, place in enumerate(places(merits))
        )
        outcome = Outcome(standings)
        if self.finished and len(outcome.winners) > 1:
            return Outcome(standings, _("The last armies fell together, so the win is shared"))
        return outcome

    def _merit(self, seat: int) -> tuple[bool, int]:
        """Ranks those still standing by their armies, and then the rest by how late they fell."""
        exit_ = self.exits[seat]
        if exit_ is None:
            return True, self.pieces[seat]
        return False, exit_.order

    def _fate(self, seat: int) -> str:
        exit_ = self.exits[seat]
        if exit_ is None:
            return _("last one standing") if self.finished else _("still standing")
        if seat in self.left:
            return _("left in turn {turn}", turn=exit_.turn)
        return _("out in turn {turn}", turn=exit_.turn)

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
    if finished:
        return ngettext("{n} turn", "{n} turns", number)
    return _("turn {n}", n=number)


def start(setup: Setup) -> Reign:
    seat_count = len(setup.players)
    return Reign(
        setup=setup,
        turn=setup.first,
        countdown=FIRST_COUNTDOWN.of(setup),
        pieces=(ARMY.of(setup),) * seat_count,
        exits=(None,) * seat_count,
        stones=(0,) * seat_count,
    )
