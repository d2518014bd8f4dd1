"""The rules of Reign, as the Rules screen shows them."""

from language import N_

REFERENCE: dict[str, tuple[str, ...]] = {
    N_("The aim"): (
        N_(
            "The board is seven zones around a centre. The zones fall one by one, and take "
            "everything on them."
        ),
        N_("The centre is safe: it never falls. Head for it, and fight your way there."),
        N_("The last player with a piece on the board wins."),
    ),
    N_("Set-up"): (
        N_("Join the zones around the centre. Shuffle the 7 Disaster Cards, face down."),
        N_("Each player takes a faction: 12 pieces, of levels 1, 2 and 3, and a Battle Die."),
        N_(
            "Each player places an equal share of the 24 Power Stones on the board, anywhere but "
            "the outer ring."
        ),
        N_("Youngest first, take turns putting your pieces on the outer part of any zones."),
        N_("Turn over a Disaster Card. It shows the zone that falls first."),
    ),
    N_("A turn"): (
        N_("The youngest starts, and play goes to the left: clockwise."),
        N_(
            "You may move one piece up to 3 spaces, in any direction. It cannot stop on another "
            "piece."
        ),
        N_("If it lands on a Power Stone, take the stone. That ends the move."),
        N_("If it lands beside another player’s piece, you may attack that piece."),
        N_("A piece that already stands beside one may attack it without moving."),
        N_("Then tap End turn. That takes 1 off the countdown."),
    ),
    N_("Power Stones"): (
        N_("You may spend one stone a turn. It is then out of the game."),
        N_("It buys a roll of a Power Die, which shows 1, 2 or 3."),
        N_("Use that as extra spaces for your move, or as extra power in a battle, but not both."),
        N_("Once you have rolled the Power Die, you cannot change your mind."),
    ),
    N_("Battles"): (
        N_(
            "The attacker says whether they spend a stone, and if so rolls a Power Die. Then the "
            "defender does. After that, the attacker cannot change."
        ),
        N_(
            "Both roll their Battle Die. Your power is that die, plus your piece’s level, plus "
            "your Power Die: 5 + 2 + 2 makes 9."
        ),
        N_("The piece with less power is removed."),
        N_(
            "On a tie, roll again. Anyone who spent a stone rolls its Power Die again, free. No "
            "new stone may join."
        ),
    ),
    N_("Disasters"): (
        N_(
            "The countdown here replaces the Disaster Tracker. When it runs out, the zone on the "
            "Disaster Card falls."
        ),
        N_("Remove it, with every piece and stone on it."),
        N_("Turn over a new card. It shows the next zone to fall."),
        N_("The first countdown is 11 turns, the second 9, and all the others 7."),
    ),
    N_("Unclear rules"): (
        N_(
            "The tracker’s golden space is the one after 1, so zones fall after turns 11, 20, 27,"
            " 34, 41, 48 and 55. After that, turns go on with no countdown."
        ),
        N_(
            "Losing your last piece in your own turn still ends that turn. If a disaster wipes "
            "you out, you do not get the turn."
        ),
        N_("A turn is a move, a battle or both, so a piece may attack without moving."),
        N_("The later you go out, the better your place."),
        N_("Players who go out together share a place, even the first."),
    ),
}
