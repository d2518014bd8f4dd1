"""Screens and forms that every game shares."""
