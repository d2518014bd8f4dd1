"""Drives the buttons, dice roller, panel, light, sound and power. Knows no game and no Kivy."""
