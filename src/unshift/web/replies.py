"""Writes answers and refusals as JSON."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from unshift.errors import UnshiftError, in_pieces

_LINGER = 1.0  # Seconds.


def reply(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(_encoded(content), status, headers, "application/json")


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return reply({"error": message}, status, headers)


def fault(status: int, error: UnshiftError, step: int | None = None) -> Response:
    """A refusal with what the page needs to word it: the `option` to change, and the message in `pieces`."""
    details = {"option": error.option, "step": step, "pieces": in_pieces(str(error))}
    return reply({"error": str(error), **{name: part for name, part in details.items() if part is not None}}, status)


class EarlyRefusal(Response):
    """Answers a client that is still sending, and hangs up."""

    def __init__(self, status: int, message: str) -> None:
        headers = {"Connection": "close", **({"Retry-After": "1"} if status == 503 else {})}
        super().__init__(_encoded({"error": message}), status, headers, "application/json")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
        await send({"type": "http.response.body", "body": self.body, "more_body": True})
        # Hanging up on unread data resets the connection, and the client would never see the answer.
        with suppress(TimeoutError):
            async with asyncio.timeout(_LINGER):
                while (await receive()).get("more_body"):
                    pass
        await send({"type": "http.response.body"})


def _encoded(content: object) -> bytes:
    """As `crack --json` prints it. A lone surrogate comes out as its JSON escape."""
    # A piece at a time, since one emoji would make a string of the whole answer take four bytes a character.
    answer = BytesIO()
    for piece in json.JSONEncoder(ensure_ascii=False).iterencode(content):
        answer.write(piece.encode("utf-8", "backslashreplace"))
    answer.write(b"\n")
    return answer.getvalue()
