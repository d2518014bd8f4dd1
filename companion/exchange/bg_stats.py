"""Plays from a BG Stats export, as plays of the score pad."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.basics import sums
from companion.basics.refusal import Refused
from companion.games.base import Setup
from companion.games.names import (
    LONGEST_NAME,
    LONGEST_TITLE,
    distinct,
    identity,
    is_stand_in,
    numbered,
    told_apart,
)
from companion.games.score_sheet import ScoreSheet
from companion.games.setups import title_on_record, with_every_rule
from companion.games.tally.entries import Finish, Score
from companion.games.tally.state import LARGEST_SCORE
from companion.play import Play
from companion.sheets.sheet_files import shipped
from companion.storage import labels
from companion.storage.preferences import RECENT, Preferences, SavedGame, latest_first
from companion.storage.stored import LATEST_START, UNFILED, Copy, PlayInfo
from language import CONTROLS, _, grouped, ngettext

# Any of these at the top of a file shows that it is an export. Keys come in lower case.
KEYS = (
    "players",
    "games",
    "locations",
    "challenges",
    "tags",
    "groups",
    "userinfo",
    "about",
    "deletedobjects",
)
MOST_ITEMS = 100_000  # in each list
PREFIX = "bgstats-"
DAY = 86_400
LONGEST_SUM = 1000


PlayerId = int | str | None


class Logged(NamedTuple):
    """A play from another app's log. It is added once, and never merged."""

    copy: Copy
    notes: str = ""  # which may hold the id that it went out with


class Lenient(Struct, rename=lambda name: name.replace("_", ""), gc=False):
    """Any field may be missing or null, and any other is ignored."""


L = TypeVar("L", bound=Lenient)


class PlayerOrGame(Lenient):
    """A player or a game."""

    id: int | str | None = None
    name: str | int | None = None
    is_anonymous: bool | None = None
    highest_wins: bool | None = None
    no_points: bool | None = None
    cooperative: bool | None = None


class LoggedSeat(Lenient):
    player_ref_id: int | str | None = None
    anonymous_name: str | None = None
    score: str | int | float | None = None
    winner: bool | None = None
    team: str | int | None = None


class LoggedPlay(Lenient):
    uuid: str | None = None
    game_ref_id: int | str | None = None
    play_date: str | None = None
    duration_min: float | None = None
    uses_teams: bool | None = None
    ignored: bool | None = None
    meta_data: Any = None
    player_scores: list[LoggedSeat] | None = None


KINDS: dict[str, type[Lenient]] = {
    "plays": LoggedPlay,
    "players": PlayerOrGame,
    "games": PlayerOrGame,
}


def is_a_play(fields: Any) -> bool:
    return isinstance(fields, dict) and not fields.keys().isdisjoint(("gamerefid", "playerscores"))


class Roster:
    """Gives each player one name for all of their plays, which no other player has."""

    def __init__(
        self, players: Iterable[PlayerOrGame], seen_as: Counter[tuple[PlayerId, str]]
    ) -> None:
        """`seen_as` counts the names that each player has here, in plays imported before."""
        by_id = {player.id: player for player in players if player.id is not None}
        # They go in order of id, so that a later export with more players gives the same names.
        ids = sorted(by_id, key=lambda id_: (len(str(id_)), str(id_)))
        self._written: dict[PlayerId, str] = {
            id_: _tidy(by_id[id_].name, LONGEST_NAME) for id_ in ids
        }
        self._names: dict[PlayerId, str] = {}
        self._taken: set[str] = set()
        people = [id_ for id_ in ids if self._written[id_] and not by_id[id_].is_anonymous]
        self._keep_names(people, seen_as)
        for id_ in people:
            self._offer(id_, self._written[id_])
        numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(2))
        for id_ in people:
            name = self._written[id_]
            while id_ not in self._names:
                self._offer(id_, numbered(name, next(numbers[identity(name)])))

    def _keep_names(
        self, people: Iterable[PlayerId], seen_as: Counter[tuple[PlayerId, str]]
    ) -> None:
        """Whoever is here already keeps their name, though they be renamed here or in the log."""
        known = set(people)
        newcomers = known - {id_ for id_, _name in seen_as}
        newcomers_names = {identity(self._written[id_]) for id_ in newcomers}
        claims = [
            (times, identity(name) == identity(self._written[id_]), id_, name)
            for (id_, name), times in seen_as.items()
            if id_ in known
        ]
        claims.sort(key=lambda claim: claim[:2], reverse=True)
        for times, is_as_written, id_, name in claims:
            if times == 1 and not is_as_written and identity(name) in newcomers_names:
                # That one play may be either's. Two names can be joined later, and one cannot part.
                self._taken.add(identity(name))
            else:
                self._offer(id_, name)

    def _offer(self, id_: PlayerId, name: str) -> None:
        if id_ not in self._names and identity(name) not in self._taken:
            self._names[id_] = name
            self._taken.add(identity(name))

    def seated(self, seats: list[LoggedSeat]) -> tuple[tuple[str, ...], tuple[int, ...]]:
        """Returns each seat's name, and the anonymous seats, such as a player's second one."""
        ids = [seat.player_ref_id for seat in seats]
        names = []
        for seat, id_ in enumerate(ids):
            is_second_seat = id_ in ids[:seat]
            names.append("" if is_second_seat else self._names.get(id_, ""))
        anonymous = tuple(seat for seat, name in enumerate(names) if not name)
        for seat in anonymous:
            name = _tidy(seats[seat].anonymous_name, LONGEST_NAME) or self._written.get(ids[seat])
            names[seat] = told_apart(name or "Unknown", names)
        return tuple(names), anonymous


