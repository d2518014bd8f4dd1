"""Loads what start-up left out, while the table sits down, so that no screen waits for it."""

import gc
from functools import partial
from importlib import import_module

from companion.games import GAMES
from companion.ui.app import App
from companion.ui.toolkit import Action
from language import LANGUAGES, catalogue

GAP = 0.05  # The jobs are so many seconds apart, so a tap waits for one at most.
MODULES = ("companion.ui.screens.device.settings", "segno")


def read_ahead(app: App) -> None:
    jobs: list[Action] = [
        *(partial(app.view_of, game) for game in GAMES),
        *(partial(import_module, name) for name in MODULES),
        # Statistics knows a stand-in's name in every language.
        *(partial(catalogue, code) for code in LANGUAGES),
        gc.freeze,  # All this stays, so collections need never look at it.
    ]

    def do_next() -> None:
        job = jobs.pop(0)
        job()
        if jobs:
            app.timers.set("read ahead", GAP, do_next)

    app.timers.set("read ahead", GAP, do_next)
