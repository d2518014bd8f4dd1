"""What is on a USB stick: a backup that any computer opens, and files to bring from it."""

from codecs import StreamWriter, getwriter
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import chain, count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from companion.basics.files import rename_durably, sync
from companion.basics.job_reply import BACKUP
from companion.basics.refusal import Refused
from companion.exchange.checked_files import copy_checked, replace_checked, replace_with_copy
from companion.exchange.known_lines import KnownLines
from companion.exchange.record import (
    BadPlay,
    Garbled,
    Item,
    RecordError,
    WrongFile,
    read_record,
    write_lines,
    write_record,
)
from companion.exchange.sheet_folder import SheetFolder
from companion.exchange.transfer import NoGames, exporting, import_items
from companion.sheets.sheet_files import read_sheet, sheet_files
from companion.storage.database import Database
from companion.storage.folder import Folder
from companion.storage.merge import BRINGS_MORE, Effect, merge, would_hide
from companion.storage.preferences import Preferences
from companion.storage.stored import Copy, Deletion, PlayInfo, Stored
from language import _

HOME = "Table Companion"
RECORD = "games.json"
PREVIOUS = "games-before.json"
NEW = "games-new.json"
DELETED_ELSEWHERE = "games-deleted-elsewhere.json"
SPREADSHEET = "games.csv"
INDEX = ".games-index"
SHEETS = "sheets"
SUFFIXES = (".json", ".bgsplay", ".toml")
NOT_HIDDEN = "[!.]*"
MOST_OFFERED = 100
MOST_LOOKED_AT = 5000

WriteSpreadsheet = Callable[[Iterator[Stored], StreamWriter], None]
Tell = Callable[[str], None]


class HoldsMore(Refused):
    """The stick's backup has something that this device lacks."""


# Backing up


def back_up(folder: Folder, stick: Path, write_spreadsheet: WriteSpreadsheet) -> list[str]:
    """Backs up the games and the sheets, and returns whatever else the owner should know.

    At every moment the stick holds a whole backup, if it held one before.
    """
    home = stick / HOME
    remarks = []
    with TemporaryDirectory() as name, Database.open(Path(name, "db"), create=True) as db:
        scratch = Path(name)
        gaps = _copy_games(folder, db)
        known_lines = KnownLines(db, home / RECORD, home / INDEX)
        on_stick = _BackupOnStick(db, known_lines)
        is_last_sound = on_stick.check_nothing_is_lost(home)
        _write_files(db, known_lines, scratch, write_spreadsheet)
        home.mkdir(exist_ok=True)
        if (home / RECORD).exists() and not is_last_sound:
            remarks.append(_set_aside_damaged_backup(home))
        _keep_deletions(on_stick.deleted_elsewhere.values(), scratch, home)
        _put_in_place(scratch, home, keeps_last=is_last_sound)
        replace_checked(home / INDEX, known_lines.new_index())
    _back_up_sheets(folder, SheetFolder(home / SHEETS))
    sync(stick)
    if gaps:
        raise Refused(_("some of the games here are damaged, or not saved yet"))
    return remarks


def _write_files(
    db: Database, known_lines: KnownLines, scratch: Path, write_spreadsheet: WriteSpreadsheet
) -> None:
    ids = db.ids_in_order()
    with (scratch / RECORD).open("wb") as record:
        write_lines(known_lines.lines_for(ids), db.preferences(), record)
    with (scratch / SPREADSHEET).open("wb") as spreadsheet:
        write_spreadsheet(map(db.read, ids), getwriter("utf-8-sig")(spreadsheet))


def _put_in_place(scratch: Path, home: Path, keeps_last: bool) -> None:
    copy_checked(scratch / RECORD, home / NEW)
    if keeps_last:
        rename_durably(home / RECORD, home / PREVIOUS)
    rename_durably(home / NEW, home / RECORD)
    replace_with_copy(home / SPREADSHEET, scratch / SPREADSHEET)


def _copy_games(folder: Folder, copy: Database) -> list[str]:
    """Copies the games, and returns why the copy may be incomplete."""
    with suppress(NoGames), exporting(folder) as (plays, preferences, gaps), copy.writing():
        for play in plays:
            copy.put(play)
        copy.put_preferences(preferences or Preferences())
        return gaps
    return []


class _BackupOnStick:
    """Compares a stick's backup with a copy of our games, which is about to replace it.

    Saved games and deleted plays that only the stick has are added to the copy, so that they stay.
    """

    def __init__(self, ours: Database, known_lines: KnownLines) -> None:
        self._ours = ours
        self._known_lines = known_lines
        # The backup must restore what this device shows, so these wait in a file beside it.
        self.deleted_elsewhere: dict[str, Stored] = {}

    def check_nothing_is_lost(self, home: Path) -> bool:
        """Raises HoldsMore, or says whether the latest backup is sound."""
        self._check(home / DELETED_ELSEWHERE)
        self._check(home / NEW)
        if self._check(home / RECORD):
            return True  # A sound backup has all that the one before had.
        self._check(home / PREVIOUS)
        return False

    def _check(self, file: Path) -> bool:
        """Raises HoldsMore, or says whether the file is there and can be read."""
        try:
            with file.open("rb") as record, self._ours.writing():
                news = self._known_lines.left_out_of(record) if file.name == RECORD else record
                effects = {self._take_in(item) for item in read_record(news)}
        except (FileNotFoundError, Garbled):
            return False
        except RecordError:
            raise HoldsMore(
                _("the stick’s backup may be from a newer release. Upgrade, or use another stick")
            ) from None
        if not effects.isdisjoint(BRINGS_MORE):
            raise HoldsMore(
                _("the stick has games or changes that are not here. Bring those first")
            )
        return True

    def _take_in(self, item: Item) -> Effect | None:
        ours = self._ours
        if isinstance(item, Preferences):
            own = ours.preferences() or Preferences()
            ours.put_preferences(replace(own, games=own.joined(item).games))
        elif isinstance(item, Copy | Deletion):
            if would_hide(ours, item):
                self.deleted_elsewhere[item.id] = item
            else:
                return merge(ours, item).effect
        return None


