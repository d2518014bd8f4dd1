from language import N_

REFERENCE: dict[str, tuple[str, ...]] = {
    N_("Set-up"): (
        N_("Deal 5 character cards each, kept secret. The rest are the deck."),
        N_("Lay out the 18 factions in three rows: colours, titles and ranks."),
        N_("Whoever was abroad most recently starts."),
        N_("There are three rounds, and you keep your hand from one to the next."),
    ),
    N_("A turn"): (
        N_("Either trade: discard a card face down and draw one, while the deck lasts."),
        N_("Or oust a faction: it takes the first free space of its row on the Popularity Track."),
        N_("A row’s last faction goes to space 6 by itself. When all rows are full, show hands."),
        N_("Then comes the revolution: the factions in space 6 start the next round in space 1."),
    ),
    N_("Scoring"): (
        N_("Each of your 15 symbols scores 1 Unrest, Calm or Point, as its faction’s space says."),
        N_(
            "Unrest is 1 space in round 1, then 2, then 3. Calm is the next 2. The rest are Points."
        ),
        N_(
            "At the end, least Unrest gains 5 and second-least 3. Most Calm gains "
            "5 and second-most 3."
        ),
        N_("The highest total wins. A tie goes to the most Unrest, then the least Calm."),
    ),
    N_("We chose"): (
        N_("Everyone tied for a bonus gets all of it, and the next different value gets the 3."),
        N_("A tie that both tie-breaks leave standing is a shared win."),
        N_("The rulebook’s example hand is worth 7 Points; it prints 6."),
        N_("Someone who leaves keeps their points, gets no bonus, and is placed after the others."),
    ),
}
