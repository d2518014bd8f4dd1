from language import N_

REFERENCE: dict[str, tuple[str, ...]] = {
    N_("Set-up"): (
        N_("Each player has a faction of 12 pieces, each of level 1, 2 or 3."),
        N_(
            "Share out the 24 Power Stones and put them on the board, anywhere "
            "except the outer ring."
        ),
        N_("Youngest first, take turns putting pieces in the outer parts of the zones."),
        N_("Turn a Disaster Card to see which zone goes first. The youngest starts."),
    ),
    N_("A turn"): (
        N_("Move one piece up to 3 spaces, to an empty space. Picking up a stone ends the move."),
        N_("A piece that arrives beside an enemy may attack it."),
        N_(
            "Once a turn, a stone buys a Power Die (1–3): extra spaces, or extra power in a battle."
        ),
        N_(
            "Each turn’s end takes 1 off the countdown. At 0 the zone falls with "
            "all that is on it, "
            "and a new card is turned. The countdowns are 11, 9, then 7."
        ),
    ),
    N_("Battles"): (
        N_(
            "Power is the Battle Die, plus the piece’s level, plus a Power Die if a stone is spent."
        ),
        N_("The attacker declares a stone first, and is bound once the defender has answered."),
        N_(
            "The weaker piece is removed. A tie is thrown again: declared stones roll again for "
            "free, and no new one may join."
        ),
        N_("The last player with a piece on the board wins."),
    ),
    N_("We chose"): (
        N_(
            "The golden space is the one after 1, so zones fall after turns 11, 20, 27, 34, 41, 48 "
            "and 55. After that, turns go on with no countdown."
        ),
        N_(
            "Losing your last piece in your own turn still ends that turn. If a disaster wipes you "
            "out, you do not get the turn."
        ),
        N_("The later you go out, the better your place."),
        N_("Seats that go out together share a place, even the first."),
    ),
}
