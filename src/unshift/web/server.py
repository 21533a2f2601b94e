"""Starts and stops the workbench."""

import logging
import sys
from types import FrameType

import uvicorn

from unshift.cracking import crack
from unshift.languages import LANGUAGES
from unshift.languages.model import model_of
from unshift.web.app import create_app
from unshift.web.lanes import Lanes

# Seconds. A quick request gives up the GIL hundreds of times, and under load waits this long to get it back.
_SWITCH_INTERVAL = 0.0002


class Server(uvicorn.Server):
    def __init__(self) -> None:
        sys.setswitchinterval(_SWITCH_INTERVAL)
        _warm_up()
        self._lanes = Lanes()
        super().__init__(
            uvicorn.Config(
                create_app(self._lanes),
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
