"""Bounds what clients can make the server hold, and for how long."""

import asyncio

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from unshift.web.replies import EarlyRefusal

BODY_LIMIT = 4 << 20
PATIENCE = 10.0  # Seconds for a request to arrive, and for each piece of its answer to be taken.
_ROOM = 6 * BODY_LIMIT  # For all the large bodies together, from their first byte until they are answered.
_SMALL = 64 << 10  # A body of this size needs no room, so large uploads cannot crowd out a sentence.


class _Refused(Exception):
    pass


class Limited:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._held = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        deadline = asyncio.get_running_loop().time() + PATIENCE
        received, reserved, is_whole = 0, 0, False

        def reserve(size: int) -> None:
            nonlocal reserved
            if size > BODY_LIMIT:
                raise _Refused(413, f"the request is over {BODY_LIMIT >> 20} MiB: use the command for this text")
            if size > max(reserved, _SMALL):
                if self._held + size - reserved > _ROOM:
                    raise _Refused(503, "too many large texts are waiting: try again in a moment")
                self._held, reserved = self._held + size - reserved, size

        async def receive_in_time() -> Message:
            nonlocal received, is_whole
            try:
                async with asyncio.timeout_at(None if is_whole else deadline):
                    message = await receive()
            except TimeoutError:
                raise _Refused(408, f"the request took over {PATIENCE:.0f} seconds to arrive: send it again") from None
            received, is_whole = received + len(message.get("body", b"")), not message.get("more_body")
            reserve(received)
            return message

        try:
            reserve(int(Headers(scope=scope).get("content-length", 0)))
            await self._app(scope, receive_in_time, lambda message: _send_in_pieces(send, message))
        except _Refused as refused:
            await EarlyRefusal(*refused.args)(scope, receive, send)
        except TimeoutError:
            pass  # The client has stopped reading. Returning drops it.
        finally:
            self._held -= reserved


async def _send_in_pieces(send: Send, message: Message) -> None:
    """Sent whole, an answer that is never read would stay in the connection's buffer."""
    body = message.get("body", b"")
    last = max(len(body) - _SMALL, 0)
    for start in range(0, last, _SMALL):
        async with asyncio.timeout(PATIENCE):
            await send({**message, "body": body[start : min(start + _SMALL, last)], "more_body": True})
    async with asyncio.timeout(PATIENCE):
        await send({**message, "body": body[last:]} if last else message)
