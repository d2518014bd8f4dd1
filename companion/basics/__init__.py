"""Holds small pieces that every other part may use."""
