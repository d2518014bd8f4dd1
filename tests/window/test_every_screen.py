"""Walks every screen and sheet, and checks what a designer would."""

from importlib import import_module
from itertools import combinations
from pkgutil import walk_packages

import pytest
from PIL import Image

import language
from companion import ui
from companion.ui.toolkit import theme
from companion.ui.toolkit.layout import FINGERTIP, HEIGHT, WIDTH, Rect
from companion.ui.toolkit.marks import Box, Text
from companion.ui.toolkit.page import Dial
from companion.ui.toolkit.screen import Screen
from hardware.config import ButtonConfig, Config
from tests.plays import NAMES
from tests.scenes import evening
from tests.scenes.common import LONG_NAMES, LONG_TITLE

SCORES = ("army", "turns", "unrest", "calm", "points", "vp", "conflicts", "score", "total")


def overlap(a, b):
    return min(a.right, b.right) - max(a.x, b.x) > 0.01 < min(a.bottom, b.bottom) - max(a.y, b.y)


def luminance(colour):
    parts = [part / 255 for part in bytes.fromhex(colour[1:7])]
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


def target_faults(page):
    controls = page.controls.values()
    for control in controls:
        x, y, w, h = control.rect
        if min(w, h) < FINGERTIP - 0.01:
            yield f"{control.id} is only {w:.0f} × {h:.0f}"
        if x < 0 or y < 0 or x + w > WIDTH or y + h > HEIGHT:
            yield f"{control.id} is off the screen"
    for a, b in combinations(controls, 2):
        if overlap(a.rect, b.rect):
            yield f"{a.id} overlaps {b.id}"


def text_faults(page, brushes, names):
    inks, fills = [], []
    for mark in page.marks:
        if isinstance(mark, Box) and not mark.line:
            fills.append(mark)
        if not isinstance(mark, Text):
            continue
        area, lettering = brushes.stroke(mark).area, brushes.lettering(mark)
        if lettering.cut and not any(
            name[:8] in mark.text for name in (*names, LONG_TITLE) if len(name) > 12
        ):
            yield f"{mark.text!r} does not fit"
        # A line's box has a fifth of blank above and below its letters.
        line = min(area.h, mark.size * brushes.scale * 1.2)
        ink = Rect(*area).inset(0, line / 5)
        if area.w > brushes.pixels(mark.rect).w or ink.h > brushes.pixels(mark.rect).h:
            yield f"{mark.text!r} spills out"
        yield from (f"{mark.text!r} covers {text!r}" for text, other in inks if overlap(ink, other))
        inks.append((mark.text, ink))
        under = [fill.colour for fill in fills if fill.rect.holds(*mark.rect.centre)]
        dark, light = sorted(map(luminance, (mark.colour, (theme.BACKGROUND, *under)[-1])))
        if (light + 0.05) / (dark + 0.05) < 4.5:
            yield f"{mark.text!r} has too little contrast"


def score_faults(table, brushes):
    """On a board, no running score is under 6 mm on a 7-inch panel, which is 86 mm high."""
    for name, mark in table.page.readouts.items():
        if (
            table.app.stack.top.is_board
            and name.split()[0] in SCORES
            and mark.text.lstrip("−").isdigit()
        ):
            rows = brushes.lettering(mark).texture
            inked = Image.frombytes("RGBA", rows.size, rows.pixels).getchannel("A").getbbox()
            if (mm := (inked[3] - inked[1]) * 86 / brushes.height) < 6:
                yield f"{name} is {mm:.1f} mm high"


def ring_faults(table):
    page, screen = table.page, table.app.stack.top
    if page.open_number:  # turned by PREV and NEXT, confirmed by GO, left by UNDO
        return
    if table.app.view.is_table_view:  # Any use of the ring shows the keys first.
        return
    reached, was = set(), screen.ring
    for _ in page.controls:
        table.inputs.ring.move(1)
        reached.add(table.ring)
        reached.update(page.groups[table.ring].members if table.ring in page.groups else ())
    screen.ring = was
    for id_ in set(page.controls) - reached:
        turned = page.controls.get(id_[:-2])  # a stepper's − and + are PREV and NEXT
        is_turned = turned and isinstance(turned.press, Dial) and turned.id in reached
        # The tests of these screens take the buttons' shorter way.
        has_shorter_way = (
            table.screen in ("HandForm", "AllRounds") and not page.controls[id_].in_ring
        )
        if not is_turned and not has_shorter_way:
            yield f"the ring never reaches {id_}"


def screens(kind=Screen):
    subclasses = kind.__subclasses__()
    own = {kind} if "draw" in vars(kind) and kind is not Screen else set()
    return own.union(*map(screens, subclasses))


@pytest.fixture
def undrawn(monkeypatch):
    """Holds each kind of screen until its own `draw` has run."""

    def watch(kind):
        draw = kind.draw

        def watched(screen, page):
            kinds.discard(kind)
            draw(screen, page)

        monkeypatch.setattr(kind, "draw", watched)

    # A screen is found only once its module is imported, which the app leaves until it is needed.
    for module in walk_packages(ui.__path__, "companion.ui."):
        if ".display" not in module.name and not module.name.endswith(".loop"):
            import_module(module.name)
    kinds = {kind for kind in screens() if kind.__module__.startswith("companion.")}
    for kind in kinds:
        watch(kind)
    return kinds


TABLES = {"two": (NAMES, 2), "four": (NAMES, 4), "five": (NAMES, 5), "long": (LONG_NAMES, 5)}


@pytest.mark.parametrize("code", language.LANGUAGES)
@pytest.mark.parametrize("who", TABLES)
def test_targets_text_and_the_ring_on_every_screen(request, window, undrawn, who, code, long_run):
    from companion.ui.display.brushes import Brushes

    if code != language.ENGLISH and who != "five" and not long_run:
        pytest.skip("--long tries every table in every language")
    names, seats = TABLES[who]
    is_painted = long_run and who == "four"  # Painting every frame is slow.
    table = request.getfixturevalue("real" if is_painted else "table")
    table.touch("language", code)
    sizes = [Brushes(800, 480), Brushes(1280, 720)]
    faults = set()
    table.app.device.config = Config(buttons=ButtonConfig(enabled=seats > 2))
    for scene in evening(table, names, seats):
        table.saved()
        found = [*target_faults(table.page), *ring_faults(table), *score_faults(table, sizes[0])]
        found += [fault for brushes in sizes for fault in text_faults(table.page, brushes, names)]
        faults.update(f"{scene}: {fault}" for fault in found)
    assert not faults, "\n".join(sorted(faults))
    assert not undrawn
