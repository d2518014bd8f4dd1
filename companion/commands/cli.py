"""The command line. Each command imports only what it needs, and only `run` loads Kivy."""

import argparse
import codecs
import io
import os
import re
import sqlite3
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import language
from companion.basics.refusal import Refused
from companion.commands import owner
from companion.commands.paths import (
    NAME,
    advice_on,
    data_folder,
    give_up_root,
    owned_folder,
    owned_settings,
    reader_of,
)
from companion.storage import chosen_language
from companion.storage.folder import Folder

LONGEST_COMPLAINT = 600
INTERRUPTED = 130  # A shell gives this status after Ctrl+C.
# An option may come before the command, where the command's own default would overwrite it.
NO_DEFAULT = argparse.SUPPRESS

Command = Callable[[argparse.Namespace], int]


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        complain(f"{message} (see {self.prog} --help)")
        raise SystemExit(2)


def complain(message: object) -> None:
    line = " ".join(str(message).splitlines())
    shown = "".join(letter if letter.isprintable() else "?" for letter in line[:LONGEST_COMPLAINT])
    print(f"{NAME}: {shown}", file=sys.stderr)


def size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{3,4})[xX×](\d{3,4})", text)
    if not found or not all(240 <= int(side) <= 4096 for side in found.groups()):
        raise argparse.ArgumentTypeError(f"{text!r} is not like 800x480, with sides of 240 to 4096")
    return int(found[1]), int(found[2])


def parser() -> Parser:
    top = Parser(prog=NAME, description="A scorekeeper that sits beside the board.")
    top.set_defaults(command=run, size=(800, 480), fullscreen=False, data=None, config=None)
    top.set_defaults(needs_terminal=True, gave_up_root=False)
    commands = top.add_subparsers(metavar="COMMAND")
    _add_path_options(top)
    _add_window_options(top)

    def add(name: str, command: Command, about: str) -> Parser:
        added = commands.add_parser(name, help=about)
        # The app mutes the console's keyboard through its terminal.
        added.set_defaults(command=command, needs_terminal=command is run)
        _add_path_options(added)
        return added

    running = add("run", run, "open the app (the default)")
    _add_window_options(running)

    scoring = add("score", score, "replay a record and print the standings")
    _add_record_argument(scoring)
    scoring.add_argument("--json", action="store_true", help="print JSON")

    importing = add("import", import_, "merge a record or a BG Stats export with these plays")
    _add_record_argument(importing)

    exporting = add("export", export, "print every play as a record")
    exporting.add_argument("--csv", action="store_true", help="print results as a table")

    add("listen", listen, "print each button, touch and roll as it arrives")
    add("doctor", doctor, "check display, touch, pins, serial port and storage")
    return top


def _add_path_options(where: Parser) -> None:
    where.add_argument(
        "--data",
        metavar="DIR",
        type=Path,
        default=NO_DEFAULT,
        help="the folder that holds the games",
    )
    where.add_argument(
        "--config", metavar="FILE", type=Path, default=NO_DEFAULT, help="the settings file"
    )


def _add_window_options(where: Parser) -> None:
    where.add_argument("--size", type=size, default=NO_DEFAULT, metavar="800x480")
    where.add_argument("--fullscreen", action="store_true", default=NO_DEFAULT, help="on a desktop")


def _add_record_argument(where: Parser) -> None:
    where.add_argument("file", metavar="FILE", help="a record, or - for standard input")


@contextmanager
def record_file(name: str) -> Iterator[io.BufferedReader]:
    from companion.exchange.record import RecordError

    if name == "-":
        if sys.stdin is None:
            raise Refused("standard input is closed")
        file = os.fdopen(os.dup(0), "rb")
    else:
        with owner.rights_to_read(Path(name)):
            file = Path(name).open("rb")  # noqa: SIM115 - It is closed below.
    try:
        with file:
            yield file
    except RecordError as error:
        raise Refused(f"{name}: {error}") from None


