"""Asks the graphics driver for its name, without opening a window."""

import ctypes
import subprocess
import sys

SOFTWARE = ("llvmpipe", "softpipe", "swrast")

# These come from EGL/egl.h, EGL/eglext.h and GLES2/gl2.h.
_PLATFORM_SURFACELESS = 0x31DD
_CLIENT_VERSION = 0x3098
_NONE = 0x3038
_GL_RENDERER = 0x1F01


def renderer() -> str | None:
    """Returns the OpenGL renderer, if any. A broken driver may crash, so a child process asks."""
    try:
        done = subprocess.run(
            [sys.executable, "-I", __file__], capture_output=True, errors="replace", timeout=20
        )
    except subprocess.TimeoutExpired:
        return None
    return done.stdout.strip() or None


def _ask_driver() -> str:
    egl = ctypes.CDLL("libEGL.so.1")
    gl = ctypes.CDLL("libGLESv2.so.2")
    egl.eglGetPlatformDisplay.restype = ctypes.c_void_p
    egl.eglCreateContext.restype = ctypes.c_void_p
    gl.glGetString.restype = ctypes.c_char_p
    display = ctypes.c_void_p(egl.eglGetPlatformDisplay(_PLATFORM_SURFACELESS, None, None))
    egl.eglInitialize(display, None, None)
    version_2 = (ctypes.c_int * 3)(_CLIENT_VERSION, 2, _NONE)
    context = ctypes.c_void_p(egl.eglCreateContext(display, None, None, version_2))
    egl.eglMakeCurrent(display, None, None, context)
    name = gl.glGetString(_GL_RENDERER) or b""
    return name.decode()


if __name__ == "__main__":
    print(_ask_driver())
