"""The only code that uses Kivy: the window, and painting marks in it."""
