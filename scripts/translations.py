"""Brings each language/CODE.po up to date with the source, and compiles it for the app.

.venv/bin/python -m scripts.translations
"""

import contextlib
import io
import warnings
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from companion.sheets.sheet_files import shipped
from language import ENGLISH, LANGUAGES

ROOT = Path(__file__).parent.parent
CODES = [code for code in LANGUAGES if code != ENGLISH]
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2)}


def wanted() -> Catalog:
    """Returns every message, with the files that use it."""
    catalog = Catalog()
    # Babel warns of any f-string among a message's values.
    with warnings.catch_warnings(action="ignore"), contextlib.redirect_stderr(io.StringIO()):
        for package in ("companion", "hardware", "language"):
            _add_messages_in(package, catalog)
    _add_score_sheet_rows(catalog)
    return catalog


def _add_messages_in(package: str, catalog: Catalog) -> None:
    found = extract_from_dir(
        ROOT / package,
        keywords=KEYWORDS,
        comment_tags=["Translators:"],
        strip_comment_tags=True,
    )
    for file, _line, message, comments, _context in found:
        has_plural = not isinstance(message, str)
        if message in catalog and catalog[message].pluralizable != has_plural:
            raise ValueError(f"{message} is used both with a plural and without")
        catalog.add(message, locations=[(f"{package}/{file}", 0)], auto_comments=comments)


def _add_score_sheet_rows(catalog: Catalog) -> None:
    for game in shipped().values():
        if game.sheet:
            for row in (*game.sheet.categories, *game.sheet.bonuses):
                catalog.add(row.name, context="score sheet", auto_comments=[game.title])


def translated(code: str) -> Catalog:
    file = ROOT / "language" / f"{code}.po"
    if not file.exists():
        return Catalog(code, project="Table Companion", header_comment="", fuzzy=False)
    return read_po(io.BytesIO(file.read_bytes()), code, abort_invalid=True)


def compiled(catalog: Catalog) -> bytes:
    out = io.BytesIO()
    write_mo(out, catalog)
    return out.getvalue()


def _is_blank(message: Message) -> bool:
    if not message.id:  # This is the catalogue's header.
        return False
    if message.pluralizable:
        return not all(message.string)
    return not message.string


def main() -> None:
    messages = wanted()
    for code in CODES:
        catalog = translated(code)
        catalog.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        for message in catalog:
            message.flags.clear()
        with (ROOT / "language" / f"{code}.po").open("wb") as file:
            write_po(file, catalog, width=0, include_lineno=False, ignore_obsolete=True)
        (ROOT / "language" / f"{code}.mo").write_bytes(compiled(translated(code)))
        blank = [message for message in catalog if _is_blank(message)]
        print(f"language/{code}.po: {len(blank)} to translate")


if __name__ == "__main__":
    main()
