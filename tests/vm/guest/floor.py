"""The least that any Kivy program does: open the window, and flip it at each touch."""

import os
import select
import struct
from itertools import cycle
from pathlib import Path

from kivy.core.window import Window

KEY, TOUCH, DOWN = 1, 0x14A, 1
colours = cycle([(0.2, 0.6, 0.2, 1), (0.2, 0.2, 0.6, 1)])


def flip():
    Window.clearcolor = next(colours)
    Window.clear()
    Window.flip()


flip()  # SDL throws the first frame away
flip()
devices = [os.open(path, os.O_RDONLY) for path in Path("/dev/input").glob("event*")]
while True:
    for device in select.select(devices, [], [])[0]:
        events = struct.iter_unpack("llHHi", os.read(device, 2400))
        if any(event[2:] == (KEY, TOUCH, DOWN) for event in events):
            flip()
