"""Lists the steps between rounds, and draws those that ask the table nothing."""

from typing import NamedTuple

from companion.games.ragami.state import CONFLICT_DICE, FACES, OFF_BOARD, Ragami
from companion.ui.games.ragami import pieces
from companion.ui.games.ragami.pieces import PALE_DIE, draw_arrow, draw_piece
from companion.ui.screens.in_play import people_in
from companion.ui.toolkit import Page, theme
from companion.ui.toolkit.layout import BODY, FINGERTIP, GAP, LINE, PAD, TIGHT, WIDE, Fixed, Rect
from companion.ui.toolkit.theme import HEADLINE, LARGE, NORMAL, SMALL, TITLE
from language import N_, _, ngettext


class Step(NamedTuple):
    id: str
    label: str
    topic: str  # This page of the rules explains it.


FIRST_PLAYER = Step("first player", N_("First player"), "Between rounds")
CONFLICTS_GROW = Step("conflicts grow", N_("Conflicts grow"), "Between rounds")
VIRTUE_GROWS = Step("virtue grows", N_("Virtue grows"), "Between rounds")
NEW_CONFLICTS = Step("new conflicts", N_("New conflicts"), "Between rounds")
VIRTUE_TO_VP = Step("virtue to vp", N_("Virtue to VP"), "Starting a round")
ACTION_DICE = Step("action dice", N_("Action dice"), "Starting a round")
STEPS = (FIRST_PLAYER, CONFLICTS_GROW, VIRTUE_GROWS, NEW_CONFLICTS, VIRTUE_TO_VP, ACTION_DICE)

DIE = Fixed(100)
ARROW = Fixed(40)
TABS, STAGE = BODY.down(FINGERTIP, 1)
INSTRUCTION, BELOW_INSTRUCTION = STAGE.down(FINGERTIP, 1, gap=TIGHT)
PICTURE, CAPTION = BELOW_INSTRUCTION.down(1, Fixed(72), gap=TIGHT)
DICE_ROW, DICE_LABELS = PICTURE.inset(0, TIGHT).down(DIE, 1, gap=TIGHT)


def draw_instruction(page: Page, words: str) -> None:
    page.text(INSTRUCTION.inset(GAP), words, TITLE, bold=True, name="instruction")


def _draw_caption(page: Page, words: str) -> None:
    page.text(CAPTION.inset(2 * WIDE), words, LARGE, wrap=True, name="caption")


def centred(row: Rect, *widths: Fixed, gap: float = WIDE) -> tuple[Rect, ...]:
    """Returns places of those widths, side by side in the middle of the row."""
    whole_width = sum(widths) + gap * (len(widths) - 1)
    return row.middle(w=whole_width).across(*widths, gap=gap)


def _draw_label(page: Page, die: Rect, words: str) -> None:
    below = DICE_LABELS._replace(x=die.x, w=die.w)
    page.text(below.inset(-TIGHT), words, SMALL, theme.MUTED)


def draw_first_player(page: Page, coming: Ragami) -> None:
    """Draws the seats in the coming round's order, with the cube on the first."""
    first, *others = coming.turn_order
    people = people_in(coming.setup)
    name = coming.short_name(first)
    draw_instruction(page, _("{name} starts the round", name=name))
    widths = [Fixed(178)] * len(coming.turn_order)
    first_tile, *other_tiles = centred(PICTURE.inset(0, TIGHT), *widths)

    page.box(first_tile, people[first].fill)
    cube, words = first_tile.inset(PAD, GAP).down(1, LINE, gap=TIGHT)
    draw_piece(page, cube.centre, pieces.CUBE, 36, theme.INK)
    page.person(words, people[first], LARGE, theme.INK)

    for place, (tile, seat) in enumerate(zip(other_tiles, others, strict=True), start=2):
        page.box(tile)
        number, words = tile.inset(PAD, GAP).down(1, LINE, gap=TIGHT)
        page.text(number, place, HEADLINE, theme.FAINT, bold=True)
        page.person(words, people[seat])
    _draw_caption(page, _("Pass the first player’s cube one seat on."))