def _keep_deletions(deleted: Collection[Stored], scratch: Path, home: Path) -> None:
    if deleted or (home / DELETED_ELSEWHERE).exists():
        with (scratch / DELETED_ELSEWHERE).open("wb") as record:
            write_record(deleted, None, record)
        replace_with_copy(home / DELETED_ELSEWHERE, scratch / DELETED_ELSEWHERE)


def _set_aside_damaged_backup(home: Path) -> str:
    """Moves the record and its spreadsheet out of the way, and returns a remark on that."""
    if (home / SPREADSHEET).exists():
        _set_aside(home / SPREADSHEET)
    kept = _set_aside(home / RECORD)
    return _("The last backup was damaged, and is kept as {file}", file=kept.name)


def _set_aside(file: Path) -> Path:
    asides = (file.with_stem(f"games-unreadable-{number}") for number in count(1))
    unused = next(aside for aside in asides if not aside.exists())
    return file.rename(unused)


def _back_up_sheets(folder: Folder, on_stick: SheetFolder) -> None:
    ours = SheetFolder(folder.sheets)
    for file in sheet_files(folder.sheets):
        title = _title_if_readable(file)
        if title is not None and ours.file_of(title) == file:
            on_stick.put(file, title)
        else:
            on_stick.put_aside(file)


def _title_if_readable(file: Path) -> str | None:
    with suppress(Refused):
        return read_sheet(file).title
    return None


# Bringing


def things_to_bring(stick: Path) -> list[str]:
    """Lists the backup, and each file that may be an export or a sheet, up to a folder deep."""
    at_the_top = stick.glob(NOT_HIDDEN)
    a_folder_deep = stick.glob(f"{NOT_HIDDEN}/{NOT_HIDDEN}")
    looked_at = islice(chain(at_the_top, a_folder_deep), MOST_LOOKED_AT)
    files = islice(filter(_is_offered, looked_at), MOST_OFFERED)
    things = sorted(str(file.relative_to(stick)) for file in files)
    if any((stick / HOME / name).is_file() for name in (RECORD, NEW, PREVIOUS)):
        things.insert(0, BACKUP)
    return things


def _is_offered(file: Path) -> bool:
    is_part_of_backup = file.parent.name == HOME and file.name.startswith("games")
    return file.suffix.lower() in SUFFIXES and file.is_file() and not is_part_of_backup


def bring(folder: Folder, stick: Path, thing: str, tell: Tell) -> Counter[Effect]:
    """Brings one of `things_to_bring`. The app must have let go of the games."""
    if thing == BACKUP:
        return _restore(folder, stick / HOME, tell)
    file = stick / thing
    if file.suffix.lower() == ".toml":
        _bring_sheet(folder, file, tell)
        return Counter()
    try:
        return _import(folder, file, tell)
    except WrongFile:
        raise Refused(_what_we_take()) from None


def _bring_sheet(folder: Folder, file: Path, tell: Tell) -> None:
    try:
        title = read_sheet(file).title
    except Refused as reason:
        raise Refused(f"{reason}. {_what_we_take()}") from None
    SheetFolder(folder.sheets).put(file, title)
    tell(_("{title} is now in Any game", title=title))


def _what_we_take() -> str:
    return _("The device takes its own backups, BG Stats exports and score sheets")


def _import(folder: Folder, file: Path, tell: Tell, adds: bool = True) -> Counter[Effect]:
    try:
        with file.open("rb") as record:
            return import_items(folder, read_record(record), tell, PlayInfo.in_words, adds)
    except BadPlay as error:
        raise RecordError(error.in_players_words()) from None


def _restore(folder: Folder, home: Path, tell: Tell) -> Counter[Effect]:
    effects: Counter[Effect] = Counter()
    faults = []
    # A new card has none of these plays yet, so it gets just what the backed-up device showed.
    with suppress(FileNotFoundError, RecordError):
        _import(folder, home / DELETED_ELSEWHERE, tell, adds=False)
    for file in (home / NEW, home / RECORD, home / PREVIOUS):
        if not file.is_file():
            continue
        try:
            effects += _import(folder, file, tell)
        except RecordError as error:
            if file.name != NEW:  # That one is torn whenever a stick is pulled out too soon.
                faults.append(f"{file.name}: {error}")
        else:
            if file.name == RECORD:  # The one before is needed only in place of this.
                break
    if faults and not effects:
        raise Refused(faults[0])
    if faults:
        tell(_("The latest backup cannot be read, so the one before was used"))
        tell(faults[0])
    _restore_sheets(SheetFolder(folder.sheets), home / SHEETS, tell)
    return effects


def _restore_sheets(ours: SheetFolder, on_stick: Path, tell: Tell) -> None:
    for file in sheet_files(on_stick):
        try:
            theirs = read_sheet(file)
        except Refused as reason:
            tell(str(reason))
            continue
        own_file = ours.file_of(theirs.title)
        if own_file is None:
            ours.put(file, theirs.title)
        elif read_sheet(own_file).sheet != theirs.sheet:
            tell(_("The stick has another sheet for {title}. This one is kept", title=theirs.title))
