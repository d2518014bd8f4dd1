"""The course of scoring a round: which form comes next, for whom, and what follows the last."""

from collections.abc import Sequence

from companion.basics.refusal import Refused
from companion.games.regime import track
from companion.games.regime.counting import Count, Counting
from companion.games.regime.entries import EndRound, Hand, Scoring, Totals, ending_if_last
from companion.games.regime.state import Regime, Round
from companion.games.regime.track import CALM, UNREST, Card
from companion.open_play import Detail, OpenPlay
from companion.ui.games.regime.count import CountForm
from companion.ui.games.regime.hand import HandForm
from companion.ui.games.regime.kept import drop_seat, kept_counting, kept_hands
from companion.ui.games.regime.revolution import REVOLUTION
from companion.ui.games.regime.rounds import AllRounds
from companion.ui.games.regime.standings import RoundStandings
from companion.ui.games.regime.whose_hand import WhoseHand
from companion.ui.toolkit import Screen, Stack
from language import N_, _, listed

# A stored play that does not mention this was scored by cards. Set-up switches it on for new ones.
COUNT_TOGETHER = Detail("totals", N_("Count together, not card by card"))


def all_rounds(play: OpenPlay[Regime], asked_by: int | None = None) -> AllRounds:
    def ask(seat: int, round_number: int, band: int) -> None:
        # The screen has no stack until it has been opened.
        RoundScoring(screen.stack, play).ask(seat, round_number, band)

    screen = AllRounds(play, asked_by, ask)
    return screen


def waiting_for(state: Regime, seats: list[int]) -> str:
    return _("Waiting for {names}", names=listed(state.short_name(seat) for seat in seats))


