"""Score sheets as TOML files: those that ship, and the owner's. They are only ever data."""

import re
from codecs import BOM_UTF8
from functools import cache
from pathlib import Path
from typing import Any, get_args

import msgspec

from companion.basics.refusal import Refused
from companion.basics.toml_file import causes_in_words, read_lines
from companion.games.names import LONGEST_TITLE, check_name, identity
from companion.games.score_sheet import ScoreSheet, ScoringName, Winning
from companion.storage.preferences import SavedGame
from language import _, harmless

SHIPPED = Path(__file__).with_name("shipped")
MOST_FILES = 200
LONGEST_QUOTE = 60
TYPED_AS_IS = ("title", "name", "of", "categories")


def read_sheet(path: Path) -> SavedGame:
    """Raises Refused, naming the file and the key."""
    try:
        with causes_in_words():
            fields = _folded(_parsed(read_lines(path)))
        if not fields:
            raise Refused(_("is empty"))
        title = msgspec.convert({"title": fields.pop("title", path.stem)}, SavedGame).title
        try:
            check_name(title, LONGEST_TITLE)
        except Refused as reason:
            raise Refused(f"title: {reason}") from None
        if isinstance(rows := fields.get("categories"), list):
            fields.setdefault("scoring", "categories")
            fields["categories"] = [{"name": row} if isinstance(row, str) else row for row in rows]
        if fields.get("scoring") == "none":
            fields.setdefault("winning", "picked")
        _check_common_slips(fields)
        sheet = msgspec.convert(fields, ScoreSheet)
        sheet.check()
        if sheet.target and sheet.scoring not in ("counter", "rounds"):
            raise Refused("target: " + _('it needs scoring = "counter" or "rounds"'))
    except (ValueError, Refused) as cause:
        words, _at, key = str(cause).partition(" - at `$.")
        where = ": ".join(filter(None, (path.name, key.rstrip("`"))))
        raise Refused(harmless(f"{where}: {words[:160]}")) from None
    return SavedGame(title, sheet)


def content_as(source: Path, destination: Path) -> bytes:
    """Returns a sound sheet's file, with its title added if another name would change that."""
    content = source.read_bytes()
    if destination.stem == source.stem or "title" in _folded(_parsed(read_lines(source))):
        return content
    title_line = b"title = %b\n" % msgspec.json.encode(source.stem)
    return title_line + content.removeprefix(BOM_UTF8)


def _parsed(lines: list[str]) -> dict[str, Any]:
    """A mistake in the syntax is told with its line."""
    import tomllib

    try:
        return tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as cause:
        found = re.search(r"\(at line (\d+), column \d+\)$", str(cause))
        line = lines[int(found[1]) - 1] if found else "\n".join(lines).rstrip().split("\n")[-1]
        quoted = " ".join(line.split())
        raise ValueError(
            f"{cause}: {quoted[:LONGEST_QUOTE]}{'…' * (len(quoted) > LONGEST_QUOTE)}"
        ) from None


def _check_common_slips(fields: dict[str, Any]) -> None:
    """The types would refuse these too, but without saying what to write."""
    for key, choices in (("scoring", get_args(ScoringName)), ("winning", get_args(Winning))):
        if key in fields and fields[key] not in choices:
            fault = _(
                "{given} is not one of {choices}",
                given=f'"{fields[key]!s:.40}"',
                choices=", ".join(f'"{it}"' for it in choices),
            )
            raise Refused(f"{key}: {fault}")
    rows = fields.get("categories")
    for at, row in enumerate(rows if isinstance(rows, list) else ()):
        for key in ("times", "per") if isinstance(row, dict) else ():
            if isinstance(row.get(key), int) and row[key] < 0:
                fault = _(
                    "to take points away, write {key} = {n}, negative = true", key=key, n=-row[key]
                )
                raise Refused(f"categories[{at}].{key}: {fault}")


def _folded(value: Any, key: str = "") -> Any:
    """Letter case matters only in names."""
    if isinstance(value, dict):
        keys = [written.lower() for written in value]
        for twice in (it for it in value if it != it.lower() and keys.count(it.lower()) > 1):
            raise ValueError(f"{twice[:40]}: {_('appears twice')}")
        return {key: _folded(item, key) for key, item in zip(keys, value.values(), strict=True)}
    if isinstance(value, list):
        return [_folded(item, key) for item in value]
    if isinstance(value, str):
        return value.strip() if key in TYPED_AS_IS else value.strip().lower()
    return value


def sheet_files(folder: Path) -> list[Path]:
    return sorted(it for it in folder.glob("[!.]*.[tT][oO][mM][lL]") if it.is_file())


def read_folder(folder: Path) -> tuple[dict[str, SavedGame], list[str]]:
    """The sound ones by their title's identity, and a line for each of the others."""
    games: dict[str, SavedGame] = {}
    files = sheet_files(folder)
    problems = [
        _("{file}: a folder holds {n} sheets at most", file=it.name, n=MOST_FILES)
        for it in files[MOST_FILES:][:1]
    ]
    for file in files[:MOST_FILES]:
        try:
            game = read_sheet(file)
            if games.setdefault(identity(game.title), game) is not game:
                raise Refused(
                    _(
                        "{file}: title: another file is {title} too",
                        file=file.name,
                        title=game.title,
                    )
                )
        except Refused as reason:
            problems.append(str(reason))
    return games, problems


@cache
def shipped() -> dict[str, SavedGame]:
    return read_folder(SHIPPED)[0]
