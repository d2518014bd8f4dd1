"""The header's warning about saving."""

from types import SimpleNamespace

import pytest

from companion.ui.health import SAVE_CHECK, Health


class RacingWriter:
    """Finishes its one write just after it has been looked at so many times."""

    asked = 1
    trouble = ""

    def __init__(self, looks):
        self.looks = looks

    @property
    def written(self):
        self.looks -= 1
        return 1 if self.looks < 0 else 0


@pytest.mark.parametrize("looks", [1, 2, 3, 4])
def test_the_warning_goes_whenever_the_slow_write_ends(table, looks):
    store = SimpleNamespace(writer=RacingWriter(looks))
    notices = table.app.notices
    Health(table.app.timers, notices, store, [])
    store.on_write()
    table.wait(1.5 * SAVE_CHECK)
    assert "Saving is behind" in notices.dangers["saving"]
    table.wait(1)
    assert not notices.dangers
