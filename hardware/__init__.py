"""Buttons, dice roller, panel, light, sound and power. Knows neither games nor Kivy."""
