"""Drives an ordinary Firefox through its Marionette port, since Playwright needs a build of its own."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager

PATIENCE = 60  # Seconds. Only a failing test waits this long.
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's name for an element's id.


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()  # Its greeting.
        self.ask("NewSession")
        self.ask("SetTimeouts", implicit=PATIENCE * 1000)

    def ask(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, answer = self._receive()
        assert not error, error
        return answer.get("value") if answer else None

    def find(self, path):
        """Waits for what the XPath names."""
        return self.ask("FindElement", using="xpath", value=path)[_ELEMENT]

    def click(self, path):
        self.ask("ElementClick", id=self.find(path))

    def type(self, path, text):
        self.ask("ElementSendKeys", id=self.find(path), text=text)

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)) not in b":":
            length += byte
        return json.loads(self._stream.read(int(length)))


@contextmanager
def running(program, profile):
    (profile / "user.js").write_text('user_pref("marionette.port", 0);\n')
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port_file, deadline = profile / "MarionetteActivePort", time.monotonic() + PATIENCE
            while not (port_file.exists() and port_file.read_text()):
                assert process.poll() is None and time.monotonic() < deadline, "Firefox did not start"
                time.sleep(0.1)
            address = ("127.0.0.1", int(port_file.read_text()))
            with socket.create_connection(address, 2 * PATIENCE) as connection, connection.makefile("rwb") as stream:
                yield Firefox(stream)
        finally:
            process.terminate()
