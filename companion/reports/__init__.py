"""Plays put into other forms: standings, statistics, a spreadsheet and a link."""
