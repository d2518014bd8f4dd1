import pytest

from companion.storage import backups, writer


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(writer, "RETRY", 0.02)
    monkeypatch.setattr(writer, "LAST_BACKUP", 10)
    monkeypatch.setattr(backups, "DELAY", 0.02)
