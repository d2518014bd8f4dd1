"""Drives WebKitGTK, which has Safari's engine, by the few WebDriver commands that are needed."""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.request import ProxyHandler, Request, build_opener

from tests.xvfb import wait_for

DOUBLE_TAP = 0.45  # This is a little more than the page's own limit, in seconds.
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver gives an element under this key.


class WebKit:
    def __init__(self, port):
        self._url = f"http://127.0.0.1:{port}/session"
        wait_for(self._is_listening)
        session = self.command("", capabilities={})
        self._url += f"/{session['sessionId']}"

    def _is_listening(self):
        with suppress(OSError):
            build_opener(ProxyHandler({})).open(self._url.replace("session", "status"))
            return True
        return False

    def command(self, path, method="POST", **fields):
        request = Request(self._url + path, json.dumps(fields).encode(), method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=60) as reply:
            return json.load(reply)["value"]

    def run(self, script, *args):
        return self.command("/execute/sync", script=script, args=args)

    def tap(self, *ids):
        for id_ in ids:
            selector = f'[data-id="{id_}"]:enabled'
            wait_for(lambda selector=selector: self.texts(selector))
            time.sleep(DOUBLE_TAP)
            key = self.command("/element", using="css selector", value=selector)
            self.command(f"/element/{key[ELEMENT]}/click")

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((it) => it.textContent)"
        return self.run(script, selector)

    def says(self, words):
        wait_for(lambda: words in self.texts("body")[0])


@contextmanager
def webkit(display):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    environment = os.environ | {"DISPLAY": display}
    with subprocess.Popen(["WebKitWebDriver", f"--port={port}"], env=environment) as driver:
        try:
            browser = WebKit(port)
            yield browser
            browser.command("", method="DELETE")
        finally:
            driver.terminate()