def run(args: argparse.Namespace) -> int:
    from companion.ui.loop import run_app

    data = data_folder(args)
    with owner.rights_to_read(data):
        code = chosen_language.read(Folder(data))
    language.choose(code)  # The problems in the settings are told in this language.
    file, settings, problems = owned_settings(args)
    run_app(data, file, settings, problems, args.size, args.fullscreen)
    return 0


def score(args: argparse.Namespace) -> int:
    import json
    import shutil
    import tempfile

    from companion.exchange.record import plays_in
    from companion.reports.score import as_json, as_text

    separator = ",\n " if args.json else "\n\n"
    # Nothing is printed until the whole record has been read.
    with (
        record_file(args.file) as file,
        tempfile.SpooledTemporaryFile(2**20, "w+", encoding="utf-8") as standings,
    ):
        give_up_root(args, reader_of(args))
        for number, play in enumerate(plays_in(file)):
            if number > 0:
                standings.write(separator)
            standings.write(
                json.dumps(as_json(play), default=float) if args.json else as_text(play)
            )
        is_empty = standings.tell() == 0
        standings.seek(0)
        if args.json:
            print("[", end="")
            shutil.copyfileobj(standings, sys.stdout)
            print("]")
        elif is_empty:
            print("The record holds no plays.")
        else:
            shutil.copyfileobj(standings, sys.stdout)
            print()
    return 0


def import_(args: argparse.Namespace) -> int:
    from companion.exchange.record import read_record
    from companion.exchange.transfer import import_items
    from companion.storage.merge import Effect

    with record_file(args.file) as file:
        effects = import_items(owned_folder(args), read_record(file), complain)
    others = {
        Effect.UPDATED: "brought up to date",
        Effect.KEPT_BOTH: "kept beside a differing copy",
        Effect.DELETED: "deleted",
        Effect.STAYS_DELETED: "left deleted",
        Effect.NONE: "already here",
    }
    counts = [f"{effects[effect]} {words}" for effect, words in others.items() if effects[effect]]
    added = language.ngettext("Imported {n} play", "Imported {n} plays", effects[Effect.ADDED])
    print("; ".join([added, *counts]))
    return 0


def export(args: argparse.Namespace) -> int:
    from companion.exchange.record import write_record
    from companion.exchange.spreadsheet import write_spreadsheet
    from companion.exchange.transfer import exporting

    with exporting(owned_folder(args)) as (plays, preferences, gaps):
        if args.csv:
            # The mark at the start is how a spreadsheet knows that the text is UTF-8.
            write_spreadsheet(plays, codecs.getwriter("utf-8-sig")(sys.stdout.buffer))
        else:
            write_record(plays, preferences, sys.stdout.buffer)
    for gap in gaps:
        complain(gap)
    return 1 if gaps else 0


def listen(args: argparse.Namespace) -> int:
    import companion.commands.listen

    _file, settings, problems = owned_settings(args)
    for problem in problems:
        complain(problem)
    if problems:
        return 1
    return companion.commands.listen.listen(settings)


def doctor(args: argparse.Namespace) -> int:
    import companion.commands.doctor

    _file, settings, problems = owned_settings(args)
    return companion.commands.doctor.doctor(settings, problems, data_folder(args))


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A terminal may lack a name's letters.
    if sys.flags.no_user_site:
        os.environ["PYTHONNOUSERSITE"] = "1"  # The jobs and the phones' server inherit no flags.
    args = parser().parse_args(argv)
    try:
        status: int = args.command(args)
        sys.stdout.flush()
        return status
    except Refused as error:
        complain(error)
    except BrokenPipeError:
        # The reader has gone, so whatever is left to print goes nowhere.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        complain(f"{error.filename or 'output'}: {error.strerror}{advice_on(error, args)}")
    except sqlite3.Error as error:
        complain(f"{Folder(data_folder(args)).database}: {error}")
    except KeyboardInterrupt:
        return INTERRUPTED
    return 1
