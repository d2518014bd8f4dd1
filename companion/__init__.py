"""Table Companion: a scorekeeper that sits beside the board."""
