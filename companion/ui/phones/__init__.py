"""This folder decides what phones are shown, and what becomes of what they ask."""
