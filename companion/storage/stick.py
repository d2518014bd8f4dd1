"""What is on a USB stick: a backup that any computer opens, and files to bring from it."""

import os
import re
import shutil
from codecs import StreamWriter, getwriter
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from filecmp import cmp
from itertools import chain, count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from companion.games.names import identity
from companion.refusal import Refused
from companion.storage.database import Database
from companion.storage.folder import Folder, settle, sync
from companion.storage.merge import BRINGS_MORE, Effect, merge
from companion.storage.preferences import Preferences
from companion.storage.record import Item, OtherFormat, RecordError, read_record, write_record
from companion.storage.sheet_files import read_sheet, sheet_files
from companion.storage.stored import Copy, Deletion, Stored
from companion.storage.transfer import NoGames, exporting, import_items
from language import _

HOME = "Table Companion"
RECORD, PREVIOUS, NEW, SPREADSHEET = (
    "games.json",
    "games-before.json",
    "games-new.json",
    "games.csv",
)
MOST_FILES = 100  # that are offered
MOST_LOOKED_AT = 5000

WriteSpreadsheet = Callable[[Iterator[Stored], StreamWriter], None]


class HoldsMore(Refused):
    """The stick's backup has something that this device lacks."""


def back_up(folder: Folder, stick: Path, write_spreadsheet: WriteSpreadsheet) -> None:
    """At every moment the stick holds a whole backup, if it held one before."""
    home = stick / HOME
    with TemporaryDirectory() as name, Database.open(Path(name, "db"), create=True) as db:
        ready, gaps = Path(name), _copy_games(folder, db)
        is_sound = _check_nothing_is_lost(db, home)
        with (ready / RECORD).open("wb") as record, (ready / SPREADSHEET).open("wb") as sheet:
            write_record(map(db.read, db.ids_in_order()), db.preferences(), record)
            write_spreadsheet(map(db.read, db.ids_in_order()), getwriter("utf-8-sig")(sheet))
        home.mkdir(exist_ok=True)
        if (home / RECORD).exists() and not is_sound:
            for file in filter(Path.exists, (home / SPREADSHEET, home / RECORD)):
                asides = (file.with_stem(f"games-unreadable-{number}") for number in count(1))
                file.rename(next(it for it in asides if not it.exists()))
        _write(ready / RECORD, home / NEW)
        if is_sound:
            settle(home / RECORD, home / PREVIOUS)
        settle(home / NEW, home / RECORD)
        _replace(ready / SPREADSHEET, home / SPREADSHEET)
    for file, plain_name in _plain_names(sheet_files(folder.sheets)):
        (home / "sheets").mkdir(exist_ok=True)
        _replace(file, home / "sheets" / plain_name, keep_old=True)
    sync(stick)
    if gaps:
        raise Refused(_("some of the games here are damaged, or not saved yet"))


def _copy_games(folder: Folder, copy: Database) -> list[str]:
    """Returns why the copy may be incomplete."""
    with suppress(NoGames), exporting(folder) as (plays, preferences, gaps), copy.writing():
        for play in plays:
            copy.put(play)
        copy.put_preferences(preferences or Preferences())
        return gaps
    return []


def _check_nothing_is_lost(ours: Database, home: Path) -> bool:
    """Raises HoldsMore. True if the latest backup is sound, which speaks for the one before.

    Saved games that only the stick has are added to `ours`, so that they stay on it.
    """
    for file in (home / NEW, home / RECORD, home / PREVIOUS):
        try:
            with file.open("rb") as record, ours.writing():
                effects = {_take_in(ours, item) for item in read_record(record)}
        except OtherFormat:
            raise HoldsMore(_("the stick’s backup is from a newer release")) from None
        except (FileNotFoundError, RecordError):
            continue
        if not effects.isdisjoint(BRINGS_MORE):
            raise HoldsMore(_("the stick has games that are not here. Bring those first"))
        if file.name == RECORD:
            return True
    return False


def _take_in(ours: Database, item: Item) -> Effect | None:
    if isinstance(item, Preferences):
        own = ours.preferences() or Preferences()
        ours.put_preferences(replace(own, games=own.joined(item).games))
    return merge(ours, item).effect if isinstance(item, Copy | Deletion) else None


