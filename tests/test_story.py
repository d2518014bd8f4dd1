"""The sentence on the results is true, by scores that are worked out here in another way."""

import contextlib
import random
import re
from collections import Counter

import pytest

from companion.basics.refusal import Refused
from companion.games.base import Setup
from companion.games.common import Correct, Leave
from companion.games.ragami import entries as ragami
from companion.games.reign.battle import Battle
from companion.games.reign.entries import CountArmies, Lose, Out
from companion.games.score_sheet import Category, ScoreSheet
from companion.games.tally.entries import Add, Finish, Join, Score, WayOfWinning
from companion.play import Play
from companion.reports.story import story_of
from tests.plays import NAMES, TWELVE, play_of, random_entry, random_play
from tests.scenes.endings import pad_setup, regime_rounds

COUNTER = ScoreSheet()
ROUNDS = ScoreSheet("rounds")
HEARTS = ScoreSheet("rounds", "lowest")


def story(play):
    return story_of(play.steps, play.state.outcome())


def pad_story(sheet, players, *entries):
    return story(Play(pad_setup(NAMES[:players], sheet), [*entries, Finish()]))


def laps(*amounts):
    return [Add(seat, amount) for lap in amounts for seat, amount in enumerate(lap)]


def rows(*scores, first=0):
    return [
        Score(seat, row, score)
        for row, boxes in enumerate(scores, start=first)
        for seat, score in enumerate(boxes)
    ]


def losses(*seats):
    return [Lose(seat, before_turn=False) for seat in seats]


# Plays by hand


@pytest.mark.parametrize(
    ("sheet", "players", "entries", "sentence"),
    [
        (COUNTER, 2, laps((9, 1), (9, 1), (9, 1)), "Never behind, from start to finish"),
        (COUNTER, 2, laps((1, 9), (1, 9), (30, 1)), "Came back from 16 points behind to win"),
        (COUNTER, 2, laps((10, 9)), "Won by just 1 point"),
        (COUNTER, 2, laps((250, 246)), "Won by just 4 points"),
        (COUNTER, 2, laps((9, 9)), "Tied on 9, so the win is shared"),
        (HEARTS, 2, rows((1, 9), (1, 9), (1, 9)), "In the lead after every round"),
        (HEARTS, 3, rows((9, 1, 2), (9, 1, 2), (0, 26, 26)),
         "From last after round 2 to first at the end"),
        (ROUNDS, 2, [*rows((1, 9), (1, 9), (1, 9)), WayOfWinning(lowest_wins=True)],
         "In the lead after every round"),
        (ROUNDS, 2, [*rows((1, 90), (9, 1), (9, 1)), Score(1, 0, 0)],
         "In the lead after every round"),
    ],
)  # fmt: skip
def test_the_score_pad_has_each_kind_of_sentence(sheet, players, entries, sentence):
    assert pad_story(sheet, players, *entries) == sentence


BY_CATEGORY = ScoreSheet("categories", categories=tuple(map(Category, "ABC")))
NO_STORY = {
    "only the final scores": (COUNTER, 2, laps((70, 92))),
    "the winner's final score first": (COUNTER, 2, laps((92, 70))),
    "a slip that was set right": (
        COUNTER, 2, [*laps((5, 500), (5, 1), (5, 1)), Correct("score", 7, 1)]),
    "a slip that was taken away": (
        COUNTER, 2, [*laps((5, 500), (5, 1), (5, 1)), Add(1, -495)]),
    "a leader who left": (
        COUNTER, 3, [*laps((4, 5, 90), (9, 5, 9), (9, 5, 9)), Leave(2)]),
    "everyone else left": (COUNTER, 2, [*laps((9, 1), (9, 1), (9, 1)), Leave(1)]),
    "a missing score": (ROUNDS, 2, rows((9, 1), (9, None), (9, 1), (9, 1))),
    "level after a round": (ROUNDS, 2, rows((5, 5), (9, 1), (9, 1))),
    "a latecomer who won": (
        HEARTS, 2, [*rows((9, 9)), Join("Cy"), *rows((9, 9, 1), (9, 9, 1), (9, 9, 1), first=1)]),
    "categories, which have no order": (BY_CATEGORY, 2, rows((1, 9), (1, 9), (30, 1))),
}  # fmt: skip


