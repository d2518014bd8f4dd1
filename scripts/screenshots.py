"""Regenerates the manual's screenshots, or with --all saves every screen for a look.

.venv/bin/python -m scripts.screenshots [--all FOLDER] [--size 1280x720] [--long-names]
                                        [--language de]
"""

import argparse
import re
import tempfile
from pathlib import Path

import language
from companion.commands.cli import size
from companion.ui.display.window import Window
from tests.plays import NAMES
from tests.scenes import evening
from tests.scenes.common import LONG_NAMES
from tests.table import WindowTable

ROOT = Path(__file__).parent.parent


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    parser.add_argument("--size", type=size, default=(800, 480))
    parser.add_argument("--long-names", action="store_true", help="and the most players")
    parser.add_argument("--language", choices=language.LANGUAGES, default=language.ENGLISH)
    return parser.parse_args()


def scenes_in_manual() -> list[str]:
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    text = "".join(page.read_text() for page in pages)
    return re.findall(r"screens/([\w-]+)\.png", text)


def main() -> None:
    args = arguments()
    language.choose(args.language)
    wanted = scenes_in_manual()
    if args.long_names:
        names = LONG_NAMES
        players = 5
    else:
        names = NAMES
        players = 4
    folder = args.all or ROOT / "docs" / "screens"
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as data:
        table = WindowTable(Path(data), Window("offscreen", args.size, fullscreen=False))
        for scene in evening(table, names, players):
            if args.all or scene in wanted:
                table.saved()
                table.screenshot().save(folder / f"{scene}.png", optimize=True)
        table.close()


if __name__ == "__main__":
    main()
