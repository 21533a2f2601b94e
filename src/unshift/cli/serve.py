"""`unshift serve`."""

import errno
import os
import shlex
import socket
import sys
from argparse import Namespace
from importlib.util import find_spec

from unshift.cli import INTERRUPTED
from unshift.cli.terminal import say
from unshift.errors import UnshiftError
from unshift.streams import sink

_HOST = "127.0.0.1"
_PACKAGES = ("starlette", "uvicorn")


def run(options: Namespace) -> int:
    if not 0 <= options.port <= 65535:
        raise UnshiftError(f"--port takes a number from 1 to 65535, or 0 for any free port, not {options.port}")
    if not all(map(find_spec, _PACKAGES)):
        raise UnshiftError(f"serve needs the web extra, unshift[web]. Install it with: {_install_command()}")

    with _listening(options.port) as listener:
        from unshift.web.server import Server

        server = Server()
        sink.write(None, [f"http://{_HOST}:{listener.getsockname()[1]}/\n".encode()])
        if os.isatty(2):
            say("open that address in a browser. Ctrl-C stops the workbench")
        server.run([listener])
    return INTERRUPTED  # Only a signal ends it.


def _install_command() -> str:
    python = f'"{sys.executable}"' if os.name == "nt" else shlex.quote(sys.executable)
    # The environments that uv makes have no pip.
    installer = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    return f"{installer} {' '.join(_PACKAGES)}"


def _listening(port: int) -> socket.socket:
    # Unless the protocol is named, asyncio leaves Nagle's algorithm on, and each answer waits 40 ms.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":  # On Windows this would share a port that is in use.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((_HOST, port))
        listener.listen(128)
    except OSError as error:
        listener.close()
        cause = "is already in use" if error.errno == errno.EADDRINUSE else f"cannot be opened ({error.strerror})"
        raise UnshiftError(f"port {port} {cause}: choose another with --port, or --port 0 for any free one") from None
    return listener
