"""Puts the server together: its routes, its files, and the form of its errors."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel
from starlette.middleware.trustedhost import TrustedHostMiddleware

from ppattach.errors import PpattachError, ServiceError
from ppattach.records.attachment import Attachment
from ppattach.render.escaping import printable
from ppattach.version import VERSION
from ppattach.web.guard import Guard
from ppattach.web.resolvers import Offers
from ppattach.web.routes import Routes

STATIC = Path(__file__).parent / "static"
ERRORS = {
    413: "The text is too long.",
    422: "A field is missing or unknown, or the language, model or method is not on offer.",
    502: "A count service failed. A failed count is never taken for a zero, so try again.",
}


class Problem(BaseModel):
    detail: str


def create_app(offers: Offers, local: bool) -> FastAPI:
    # FastAPI's own pages for the docs load their scripts from outside.
    app = FastAPI(title="ppattach", version=VERSION, docs_url=None, redoc_url=None)
    routes = Routes(offers)
    app.post(
        "/api/attach",
        response_model=list[Attachment],
        responses={code: {"model": Problem, "description": why} for code, why in ERRORS.items()},
    )(routes.attach)
    app.get("/api/languages")(routes.languages)
    # These serve the page alone, and change with it.
    app.post("/api/view", include_in_schema=False)(routes.view)
    app.post("/api/compare", include_in_schema=False)(routes.compare)
    app.get("/docs", include_in_schema=False)(lambda: FileResponse(STATIC / "docs.html"))
    # The registry of Windows may call these plain text, which a browser then refuses to use.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    app.add_exception_handler(PpattachError, _refusal)
    app.add_exception_handler(RequestValidationError, _invalid)
    app.add_middleware(Guard)
    if local:  # or another site could read the user's index by pointing its own name here
        app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost", "[::1]"])
    return app


def _refusal(_: Request, error: Exception) -> Response:
    return JSONResponse(
        {"detail": printable(str(error))}, 502 if isinstance(error, ServiceError) else 422
    )


def _invalid(_: Request, error: Exception) -> Response:
    """FastAPI's own answer repeats the input, which may not even be encodable."""
    assert isinstance(error, RequestValidationError)
    problems = (
        f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors()
    )
    return JSONResponse({"detail": printable("; ".join(problems))}, 422)
