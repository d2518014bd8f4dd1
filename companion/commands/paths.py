"""Finds the games and the settings that a command names. Under sudo, it becomes their owner."""

import argparse
import os
from pathlib import Path
from typing import TYPE_CHECKING

from companion.basics.refusal import Refused
from companion.commands import owner
from companion.games import GAMES, game_called
from companion.storage.folder import Folder

if TYPE_CHECKING:
    from hardware.config import Config

NAME = "table-companion"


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
    if not args.needs_terminal:
        owner.leave_terminal()
    owner.become(user)
    args.gave_up_root = True


def owned_folder(args: argparse.Namespace) -> Folder:
    """Returns the games' folder. Under sudo, it becomes its owner first."""
    path = data_folder(args)
    give_up_root(args, owner.owner_of(path))
    return Folder(path)


def owned_settings(args: argparse.Namespace) -> tuple[Path, "Config", list[str]]:
    """Returns the settings file, its settings and its problems.

    Under sudo, it becomes the owner of the settings and the games before anything acts on them.
    """
    from companion.settings.reading import file_to_change, load
    from hardware.config import Config

    # Both are fixed now, because their defaults follow HOME, which is about to change.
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


def reader_of(args: argparse.Namespace) -> int:
    """Returns who replays a record under sudo: its owner, or failing that the games' owner."""
    if args.file != "-":
        user = owner.owner_of(Path(args.file))
        if user != owner.ROOT:
            return user
    return owner.owner_of(data_folder(args))


def advice_on(error: OSError, args: argparse.Namespace) -> str:
    """Returns what to add to the complaint about a file that this user may not open."""
    if not isinstance(error, PermissionError):
        return ""
    if args.gave_up_root:
        return f"; under sudo this runs as {owner.name_of(os.getuid())}"
    if owner.is_root():
        return "; under sudo it is opened as the owner of its folder"
    return "; try it with sudo"