class Export:
    """Takes the file's lists in any order, and then gives its plays."""

    def __init__(self) -> None:
        self.lists: dict[str, list[Any]] = {}
        self._left_out: list[str] = []
        self._saved_games: list[SavedGame] = []
        self._tables: list[list[str]] = []
        self._unreadable: list[tuple[int, LoggedPlay, str]] = []  # plays, by their number
        self._blanks = self._bad_fields = 0

    def take(self, key: str, items: Iterable[Any]) -> None:
        kind = KINDS.get(key)
        kept = self.lists.setdefault(key, [])
        for number, fields in enumerate(items, start=1):
            if number > MOST_ITEMS:
                raise Refused(
                    _("`{key}` may hold {n} at most", key=key[:40], n=grouped(MOST_ITEMS))
                )
            try:
                kept += [self._read(fields, kind)] if kind else []
            except msgspec.ValidationError as cause:
                if kind is LoggedPlay and isinstance(fields, dict):
                    about = self._read(fields | {"playerscores": None}, LoggedPlay)
                    self._unreadable.append((number, about, str(cause)))
                else:
                    self._leave_out(f"`{key}`, number {number}", cause)

    def _read(self, fields: Any, kind: type[L]) -> L:
        """A field of the wrong type is absent, but a play's seats must be a list of objects."""
        with suppress(msgspec.ValidationError):
            return msgspec.convert(fields, kind, strict=False)
        sound = {}
        for key, value in fields.items() if isinstance(fields, dict) else ():
            if key not in kind.__struct_encode_fields__ or value == "":
                continue
            if key == "playerscores":
                is_list = isinstance(value, list)
                sound[key] = [self._read(seat, LoggedSeat) for seat in value] if is_list else value
                continue
            try:
                msgspec.convert({key: value}, kind, strict=False)
                sound[key] = value
            except msgspec.ValidationError:
                self._bad_fields += 1
        return msgspec.convert(sound if isinstance(fields, dict) else fields, kind, strict=False)

    def _leave_out(self, what: str, cause: object) -> None:
        self._left_out.append(_("left out {what}: {cause}", what=what, cause=cause))

    def plays(
        self, stored: Callable[[str], PlayInfo | None] = lambda id_: None
    ) -> Iterator[Logged]:
        """`stored` finds a play that was imported before, which shows who its players are here."""
        plays = self._plays_by_id()
        roster = Roster(self.lists["players"], _names_here(plays, stored))
        games = {game.id: game for game in self.lists["games"]}
        for number, play, fault in self._unreadable:
            game = games.get(play.game_ref_id, PlayerOrGame())
            is_named = game.name or play.play_date
            self._leave_out(
                _in_words(play, game) if is_named else f"`plays`, number {number}", fault
            )
        for id_, play in plays.items():
            game = games.get(play.game_ref_id, PlayerOrGame())
            try:
                copy = self._copy(id_, play, game, _title(game), roster)
            except Refused as cause:
                self._leave_out(_in_words(play, game), cause)
                continue
            self._remember(copy.info, game)
            yield Logged(copy, str(play.meta_data))

    def _plays_by_id(self) -> dict[str, LoggedPlay]:
        """The oldest comes first."""
        plays = {}
        seen: Counter[str] = Counter()
        for play in sorted(self.lists["plays"], key=lambda play: play.play_date or ""):
            id_ = _tidy(play.uuid, 64) or f"{crc32(ascii(play).encode()):08x}"
            seen[id_] += 1
            if seen[id_] > 1:
                id_ += f"-{seen[id_]}"
            plays[PREFIX + id_] = play
        return plays

    def _remember(self, info: PlayInfo, game: PlayerOrGame) -> None:
        setup = info.setup
        seated = enumerate(setup.players)
        self._tables.append([name for seat, name in seated if seat not in info.anonymous])
        sheet = None if identity(setup.title) in shipped() else _usual_sheet(game, setup)
        self._saved_games.append(SavedGame(setup.title, sheet))

    def preferences(self) -> Preferences:
        """Returns the names and the games of the plays that have been read, the latest first."""
        names = (name for table in reversed(self._tables) for name in table)
        return Preferences(
            names=distinct((name for name in names if not is_stand_in(name)), RECENT),
            games=latest_first(reversed(self._saved_games)),
        )

    def remarks(self) -> Iterator[str]:
        """Says what could not be taken from the plays that have been read."""
        yield from self._left_out
        if self._bad_fields:
            yield ngettext(
                "{n} field has the wrong type, and is read as missing",
                "{n} fields have the wrong type, and are read as missing",
                self._bad_fields,
            )
        if self._blanks:
            yield ngettext(
                "{n} score is no whole number or sum, and is left blank",
                "{n} scores are no whole number or sum, and are left blank",
                self._blanks,
            )

    def _copy(
        self, id_: str, logged: LoggedPlay, game: PlayerOrGame, title: str, roster: Roster
    ) -> Copy:
        seats = logged.player_scores or [LoggedSeat()]
        names, anonymous = roster.seated(seats[:13])  # One too many is enough to be refused.
        scores = [_score(seat.score) for seat in seats]
        team_names = (
            list(dict.fromkeys(str(seat.team) for seat in seats[:13])) if logged.uses_teams else []
        )
        teams = (
            tuple(team_names.index(str(seat.team)) + 1 for seat in seats[:13])
            if len(team_names) > 1
            else ()
        )
        winners = [number for number, seat in enumerate(seats) if seat.winner]
        setup = Setup("tally", names, title=title, teams=teams)
        is_together = bool(game.cooperative) or (len(team_names) == 1 < len(seats))
        play = _play_of(setup, _sheets(game, bool(teams), is_together, scores), scores, winners)
        self._blanks += sum(
            score is None and bool(_tidy(seat.score, 9))
            for seat, score in zip(seats, scores, strict=True)
        )
        minutes = logged.duration_min or 0
        seconds = round(60 * minutes) if 0 < minutes < 10**6 else 0
        info = PlayInfo(
            id_,
            play.setup,
            _time(logged.play_date),
            UNFILED,
            seconds=seconds,
            ignored=bool(logged.ignored),
            anonymous=anonymous,
        )
        return Copy.of(info, play)


