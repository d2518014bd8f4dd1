"""The least that any Kivy program does: open the window, and show one colour."""

import signal

from kivy.core.window import Window

Window.clearcolor = (0.2, 0.2, 0.6, 1)
for _frame in range(2):  # SDL throws the first frame away.
    Window.clear()
    Window.flip()
signal.pause()
