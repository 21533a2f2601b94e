"""Starts and stops the workbench."""

import asyncio
import logging
import sys
from types import FrameType

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from unshift.cracking import crack
from unshift.languages import LANGUAGES
from unshift.languages.model import model_of
from unshift.web import limits
from unshift.web.app import create_app
from unshift.web.lanes import Lanes

# Seconds. A quick request gives up the GIL hundreds of times, and under load waits this long to get it back.
_SWITCH_INTERVAL = 0.0002


class _Connection(H11Protocol):
    """Hangs up on a client that never finishes its headers, or never takes its answer. uvicorn would wait for ever."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._watch()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def _watch(self) -> None:
        cycle = self.cycle
        was_idle = cycle is None or cycle.response_complete or self.transport.is_closing()

        def check() -> None:
            if was_idle and self.cycle is cycle:
                self.transport.abort()
            else:
                self._watch()

        self._timer = self.loop.call_later(limits.PATIENCE, check)


class Server(uvicorn.Server):
    def __init__(self) -> None:
        sys.setswitchinterval(_SWITCH_INTERVAL)
        _warm_up()
        self._lanes = Lanes()
        super().__init__(
            uvicorn.Config(
                create_app(self._lanes),
                http=_Connection,
                limit_concurrency=512,
                log_level="error",
                lifespan="off",
                ws="none",
                proxy_headers=False,
                server_header=False,
                timeout_graceful_shutdown=1,
            )
        )

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self._lanes.close()
        # A request that Ctrl-C cuts short is no fault to report.
        logging.getLogger("uvicorn.error").disabled = True
        super().handle_exit(sig, frame)


def _warm_up() -> None:
    """Open the models and fill the caches, so that the first request is as quick as the rest."""
    for language in LANGUAGES.values():
        model_of(language)
    crack("Phhw ph dw qrrq")
