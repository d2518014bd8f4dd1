"""Outlines the city against the sky, about the middle of its foot."""

from functools import cache

from companion.ui.toolkit.shapes import Polygon

# The city is wider than the page, since a shape does not stretch with a wide screen.
STOREYS = (2, 3, 1, 3, 2, 1, 2, 1, 2, 3, 1, 2, 1, 2, 1, 3, 2, 3, 1, 2, 4, 2, 3, 1, 2, 3)
BUILDING_WIDTH = 40
STOREY_HEIGHT = 13
WINDOW = 7
LEFT = -BUILDING_WIDTH * len(STOREYS) / 2
LIGHT_GROUPS = 3


@cache
def skyline(scale: float) -> tuple[Polygon]:
    corners = [(LEFT, 1.0)]
    for building, storeys in enumerate(STOREYS):
        left = LEFT + building * BUILDING_WIDTH
        roof = -storeys * STOREY_HEIGHT - 5.0
        corners += [(left, roof), (left + BUILDING_WIDTH, roof)]
    corners.append((-LEFT, 1.0))
    return (tuple((x * scale, y * scale) for x, y in corners),)


@cache
def windows(scale: float, group: int) -> tuple[Polygon, ...]:
    """Returns the windows that light up together."""
    squares = []
    for building, storeys in enumerate(STOREYS):
        for storey in range(storeys):
            is_on_left = (building + storey) % 2 == 0
            indent = 9 if is_on_left else 24
            x = LEFT + building * BUILDING_WIDTH + indent
            y = -storey * STOREY_HEIGHT - 11
            squares.append(_square(x * scale, y * scale, WINDOW * scale))
    return tuple(squares[group::LIGHT_GROUPS])


def _square(x: float, y: float, side: float) -> Polygon:
    return (x, y), (x + side, y), (x + side, y + side), (x, y + side)
