"""What the device remembers from one play to the next."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import count
from typing import Annotated
from zlib import crc32

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, force_setattr, replace

from companion.basics.refusal import Refused, within
from companion.games.base import Setup
from companion.games.names import (
    LONGEST_TITLE,
    check_name,
    distinct,
    identity,
    is_stand_in,
    numbered,
    stand_ins,
    with_name,
)
from companion.games.score_sheet import MOST, Part, ScoreSheet
from companion.games.setups import changed_rules, check_setup
from companion.games.tally.state import sheet_of

RECENT = 15  # names
MOST_GAMES = 2000
MOST_EARLIER = 50
BRIGHTNESS = range(2, 11)
DIM_AFTER = range(61)


class SavedGame(Part, frozen=True):
    title: str  # blank for the plain counter
    sheet: ScoreSheet | None = None  # None is the one in its file
    overrules: int | None = None  # the checksum of the owner's sheet that this is a change to
    unplayed: bool = False  # changed but never played, so it is listed with the other files
    # The checksums of the sheets that it has had, which tell an old copy from another's change.
    earlier: Annotated[tuple[int, ...], Meta(max_length=MOST_EARLIER)] = ()
    earlier_titles: Annotated[tuple[str, ...], Meta(max_length=MOST_EARLIER)] = ()

    def with_sheet(self, sheet: ScoreSheet | None, overrules: int | None) -> "SavedGame":
        earlier = self.earlier
        if self.sheet != sheet and (self.sheet or earlier):
            earlier = (checksum_of(self.sheet), *earlier)[:MOST_EARLIER]
        return replace(self, sheet=sheet, overrules=overrules, earlier=earlier)

    def in_place_of(self, old: "SavedGame") -> "SavedGame":
        """Remembers a game whose title was corrected to this one's, so that no old copy returns."""
        titles = (old.title, *old.earlier_titles, *self.earlier_titles)
        earlier = self.earlier
        if not self.has_had(old.sheet):
            earlier = (checksum_of(old.sheet), *earlier)[:MOST_EARLIER]
        return replace(self, earlier=earlier, earlier_titles=distinct(titles, MOST_EARLIER))

    def follows(self, other: "SavedGame") -> bool:
        """Says whether this is the other after more changes, which may have gone there and back."""
        if not self.has_had(other.sheet):
            return False
        return not other.has_had(self.sheet) or len(self.earlier) > len(other.earlier)

    def has_had(self, sheet: ScoreSheet | None) -> bool:
        """Every game has had the sheet in its file."""
        return sheet is None or sheet == self.sheet or checksum_of(sheet) in self.earlier


def checksum_of(sheet: ScoreSheet | None) -> int:
    return crc32(msgspec.json.encode(sheet))


def latest_first(games: Iterable[SavedGame]) -> tuple[SavedGame, ...]:
    """The first of each title."""
    different: dict[str, SavedGame] = {}
    for game in games:
        different.setdefault(identity(game.title), game)
    return tuple(different.values())[:MOST_GAMES]


def _joined_games(ours: Sequence[SavedGame], theirs: Sequence[SavedGame]) -> tuple[SavedGame, ...]:
    """A game that only they have played takes its place from them, and keeps our sheet."""
    played = {identity(it.title) for it in theirs if not it.unplayed}
    moved = {
        key: replace(it, unplayed=False)
        for it in ours
        if it.unplayed and (key := identity(it.title)) in played
    }
    staying = (it for it in ours if identity(it.title) not in moved)
    return latest_first([*staying, *(moved.get(identity(it.title), it) for it in theirs)])


def _with_their_sheets(ours: Sequence[SavedGame], theirs: Sequence[SavedGame]) -> list[SavedGame]:
    """A sheet that they changed since we had it is taken. If we both changed it, both are kept."""
    games = {identity(game.title): game for game in ours}
    for other in theirs:
        key = identity(other.title)
        own = games.get(key)
        if own is None:
            continue
        if other.follows(own):
            games[key] = replace(other, unplayed=own.unplayed)
        elif other.title and not own.has_had(other.sheet):
            _keep_beside(games, other, {identity(game.title) for game in theirs})
    return list(games.values())


def _not_retitled(ours: Sequence[SavedGame], theirs: Sequence[SavedGame]) -> list[SavedGame]:
    """Returns their games, but for those that we have under a corrected title."""
    successors = {identity(title): game for game in ours for title in game.earlier_titles}
    for game in ours:
        successors.pop(identity(game.title), None)

    def is_retitled(other: SavedGame) -> bool:
        successor = successors.get(identity(other.title))
        return successor is not None and successor.has_had(other.sheet)

    return [other for other in theirs if not is_retitled(other)]


def _keep_beside(games: dict[str, SavedGame], other: SavedGame, their_titles: set[str]) -> None:
    """Adds their game under a numbered title, unless one of that name has its sheet already."""
    stem = _unnumbered(other.title)
    namesakes = (game for game in games.values() if _unnumbered(game.title) == stem)
    if any(game.has_had(other.sheet) for game in namesakes):
        return
    titles = (numbered(other.title, number, LONGEST_TITLE) for number in count(2))
    taken = games.keys() | their_titles
    title = next(title for title in titles if identity(title) not in taken)
    games[identity(title)] = SavedGame(title, other.sheet)