def _names_here(
    plays: dict[str, LoggedPlay], stored: Callable[[str], PlayInfo | None]
) -> Counter[tuple[PlayerId, str]]:
    """Counts the names that each player's seats have in the plays that are here already."""
    seen_as: Counter[tuple[PlayerId, str]] = Counter()
    renamed = set()
    for id_, play in plays.items():
        info = stored(id_)
        if info is None:
            continue
        seats = play.player_scores or []
        logged = [(_score(seat.score), bool(seat.winner)) for seat in seats]
        # If the play has been edited in the log since, its seats may be other people's.
        if logged != _results(info):
            continue
        for number, (seat, name) in enumerate(zip(seats, info.final_setup.players, strict=True)):
            if number not in info.anonymous:
                seen_as[seat.player_ref_id, name] += 1
                if labels.of_seat(number) in info.revisions:
                    renamed.add((seat.player_ref_id, name))
    for player_and_name in renamed:
        if seen_as[player_and_name] == 1:  # That may have been a correction of one play alone.
            del seen_as[player_and_name]
    return seen_as


def _title(game: PlayerOrGame) -> str:
    return _tidy(game.name, LONGEST_TITLE) or "Unknown game"


def _in_words(play: LoggedPlay, game: PlayerOrGame) -> str:
    return f"{_title(game)}, {_tidy(play.play_date, 40) or _('no date')}"


