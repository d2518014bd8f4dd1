"""The least that any Kivy program does: open the window, and fill it."""

import time

from kivy.core.window import Window

Window.clearcolor = 0.2, 0.6, 0.2, 1
for _ in range(2):  # SDL throws the first frame away
    Window.clear()
    Window.flip()
time.sleep(3600)
