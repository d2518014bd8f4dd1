"""Gathers the lists of a BG Stats export, and turns its plays into plays of the score pad."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple
from zlib import crc32

import msgspec

from companion.basics.refusal import Refused
from companion.exchange.bg_stats import scoring
from companion.exchange.bg_stats.converting import converted
from companion.exchange.bg_stats.logged import (
    ID_PREFIX,
    SEATS_KEY,
    Lenient,
    LenientReader,
    LoggedPlay,
    LoggedSeat,
    PlayerOrGame,
    tidy,
)
from companion.exchange.bg_stats.roster import FindStored, Roster, names_here
from companion.games.names import distinct, identity, is_stand_in
from companion.sheets.sheet_files import shipped
from companion.storage.preferences import RECENT, Preferences
from companion.storage.saved_games import SavedGame, latest_first
from companion.storage.stored import Copy, PlayInfo
from language import _, grouped, ngettext

# Any of these at the top of a file shows that it is an export. Keys come in lower case.
EXPORT_KEYS = (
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
NEEDED_LISTS: dict[str, type[Lenient]] = {
    "plays": LoggedPlay,
    "players": PlayerOrGame,
    "games": PlayerOrGame,
}
LONGEST_LIST = 100_000


class ConvertedPlay(NamedTuple):
    """Holds a play from the export. It is added once, and after that only mended."""

    copy: Copy
    notes: str  # These may hold the id that it went out with.


class _UnreadablePlay(NamedTuple):
    number: int
    without_seats: LoggedPlay
    cause: str


class BgStatsExport:
    """Takes the file's lists in any order, and then gives its plays."""

    def __init__(self) -> None:
        self._lists: dict[str, list[Any]] = {}
        self._reader = LenientReader()
        self._unreadable: list[_UnreadablePlay] = []
        self._left_out: list[str] = []
        self._blank_scores = 0
        self._unread_dates = 0
        self._saved_games: list[SavedGame] = []
        self._names_by_play: list[list[str]] = []

    # Taking the lists

    def take(self, key: str, items: Iterable[Any]) -> None:
        self._lists.setdefault(key, [])
        for number, fields in enumerate(items, start=1):
            if number > LONGEST_LIST:
                most = grouped(LONGEST_LIST)
                raise Refused(_("`{key}` may hold {n} at most", key=key[:40], n=most))
            if key in NEEDED_LISTS:
                self._take_item(key, number, fields)

    def _take_item(self, key: str, number: int, fields: Any) -> None:
        try:
            self._lists[key].append(self._reader.read(fields, NEEDED_LISTS[key]))
        except msgspec.ValidationError as cause:
            if key == "plays" and isinstance(fields, dict):
                # It is named later, since the list of games may be still to come.
                without_seats = self._reader.read(fields | {SEATS_KEY: None}, LoggedPlay)
                self._unreadable.append(_UnreadablePlay(number, without_seats, str(cause)))
            else:
                self._leave_out(f"`{key}`, number {number}", cause)

    def missing_lists(self) -> list[str]:
        return sorted(NEEDED_LISTS.keys() - self._lists.keys())

    def _leave_out(self, what: str, cause: object) -> None:
        self._left_out.append(_("left out {what}: {cause}", what=what, cause=cause))

    # Giving the plays

    def plays(self, find_stored: FindStored = lambda id_: None) -> Iterator[ConvertedPlay]:
        """Yields the oldest first. Those imported before show who the players are here."""
        plays = self._plays_by_id()
        roster = Roster(self._lists["players"], names_here(plays, find_stored))
        games = {game.id: game for game in self._lists["games"]}
        for number, play, fault in self._unreadable:
            game = games.get(play.game_ref_id, PlayerOrGame())
            if game.name or play.play_date:
                self._leave_out(_in_words(play, game), fault)
            else:
                self._leave_out(f"`plays`, number {number}", fault)
        for id_, play in plays.items():
            game = games.get(play.game_ref_id, PlayerOrGame())
            try:
                copy = self._converted(id_, play, game, roster)
            except Refused as cause:
                self._leave_out(_in_words(play, game), cause)
                continue
            self._remember(copy.info, game)
            yield ConvertedPlay(copy, str(play.meta_data))

    def _plays_by_id(self) -> dict[str, LoggedPlay]:
        """Gives each play an id of its own, and puts the oldest first."""
        plays = {}
        seen: Counter[str] = Counter()
        for play in sorted(self._lists["plays"], key=lambda play: play.play_date or ""):
            id_ = tidy(play.uuid, longest=64) or _id_from_contents(play)
            seen[id_] += 1
            if seen[id_] > 1:
                id_ += f"-{seen[id_]}"
            plays[ID_PREFIX + id_] = play
        return plays

    def _converted(self, id_: str, logged: LoggedPlay, game: PlayerOrGame, roster: Roster) -> Copy:
        copy = converted(id_, logged, game, roster)
        for seat, total in zip(logged.player_scores or (), copy.info.totals, strict=False):
            if total is None and seat.has_written_score():
                self._blank_scores += 1
        if copy.info.started is None and logged.has_written_date():
            self._unread_dates += 1
        return copy

    def _remember(self, info: PlayInfo, game: PlayerOrGame) -> None:
        setup = info.setup
        names = [name for seat, name in enumerate(setup.players) if seat not in info.anonymous]
        self._names_by_play.append(names)
        sheet = None
        if identity(setup.title) not in shipped():
            sheet = scoring.usual_sheet(game, has_teams=bool(setup.teams))
        self._saved_games.append(SavedGame(setup.title, sheet))

    # Once the plays have been given

    def preferences(self) -> Preferences:
        """Returns the names and the games of the plays that have been read, the latest first."""
        names = chain.from_iterable(reversed(self._names_by_play))
        real_names = (name for name in names if not is_stand_in(name))
        return Preferences(
            names=distinct(real_names, RECENT),
            games=latest_first(reversed(self._saved_games)),
        )

    def remarks(self) -> Iterator[str]:
        """Says what could not be taken from the plays that have been read."""
        yield from self._left_out
        if self._reader.bad_fields:
            yield ngettext(
                "{n} field has the wrong type, and is read as missing",
                "{n} fields have the wrong type, and are read as missing",
                self._reader.bad_fields,
            )
        if self._blank_scores:
            yield ngettext(
                "{n} score is no number or sum with up to two decimal places, and is left blank",
                "{n} scores are no number or sum with up to two decimal places, and are left blank",
                self._blank_scores,
            )
        if self._unread_dates:
            yield ngettext(
                "{n} date cannot be read, so its play has no date",
                "{n} dates cannot be read, so their plays have no date",
                self._unread_dates,
            )


def _id_from_contents(play: LoggedPlay) -> str:
    """Stored plays have these ids, so this text must never change, or they would come in twice."""
    seats = "None"
    if play.player_scores is not None:
        seats = f"[{', '.join(map(_seat_as_text, play.player_scores))}]"
    text = (
        f"LoggedPlay(uuid={play.uuid!a}, game_ref_id={play.game_ref_id!a},"
        f" play_date={play.play_date!a}, duration_min={play.duration_min!a},"
        f" uses_teams={play.uses_teams!a}, ignored={play.ignored!a},"
        f" meta_data={play.meta_data!a}, player_scores={seats})"
    )
    return f"{crc32(text.encode()):08x}"


def _seat_as_text(seat: LoggedSeat) -> str:
    return (
        f"Seat(player_ref_id={seat.player_ref_id!a}, anonymous_name={seat.anonymous_name!a},"
        f" score={seat.score!a}, winner={seat.winner!a}, team={seat.team!a})"
    )


def _in_words(play: LoggedPlay, game: PlayerOrGame) -> str:
    date = tidy(play.play_date, longest=40) or _("no date")
    return f"{game.title()}, {date}"
