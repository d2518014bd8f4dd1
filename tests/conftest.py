import logging
from contextlib import contextmanager

import pytest
from hypothesis import settings

import language
from hardware import sticks
from tests.table import Table, WindowTable
from tests.xvfb import Xvfb

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--long", action="store_true", help="thousands of faults and moves, not dozens"
    )


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    language.choose(language.ENGLISH)


@pytest.fixture
def long_run(request):
    return request.config.getoption("--long")


@pytest.fixture
def no_screen_fails(caplog):
    """The app survives a screen's exception, which must not hide it from a test."""
    yield
    failures = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not failures, failures[0].exc_text


@pytest.fixture
def table(tmp_path, no_screen_fails):
    table = Table(tmp_path / "data")
    yield table
    table.close()


@pytest.fixture
def usb(tmp_path, monkeypatch):
    """Each stick is a folder. Lists those that were opened for writing."""

    @contextmanager
    def mounted(stick, to_write):
        if to_write:
            written.append(stick)
        (tmp_path / stick.id).mkdir(exist_ok=True)
        yield tmp_path / stick.id

    written = []
    monkeypatch.setattr(sticks, "mounted", mounted)
    return written


@pytest.fixture(scope="session")
def window():
    """Kivy allows one window to a process."""
    from companion.ui.display.window import Window

    return Window("offscreen", (800, 480), fullscreen=False)


@pytest.fixture
def real(tmp_path, window, no_screen_fails):
    table = WindowTable(tmp_path / "data", window)
    yield table
    table.close()


@pytest.fixture
def xvfb():
    screen = Xvfb()
    yield screen
    screen.close()