class RoundScoring:
    """Leads the table from form to form. The forms know it as their `Scorer`."""

    def __init__(self, stack: Stack, play: OpenPlay[Regime]) -> None:
        self._stack = stack
        self._play = play

    @property
    def due(self) -> list[int]:
        """Lists the seats that are still to be scored here, and not by their phones."""
        state = self._play.state
        if not track.is_full(state.now.track):
            return state.unscored  # No phone can reveal without the track.
        return [seat for seat in state.unscored if seat not in self._play.on_phones]

    # Opening a form

    def ask(self, seat: int, round_number: int | None = None, band: int = UNREST) -> None:
        """The band is where the correction of a counted score starts."""
        round_ = self._play.state.round(round_number)
        has_shown_cards = round_.cards(seat) is not None
        prefers_cards = has_shown_cards or not self._play.shows(COUNT_TOGETHER)
        if prefers_cards and track.is_full(round_.track):
            self._ask_cards(seat, round_)
        else:
            self._ask_count(seat, round_, band)

    def ask_first_due(self) -> None:
        if due := self.due:
            self.ask(due[0])

    def ask_next(self) -> None:
        """Asks a seat with a phone only when there is nobody else, and never guesses which."""
        unscored = self._play.state.unscored
        away = [seat for seat in unscored if seat in self._play.phones_away]
        likeliest = away or unscored
        if self.due:
            self.ask_first_due()
        elif len(likeliest) == 1:
            self.ask(likeliest[0])
        else:
            self._stack.open(WhoseHand(self._play, self))

    def resume(self) -> None:
        """Reopens the hand or the count that was being entered when the play was last open."""
        state = self._play.state
        for round_ in reversed(state.rounds):
            hands = kept_hands(self._play, round_.number)
            seats = [seat for seat in hands if seat in state.playing]
            has_hand = bool(seats) and track.is_full(round_.track)
            counting = kept_counting(self._play, round_)
            if counting and (self._play.shows(COUNT_TOGETHER) or not has_hand):
                self._open_count(round_, counting)
                return
            if has_hand:
                self._ask_cards(seats[-1], round_)
                return

    def switch_to_cards(self, form: Screen, seat: int, round_number: int) -> None:
        round_ = self._play.state.round(round_number)
        if not track.is_full(round_.track):
            raise Refused(_("Cards need the full track. Go back to fill it, or count"))
        if self._play.shows(COUNT_TOGETHER):
            self._play.switch(COUNT_TOGETHER)
        form.close()
        self._ask_cards(seat, round_)

    def switch_to_counting(self, form: Screen, seat: int, round_number: int) -> None:
        if not self._play.shows(COUNT_TOGETHER):
            self._play.switch(COUNT_TOGETHER)
        form.close()
        self._ask_count(seat, self._play.state.round(round_number))

    def _ask_count(self, seat: int, round_: Round, band: int = UNREST) -> None:
        """A count that the seat is already part of goes on from where it was left."""
        counting = kept_counting(self._play, round_) or self._undone_counting(round_)
        count = counting.counts.get(seat)
        if count is None and round_.is_scored(seat):
            # The seat keeps both of its numbers until it gives others.
            counting = counting.asking(seat, band)
        elif count is None or counting.asked is None:
            counting = counting.asking(seat, counting.band)
        self._open_count(round_, counting)

    def _open_count(self, round_: Round, counting: Counting) -> None:
        self._stack.open(CountForm(self._play, self, round_, counting))

    def _ask_cards(self, seat: int, round_: Round) -> None:
        hands = kept_hands(self._play, round_.number)
        cards = hands.get(seat) or self._undone_hand(seat, round_)
        self._stack.open(HandForm(self._play, self, seat, round_, cards))

    def _undone_hand(self, seat: int, round_: Round) -> tuple[Card, ...] | None:
        """Returns an undone hand, so that one wrong card does not cost all five."""
        for entry in self._undone_scores(round_):
            if isinstance(entry, Hand) and entry.seat == seat:
                return entry.cards
        return None

    def _undone_counting(self, round_: Round) -> Counting:
        """Starts a count in which undone totals have lost only their last number, the Calm."""
        counts = {}
        for entry in self._undone_scores(round_):
            if isinstance(entry, Totals):
                counts[entry.seat] = Count(entry.unrest)
        has_every_unrest = bool(counts) and all(seat in counts for seat in self.due)
        return Counting(asked=None, band=CALM if has_every_unrest else UNREST, counts=counts)

    def _undone_scores(self, round_: Round) -> list[Scoring]:
        """Lists the round's undone scores, for seats that are playing and have no other."""
        entries = [step.entry for change in self._play.undone for step in change.new]
        scores = [entry for entry in entries if isinstance(entry, Scoring)]
        seats = [seat for seat in self._play.state.playing if not round_.is_scored(seat)]
        return [entry for entry in scores if entry.round == round_.number and entry.seat in seats]

    # Taking scores

    def score_hand(self, form: Screen, hand: Hand) -> None:
        is_mending = self._play.state.round(hand.round).is_scored(hand.seat)
        has_ended_round = self._enter(hand)
        form.close()
        if has_ended_round:
            self.show_standings()
        elif self.due and not is_mending:
            later = [seat for seat in self.due if seat > hand.seat]
            clockwise = later or self.due
            self.ask(clockwise[0])

    def score_counts(self, form: Screen, counts: Sequence[Totals]) -> None:
        state = self._play.state
        # Corrections go first, so that the entry which ends the round is the last.
        corrections = [each for each in counts if state.round(each.round).is_scored(each.seat)]
        new_scores = [each for each in counts if each not in corrections]
        has_ended_round = False
        for totals in corrections + new_scores:
            has_ended_round = self._enter(totals)
        form.close()
        if has_ended_round:
            self.show_standings()

    def _enter(self, entry: Scoring) -> bool:
        """Enters one seat's score, and says whether that ended the round."""
        entry = ending_if_last(self._play.state, entry)
        round_ = self._play.state.round(entry.round)
        self._play.enter(entry)
        drop_seat(self._play, round_.number, entry.seat)
        return entry.ends_round

    # Ending the round

    def end_round(self) -> None:
        self._play.enter(EndRound())
        self.show_standings()

    def show_standings(self) -> None:
        """Shows the standings. The revolution waits for the table to leave them."""
        if not self._play.state.finished:
            self._stack.open_alone(RoundStandings(self._play, all_rounds(self._play)))
            self._stack.bottom.play_moment(REVOLUTION)
