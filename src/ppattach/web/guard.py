"""What every request passes through: a limit on its size, and headers that confine the page."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_TEXT = 50_000  # characters
MAX_BODY = 12 * MAX_TEXT + 1000  # bytes: JSON may spell a character with twelve
TOO_LONG = f"the text is over {MAX_TEXT:,} characters; send less, or use the command line"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Cache-Control": "no-cache",  # or a browser would run an earlier version's scripts
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def limited() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > MAX_BODY:  # a chunked body declares no length
                raise HTTPException(413, TOO_LONG)
            return message

        async def confined(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if (
            scope["type"] == "http"
            and int(Headers(scope=scope).get("content-length", 0)) > MAX_BODY
        ):
            await JSONResponse({"detail": TOO_LONG}, 413)(scope, receive, confined)
        else:
            await self._app(scope, limited, confined)
