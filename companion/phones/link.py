"""The app talks to the server through a link.

The server is a process of its own, so that no phone can hold the app up.
"""

import subprocess
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress

import msgspec

from companion.basics.job_reply import python_process
from companion.phones.messages import Listening, Report, Update

EVERY_NETWORK = "0.0.0.0"

# A stopped server starts again after this many seconds. The pause doubles while it cannot listen.
SHORTEST_PAUSE = 2
LONGEST_PAUSE = 60
SECONDS_FOR_GOODBYES = 3


class Link:
    def __init__(self, port: int, hear: Callable[[Report], object], host: str = "") -> None:
        """`hear` is called on another thread."""
        self._port = port
        self._hear = hear
        self._host = host or EVERY_NETWORK
        self._update: Update | None = None
        self._is_update_due = threading.Event()
        self._is_closed = threading.Event()
        self.process: subprocess.Popen[bytes] | None = None
        for work in (self._keep_serving, self._keep_sending):
            threading.Thread(target=work, name="phones", daemon=True).start()

    def send(self, update: Update) -> None:
        """Returns at once. The update replaces any that has not yet gone."""
        self._update = update
        self._is_update_due.set()

    def close(self) -> None:
        self._is_closed.set()
        self._is_update_due.set()  # This wakes the sending thread, so that it can end.
        if self._update and self._update.is_last:
            # The server ends by itself once it has told the phones.
            deadline = threading.Timer(SECONDS_FOR_GOODBYES, self._kill)
            deadline.daemon = True
            deadline.start()
        else:
            self._kill()

    def _kill(self) -> None:
        if self.process:
            self.process.kill()

    # The serving thread

    def _keep_serving(self) -> None:
        pause = SHORTEST_PAUSE
        while not self._is_closed.is_set():
            with suppress(OSError, ValueError):
                has_listened = self._run_server()
                pause = SHORTEST_PAUSE if has_listened else min(2 * pause, LONGEST_PAUSE)
            self._hear(Listening(None))
            self._is_closed.wait(pause)

    def _run_server(self) -> bool:
        """Runs the server until it stops, and says whether it ever listened."""
        command, environment = python_process("companion.phones.server")
        self.process = subprocess.Popen(
            [*command, self._host, str(self._port)],
            stdin=subprocess.PIPE,  # The secrets go this way, and closing it ends the server.
            stdout=subprocess.PIPE,
            env=environment,
            start_new_session=True,
        )
        with self.process:
            assert self.process.stdout
            self._is_update_due.set()
            if self._is_closed.is_set():
                return False
            return self._pass_on_reports(self.process.stdout)

    def _pass_on_reports(self, lines: Iterable[bytes]) -> bool:
        """Passes on every report, and says whether one told of a port."""
        decoder = msgspec.json.Decoder(Report)
        has_listened = False
        for line in lines:
            report = decoder.decode(line)
            if isinstance(report, Listening) and report.port:
                self._port = report.port  # Phones will look for the next server there too.
                has_listened = True
            self._hear(report)
        return has_listened

    # The sending thread

    def _keep_sending(self) -> None:
        is_last = False
        while not is_last:
            self._is_update_due.wait()
            self._is_update_due.clear()
            is_last = self._is_closed.is_set()
            self._write_update()

    def _write_update(self) -> None:
        pipe = self.process.stdin if self.process else None
        if self._update and pipe:
            with suppress(OSError, ValueError):
                pipe.write(msgspec.json.encode(self._update) + b"\n")
                pipe.flush()
