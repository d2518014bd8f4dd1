"""The course of scoring a round: which form comes next, for whom, and what follows the last."""

from companion.basics.refusal import Refused
from companion.games.regime import track
from companion.games.regime.entries import EndRound, Hand, Scoring, ending_if_last
from companion.games.regime.state import Regime, Round
from companion.games.regime.track import Card
from companion.open_play import Detail, OpenPlay
from companion.ui.games.regime.count import CountForm
from companion.ui.games.regime.hand import HandForm
from companion.ui.games.regime.kept_hands import drop_hand, kept_hands
from companion.ui.games.regime.rounds import AllRounds
from companion.ui.games.regime.standings import RoundStandings
from companion.ui.toolkit import Screen, Stack, short
from language import N_, _, listed

COUNT_TOGETHER = Detail("totals", N_("Count together, not card by card"))


def all_rounds(play: OpenPlay[Regime], asked_by: int | None = None) -> AllRounds:
    def ask(seat: int, round_number: int) -> None:
        # The screen has no stack until it has been opened.
        RoundScoring(screen.stack, play).ask(seat, round_number)

    screen = AllRounds(play, asked_by, ask)
    return screen


def waiting_for(state: Regime, seats: list[int]) -> str:
    return _("Waiting for {names}", names=listed(short(state.name(seat)) for seat in seats))


class RoundScoring:
    """Leads the table from form to form. The forms know it as their `Scorer`."""

    def __init__(self, stack: Stack, play: OpenPlay[Regime]) -> None:
        self._stack = stack
        self._play = play

    @property
    def due(self) -> list[int]:
        """Lists the seats that are still to be scored here, and not by their phones."""
        return [seat for seat in self._play.state.unscored if seat not in self._play.on_phones]

    # Opening a form

    def ask(self, seat: int, round_number: int | None = None) -> None:
        round_ = self._play.state.round(round_number)
        has_shown_cards = round_.cards(seat) is not None
        prefers_cards = has_shown_cards or not self._play.shows(COUNT_TOGETHER)
        if prefers_cards and track.is_full(round_.track):
            self._ask_cards(seat, round_)
        else:
            self._ask_count(seat, round_)

    def ask_first_due(self) -> None:
        if due := self.due:
            self.ask(due[0])

    def resume(self) -> None:
        """Reopens the hand that was being entered when the play was last open, if any."""
        state = self._play.state
        kept = kept_hands(self._play)
        for round_ in reversed(state.rounds):
            hands = kept.get(round_.number, {})
            seats = [seat for seat in hands if seat in state.playing]
            if seats and track.is_full(round_.track):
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

    def _ask_count(self, seat: int, round_: Round) -> None:
        self._stack.open(CountForm(self._play, self, seat, round_))

    def _ask_cards(self, seat: int, round_: Round) -> None:
        hands = kept_hands(self._play).get(round_.number, {})
        cards = hands.get(seat) or self._undone_hand(seat, round_)
        self._stack.open(HandForm(self._play, self, seat, round_, cards))

    def _undone_hand(self, seat: int, round_: Round) -> tuple[Card, ...] | None:
        """Returns an undone hand, so that one wrong card does not cost all five."""
        if round_.is_scored(seat):
            return None
        for change in self._play.undone:
            for step in change.new:
                entry = step.entry
                if isinstance(entry, Hand) and entry.seat == seat and entry.round == round_.number:
                    return entry.cards
        return None

    # Taking a score

    def score(self, form: Screen, entry: Scoring) -> int | None:
        """Enters the score. Returns the seat to ask next, or closes the form and returns None."""
        entry = ending_if_last(self._play.state, entry)
        round_ = self._play.state.round(entry.round)
        next_seat = self._seat_to_ask_after(form, entry.seat, round_)
        self._play.enter(entry)
        drop_hand(self._play, round_.number, entry.seat)
        if next_seat is None:
            form.close()
            if entry.ends_round:
                self.show_standings()
        return next_seat

    def _seat_to_ask_after(self, form: Screen, seat: int, round_: Round) -> int | None:
        """Returns the next seat clockwise that is due. Call it before entering the score."""
        is_mending_a_hand = round_.is_scored(seat) and not isinstance(form, CountForm)
        if is_mending_a_hand or self._play.state.has_ended(round_):
            return None
        due = self.due
        later = [other for other in due if other > seat]
        earlier = [other for other in due if other < seat]
        clockwise = later + earlier
        return clockwise[0] if clockwise else None

    # Ending the round

    def end_round(self) -> None:
        self._play.enter(EndRound())
        self.show_standings()

    def show_standings(self) -> None:
        if not self._play.state.finished:
            self._stack.open_alone(RoundStandings(self._play, all_rounds(self._play)))
