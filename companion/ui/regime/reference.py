REFERENCE: dict[str, tuple[str, ...]] = {
    "Set-up": (
        "Deal 5 character cards each, kept secret. The rest are the deck.",
        "Lay out the 18 factions in three rows: colours, titles and ranks.",
        "Whoever was abroad most recently starts.",
        "There are three rounds, and you keep your hand from one to the next.",
    ),
    "A turn": (
        "Either trade: discard a card face down and draw one, while the deck lasts.",
        "Or oust a faction: it takes the first free space of its row on the Popularity Track.",
        "A row’s last faction goes to space 6 by itself. When all rows are full, show hands.",
        "Then comes the revolution: the factions in space 6 start the next round in space 1.",
    ),
    "Scoring": (
        "Each of your 15 symbols scores 1 Unrest, Calm or Point, as its faction’s space says.",
        "Unrest is 1 space in round 1, then 2, then 3. Calm is the next 2. The rest are Points.",
        "At the end, least Unrest gains 5 and second-least 3. Most Calm gains 5 and second-most 3.",
        "The highest total wins. A tie goes to the most Unrest, then the least Calm.",
    ),
    "We chose": (
        "Everyone tied for a bonus gets all of it, and the next different value gets the 3.",
        "A tie that both tie-breaks leave standing is a shared win.",
        "The rulebook’s example hand is worth 7 Points; it prints 6.",
        "Someone who leaves keeps their points, gets no bonus, and is placed after the others.",
    ),
}
