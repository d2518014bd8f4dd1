"""The games that the score pad knows: those played or changed here, and those in files."""

from msgspec.structs import replace

from companion.games.names import identity
from companion.games.score_sheet import ScoreSheet, Winning
from companion.sheets.sheet_files import read_folder, shipped
from companion.storage import labels
from companion.storage.play_store import PlayStore
from companion.storage.saved_games import (
    MOST_GAMES,
    SavedGame,
    by_title,
    checksum_of,
    latest_first,
)
from companion.storage.stored import PlayInfo


class GameList:
    """Each of these reads the owner's files afresh, so that a new file can be dropped in.

    Its dictionaries all have the identity of a game's title as their key.
    """

    def __init__(self, store: PlayStore) -> None:
        owners_games, problems = read_folder(store.folder.sheets)
        self.problems = problems
        self._store = store
        self._in_files = shipped() | owners_games
        self._checksums = {key: checksum_of(game.sheet) for key, game in owners_games.items()}
        self._vacated = 0  # The game last forgotten was listed at this position.

    # Looking

    def titles(self) -> list[str]:
        """Lists the titles: the latest played first, and then the rest in order."""
        return [game.title for game in self._games().values() if game.title]

    def find(self, title: str) -> SavedGame | None:
        return self._games().get(identity(title))

    def in_file(self, title: str) -> ScoreSheet | None:
        game = self._in_files.get(identity(title))
        return game.sheet if game else None

    def _games(self) -> dict[str, SavedGame]:
        games = dict(self._in_files)
        played = []
        for key, saved in by_title(self._store.preferences.games).items():
            if self._has_own_sheet(key, saved):
                games[key] = saved
            if key in games and not saved.unplayed:
                played.append(games[key])
        in_order = [games[key] for key in sorted(games)]
        return by_title(latest_first([*played, *in_order]))

    def _has_own_sheet(self, key: str, game: SavedGame) -> bool:
        """Says whether the game has a sheet that counts before any file's.

        An owner's file gives way only to a change that was made to it as it now is.
        """
        if game.sheet is None:
            return False
        return key not in self._checksums or self._checksums[key] == game.overrules

    def _position_of(self, title: str) -> int | None:
        key = identity(title)
        for position, game in enumerate(self._store.preferences.games):
            if identity(game.title) == key:
                return position
        return None

    # Changing

    def keep(self, title: str, sheet: ScoreSheet) -> None:
        """Saves the game with that sheet, and leaves it where it is listed until it is played."""
        key = identity(title)
        games = list(self._store.preferences.games)
        position = self._position_of(title)
        if position is None:
            position = self._vacated
            games.insert(position, SavedGame(title, unplayed=key in self._in_files))
        before = games[position]
        game = replace(before, title=title)
        if sheet == self.in_file(title):  # It then follows any later change to its file.
            games[position] = game.with_sheet(None, overrules=None)
        else:
            games[position] = game.with_sheet(sheet, overrules=self._checksums.get(key))
        self._vacated = 0
        self._store.prefer(games=tuple(games[:MOST_GAMES]))
        if title and games[position] != before:
            self._store.on_sheet_change()

    def correct_winning(self, title: str, winning: Winning) -> None:
        game = self.find(title)
        if game and game.sheet and game.sheet.is_ranked:
            self.keep(game.title, replace(game.sheet, winning=winning))

    def forget(self, title: str) -> None:
        """Takes the game off the list. The one kept next takes its place, so this can be undone."""
        self._vacated = self._position_of(title) or 0
        key = identity(title)
        others = [game for game in self._store.preferences.games if identity(game.title) != key]
        self._store.prefer(games=tuple(others))

    def retitle(self, old: str, new: str) -> None:
        """Changes a game's title. It stays where it is listed, unless the new title is listed."""
        if not old or self.in_file(old):
            return  # The plain counter has no title to change, and a file's cannot be changed.
        old_position = self._position_of(old)
        if old_position is None or identity(old) == identity(new):
            return
        games = list(self._store.preferences.games)
        game = games[old_position]
        new_position = self._position_of(new)
        if new_position is None:
            successor = SavedGame(new) if self.in_file(new) else replace(game, title=new)
            games[old_position] = successor.in_place_of(game)
        else:
            games[new_position] = games[new_position].in_place_of(game)
            del games[old_position]
        self._store.prefer(games=tuple(games))
        self._store.on_sheet_change()

    # A game's plays

    def plays_of(self, title: str) -> list[PlayInfo]:
        return _with_title(self._store.infos(), title)

    def retitle_plays(self, old: str, new: str) -> None:
        """Retitles the deleted plays too, since they may be brought back."""
        every_play = [*self._store.infos(), *self._store.deleted_infos()]
        for info in _with_title(every_play, old):
            if info.setup.title != new:
                self._store.revise(labels.retitled(info, new))


def _with_title(infos: list[PlayInfo], title: str) -> list[PlayInfo]:
    """Plays of the plain counter may be of any game, so a blank title finds none."""
    spellings = {info.setup.title for info in infos if info.setup.title}
    wanted = {spelling for spelling in spellings if identity(spelling) == identity(title)}
    return [info for info in infos if info.setup.title in wanted]
