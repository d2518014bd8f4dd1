"""Draws Ragami's pieces as plain shapes. Each fits a circle of the given radius."""

from functools import cache

from companion.ui.toolkit import Page, shapes, theme
from companion.ui.toolkit.layout import Point, Rect
from companion.ui.toolkit.marks import Shape
from companion.ui.toolkit.shapes import Polygon

Piece = tuple[Polygon, ...]

IVORY = "#E8E2D2"
RED = "#E5484D"
PALE_DIE = theme.bright(IVORY)

RAGAMI: Piece = (
    shapes.regular(16, 0.27, y=-0.62),
    ((-0.14, -0.28), (0.14, -0.28), (0.46, 0.95), (-0.46, 0.95)),
    ((-0.24, -0.22), (-0.41, 0.42), (-0.8, 0.05), (-1, -0.75)),
    ((0.24, -0.22), (1, -0.75), (0.8, 0.05), (0.41, 0.42)),
)
SAINT: Piece = (
    ((-0.42, -1), (0.42, -1), (0.42, -0.85), (-0.42, -0.85)),
    shapes.regular(16, 0.32, y=-0.42),
    ((-0.2, -0.02), (0.2, -0.02), (0.58, 0.95), (-0.58, 0.95)),
)
DEMON: Piece = (
    (
        (-0.85, -0.95),
        (-0.3, -0.42),
        (0.3, -0.42),
        (0.85, -0.95),
        (0.72, 0.25),
        (0, 0.95),
        (-0.72, 0.25),
    ),
)
DEMONS_EYES: Piece = (
    ((-0.52, -0.12), (-0.12, 0.14), (-0.44, 0.24)),
    ((0.52, -0.12), (0.44, 0.24), (0.12, 0.14)),
)
CUBE: Piece = (
    ((0, -1), (0.82, -0.53), (0, -0.06), (-0.82, -0.53)),
    ((-0.87, -0.43), (-0.05, 0.04), (-0.05, 0.98), (-0.87, 0.51)),
    ((0.87, -0.43), (0.87, 0.51), (0.05, 0.98), (0.05, 0.04)),
)
CARDS: Piece = (
    ((-0.95, -0.55), (-0.3, -0.78), (-0.3, 0.8), (-0.48, 0.86)),
    ((-0.18, -0.85), (0.95, -0.85), (0.95, 0.85), (-0.18, 0.85)),
)
CHIP: Piece = (
    shapes.regular(24, 0.55),
    *shapes.arc(0, 180, 0.7, 0.9),
    *shapes.arc(180, 360, 0.7, 0.9),
)
ARROW: Piece = (
    ((-1, -0.2), (0.15, -0.2), (0.15, -0.7), (1, 0), (0.15, 0.7), (0.15, 0.2), (-1, 0.2)),
)


@cache
def _scaled(piece: Piece, radius: float) -> Piece:
    return tuple(tuple((x * radius, y * radius) for x, y in polygon) for polygon in piece)


def draw_piece(page: Page, centre: Point, piece: Piece, radius: float, colour: str) -> None:
    page.marks.append(Shape(centre, _scaled(piece, radius), colour))


def draw_demon(page: Page, centre: Point, radius: float) -> None:
    draw_piece(page, centre, DEMON, radius, RED)
    draw_piece(page, centre, DEMONS_EYES, radius, theme.INK)


def draw_arrow(page: Page, rect: Rect) -> None:
    draw_piece(page, rect.centre, ARROW, 16, theme.FAINT)


def draw_small_die(page: Page, rect: Rect, face: int, style: theme.Style) -> None:
    """Draws a die whose corners are rounded in proportion to its size."""
    page.box(rect, style.fill, radius=rect.w / 6)
    page.marks.append(Shape(rect.centre, shapes.pips(face, rect.w), style.ink))
