"""What the score pad's boards share, and the board of a game with no scores."""

from collections.abc import Callable, Sequence
from functools import partial

from companion.basics.refusal import Refused
from companion.games.base import COLOURS
from companion.games.names import identity
from companion.games.setups import title_of
from companion.games.tally.entries import Join, Rejoin, WayOfWinning
from companion.games.tally.state import Tally
from companion.open_play import OpenPlay
from companion.ui.games.tally.ending import SIDES, end_game
from companion.ui.games.tally.sides import in_words, members_of
from companion.ui.screens.board import Board
from companion.ui.screens.keyboard import ask_name
from companion.ui.toolkit import Choice, Choose, Dial, NumberPad, Page, short, theme
from companion.ui.toolkit.layout import BODY, FOOTER, GAP, PAD, WIDE_KEY, Rect
from companion.ui.toolkit.theme import NORMAL
from language import _, figure, side_by_side


def menu(play: OpenPlay[Tally]) -> list[Choice]:
    if not play.state.is_won_by_score:
        return []
    lowest = play.state.sheet.winning != "lowest"
    label = _("Let lowest win") if lowest else _("Let highest win")
    return [Choice("way of winning", label, partial(play.enter, WayOfWinning(lowest)))]


class TallyBoard(Board[Tally]):
    def draw_header(self, page: Page) -> None:
        super().draw_header(page)
        if not self.play.journal:
            page.title = self.about()

    def about(self) -> str:
        return side_by_side(short(title_of(self.state.setup), 32), in_words(self.state.sheet))

    def menu(self) -> Sequence[Choice]:
        has_room = len(self.state.seats) < len(COLOURS) or self.state.left
        return [
            Choice("join", _("Add a player"), self._ask_who if has_room else None),
            Choice("end game", _("End game"), self.end_game, is_drastic=True),
        ]

    def end_game(self) -> None:
        end = partial(end_game, self, self.play)
        if self.has_scores() or not self.state.is_won_by_score:
            end()
            return
        answers = [
            Choice("end anyway", _("End anyway"), end),
            Choice("discard", _("Delete this game"), self._discard, is_drastic=True, on_lift=True),
        ]
        hint = _("If it is ended, it counts in Statistics")
        self.open(Choose(_("Nothing has been scored"), answers, hint))

    def has_scores(self) -> bool:
        sheet, steps = self.state.sheet, self.play.steps
        if sheet.scoring == "counter":
            return any(set(step.after.scores()) != {sheet.start} for step in steps)
        return bool(self.state.rows)

    def _discard(self) -> None:
        self.play.discard()
        self.routes.go_home()
        self.stack.notices.say(_("The game is deleted"))

    def _seat_of(self, name: str) -> int | None:
        state = self.state
        return next((it for it in state.seats if identity(state.name(it)) == identity(name)), None)

    def _ask_who(self) -> None:
        away = map(self.state.name, sorted(self.state.left))
        recent = [name for name in self.play.recent_names if self._seat_of(name) is None]
        self.open(ask_name(_("Who is joining?"), [*away, *recent], self._join))

    def _seat(self, name: str, entry: Callable[[int | None], Join | Rejoin]) -> None:
        """Rounds that were missed could win or lose the game, so the table says what they cost."""
        state, seat = self.state, self._seat_of(name)
        after = entry(None).apply(state)
        side = after.side_of(after.seats[-1] if seat is None else seat)
        has_total = state.sheet.scoring in ("counter", "rounds") and self.has_scores()
        if not has_total or side in state.sides_playing:
            self.play.enter(entry(None))
            return

        def enter(score: int | None) -> None:
            self.play.enter(entry(score))

        own, last, most = after.total(side) or 0, state.last_place_score, state.largest_start
        question = _("What score does {name} start from?", name=short(name))
        answers = [Choice("own score", figure(own), partial(enter, None))]
        if last is not None and state.sheet.is_ranked:
            label = _("Same as last place: {score}", score=figure(last))
            answers.append(Choice("last place", label, partial(enter, last)))
        pad = self.opening(NumberPad, Dial(question, 0, -most, most, enter))
        answers.append(Choice("another number", _("Another number…"), pad))
        self.stack.open_alone(Choose(question, answers))

    def _join(self, name: str) -> None:
        state, teams, seat = self.state, self.state.setup.teams, self._seat_of(name)
        if seat is not None:
            if seat not in state.left:
                raise Refused(_("Two players are called {name}", name=name))
            self._seat(state.name(seat), partial(Rejoin, seat))
            return
        if len(state.seats) == len(COLOURS):
            raise Refused(_("Every seat is taken: only someone who left can join"))
        if not teams:
            self._seat(name, partial(Join, name, 0))
            return
        answers = []
        for team in sorted(set(teams)):
            side, join = teams.index(team), partial(self._seat, name, partial(Join, name, team))
            label = side_by_side(state.side_name(side), members_of(state, side, 3))
            answers.append(Choice(f"team {team}", label, join))
        self.stack.open_alone(Choose(_("Which team does {name} join?", name=short(name)), answers))

    def draw_target(self, page: Page, rect: Rect) -> None:
        page.box(rect, theme.WARNING)
        words = _("The target of {n} is reached", n=self.state.sheet.target)
        page.text(rect.inset(GAP), words, NORMAL, theme.INK, bold=True, name="target")


class NoScoresBoard(TallyBoard):
    def draw(self, page: Page) -> None:
        self.draw_header(page)
        teams = self.state.setup.teams
        for rect, seat in self.tiles(page, BODY, self.state.seats, SIDES):
            page.box(rect)
            name, about = rect.inset(PAD).across(5, 2)
            page.person(name, self.person(seat))
            team = _("team {n}", n=teams[seat]) if teams else ""
            page.note(about, _("has left") if seat in self.state.left else team, align="right")
        words, end = FOOTER.across(1, WIDE_KEY)
        page.note(words.inset(GAP), _("No scores: at the end, say who won"), NORMAL)
        page.main_key(end, "end game", _("End game"), self.end_game)
