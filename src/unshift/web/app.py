"""The routes, and the way from a request to its job."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from unshift.errors import UnshiftError
from unshift.web import actions
from unshift.web.choices import choices
from unshift.web.guard import guarded
from unshift.web.lanes import QUICK_BYTES, Busy, Lanes
from unshift.web.limits import Limited
from unshift.web.progress import Watches
from unshift.web.recipe import StepFailed
from unshift.web.replies import fault, refusal, reply

_STATIC = Path(__file__).with_name("static")
# Not left to `mimetypes`: some Windows registries call a script plain text, and browsers then refuse it.
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

Action = Callable[..., object]  # It takes the body, the workers, and what the path names.


def create_app(lanes: Lanes) -> ASGIApp:
    watches = Watches()
    posted: dict[str, Action] = {
        "crack": actions.crack,
        "encrypt": actions.encrypt,
        "decrypt": actions.decrypt,
        "explain": actions.explain,
        "describe": actions.describe,
        "key": actions.key,
        "sheets": actions.sheets,
        "decode": actions.decode,
        "decode/{encoding}": actions.decode,
    }

    async def progress(request: Request) -> Response:
        return reply(watches.report(request.path_params["name"]))

    routes = [
        _fixed("/", _STATIC.joinpath("index.html").read_bytes(), "text/html"),
        _fixed("/api/choices", bytes(reply(choices()).body), "application/json"),
        Route("/api/progress/{name}", progress),
        *(_posted(f"/api/{path}", action, lanes, watches) for path, action in posted.items()),
        *(
            _fixed(f"/static/{file.name}", file.read_bytes(), _MEDIA_TYPES[file.suffix])
            for file in _STATIC.iterdir()
            if file.suffix in _MEDIA_TYPES
        ),
    ]
    app = Starlette(routes=routes, middleware=[Middleware(Limited)], exception_handlers={HTTPException: _no_route})
    return guarded(app)


def _fixed(path: str, content: bytes, media_type: str) -> Route:
    async def endpoint(request: Request) -> Response:
        return Response(content, media_type=media_type)

    return Route(path, endpoint)


def _posted(path: str, action: Action, lanes: Lanes, watches: Watches) -> Route:
    async def endpoint(request: Request) -> Response:
        # Browsers log each 400 as a fault, but on the page a half-typed key is an ordinary state.
        bad_request = 200 if request.headers.get("unshift-errors") == "inline" else 400
        try:
            body = await request.body()
            job = partial(action, body, **request.path_params)
            with watches.watching(request.headers.get("unshift-watch")) as watch:
                work = lanes.run(lambda workers: reply(job(workers)), len(body) > QUICK_BYTES, watch)
                return await _while_wanted(request, asyncio.create_task(work))
        except UnshiftError as error:
            return fault(bad_request, error)
        except StepFailed as failure:
            return fault(bad_request, failure.error, failure.index)
        except Busy:
            return refusal(503, "too many searches are waiting: try again in a moment", {"Retry-After": "1"})
        except ClientDisconnect:
            return refusal(400, "the request was abandoned")

    return Route(path, endpoint, methods=["POST"])


async def _while_wanted(request: Request, work: asyncio.Task[Response]) -> Response:
    # Once the body is read, the only message left to receive is that the client has gone.
    departure = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([work, departure], return_when=asyncio.FIRST_COMPLETED)
        if not work.done():
            raise ClientDisconnect
        return work.result()
    finally:
        work.cancel()
        departure.cancel()


async def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    return refusal(error.status_code, f"{error.detail.lower()}: docs/workbench.md lists the routes", error.headers)
