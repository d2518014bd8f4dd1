"""A dice roller for a Raspberry Pi Pico: MicroPython, and one button from GP15 to ground.

Each press prints a line such as "ROLL 4" on the USB serial port.
"""

import random
import time

from machine import Pin

BUTTON = 15
FACES = 6
STEADY_MS = 20
PRESSED = 0
RELEASED = 1

button = Pin(BUTTON, Pin.IN, Pin.PULL_UP)


def wait_for(level):
    """Returns once the pin has stayed at a level for longer than its contacts chatter."""
    steady_ms = 0
    while steady_ms < STEADY_MS:
        if button.value() == level:
            steady_ms += 1
        else:
            steady_ms = 0
        time.sleep_ms(1)


while True:
    wait_for(RELEASED)
    wait_for(PRESSED)
    # MicroPython seeds `random` from the chip's own noise.
    print("ROLL", random.randint(1, FACES))
