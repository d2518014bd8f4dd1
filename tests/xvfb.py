"""A private X server: its pixels, its pointer and its keyboard."""

import ctypes
import mmap
import os
import struct
import subprocess
import tempfile
import time
from pathlib import Path


class Xvfb:
    def __init__(self, width=800, height=480):
        self.width, self.height = width, height
        self._dir = tempfile.TemporaryDirectory()
        read_fd, write_fd = os.pipe()
        self._xvfb = subprocess.Popen(
            [
                "Xvfb",
                "-displayfd",
                str(write_fd),
                "-screen",
                "0",
                f"{width}x{height}x24",
                "-fbdir",
                self._dir.name,
                "-br",
                "-nocursor",
                "-noreset",
                "-nolisten",
                "tcp",
            ],
            pass_fds=[write_fd],
            stderr=subprocess.DEVNULL,
        )
        os.close(write_fd)
        with os.fdopen(read_fd) as pipe:
            number = pipe.readline().strip()
        if not number:
            raise SystemExit("Xvfb did not start")
        self.display = f":{number}"
        with Path(self._dir.name, "Xvfb_screen0").open("rb") as file:
            self._fb = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        header = struct.unpack(">25I", self._fb[:100])  # XWD file header
        self._offset, self._stride = header[0] + 12 * header[19], header[12]
        self._x11, self._xtst = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._x11.XOpenDisplay.restype = ctypes.c_void_p
        self._dpy = ctypes.c_void_p(self._x11.XOpenDisplay(self.display.encode()))

    def grab(self, x, y, w, h, step=1):
        """BGRX bytes of every step-th row of a rectangle."""
        first = self._offset + y * self._stride + 4 * x
        starts = range(first, first + h * self._stride, step * self._stride)
        return b"".join(self._fb[start : start + 4 * w] for start in starts)

    def move(self, x, y):
        self._xtst.XTestFakeMotionEvent(self._dpy, 0, x, y, ctypes.c_ulong(0))
        self._x11.XFlush(self._dpy)

    def button(self, down, after_ms=0):
        """The server does the waiting, so a busy test cannot stretch it."""
        self._xtst.XTestFakeButtonEvent(self._dpy, 1, down, ctypes.c_ulong(after_ms))
        self._x11.XFlush(self._dpy)

    def click(self):
        self.button(1)
        self.button(0)

    def key(self, keysym, seconds=0):
        code = self._x11.XKeysymToKeycode(self._dpy, ctypes.c_ulong(keysym)) & 0xFF
        for down in (1, 0):
            self._xtst.XTestFakeKeyEvent(self._dpy, code, down, ctypes.c_ulong(0))
            self._x11.XFlush(self._dpy)
            time.sleep(seconds * down)

    def close(self):
        self._x11.XCloseDisplay(self._dpy)
        self._xvfb.terminate()
        self._xvfb.wait()
        self._dir.cleanup()


def wait_for(condition, timeout=20, poll=0.01):
    """The monotonic time at which the condition held."""
    deadline = time.monotonic() + timeout
    while not condition():
        assert time.monotonic() < deadline, f"still not so after {timeout} s"
        time.sleep(poll)
    return time.monotonic()
