"""What the app needs from the machine that it runs on."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import asdict

from companion.basics.job_reply import Job, Reply
from companion.settings import editing
from companion.ui.toolkit.layout import Point
from hardware.clock import has_kept_time
from hardware.config import Config

# Asks the system, without waiting. What it returns gives the reason, once refused.
PowerOff = Callable[[], Callable[[], str | None]]


class PhoneLink(Protocol):
    """To the phones' server, whose messages are imported only with it."""

    def send(self, update: Any) -> None: ...

    def close(self) -> None: ...


class Device(Struct, kw_only=True):
    config: Config
    settings_file: Path
    cue: Callable[[str, bool], None]  # by its name, and whether aloud
    power_off: PowerOff
    quit: Callable[[], object] | None  # None on the appliance, which would only start again
    use: Callable[[Config, bool], None]  # at once; with True, every free pin is listened to
    start_job: Callable[[Job, Callable[[Reply], object]], None]  # and hear its reply later
    has_pins: Callable[[], bool]
    has_panel: Callable[[], bool]  # whose touches the app places itself
    degrees: Callable[[], int]  # by which the picture is turned
    off_page: Callable[[Point], Point]  # to 0–1 on the unturned screen
    serve_phones: Callable[[int, Callable[[Any], object]], PhoneLink]  # on a port, and hear them
    addresses: Callable[[], list[str]]  # on local networks
    has_kept_time: Callable[[], bool] = has_kept_time
    clock: Callable[[], float] = time.monotonic
    date: Callable[[], float] = time.time

    @property
    def is_appliance(self) -> bool:
        return self.quit is None

    def change(self, section: str, **values: object) -> None:
        """In the settings file, and in effect."""
        self.config = editing.change(self.settings_file, section, **values)
        self.use(self.config, False)

    def go_back_to(self, config: Config) -> None:
        for section, was in asdict(config).items():
            if (now := getattr(self.config, section)) != was:
                changed = {key: it for key, it in asdict(was).items() if getattr(now, key) != it}
                self.change(section, **changed)

    def turn_round(self) -> None:
        self.change("display", rotation=(self.degrees() + 180) % 360)
