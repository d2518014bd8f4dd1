import pytest

from tests.phones.browser import Browser, chromium
from tests.phones.relay import Relay
from tests.phones.served import Served


@pytest.fixture
def served(tmp_path, no_screen_fails):
    table = Served(tmp_path / "data")
    yield table
    table.close()


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def join(browser, served):
    """Opens the page in a new browser. With a `relay`, it goes that way round."""
    phones = []

    def join(seat=None, code=None, relay=None, **options):
        if not served.link:
            served.phones_on()
        if code is None:
            code = served.code
        address = relay.address if relay else served.address
        phone = Browser(browser, f"http://{address}/#{code}", **options)
        phones.append(phone)
        if seat is not None:
            phone.tap(f"sit {seat}")
            phone.key("seat").wait_for()
        return phone

    yield join
    for phone in phones:
        phone.close()


@pytest.fixture
def relay(served):
    """Makes a relay to the server. Each seems to be another phone."""
    relays = []

    def relay():
        if not served.link:
            served.phones_on()
        relays.append(Relay(served.address, source=f"127.0.2.{len(relays) + 1}"))
        return relays[-1]

    yield relay
    for each in relays:
        each.close()