@pytest.mark.parametrize("case", NO_STORY)
def test_nothing_is_said_of_what_only_seems_so(case):
    sheet, players, entries = NO_STORY[case]
    assert pad_story(sheet, players, *entries) == ""


def test_ragami_tells_of_its_rounds_and_its_bonuses():
    opening = [ragami.Vp(0, 20), ragami.Vp(1, 9), *[ragami.NextRound(1)] * 3]
    ending = [ragami.Vp(2, 12), ragami.Resolve(2, 5), ragami.Finish((0, 0, 0))]
    play = play_of("ragami", 3, *opening, *ending)
    assert story(play) == "From last after round 3 to first on the bonuses"
    renumbered = play_of("ragami", 3, *opening, Correct("round", 6), *ending)
    assert story(renumbered) == "Won on the bonuses, from 3 VP behind"


def test_regime_calls_nobody_last_who_led_with_the_bonuses():
    counts = [(5, 6), (6, 3), (6, 3)]
    play = play_of("regime", 3, *regime_rounds(counts, counts, counts), first_bonus=9)
    assert story(play) == "Won on the bonuses, from 6 points behind"


def test_reign_tells_only_of_armies_that_were_counted():
    counted = play_of("reign", 2, *losses(0, 0, 0, *[1] * 5), army=5)
    assert story(counted) == "Came back from 3 pieces behind to win"
    assert story(play_of("reign", 2, *losses(0, 0, 0), Out((1,)), army=5)) == ""
    battle = Battle(0, 1, (3, 1), (6, 1), (0, 0))
    assert story(play_of("reign", 2, battle, battle, battle, army=3)) == ""
    close = play_of("reign", 2, CountArmies((1, 2)), *losses(1, 1))
    assert story(close) == "Won with a single piece left"


# Plays from a seed


def orderly_pad_play(rng):
    """Plays round the table, with a stray entry of any kind now and then."""
    scoring = rng.choice(["counter", "rounds"])
    teams = rng.choice([0, 0, 2, 3])
    sheet = ScoreSheet(scoring, rng.choice(["highest", "lowest"]), teams=bool(teams))
    play = Play(pad_setup(TWELVE[: rng.randint(3, 7)], sheet, teams=teams))
    for row in range(rng.randint(1, 8)):
        for side in play.state.sides_playing:
            amount = rng.randint(1, 20)
            with contextlib.suppress(Refused):
                play.do(Add(side, amount) if scoring == "counter" else Score(side, row, amount))
        if rng.random() < 0.25:
            seat = rng.choice(play.state.seats)
            late = Join(f"Late {row}", min(1, teams), rng.choice([None, 30]))
            strays = [Leave(seat), late, Correct("score", 9, seat), random_entry(play.state, rng)]
            with contextlib.suppress(Refused):
                play.do(rng.choice(strays))
    if not play.state.finished:
        play.do(Finish())
    return play


def counted_reign_play(rng):
    play = play_of("reign", rng.randint(2, 4), army=rng.randint(3, 12))
    while not play.state.finished:
        is_stray = rng.random() < 0.2
        loss = Lose(rng.choice(play.state.standing), before_turn=False)
        with contextlib.suppress(Refused):
            play.do(random_entry(play.state, rng) if is_stray else loss)
    return play


