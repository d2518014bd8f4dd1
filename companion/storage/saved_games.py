"""The score pad's saved games, each a title with its sheet, and how two lists of them join."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Annotated
from zlib import crc32

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from companion.basics.refusal import within
from companion.games.base import Setup
from companion.games.names import LONGEST_TITLE, distinct, identity, numbered
from companion.games.score_sheet import MOST, ScoreSheet, StoredPart
from companion.games.setups import check_setup
from companion.games.tally.state import sheet_of

MOST_GAMES = 2000
MOST_EARLIER = 50


class SavedGame(StoredPart, frozen=True):
    title: str  # The plain counter's is blank.
    sheet: ScoreSheet | None = None  # None stands for the sheet in the game's file.
    overrules: int | None = None  # This is the checksum of the owner's sheet that was changed.
    unplayed: bool = False  # It was changed but never played, so it is listed with the other files.
    # The checksums of the sheets that it has had tell an old copy from another device's change.
    earlier: Annotated[tuple[int, ...], Meta(max_length=MOST_EARLIER)] = ()
    earlier_titles: Annotated[tuple[str, ...], Meta(max_length=MOST_EARLIER)] = ()

    def check(self) -> None:
        """Raises Refused unless a play could be started with this title and sheet."""
        check_setup(Setup("tally", ("anyone",), title=self.title, sheet=self.sheet, teams=(1,)))
        if self.sheet:
            within(self.sheet.target, 0, MOST, "A target")

    def with_sheet(self, sheet: ScoreSheet | None, overrules: int | None) -> "SavedGame":
        earlier = self.earlier
        has_had_own_sheet = self.sheet or self.earlier
        if sheet != self.sheet and has_had_own_sheet:
            earlier = self._earlier_with(self.sheet)
        return replace(self, sheet=sheet, overrules=overrules, earlier=earlier)

    def in_place_of(self, old: "SavedGame") -> "SavedGame":
        """Remembers a game whose title was corrected to this one's, so that no old copy returns."""
        titles = (old.title, *old.earlier_titles, *self.earlier_titles)
        earlier = self.earlier
        if not self.has_had(old.sheet):
            earlier = self._earlier_with(old.sheet)
        return replace(self, earlier=earlier, earlier_titles=distinct(titles, MOST_EARLIER))

    def _earlier_with(self, sheet: ScoreSheet | None) -> tuple[int, ...]:
        return (checksum_of(sheet), *self.earlier)[:MOST_EARLIER]

    def follows(self, other: "SavedGame") -> bool:
        """Says whether this is the other after more changes, which may have gone there and back."""
        if not self.has_had(other.sheet):
            return False
        return not other.has_had(self.sheet) or len(self.earlier) > len(other.earlier)

    def has_had(self, sheet: ScoreSheet | None) -> bool:
        if sheet is None:  # Every game has had the sheet in its file.
            return True
        return sheet == self.sheet or checksum_of(sheet) in self.earlier


def checksum_of(sheet: ScoreSheet | None) -> int:
    return crc32(msgspec.json.encode(sheet))


# Listing


def by_title(games: Iterable[SavedGame]) -> dict[str, SavedGame]:
    """Returns the games by the identity of their titles."""
    return {identity(game.title): game for game in games}


def latest_first(games: Iterable[SavedGame]) -> tuple[SavedGame, ...]:
    """Returns the first game of each title, given them with the latest first."""
    different: dict[str, SavedGame] = {}
    for game in games:
        different.setdefault(identity(game.title), game)
    return tuple(different.values())[:MOST_GAMES]


def after_playing(games: Sequence[SavedGame], setup: Setup) -> tuple[SavedGame, ...]:
    """Returns the list with the set-up's game at the top, if that is a saved game."""
    played = []
    if setup.game == "tally":
        key = identity(setup.title)
        played = [replace(game, unplayed=False) for game in games if identity(game.title) == key]
    return latest_first([*played, *games])


def from_house_rules(
    titles: Sequence[str], rules_by_title: dict[str, dict[str, int]]
) -> list[SavedGame]:
    """Returns the games that were stored before there were sheets, as titles and house rules."""
    games = []
    for title in (*titles, *rules_by_title):
        rules = rules_by_title.get(identity(title), {})
        games.append(SavedGame(title, sheet_of(Setup("tally", (), house_rules=rules))))
    return games


# Joining


def joined(ours: Sequence[SavedGame], theirs: Sequence[SavedGame]) -> tuple[SavedGame, ...]:
    """Returns our list with another device's games, and with their later changes to ours."""
    theirs = _not_retitled(ours, theirs)
    return _in_one_list(_with_their_sheets(ours, theirs), theirs)


def joined_by_log(ours: Sequence[SavedGame], logged: Sequence[SavedGame]) -> tuple[SavedGame, ...]:
    """Returns our list with the games in another app's log.

    A log only guesses at sheets, so it changes none.
    """
    return _in_one_list(ours, _not_retitled(ours, logged))


def _not_retitled(ours: Sequence[SavedGame], theirs: Sequence[SavedGame]) -> list[SavedGame]:
    """Returns their games, but for those that we have under a corrected title."""
    successors = {}
    for game in ours:
        for title in game.earlier_titles:
            successors[identity(title)] = game
    for game in ours:
        successors.pop(identity(game.title), None)  # The title is in use again.

    def is_retitled(other: SavedGame) -> bool:
        successor = successors.get(identity(other.title))
        return successor is not None and successor.has_had(other.sheet)

    return [other for other in theirs if not is_retitled(other)]


def _with_their_sheets(ours: Sequence[SavedGame], theirs: Sequence[SavedGame]) -> list[SavedGame]:
    """A sheet that they changed since we had it is taken. If we both changed it, both are kept."""
    games = by_title(ours)
    their_titles = set(by_title(theirs))
    for other in theirs:
        key = identity(other.title)
        own = games.get(key)
        if own is None:
            continue
        if other.follows(own):
            games[key] = replace(other, unplayed=own.unplayed)
        elif other.title and not own.has_had(other.sheet):
            _keep_beside(games, other, their_titles)
    return list(games.values())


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


def _in_one_list(ours: Sequence[SavedGame], theirs: Sequence[SavedGame]) -> tuple[SavedGame, ...]:
    """Returns our games and then theirs.

    A game that only they have played takes its place from them, and keeps our sheet.
    """
    played_by_them = by_title(game for game in theirs if not game.unplayed)
    moved = {}
    for game in ours:
        if game.unplayed and identity(game.title) in played_by_them:
            moved[identity(game.title)] = replace(game, unplayed=False)
    staying = [game for game in ours if identity(game.title) not in moved]
    following = [moved.get(identity(game.title), game) for game in theirs]
    return latest_first([*staying, *following])
