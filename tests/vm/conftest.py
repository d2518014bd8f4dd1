import pytest

from tests.vm import images
from tests.vm.machine import Machine
from tests.vm.players import Players


@pytest.fixture(scope="module")
def machine():
    """One for a whole module, since a boot takes a minute. Each test puts back what it changes."""
    with Machine(images.image("trixie")) as machine:
        machine.ready()
        machine.booted()
        yield machine


@pytest.fixture
def players_at(tmp_path_factory, window, no_screen_fails):
    """Seats players at a machine that has no games yet."""
    seated = []

    def seat(machine, **options):
        seated.append(Players(tmp_path_factory.mktemp("twin"), machine, **options))
        return seated[-1]

    yield seat
    for players in seated:
        players.close()


@pytest.fixture
def mid_game(machine, players_at):
    """Starts the app afresh with the settings given, and plays a turn of Reign."""

    def start(settings=None):
        machine.start_afresh(settings)
        players = players_at(machine)
        players.look()
        players.touch("Reign", "Start", "End turn")
        return players

    return start
