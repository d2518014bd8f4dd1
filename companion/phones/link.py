"""The app's end of the server, which is a process of its own so that no phone can hold it up."""

import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress

import msgspec

from companion.basics.job_reply import python_process
from companion.phones.messages import Listening, Report, Update

EVERY_NETWORK = "0.0.0.0"
PAUSES = 2, 60  # the shortest and the longest, in seconds, before a stopped server starts again


class Link:
    def __init__(self, port: int, hear: Callable[[Report], object], host: str = "") -> None:
        """`hear` is called on another thread."""
        self._port, self._hear, self._host = port, hear, host or EVERY_NETWORK
        self._update: Update | None = None
        self._is_due, self._is_closed = threading.Event(), threading.Event()
        self.process: subprocess.Popen[bytes] | None = None
        for work in (self._keep_serving, self._keep_sending):
            threading.Thread(target=work, name="phones", daemon=True).start()

    def send(self, update: Update) -> None:
        self._update = update
        self._is_due.set()

    def close(self) -> None:
        self._is_closed.set()
        self._is_due.set()
        if self.process:
            self.process.kill()

    def _keep_serving(self) -> None:
        pause = PAUSES[0]
        while not self._is_closed.is_set():
            with suppress(OSError, ValueError):
                pause = PAUSES[0] if self._serve() else min(2 * pause, PAUSES[1])
            self._hear(Listening(None))
            self._is_closed.wait(pause)

    def _serve(self) -> bool:
        """Until the server stops. False if it never listened."""
        decode, has_listened = msgspec.json.Decoder(Report).decode, False
        command, environment = python_process("companion.phones.server")
        with subprocess.Popen(
            [*command, self._host, str(self._port)],
            stdin=subprocess.PIPE,  # by which the secrets go, and whose end ends the server
            stdout=subprocess.PIPE,
            env=environment,
            start_new_session=True,
        ) as self.process:
            assert self.process.stdout
            self._is_due.set()
            for line in () if self._is_closed.is_set() else self.process.stdout:
                if isinstance(report := decode(line), Listening) and report.port:
                    self._port, has_listened = report.port, True
                self._hear(report)
        return has_listened

    def _keep_sending(self) -> None:
        while self._is_due.wait() and not self._is_closed.is_set():
            self._is_due.clear()
            if self._update and self.process and (pipe := self.process.stdin):
                with suppress(OSError, ValueError):
                    pipe.write(msgspec.json.encode(self._update) + b"\n")
                    pipe.flush()