def _write(source: Path, copy: Path) -> None:
    """And read it back from the stick itself, not from memory."""
    copy.unlink(missing_ok=True)
    try:
        shutil.copyfile(source, copy)
        with copy.open("rb") as file:
            os.fsync(file)
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        if not cmp(source, copy, shallow=False):
            raise Refused(_("the stick does not keep what is written. Use another"))
    except (OSError, Refused):
        with suppress(OSError):
            copy.unlink()
        raise


def _replace(source: Path, final: Path, keep_old: bool = False) -> None:
    if not (final.exists() and cmp(source, final, shallow=False)):
        _write(source, new := final.with_name("new.tmp"))
        if keep_old and final.exists():
            settle(final, final.with_name(f"{final.name}.before"))
        settle(new, final)


def _numbered(stem: str) -> Iterator[str]:
    return (f"{stem}{f' {n}' * (n > 1)}.toml" for n in count(1))


def _plain_names(files: Iterable[Path]) -> Iterator[tuple[Path, str]]:
    """Names that FAT takes, and tells apart although it ignores case."""
    taken = set[str]()
    for file in files:
        stem = re.sub(r'[<>:"\\|?*\x00-\x1f]', "_", file.stem)
        name = next(it for it in _numbered(stem) if it.casefold() not in taken)
        taken.add(name.casefold())
        yield file, name


def things_to_bring(stick: Path) -> list[str]:
    """The backup, as "", and each file that may be an export or a sheet, up to a folder deep."""
    has_backup = any((stick / HOME / name).is_file() for name in (RECORD, NEW, PREVIOUS))
    near = islice(chain(stick.glob("[!.]*"), stick.glob("[!.]*/[!.]*")), MOST_LOOKED_AT)
    files = (
        it for it in near if it.suffix.lower() in (".json", ".bgsplay", ".toml") and it.is_file()
    )
    names = (
        str(it.relative_to(stick))
        for it in files
        if it.parent.name != HOME or not it.name.startswith("games")
    )
    return [""] * has_backup + sorted(islice(names, MOST_FILES))


def bring(folder: Folder, stick: Path, thing: str, tell: Callable[[str], None]) -> Counter[Effect]:
    """One of `things_to_bring`. The app must have let go of the games."""
    if not thing:
        return _restore(folder, stick / HOME, tell)
    if thing.lower().endswith(".toml"):
        title = _add_sheet(folder, stick / thing, replacing=True)
        tell(_("{title} is now in Any game", title=title))
        return Counter()
    with (stick / thing).open("rb") as file:
        return import_items(folder, read_record(file), tell)


def _restore(folder: Folder, home: Path, tell: Callable[[str], None]) -> Counter[Effect]:
    effects, faults = Counter[Effect](), []
    for file in filter(Path.is_file, (home / NEW, home / RECORD, home / PREVIOUS)):
        try:
            with file.open("rb") as record:
                effects += import_items(folder, read_record(record), tell)
        except RecordError as error:
            if file.name != NEW:  # which is torn whenever a stick is pulled out too soon
                faults.append(f"{file.name}: {error}")
        else:
            if file.name == RECORD:
                break
    if faults and not effects:
        raise Refused(faults[0])
    if faults:
        tell(_("The latest backup cannot be read, so the one before was used"))
    for file in sheet_files(home / "sheets"):
        try:
            _add_sheet(folder, file, replacing=False)
        except Refused as reason:
            tell(str(reason))
    return effects


def _add_sheet(folder: Folder, file: Path, replacing: bool) -> str:
    title = read_sheet(file).title
    folder.sheets.mkdir(exist_ok=True)
    same = [it for it in sheet_files(folder.sheets) if _title_in(it) == identity(title)]
    names = (folder.sheets / name for name in _numbered(file.stem))
    if replacing or not same:
        _replace(
            file, same[0] if same else next(it for it in names if not it.exists()), keep_old=True
        )
    return title


def _title_in(file: Path) -> str:
    with suppress(Refused):
        return identity(read_sheet(file).title)
    return ""