def _unnumbered(title: str) -> str:
    return identity(title).rstrip("0123456789")


class Preferences(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    sound: bool = True
    brightness: int = 10  # of 10
    dim_after: int = 10  # minutes; 0 is never
    is_adjusted: bool = False  # someone has set those three here, if only back to these values
    last_table: Setup | None = None
    last_setups: dict[str, Setup] = {}
    details: dict[str, dict[str, bool]] = {}
    names: tuple[str, ...] = ()  # most recent first
    games: Annotated[tuple[SavedGame, ...], Meta(max_length=MOST_GAMES)] = ()  # most recent first
    # How games were stored before they had sheets. Reading turns these into `games`.
    titles: tuple[str, ...] = ()
    rules_by_title: dict[str, dict[str, int]] = {}

    def __post_init__(self) -> None:
        if self.titles or self.rules_by_title:
            rules = self.rules_by_title
            old = (
                Setup("tally", (), house_rules=rules.get(identity(it), {}), title=it)
                for it in (*self.titles, *rules)
            )
            games = (SavedGame(setup.title, sheet_of(setup)) for setup in old)
            force_setattr(self, "games", latest_first([*self.games, *games]))
            force_setattr(self, "titles", ())
            force_setattr(self, "rules_by_title", {})

    def check(self) -> None:
        """For those that come from outside. Raises Refused."""
        within(self.brightness, BRIGHTNESS[0], BRIGHTNESS[-1], "The brightness")
        within(self.dim_after, DIM_AFTER[0], DIM_AFTER[-1], "The minutes before dimming")
        for name in self.names:
            check_name(name)
        for setup in filter(None, (self.last_table, *self.last_setups.values())):
            check_setup(setup)
        for game in self.games:
            check_setup(Setup("tally", ("anyone",), title=game.title, sheet=game.sheet, teams=(1,)))
            within(game.sheet.target if game.sheet else 0, 0, MOST, "A target")
        if any(game != setup.game for game, setup in self.last_setups.items()):
            raise Refused("A game’s last set-up must be of that game")

    def valid_part(self) -> "Preferences":
        """Without any field that `check` would refuse."""
        kept = Preferences()
        for field, value in asdict(self).items():
            with suppress(Refused):
                replace(kept, **{field: value}).check()
                kept = replace(kept, **{field: value})
        return kept

    def joined(self, theirs: "Preferences") -> "Preferences":
        """Another device's fill the gaps, and never overrule this one's."""
        their_games = _not_retitled(self.games, theirs.games)
        plain = Preferences()
        is_as_new = (self.sound, self.brightness, self.dim_after, self.is_adjusted) == (
            plain.sound, plain.brightness, plain.dim_after, False
        )  # fmt: skip
        return replace(
            theirs if is_as_new else self,
            last_table=self.last_table or theirs.last_table,
            last_setups=theirs.last_setups | self.last_setups,
            details=theirs.details | self.details,
            names=distinct([*self.names, *theirs.names], RECENT),
            games=_joined_games(_with_their_sheets(self.games, their_games), their_games),
        )

    def joined_by_log(self, log: "Preferences") -> "Preferences":
        """Another app's log only guesses at sheets, so it changes none."""
        names = distinct([*self.names, *log.names], RECENT)
        games = _joined_games(self.games, _not_retitled(self.games, log.games))
        return replace(self, names=names, games=games)

    def with_game(self, game: SavedGame) -> "Preferences":
        return replace(self, games=latest_first([game, *self.games]))

    def next_setup(self, game: str) -> Setup:
        """That game's last set-up, with whoever was last at the table."""
        setup = self.last_setups.get(game, Setup(game, stand_ins(2)))
        if table := self.last_table:
            setup = replace(setup, players=table.players, colours=table.colours, first=0)
        return setup

    def after_starting(self, setup: Setup, details: dict[str, bool]) -> "Preferences":
        named = [name for name in setup.players if not is_stand_in(name)]
        table = replace(setup, house_rules=changed_rules(setup))
        title = identity(setup.title) if setup.game == "tally" else None
        played = (replace(it, unplayed=False) for it in self.games if identity(it.title) == title)
        return replace(
            self,
            last_table=table,
            last_setups={**self.last_setups, setup.game: table},
            details={**self.details, setup.game: details},
            names=distinct([*named, *self.names], RECENT),
            games=latest_first([*played, *self.games]),
        )

    def after_reseating(self, before: Setup, after: Setup, seat: int) -> "Preferences":
        """One seat of the game on the table has a new name. Whoever had it is still offered."""
        table = self.last_table
        if table and table.players == before.players[: len(table.players)]:
            table = replace(table, players=after.players[: len(table.players)])
        names = self.names
        if not is_stand_in(after.players[seat]):
            names = distinct([after.players[seat], *names], RECENT)
        return replace(self, names=names, last_table=table)

    def without_name(self, name: str) -> "Preferences":
        others = (other for other in self.names if identity(other) != identity(name))
        return replace(self, names=tuple(others))

    def after_renaming(self, old: str, new: str) -> "Preferences":
        table = self.last_table
        if table and identity(new) not in {identity(it) for it in table.players if it != old}:
            table = replace(table, players=with_name(table.players, old, new))
        names = distinct([*with_name(self.names, old, new), new], RECENT)
        return replace(self, names=names, last_table=table)
