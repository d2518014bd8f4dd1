"""Every scene and moment on the Pi's own graphics drivers. These need no boot."""

import json

import pytest

from tests.vm.drivers import RENDERERS, run_on


def walk(driver, size, scenes="evening"):
    output = run_on(driver, "-m", "tests.vm.gl_walk", *map(str, size), scenes)
    report = json.loads(output.splitlines()[-1])
    assert report["renderer"].startswith(RENDERERS[driver])
    assert report["size"] == list(size)
    return report


@pytest.mark.parametrize("size", [(800, 480), (1920, 1080)], ids=["800x480", "1920x1080"])
@pytest.mark.parametrize("driver", RENDERERS)
def test_every_scene_and_every_frame_of_its_moments_draws_with_no_gl_error(driver, size):
    report = walk(driver, size)
    assert report["faults"] == []
    assert report["moments not drawn"] == []
    assert report["frames"] > 1000


def test_a_texture_that_only_the_older_driver_refuses_is_noticed_there():
    assert walk("v3d", (800, 480), "oversized")["faults"] == []
    assert "GL error 0x0501 on Home" in walk("vc4", (800, 480), "oversized")["faults"]
