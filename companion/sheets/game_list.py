"""The games that the score pad knows: those played or changed here, and those in files."""

from msgspec.structs import replace

from companion.games.names import identity
from companion.games.score_sheet import ScoreSheet, Winning
from companion.sheets.sheet_files import read_folder, shipped
from companion.storage import labels
from companion.storage.play_store import PlayStore
from companion.storage.preferences import MOST_GAMES, SavedGame, checksum_of, latest_first
from companion.storage.stored import PlayInfo


def _titled(infos: list[PlayInfo], title: str) -> list[PlayInfo]:
    """Plays of the plain counter may be of any game, so a blank title finds none."""
    spellings = {info.setup.title for info in infos} - {""}
    wanted = {spelling for spelling in spellings if identity(spelling) == identity(title)}
    return [info for info in infos if info.setup.title in wanted]


class GameList:
    """The owner's files are read afresh by each of these, so that one can be dropped in."""

    def __init__(self, saved: PlayStore) -> None:
        self._store = saved
        own, self.problems = read_folder(saved.folder.sheets)
        self._files = shipped() | own
        self._checksums = {key: checksum_of(it.sheet) for key, it in own.items()}
        self._vacated = 0  # where the game last forgotten was listed

    def _games(self) -> dict[str, SavedGame]:
        saved = {identity(it.title): it for it in self._store.preferences.games}
        games = self._files | {key: it for key, it in saved.items() if self._stands(key, it)}
        played = (games[key] for key, it in saved.items() if key in games and not it.unplayed)
        rest = (games[key] for key in sorted(games))
        return {identity(it.title): it for it in latest_first([*played, *rest])}

    def _stands(self, key: str, game: SavedGame) -> bool:
        """An owner's file gives way only to a change that was made to it as it now is."""
        return bool(game.sheet) and self._checksums.get(key) in (None, game.overrules)

    def titles(self) -> list[str]:
        """The latest played first, and then the rest in order."""
        return [game.title for game in self._games().values() if game.title]

    def find(self, title: str) -> SavedGame | None:
        return self._games().get(identity(title))

    def in_file(self, title: str) -> ScoreSheet | None:
        game = self._files.get(identity(title))
        return game.sheet if game else None

    def keep(self, title: str, sheet: ScoreSheet) -> None:
        """A game keeps its place until it is played. A sheet that is as its file follows it."""
        key = identity(title)
        games = list(self._store.preferences.games)
        place = self._place(title)
        if place is None:
            place = self._vacated
            games.insert(place, SavedGame(title, unplayed=key in self._files))
        before = games[place]
        game = replace(before, title=title)
        if sheet == self.in_file(title):
            games[place] = game.with_sheet(None, None)
        else:
            games[place] = game.with_sheet(sheet, self._checksums.get(key))
        self._vacated = 0
        self._store.prefer(games=tuple(games[:MOST_GAMES]))
        if title and games[place] != before:
            self._store.on_sheet_change()

    def _place(self, title: str) -> int | None:
        key, games = identity(title), self._store.preferences.games
        return next((at for at, it in enumerate(games) if identity(it.title) == key), None)

    def forget(self, title: str) -> None:
        """The game that is kept next takes its place, so that this can be undone."""
        games, self._vacated = self._store.preferences.games, self._place(title) or 0
        self._store.prefer(games=tuple(it for it in games if identity(it.title) != identity(title)))

    def retitle(self, old: str, new: str) -> None:
        """The game keeps its place, unless the new title has one. A file's title cannot change."""
        games = list(self._store.preferences.games)
        old_place = self._place(old)
        if not old or old_place is None or self.in_file(old) or identity(old) == identity(new):
            return
        game = games[old_place]
        new_place = self._place(new)
        if new_place is None:
            successor = SavedGame(new) if self.in_file(new) else replace(game, title=new)
            games[old_place] = successor.in_place_of(game)
        else:
            games[new_place] = games[new_place].in_place_of(game)
            del games[old_place]
        self._store.prefer(games=tuple(games))
        self._store.on_sheet_change()

    def plays_of(self, title: str) -> list[PlayInfo]:
        return _titled(self._store.infos(), title)

    def retitle_plays(self, old: str, new: str) -> None:
        """Deleted plays follow too, since they may be brought back."""
        for info in _titled([*self._store.infos(), *self._store.deleted_infos()], old):
            if info.setup.title != new:
                self._store.revise(labels.retitled(info, new))

    def correct_winning(self, title: str, winning: Winning) -> None:
        game = self.find(title)
        if game and game.sheet and game.sheet.is_ranked:
            self.keep(game.title, replace(game.sheet, winning=winning))
