"""Asks EGL what the buffer that is about to be painted already holds."""

import ctypes

# These are from egl.h and eglext.h.
DRAW = 0x3059
BUFFER_AGE = 0x313D
SWAP_BEHAVIOUR = 0x3093
PRESERVED = 0x3094


class Buffers:
    def __init__(self) -> None:
        self._egl = ctypes.CDLL("libEGL.so.1")
        self._egl.eglGetCurrentDisplay.restype = ctypes.c_void_p
        self._egl.eglGetCurrentSurface.restype = ctypes.c_void_p

    @property
    def exist(self) -> bool:
        return self._egl.eglGetCurrentSurface(DRAW) is not None

    def age(self) -> int:
        """Returns how many frames ago the buffer was shown, or 0 if it may hold anything."""
        egl = self._egl
        # These are found afresh, as SDL makes a new surface after a resize or a change of console.
        display = ctypes.c_void_p(egl.eglGetCurrentDisplay())
        surface = ctypes.c_void_p(egl.eglGetCurrentSurface(DRAW))
        answer = ctypes.c_int()
        if egl.eglQuerySurface(display, surface, BUFFER_AGE, ctypes.byref(answer)):
            return answer.value
        # A driver that does not count may still agree to keep each frame, from the next one on.
        egl.eglQuerySurface(display, surface, SWAP_BEHAVIOUR, ctypes.byref(answer))
        if answer.value == PRESERVED:
            return 1
        egl.eglSurfaceAttrib(display, surface, SWAP_BEHAVIOUR, PRESERVED)
        return 0
