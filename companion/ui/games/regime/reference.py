"""The rules of Regime, as the Rules screen shows them."""

from language import N_

REFERENCE: dict[str, tuple[str, ...]] = {
    N_("The aim"): (
        N_(
            "There are 18 factions: 6 colours, 6 titles and 6 ranks. Each character card shows "
            "one of each."
        ),
        N_(
            "You hold 5 cards, so 15 symbols. The longer a faction lasts before it is ousted, the"
            " better its symbol is to hold."
        ),
        N_(
            "Points are best, Calm is good and Unrest is bad. After three rounds, the most points"
            " wins."
        ),
    ),
    N_("Set-up"): (
        N_(
            "Shuffle the 36 character cards, which have no border. Deal 5 to each player, to be "
            "kept secret."
        ),
        N_("The rest are the deck, face down."),
        N_(
            "Lay out the 18 faction cards, with black borders, as a grid of three rows: colours, "
            "titles and ranks."
        ),
        N_("Leave room beside it for the Popularity Track, which is six spaces long."),
        N_("Whoever was abroad most recently starts."),
    ),
    N_("A turn"): (
        N_("Do one of two things."),
        N_(
            "Trade: discard a card face down, then draw one. You always hold 5. If the deck is "
            "empty, nobody can trade until the next round."
        ),
        N_(
            "Or oust: move a faction from the grid to the Popularity Track. Each space holds one "
            "colour, one title and one rank, and the faction takes the leftmost space that is "
            "free for its kind."
        ),
        N_(
            "A row’s last faction is never ousted: it goes to space 6. The round ends when all "
            "three rows are down to one."
        ),
    ),
    N_("Scoring a round"): (
        N_(
            "Everyone shows their hand. Each of your 15 symbols scores 1 Unrest, 1 Calm or 1 "
            "Point, by where its faction is on the track."
        ),
        N_("Round 1: space 1 is Unrest, 2 and 3 are Calm, and 4 to 6 are Points."),
        N_("Round 2: spaces 1 and 2 are Unrest, 3 and 4 are Calm, and 5 and 6 are Points."),
        N_("Round 3: spaces 1 to 3 are Unrest, 4 and 5 are Calm, and 6 is Points."),
    ),
    N_("The revolution"): (
        N_("Between rounds, the three factions in space 6 fall to space 1."),
        N_("All the other factions return to the grid."),
        N_("Reshuffle the discards only if the deck has run out."),
        N_("Keep your hand. Those three factions now score Unrest."),
    ),
    N_("The end"): (
        N_("After round 3, add up each player’s Unrest, Calm and Points."),
        N_("The least Unrest gains 5 points, and the second-least 3."),
        N_("The most Calm gains 5 points, and the second-most 3."),
        N_("The highest total wins. A tie goes to the most Unrest, and then to the least Calm."),
    ),
    N_("Unclear rules"): (
        N_(
            "Everyone tied for a bonus gets all of it, and the next different value gets the 3. "
            "With two players, the other one is second."
        ),
        N_("If it is still a tie, the win is shared."),
        N_("The rulebook’s example hand is worth 7 Points; it prints 6."),
        N_("Someone who leaves keeps their points, gets no bonus, and is placed after the others."),
        N_("Play goes clockwise, and carries on round the table from one round to the next."),
    ),
}
