"""Holds Ragami's rules pages. Each has a title and its paragraphs."""

from language import N_

REFERENCE: dict[str, tuple[str, ...]] = {
    N_("The aim"): (
        N_(
            "Your Ragami moves around a city and resolves its conflicts, for Virtue Points (VP). "
            "The most VP wins."
        ),
        N_(
            "The dashed squares are street spaces. Ragami use them too, but conflicts, Saints and"
            " Demons never leave them."
        ),
        N_("Between the streets are the blocks. Only Ragami and Virtue dice go there."),
        N_(
            "Saints, white cubes and your Virtue die give you power. Demons make a conflict harder."
        ),
    ),
    N_("Set-up"): (
        N_("Keep the location chips face down. The cubes and Demons are the supply."),
        N_(
            "Roll the 6 black conflict dice. Put each, with a random chip, on that chip’s space. "
            "Place 4 Demons by chips in the same way."
        ),
        N_(
            "Pick a first player at random, who takes the large cube. Each player draws 3 action "
            "cards, keeps 1 and discards 2."
        ),
        N_(
            "In turn, put your Saints on street spaces, for no cubes; then your Virtue dice on "
            "blocks, at 1; then your Ragami on blocks, one to a block."
        ),
        N_("The last player rolls the 3 action dice: see Starting a round."),
    ),
    N_("Two or three players"): (
        N_("With three, the spare Saint is neutral. Place it by a chip."),
        N_(
            "With two, both spare Saints are neutral, placed by chips, and a neutral Ragami helps"
            " either player."
        ),
        N_(
            "With two, the first player places their Saint and Virtue die. The second places "
            "their Saint, Virtue die and Ragami, and the neutral Ragami. Then the first places "
            "their Ragami."
        ),
        N_("With two, take out the card that gives 4, 2 or 1 power."),
    ),
    N_("A turn"): (
        N_(
            "Play goes clockwise from the first player. Use one action die, and lower it by 1. "
            "Each shows how many uses it has left this round, for everyone."
        ),
        N_(
            "Each die has its action: move a Saint and a Demon, draw cards, or resolve a "
            "conflict. Any of them can move your Ragami instead."
        ),
        N_(
            "Before or after, play any number of cards that you drew in earlier turns, and turn "
            "cubes or Virtue dots into VP."
        ),
        N_("You may pass. The round ends when everyone has passed."),
    ),
    N_("Moving a Ragami"): (
        N_(
            "Move up to 4 steps: along streets, between a block and a space beside it, or to the "
            "next block."
        ),
        N_("A street space holds two Ragami at most, and a block any number."),
        N_(
            "You may pass your own Saint, but not stop on its space. You can neither pass nor "
            "stop on a closed space."
        ),
        N_(
            "Cleansing: stop on a space with only Demons on it, and no conflict, Saint or other "
            "Ragami. They go back to the supply, and you gain 1 VP for each."
        ),
    ),
    N_("Saints and Demons"): (
        N_(
            "Move a Saint of any colour along the streets, to a new space. It cannot stop with "
            "your Ragami, or with the Ragami of its own colour."
        ),
        N_("If it stops at a conflict, you take 1 cube, whoever owns the Saint."),
        N_(
            "Then move a Demon 1 to 4 street spaces, to a new space, or put one from the supply "
            "on any street space."
        ),
        N_("Any number of Saints and Demons can share a space."),
    ),
    N_("Conflicts"): (
        N_(
            "With your Ragami at a conflict, you need power equal to its die plus the Demons there."
        ),
        N_(
            "Each cube that you pay gives 1, and each Saint there 1. A second Ragami there gives "
            "2. You may play one power card, which has a red triangle."
        ),
        N_(
            "Each dot that you take off your Virtue die gives 1, but only if it is on a block "
            "beside the conflict. At 0 it leaves the board."
        ),
        N_("Last, you may roll the Power die: blank, 1 or 2. Nothing may be added after it."),
    ),
    N_("Success and failure"): (
        N_("On success, gain VP equal to the die alone, and count one more resolved conflict."),
        N_("Each Saint’s owner gains 1 VP. The other Ragami’s owner takes 2 cubes."),
        N_("The die and the cubes paid go to the supply, and the chip stays. Spare power is lost."),
        N_(
            "On failure, keep your cubes, dots and power card, but discard a card that rolled the "
            "Power die twice. Move your Ragami to a block beside the conflict."
        ),
    ),
    N_("Drawing cards"): (
        N_("Draw 3 and keep 1. Discard the others face up. You can play it from your next turn."),
        N_("You may hold 3 cards at most. With 3, play or discard one before you draw."),
        N_("If the deck runs out, shuffle the discards to make a new one."),
        N_("Playing a card uses no action die. Discard it face up."),
        N_("You may give up a card for 1 cube, in place of its action."),
    ),
    N_("Cards that move"): (
        N_(
            "Move 2 Saints up to 4 spaces each, not to your Ragami. Take 1 cube for each that "
            "leaves a conflict and joins no other."
        ),
        N_(
            "Move 2 Demons up to 4 spaces each, but none that is with your Ragami. Take cubes in "
            "the same way."
        ),
        N_("Swap your Ragami with another player’s, and give them 1 cube."),
        N_("Move your Ragami up to 4 steps. With two players, it may be the neutral one."),
        N_("Move your Virtue die to another block and raise it by 1, to 6 at most."),
    ),
    N_("Cards for conflicts"): (
        N_("Power cards: one gives 2 power for 1 cube, and another 4 for 2 cubes."),
        N_(
            "A third gives 4 if you alone have the fewest VP, 2 if tied for fewest, or else 1. It"
            " is not used with two players."
        ),
        N_(
            "Roll the Power die twice and add both. Play it before you roll; it is spent even if "
            "you fail."
        ),
        N_("Raise or lower a conflict die by up to 2, keeping it from 1 to 6."),
        N_("Pay 1 cube to take a conflict action."),
    ),
    N_("Other cards"): (
        N_(
            "Pay 1 cube for one more action with an action die, even one that is used up. Lower "
            "the die if it has any left."
        ),
        N_(
            "Give 1 VP to the player with the fewest VP, and take 2 cubes. If two are tied there,"
            " give each 1 and take 3. You cannot play it if you have the fewest, alone or tied, "
            "or if three are tied."
        ),
        N_("Take 1 cube for each other player’s Ragami that is not at a conflict."),
        N_("Draw 3 cards and keep 2. Only if you hold at most one other card."),
    ),
    N_("Between rounds"): (
        N_("1. Pass the first player’s cube one seat on."),
        N_(
            "2. Raise each conflict die by 1. A 6 leaves instead, and a “passage forbidden” chip "
            "closes that space to Ragami. Any there move to a block beside it."
        ),
        N_(
            "3. Raise each Virtue die by 1, and by 1 more for each Ragami on or beside its block,"
            " to 6 at most."
        ),
        N_("4. Roll each conflict die that is off the board, and place it by a new chip."),
    ),
    N_("Starting a round"): (
        N_(
            "5. Anyone may turn Virtue dots into VP, 3 for 1, move their Virtue die to any block,"
            " or both. A moved die shows 1, as does one that comes back on the board."
        ),
        N_("6. The last player in the new order rolls the 3 action dice."),
        N_(
            "For a red 1, they put a Demon from the supply on any street space, and turn that die"
            " to any other face."
        ),
    ),
    N_("VP and the end"): (
        N_(
            "In your turn, 2 cubes buy 1 VP, and so do 3 Virtue dots. VP also come from "
            "conflicts, Saints, cleansing, and a card that another player plays for whoever has "
            "the fewest."
        ),
        N_("When someone has 30 VP or the chips run out, play that round to its end."),
        N_(
            "Every 2 leftover cubes give 1 VP. The most conflicts gains 7 and the second-most 4. "
            "Ties are paid in full: 5, 5, 3 and 3 conflicts give 7, 7, 4 and 4."
        ),
        N_("The highest total wins. A tie goes to the most conflicts, and then is shared."),
    ),
    N_("Unclear rules"): (
        N_("Neutral pieces add power and pay nobody. No resolved conflict, no bonus."),
        N_("A used location chip never comes back: 20, 19 or 18 are left for 4, 3 or 2 players."),
        N_("Someone who leaves keeps their VP, gets no bonus, and is placed after the others."),
        N_(
            "Our source is unclear on the order of placing at set-up, sets no limit to a Saint’s "
            "move, and does not stop someone who passed from acting again."
        ),
    ),
}
