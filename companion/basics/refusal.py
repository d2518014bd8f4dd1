"""Saying no, with the reason."""

from language import _, figure


class Refused(Exception):
    """Something cannot be done. The message says why, in the players' words."""


def within(value: int, low: int, high: int, what: str) -> None:
    if not low <= value <= high:
        limits = {"low": figure(low), "high": figure(high), "value": figure(value)}
        raise Refused(_("{what} must be from {low} to {high}, not {value}", what=what, **limits))
