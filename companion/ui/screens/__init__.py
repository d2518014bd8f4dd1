"""Screens and sheets that every game shares."""