def draw_conflicts_growing(page: Page, state: Ragami) -> None:
    """Draws what each of the table's dice is to show."""
    draw_instruction(page, _("Raise every conflict die by 1"))
    on_board = [slot for slot in range(CONFLICT_DICE) if state.dice[slot] != OFF_BOARD]
    widths = [DIE] * len(on_board)
    for cell, slot in zip(centred(DICE_ROW, *widths, gap=24), on_board, strict=True):
        _draw_aged_die(page, cell, state.aged_dice[slot])
        _draw_label(page, cell, _("was {n}", n=state.dice[slot]))
    leaving = state.dice.count(FACES[-1])
    if not leaving:
        _draw_caption(page, _("No die leaves the board."))
        return
    words = ngettext(
        "The die that showed 6 leaves. Mark its space “passage forbidden”, "
        "and move any Ragami there to a block beside it.",
        "The dice that showed 6 leave. Mark their spaces “passage forbidden”, "
        "and move any Ragami there to a block beside them.",
        leaving,
    )
    _draw_caption(page, words)


def draw_any_conflict_growing(page: Page) -> None:
    """Draws two examples, for a table whose dice are not followed."""
    draw_instruction(page, _("Raise every conflict die by 1"))
    rising, leaving = DICE_ROW.inset(2 * WIDE).columns(2)
    for half, before, after in ((rising, 3, 4), (leaving, FACES[-1], OFF_BOARD)):
        old, arrow, new = centred(half, DIE, ARROW, DIE, gap=GAP)
        _draw_aged_die(page, old, before)
        draw_arrow(page, arrow)
        _draw_aged_die(page, new, after)
    words = _(
        "A 6 leaves instead. Mark its space “passage forbidden”, "
        "and move any Ragami there to a block beside it."
    )
    _draw_caption(page, words)


def _draw_aged_die(page: Page, rect: Rect, face: int) -> None:
    if face == OFF_BOARD:
        page.outline(rect, theme.WARNING, line=3)
        page.text(rect.inset(GAP), _("leaves"), NORMAL, theme.WARNING, bold=True)
    elif face == FACES[-1]:
        page.die(rect, face, theme.bright(theme.WARNING))
    else:
        page.die(rect, face, PALE_DIE)


def draw_virtue_growing(page: Page) -> None:
    """Draws a Virtue die that grows alone, and one that has a Ragami beside it."""
    draw_instruction(page, _("Raise every Virtue die by 1"))
    virtue_die = theme.bright(page.accent)
    alone, helped = DICE_ROW.across(4, 5)

    old, arrow, new = centred(alone, DIE, ARROW, DIE, gap=GAP)
    page.die(old, 2, virtue_die)
    draw_arrow(page, arrow)
    page.die(new, 3, virtue_die)
    _draw_label(page, old.to(new), _("with no Ragami"))

    ragami, old, arrow, new = centred(helped, Fixed(84), DIE, ARROW, DIE, gap=GAP)
    draw_piece(page, ragami.centre, pieces.RAGAMI, 40, pieces.IVORY)
    page.die(old, 2, virtue_die)
    draw_arrow(page, arrow)
    page.die(new, 4, virtue_die)
    _draw_label(page, ragami.to(new), _("with one Ragami"))
    _draw_caption(
        page, _("Add 1 more for each Ragami on or beside its block.\nNo die goes above 6.")
    )


def draw_action_dice(page: Page, coming: Ragami) -> None:
    name = coming.short_name(coming.turn_order[-1])
    draw_instruction(page, _("{name} rolls the action dice", name=name))
    first, second, third, arrow, demon = centred(DICE_ROW, DIE, DIE, DIE, ARROW, DIE)
    page.die(first, 4, PALE_DIE)
    page.die(second, 3, PALE_DIE)
    page.die(third, 0, PALE_DIE)
    page.dot(third, pieces.RED, radius=15)
    draw_arrow(page, arrow)
    pieces.draw_demon(page, demon.centre, 46)
    words = _("For a red 1, put any spare Demon on a street, and turn that die to any other face.")
    _draw_caption(page, words)
