"""Teaching a roller."""

from hardware.events import Ignored, Roll

CHATTER = (
    "ROLL v1.4",
    "Rolling...",
    "b=87%",
    "t=183220 x=-0.12 y=0.98 z=0.03 g=[12, -7, 3] c=21.5 h=183220 r=-67 n=4 a=1023 b=1019 s=4096",
    "???",
)


def roller_lesson(table):
    """Starts and ends on the page where the roller is chosen."""
    table.app.health.roller_lines.clear()
    table.touch("teach roller")
    yield "roller-lesson-empty"
    for line in CHATTER:
        table.hear(Ignored(line))
    table.hear(Roll((4, 19), "4 19"))
    table.settle()
    yield "roller-lesson"
    table.touch("line 2")
    yield "roller-many-numbers"
    table.touch("Back", "line 0")
    yield "roller-die"
    table.touch("number 0")
    for die in (2, 6, 6, 1, 3):
        table.hear(Roll((die,), f"{die} 23"))
    table.settle()
    yield "roller-taught"
    table.touch("forget", "done")
