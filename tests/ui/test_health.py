"""The header's warning about saving."""

from types import SimpleNamespace

import pytest

from companion.ui.health import SAVE_CHECK, Health


class RacingWriter:
    """Its thread finishes the one write just after so many looks at it."""

    asked, trouble = 1, ""

    def __init__(self, looks):
        self.looks = looks

    @property
    def written(self):
        self.looks -= 1
        return int(self.looks < 0)


@pytest.mark.parametrize("looks", [1, 2, 3, 4])
def test_the_warning_goes_whenever_the_slow_write_ends(table, looks):
    saved, notices = SimpleNamespace(writer=RacingWriter(looks)), table.app.notices
    Health(table.app.timers, notices, saved, [])
    saved.on_write()
    table.wait(1.5 * SAVE_CHECK)
    assert "Saving is behind" in notices.dangers["saving"]
    table.wait(1)
    assert not notices.dangers
