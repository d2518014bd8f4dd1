"""What the app needs from the machine that it runs on."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from msgspec import Struct
from msgspec.structs import asdict

from companion.basics.job_reply import Job, Reply
from companion.settings import editing
from companion.ui.toolkit.layout import Point
from hardware.clock import has_kept_time
from hardware.config import Config

if TYPE_CHECKING:
    from hardware.wifi.radio import Radio

# Returns the system's reason for not switching off, or None while it has given none.
PowerRefusal = Callable[[], str | None]
# Asks the system to switch off, and does not wait for its answer.
PowerOff = Callable[[], PowerRefusal]


class PhoneLink(Protocol):
    """Leads to the phones' server. Updates are untyped, as their types are imported with it."""

    def send(self, update: Any) -> None: ...

    def close(self) -> None: ...


class Device(Struct, kw_only=True):
    config: Config
    settings_file: Path
    # Gives the named cue, and gives it aloud if the second argument is True.
    cue: Callable[[str, bool], None]
    power_off: PowerOff
    # Closes the app. It is None on the appliance, which would only start the app again.
    quit: Callable[[], object] | None
    # Puts a config into effect at once. If the second argument is True, every free pin is heard.
    use: Callable[[Config, bool], None]
    # Starts a job, and later hands its reply to the callback.
    start_job: Callable[[Job, Callable[[Reply], object]], None]
    has_pins: Callable[[], bool]
    # Says whether there is a touch panel whose touches the app places itself.
    has_panel: Callable[[], bool]
    # Returns the angle by which the picture is turned.
    degrees: Callable[[], int]
    # Returns where a point of the page lies on the unturned screen, from 0 to 1 each way.
    off_page: Callable[[Point], Point]
    # Starts the phones' server on a port, and hands its reports to the callback.
    serve_phones: Callable[[int, Callable[[Any], object]], PhoneLink]
    # Returns the machine's addresses on local networks.
    addresses: Callable[[], list[str]]
    # Says whether the app looks after Wi-Fi.
    has_wifi: Callable[[], bool]
    # Runs an errand with the radio, and later hands its result or its WifiFailed to the callback.
    ask_radio: Callable[[Callable[["Radio"], object], Callable[[Any], object]], None]
    has_kept_time: Callable[[], bool] = has_kept_time
    clock: Callable[[], float] = time.monotonic
    date: Callable[[], float] = time.time

    @property
    def is_appliance(self) -> bool:
        return self.quit is None

    def change(self, section: str, **values: object) -> None:
        """Writes the values to the settings file, and puts them into effect."""
        self.config = editing.change(self.settings_file, section, **values)
        self.use_saved_config()

    def use_saved_config(self) -> None:
        self.use(self.config, False)

    def use_on_trial(self, config: Config, hears_every_pin: bool = False) -> None:
        """Puts a config into effect without saving it."""
        self.use(config, hears_every_pin)

    def go_back_to(self, config: Config) -> None:
        """Changes back each setting that differs from that earlier config."""
        for section, earlier in asdict(config).items():
            present = getattr(self.config, section)
            if present != earlier:
                self.change(section, **_values_that_differ(earlier, present))

    def turn_round(self) -> None:
        self.change("display", rotation=(self.degrees() + 180) % 360)


def _values_that_differ(section: Struct, other: Struct) -> dict[str, object]:
    return {key: value for key, value in asdict(section).items() if getattr(other, key) != value}
