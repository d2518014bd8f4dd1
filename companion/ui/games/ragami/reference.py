from language import N_

REFERENCE: dict[str, tuple[str, ...]] = {
    N_("Set-up"): (
        N_(
            "Roll the 6 conflict dice and place each by a random location chip. Place 4 Demons too."
        ),
        N_("Three players add 1 neutral Saint. Two add 2, and a neutral Ragami."),
        N_("Draw 3 action cards each and keep 1. Pick the first player at random."),
        N_(
            "Place your Saints, Virtue dice (at 1) and Ragami. The last player "
            "rolls the action dice."
        ),
    ),
    N_("A turn"): (
        N_(
            "Take one action, lowering its action die by 1: move a Saint and a "
            "Demon, draw cards, or "
            "resolve a conflict. Any action die can move your Ragami up to 4 steps instead."
        ),
        N_("Before or after, play any cards that you drew in earlier turns."),
        N_("The round ends when everyone has passed."),
    ),
    N_("Conflicts"): (
        N_("You need power equal to the conflict die plus the Demons there."),
        N_(
            "Cubes, Virtue pips and Saints give 1 each, a second Ragami 2. One "
            "red-triangle card may "
            "add more. The Power die (blank, 1 or 2) comes last."
        ),
        N_("Success pays the die alone in VP. Each Saint’s owner gains 1; a helper takes 2 cubes."),
        N_("Failure costs nothing, and your Ragami steps to a block next door."),
    ),
    N_("Scoring"): (
        N_("1 VP also comes from a cleansed Demon, 2 cubes, 3 Virtue pips, or a card if trailing."),
        N_("When someone has 30 VP or the chips run out, play that round to its end."),
        N_("2 leftover cubes give 1 VP. Most conflicts gains 7, second-most 4; ties get it all."),
        N_("The highest total wins. A tie goes to the most conflicts, and then is shared."),
    ),
    N_("We chose"): (
        N_("Neutral Saints and the neutral Ragami add power and pay nobody."),
        N_("A used location chip never comes back: 20, 19 or 18 are left for 4, 3 or 2 players."),
        N_("No resolved conflict, no bonus."),
        N_("Someone who leaves keeps their VP, gets no bonus, and is placed after the others."),
    ),
}
