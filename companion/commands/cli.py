"""The command line. Each command imports only what it needs, and only `run` loads Kivy."""

import argparse
import codecs
import io
import os
import re
import sqlite3
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import language
from companion.basics.refusal import Refused
from companion.commands import owner
from companion.games import GAMES, game_called
from companion.storage import chosen_language
from companion.storage.folder import Folder

if TYPE_CHECKING:
    from hardware.config import Config

NAME = "table-companion"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        complain(f"{message} (see {self.prog} --help)")
        raise SystemExit(2)


def complain(message: object) -> None:
    line = " ".join(str(message).splitlines())
    shown = "".join(letter if letter.isprintable() else "?" for letter in line[:600])
    print(f"{NAME}: {shown}", file=sys.stderr)


def size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{3,4})[xX×](\d{3,4})", text)
    if not found or not all(240 <= int(side) <= 4096 for side in found.groups()):
        raise argparse.ArgumentTypeError(f"{text!r} is not like 800x480, with sides of 240 to 4096")
    return int(found[1]), int(found[2])


def parser() -> Parser:
    top = Parser(prog=NAME, description="A scorekeeper that sits beside the board.")
    top.set_defaults(command=run, size=(800, 480), fullscreen=False, data=None, config=None)
    top.set_defaults(gave_up_root=False)
    commands = top.add_subparsers(metavar="COMMAND")
    each = {}
    for command in (run, score, import_, export, listen, doctor):
        each[command] = commands.add_parser(command.__name__.rstrip("_"), help=command.__doc__)
        each[command].set_defaults(command=command)
    for where in (top, *each.values()):
        for option, value, about in (
            ("--data", "DIR", "the folder that holds the games"),
            ("--config", "FILE", "the settings file"),
        ):
            where.add_argument(
                option, metavar=value, type=Path, default=argparse.SUPPRESS, help=about
            )
    for where in (top, each[run]):
        where.add_argument("--size", type=size, default=argparse.SUPPRESS, metavar="800x480")
        where.add_argument(
            "--fullscreen", action="store_true", default=argparse.SUPPRESS, help="on a desktop"
        )
    for command in (score, import_):
        each[command].add_argument("file", metavar="FILE", help="a record, or - for standard input")
    each[score].add_argument("--json", action="store_true", help="print JSON")
    each[export].add_argument("--csv", action="store_true", help="print results as a table")
    return top


def data_folder(args: argparse.Namespace) -> Path:
    if args.data:
        return Path(args.data).absolute()
    import platformdirs

    return platformdirs.user_data_path(NAME)


def give_up_root(args: argparse.Namespace, user: int) -> None:
    if user == owner.ROOT:
        return
    for game in GAMES:  # The program's own files may be out of reach afterwards.
        game_called(game)
    if args.command is not run:  # The app mutes the console's keyboard through its terminal.
        owner.leave_terminal()
    owner.become(user)
    args.gave_up_root = True


def owned_folder(args: argparse.Namespace) -> Folder:
    """Return the games' folder. Under sudo, become its owner first."""
    path = data_folder(args)
    give_up_root(args, owner.owner_of(path))
    return Folder(path)


def owned_settings(args: argparse.Namespace) -> tuple[Path, "Config", list[str]]:
    """Return the settings file, its settings and its problems.

    Under sudo, become the owner of the settings and the games before anything acts on them.
    """
    from companion.settings.reading import file_to_change, load
    from hardware.config import Config

    # Both are settled now, because their defaults follow HOME, which is about to change.
    args.data = data_folder(args)
    file = file_to_change(args.config)
    user = owner.owner_of(args.data, file)
    if args.config is None and not os.path.exists(file):  # noqa: PTH110
        settings = Config()
        problems: list[str] = []
    else:
        # The file may be the caller's own, which the owner of the games could not read later.
        with owner.rights_to_read(file):
            settings, problems = load(file)
    give_up_root(args, user)
    # These commands go on loading modules, fonts and sheets as they need them.
    if args.gave_up_root and not os.access(__file__, os.R_OK):
        raise Refused(
            f"this must run as {owner.name_of(user)}, who cannot read {Path(__file__).parents[2]};"
            f" use the installed command: sudo {NAME}"
        )
    return file, settings, problems


@contextmanager
def record_file(name: str) -> Iterator[io.BufferedReader]:
    from companion.exchange.record import RecordError

    if name == "-" and sys.stdin is None:
        raise Refused("standard input is closed")
    if name == "-":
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
    """open the app (the default)"""
    from companion.ui.loop import run_app

    data = data_folder(args)
    with owner.rights_to_read(data):
        code = chosen_language.read(Folder(data))
    language.choose(code)  # The problems in the settings are told in this language.
    file, settings, problems = owned_settings(args)
    run_app(data, file, settings, problems, args.size, args.fullscreen)
    return 0


def reader_of(args: argparse.Namespace) -> int:
    """Return who replays a record under sudo: its owner, or failing that the games' owner."""
    if args.file != "-":
        user = owner.owner_of(Path(args.file))
        if user != owner.ROOT:
            return user
    return owner.owner_of(data_folder(args))


def score(args: argparse.Namespace) -> int:
    """replay a record and print the standings"""
    import json
    import shutil
    import tempfile

    from companion.exchange.record import plays_in
    from companion.reports.score import as_json, as_text

    # Nothing is printed until the whole record has been read.
    with (
        record_file(args.file) as file,
        tempfile.SpooledTemporaryFile(2**20, "w+", encoding="utf-8") as out,
    ):
        give_up_root(args, reader_of(args))
        for number, play in enumerate(plays_in(file)):
            gap = (",\n " if args.json else "\n\n") if number else ""
            out.write(gap + (json.dumps(as_json(play)) if args.json else as_text(play)))
        empty = "" if out.tell() else "The record holds no plays."
        out.seek(0)
        print(end="[" if args.json else "")
        shutil.copyfileobj(out, sys.stdout)
        print("]" if args.json else empty)
    return 0


def import_(args: argparse.Namespace) -> int:
    """merge a record or a BG Stats export with these plays"""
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
    """print every play as a record"""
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
    """print each button, touch and roll as it arrives"""
    import companion.commands.listen

    _file, settings, problems = owned_settings(args)
    for problem in problems:
        complain(problem)
    return 1 if problems else companion.commands.listen.listen(settings)


def doctor(args: argparse.Namespace) -> int:
    """check display, touch, pins, serial port and storage"""
    import companion.commands.doctor

    _file, settings, problems = owned_settings(args)
    return companion.commands.doctor.doctor(settings, problems, data_folder(args))


def advice_on(error: OSError, args: argparse.Namespace) -> str:
    if not isinstance(error, PermissionError):
        return ""
    if args.gave_up_root:
        return f"; under sudo this runs as {owner.name_of(os.getuid())}"
    if owner.is_root():
        return "; under sudo it is opened as the owner of its folder"
    return "; try it with sudo"


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # for a terminal that lacks a name's letters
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
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # the reader has gone
    except OSError as error:
        complain(f"{error.filename or 'output'}: {error.strerror}{advice_on(error, args)}")
    except sqlite3.Error as error:
        complain(f"{Folder(data_folder(args)).file}: {error}")
    except KeyboardInterrupt:
        return 130
    return 1
