"""Score sheets as TOML files: those that ship, and the owner's. They are only ever data."""

import re
from codecs import BOM_UTF8
from functools import cache
from pathlib import Path
from typing import Any, get_args

import msgspec

from companion.basics.refusal import Refused
from companion.basics.toml_file import errors_in_words, read_lines
from companion.games.names import LONGEST_TITLE, check_name, identity
from companion.games.score_sheet import ScoreSheet, ScoringName, Winning, fault_in
from companion.storage.saved_games import SavedGame
from language import _, harmless

SHIPPED = Path(__file__).with_name("shipped")
MOST_FILES = 200
LONGEST_QUOTE = 60
LONGEST_CAUSE = 160
KEYS_WITH_NAMES = ("title", "name", "of", "categories", "tie_breaks", "tie_rule")


# Folders


@cache
def shipped() -> dict[str, SavedGame]:
    games, _problems = read_folder(SHIPPED)
    return games


def sheet_files(folder: Path) -> list[Path]:
    """Lists the files that end in .toml, in any letter case, and are not hidden."""
    return sorted(path for path in folder.glob("[!.]*.[tT][oO][mM][lL]") if path.is_file())


def read_folder(folder: Path) -> tuple[dict[str, SavedGame], list[str]]:
    """Returns the sound sheets by the identity of their titles, and a line for each other one."""
    games: dict[str, SavedGame] = {}
    problems = []
    files = sheet_files(folder)
    if len(files) > MOST_FILES:
        first_left_out = files[MOST_FILES].name
        problems.append(
            _("{file}: a folder holds {n} sheets at most", file=first_left_out, n=MOST_FILES)
        )
    for file in files[:MOST_FILES]:
        try:
            game = read_sheet(file)
        except Refused as reason:
            problems.append(str(reason))
            continue
        if identity(game.title) in games:
            problems.append(
                _("{file}: title: another file is {title} too", file=file.name, title=game.title)
            )
        else:
            games[identity(game.title)] = game
    return games, problems


# One file


def read_sheet(path: Path) -> SavedGame:
    """Raises Refused, naming the file and the key."""
    try:
        with errors_in_words():
            fields = _fields_in(path)
        if not fields:
            raise Refused(_("is empty"))
        title = _checked_title(fields.pop("title", path.stem))
        return SavedGame(title, _checked_sheet(fields))
    except (ValueError, Refused) as cause:
        raise Refused(_problem_in_words(path, cause)) from None


def content_as(source: Path, destination: Path) -> bytes:
    """Returns a sound sheet's file, with its title added if another name would change that."""
    content = source.read_bytes()
    if destination.stem == source.stem or "title" in _fields_in(source):
        return content
    title_line = b"title = %b\n" % msgspec.json.encode(source.stem)
    return title_line + content.removeprefix(BOM_UTF8)


def _problem_in_words(path: Path, cause: Exception) -> str:
    # msgspec ends its message with the key, as in: Expected `int` - at `$.target`
    words, _separator, quoted_key = str(cause).partition(" - at `$.")
    key = quoted_key.rstrip("`")
    where = f"{path.name}: {key}" if key else path.name
    return harmless(f"{where}: {words[:LONGEST_CAUSE]}")


# From text to fields


def _fields_in(path: Path) -> dict[str, Any]:
    return _table_in_lower_case(_parsed(read_lines(path)))


def _parsed(lines: list[str]) -> dict[str, Any]:
    """Raises ValueError for a mistake in the syntax, and quotes its line."""
    import tomllib

    try:
        return tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as cause:
        quote = " ".join(_line_at_fault(lines, str(cause)).split())
        if len(quote) > LONGEST_QUOTE:
            quote = quote[:LONGEST_QUOTE] + "…"
        raise ValueError(f"{cause}: {quote}") from None


def _line_at_fault(lines: list[str], message: str) -> str:
    if found := re.search(r"\(at line (\d+), column \d+\)$", message):
        line_number = int(found[1])
        return lines[line_number - 1]
    # The mistake is at the end of the document.
    written_lines = [line for line in lines if line.strip()]
    return written_lines[-1] if written_lines else ""


def _table_in_lower_case(table: dict[str, Any]) -> dict[str, Any]:
    keys = [written.lower() for written in table]
    for written in table:
        if written != written.lower() and keys.count(written.lower()) > 1:
            raise ValueError(f"{written[:40]}: {_('appears twice')}")
    return {
        key: _in_lower_case(value, key) for key, value in zip(keys, table.values(), strict=True)
    }


def _in_lower_case(value: Any, key: str) -> Any:
    """Returns the key's value in lower case, but for names, where letter case matters."""
    if isinstance(value, dict):
        return _table_in_lower_case(value)
    if isinstance(value, list):
        return [_in_lower_case(item, key) for item in value]
    if not isinstance(value, str):
        return value
    if key in KEYS_WITH_NAMES:
        return value.strip()
    return value.strip().lower()


# From fields to a saved game


def _checked_title(written: object) -> str:
    title = msgspec.convert({"title": written}, SavedGame).title  # This refuses all but text.
    try:
        check_name(title, LONGEST_TITLE)
    except Refused as reason:
        raise fault_in("title", str(reason)) from None
    return title


def _checked_sheet(fields: dict[str, Any]) -> ScoreSheet:
    _spell_out(fields)
    # The types would refuse these slips too, but without saying what to write.
    _check_choice(fields, "scoring", get_args(ScoringName))
    _check_choice(fields, "winning", get_args(Winning))
    _check_factors(fields.get("categories"))
    sheet = msgspec.convert(fields, ScoreSheet)
    sheet.check()
    if sheet.target and not sheet.uses("target"):
        raise fault_in("target", _('it needs scoring = "counter" or "rounds"'))
    return sheet


def _spell_out(fields: dict[str, Any]) -> None:
    """Fills in what a file may leave unsaid. A category may be given by its name alone."""
    categories = fields.get("categories")
    if isinstance(categories, list):
        fields.setdefault("scoring", "categories")
        fields["categories"] = [
            {"name": category} if isinstance(category, str) else category for category in categories
        ]
    if fields.get("scoring") == "none":
        fields.setdefault("winning", "picked")
    if isinstance(fields.get("tie_breaks"), str):
        fields["tie_breaks"] = [fields["tie_breaks"]]
    if isinstance(fields.get("tie_rule"), str):  # It may be written over several lines.
        fields["tie_rule"] = " ".join(fields["tie_rule"].split())


def _check_choice(fields: dict[str, Any], key: str, choices: tuple[str, ...]) -> None:
    if key not in fields or fields[key] in choices:
        return
    given = str(fields[key])[:40]
    offered = ", ".join(f'"{choice}"' for choice in choices)
    raise fault_in(key, _("{given} is not one of {choices}", given=f'"{given}"', choices=offered))


def _check_factors(categories: object) -> None:
    if not isinstance(categories, list):
        return
    for position, category in enumerate(categories):
        if not isinstance(category, dict):
            continue
        for key in ("times", "per"):
            factor = category.get(key)
            if isinstance(factor, int) and factor < 0:
                advice = _(
                    "to take points away, write {key} = {n}, negative = true", key=key, n=-factor
                )
                raise fault_in(f"categories[{position}].{key}", advice)