def _sheets(
    game: PlayerOrGame, has_teams: bool, is_together: bool, scores: list[int | None]
) -> list[ScoreSheet]:
    """The ways in which a play may have been scored, the most telling first."""
    has_scores = any(score is not None for score in scores)
    picked = ScoreSheet("rounds" if has_scores else "none", "picked")
    ranked = replace(
        picked, winning="lowest" if game.highest_wins is False else "highest", teams=has_teams
    )
    together = [replace(picked, winning="together")] * (is_together and not has_teams)
    return [*together, *[ranked] * has_scores, *[replace(picked, teams=True)] * has_teams, picked]


def _play_of(
    setup: Setup, sheets: list[ScoreSheet], scores: list[int | None], winners: list[int]
) -> Play:
    """Under the first sheet that gives just these scores and winners. The last always does."""
    for sheet in sheets:
        play = Play(with_every_rule(replace(setup, sheet=sheet), is_new=True))
        for seat, score in enumerate(scores):
            if score is not None:
                play.do(Score(seat, 0, score))
        with suppress(Refused):
            play.do(Finish(tuple(winners)))
            outcome = play.state.outcome()
            if outcome.winners == winners and [it.total for it in outcome.standings] == scores:
                break
    return play


def _usual_sheet(game: PlayerOrGame, setup: Setup) -> ScoreSheet:
    """For its next play here."""
    scores: list[int | None] = [None if game.no_points else 0]
    return _sheets(game, bool(setup.teams), bool(game.cooperative), scores)[0]


def _tidy(text: object, longest: int) -> str:
    whole = str("" if text is None else text)[: 9 * longest].encode(errors="replace").decode()
    tidy = " ".join(re.sub(CONTROLS, " ", whole).split())[:longest].strip()
    return tidy if identity(tidy) else ""


def _score(written: object) -> int | None:
    text = _tidy(written, LONGEST_SUM + 1)
    if re.search(r"[\d.] [\d.]", text):  # two numbers, with no sign between them
        return None
    keys = text.translate(str.maketrans("-*x", "−××", " "))
    keys = re.sub(r"\.0+(?!\d)", "", keys)
    if len(keys) > LONGEST_SUM or not re.fullmatch(
        r"[−+]?[0-9]+([−+×][0-9]+)*[−+]?", keys.replace("+−", "−")
    ):
        return None
    total = sums.total(keys)
    return total if abs(total) <= LARGEST_SCORE else None


def _time(written: str | None) -> int | None:
    """It has no zone, so it is taken to be this device's."""
    with suppress(ValueError, OverflowError):
        time = int(datetime.fromisoformat((written or "").upper()).timestamp())
        return time if 0 <= time <= LATEST_START else None
    return None


class SentOut:
    """The plays of this device, any of which may have gone into the log by its QR code."""

    def __init__(self, infos: Iterable[PlayInfo]) -> None:
        own = [info for info in infos if info.finished and not info.id.startswith(PREFIX)]
        self._ids = {info.id for info in own}
        self._by_result: defaultdict[object, list[PlayInfo]] = defaultdict(list)
        for info in own:
            self._by_result[_result(info), (info.started or 0) // DAY].append(info)

    def claims(self, logged: Logged) -> bool:
        """Knows a play by its id, or else by how and when it ended. Each is claimed only once."""
        if not self._ids.isdisjoint(re.findall(r"play-[0-9a-f]{12}", logged.notes)):
            return True
        info = logged.copy.info
        if info.started is None:
            return False
        for day in (0, -1, 1):
            alike = self._by_result.get((_result(info), info.started // DAY + day), [])
            for own in alike:
                is_near = abs((own.started or 0) - info.started) < DAY * 2 // 3  # whatever the zone
                if is_near and _is_the_same_play(own, info):
                    alike.remove(own)
                    return True
        return False


def _results(info: PlayInfo) -> list[tuple[int | None, bool]]:
    """Returns each seat's score, and whether it won."""
    return [(total, place == 1) for total, place in zip(info.totals, info.places, strict=True)]


def _result(info: PlayInfo) -> object:
    return info.minutes, tuple(sorted(map(str, _results(info))))


def _is_the_same_play(own: PlayInfo, logged: PlayInfo) -> bool:
    """BG Stats lets its user match a game or a player to another name, so two signs must do."""
    ours = dict(zip(map(identity, own.final_setup.players), _results(own), strict=True))
    theirs = dict(zip(map(identity, logged.setup.players), _results(logged), strict=True))
    if any(ours[name] != theirs[name] for name in ours.keys() & theirs.keys()):
        return False
    has_its_title = identity(title_on_record(own.setup)) == identity(logged.setup.title)
    has_its_players = ours.keys() == theirs.keys()
    has_its_scores = any(own.totals)
    return [has_its_title, has_its_players, has_its_scores].count(True) >= 2
