"""Tests how the device learns its ".local" name."""

import pytest

from companion.phones.own_names import local_name


@pytest.mark.parametrize(
    ("busctl", "name"),
    [
        ("""echo '{"type":"s","data":["RaspberryPi-2.local"]}'""", "raspberrypi-2.local"),
        ("echo 'The name is not activatable' >&2; exit 1", ""),
        (None, ""),
    ],
)
def test_the_name_is_the_one_that_avahi_announces(tmp_path, monkeypatch, busctl, name):
    monkeypatch.setenv("PATH", str(tmp_path))
    if busctl:
        (tmp_path / "busctl").write_text(f"#!/bin/sh\n{busctl}\n")
        (tmp_path / "busctl").chmod(0o755)
    assert local_name() == name