class Facts:
    """Reads a play's scores straight from its states. More is better in each list by seat."""

    def __init__(self, play):
        self.play = play
        self.end = end = play.state
        self.standings = end.outcome().standings
        self.sign = -1 if play.game.winning(end.setup) == "lowest" else 1
        winners = end.outcome().winners
        self.winner = winners[0]
        self.others = [seat for seat in end.seats if seat not in winners]
        self.rivals = [seat for seat in self.others if self.has_finished(seat)]
        self.is_by_rounds = bool(end.milestones())

    def has_finished(self, seat):
        teams = self.end.setup.teams or self.end.seats
        return any(teams[other] == teams[seat] for other in self.end.playing)

    def after_round(self, number):
        end = self.end
        if end.setup.game == "ragami":
            rounds = [step for step in self.play.steps if isinstance(step.entry, ragami.NextRound)]
            last = [step for step in rounds if step.before.round == number][-1]
            return dict(enumerate(last.before.vp))
        if end.setup.game == "regime":
            return {seat: score.points for seat, score in enumerate(end.sums(number))}
        allowances = tuple(given for given in end.allowances if given.row < number)
        then = end.but(rows=end.rows[:number], allowances=allowances)
        totals = {seat: then.total(then.side_of(seat)) for seat in end.seats}
        return {seat: self.sign * total for seat, total in totals.items() if total is not None}

    def history(self):
        if self.is_by_rounds:
            return [self.after_round(row + 1) for row in range(len(self.end.milestones()))]
        states = [step.after for step in self.play.steps]
        return [dict(enumerate(self.sign * n for n in state.scores())) for state in states]

    def since_last_correction(self):
        history = self.history()
        if self.is_by_rounds:
            return history
        first = 0
        for index, step in enumerate(self.play.steps):
            if isinstance(step.entry, Correct) and step.before.scores() != step.after.scores():
                first = index
        return history[first:]

    def lead(self, scores, over):
        theirs = [scores[seat] for seat in over if seat in scores]
        return scores[self.winner] - max(theirs) if theirs and self.winner in scores else None

    def totals(self):
        totals = {seat: standing.total for seat, standing in enumerate(self.standings)}
        return {seat: self.sign * total for seat, total in totals.items() if total is not None}

    def behind_before_bonuses(self):
        return -self.lead(dict(enumerate(self.end.scores())), self.rivals)

    # Each of these says whether a sentence is true.

    def was_last(self, number):
        scores = self.after_round(number)
        theirs = [scores[seat] for seat in self.others if seat in scores]
        return len(theirs) > 1 and scores[self.winner] < min(theirs)

    def was_last_and_behind(self, number):
        return self.was_last(number) and self.behind_before_bonuses() > 0

    def won_on_bonuses(self, amount):
        return self.behind_before_bonuses() == amount > 0

    def came_back(self, amount):
        leads = [self.lead(scores, self.rivals) for scores in self.since_last_correction()]
        if self.end.setup.game == "regime":  # It gives the lesser of two ways to be behind.
            return min(leads) <= -amount < 0
        return amount > 0 and -amount in leads

    def won_by(self, amount):
        return self.lead(self.totals(), self.rivals) == amount

    def has_one_piece(self):
        return self.end.pieces[self.winner] == 1

    def led_every_round(self):
        return all(self.lead(scores, self.others) > 0 for scores in self.history())

    def was_never_behind(self):
        return all(self.lead(scores, self.others) >= 0 for scores in self.history())

    def was_tied(self):
        tied = [seat for seat in self.end.seats if seat != self.winner]
        return any(self.standings[seat].total == self.standings[self.winner].total for seat in tied)


AMOUNT = r"(\d+) (?:points?|VP|pieces?)"
CLAIMS = {
    r"From last after round (\d+) to first on the bonuses": Facts.was_last_and_behind,
    r"From last after round (\d+) to first at the end": Facts.was_last,
    rf"Won on the bonuses, from {AMOUNT} behind": Facts.won_on_bonuses,
    rf"Came back from {AMOUNT} behind to win": Facts.came_back,
    rf"Won by just {AMOUNT}": Facts.won_by,
    r"Won with a single piece left": Facts.has_one_piece,
    r"In the lead after every round": Facts.led_every_round,
    r"Never behind, from start to finish": Facts.was_never_behind,
    r"Tied on .*|The last armies fell together.*": Facts.was_tied,
}


def seeded_plays(count):
    for seed in range(count):
        rng = random.Random(seed)
        for game in ("reign", "regime", "ragami", "tally"):
            yield seed, random_play(rng, game)
        yield seed, counted_reign_play(rng)
        for _ in range(4):
            yield seed, orderly_pad_play(rng)


def test_every_sentence_about_a_random_play_is_true(long_run):
    seen = Counter()
    for seed, play in seeded_plays(3000 if long_run else 200):
        sentence = story(play) if play.state.finished else ""
        if not sentence:
            continue
        [pattern] = [pattern for pattern in CLAIMS if re.fullmatch(pattern, sentence)]
        numbers = map(int, re.fullmatch(pattern, sentence).groups())
        assert CLAIMS[pattern](Facts(play), *numbers), (seed, play.setup, sentence)
        seen[pattern] += 1
        seen[play.setup.game] += 1
    assert set(seen) == {*CLAIMS, "reign", "regime", "ragami", "tally"}


def test_a_game_without_places_has_no_sentence():
    picked = Setup("tally", NAMES[:2], sheet=ScoreSheet(winning="picked"))
    assert story(Play(picked, [*laps((9, 1), (9, 1), (9, 1)), Finish((0,))])) == ""
