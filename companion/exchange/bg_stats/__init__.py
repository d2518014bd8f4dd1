"""Brings in the plays of a BG Stats export, as plays of the score pad."""
