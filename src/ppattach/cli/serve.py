"""ppattach serve"""

import logging
import socket
from typing import Annotated

from typer import Option

from ppattach.cli import options
from ppattach.errors import PpattachError, missing_extra


def serve(
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    language: Annotated[
        str | None, Option("--lang", "-l", help="Serve only this language.")
    ] = None,
    model: options.Model = "fast",
    evidence: options.Evidence = None,
    rules: options.Rules = None,
) -> None:
    """Serve the web page and its API."""
    try:
        import uvicorn

        from ppattach.web.app import create_app
        from ppattach.web.resolvers import load_resolvers
    except ImportError:
        raise missing_extra("web", "ppattach serve") from None
    app = create_app(
        load_resolvers(language, evidence or [], rules, model),
        local=host in ("127.0.0.1", "localhost", "::1"),
    )
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=512
        )
    except OSError as error:
        raise PpattachError(
            f"cannot listen on {host}:{port} ({error.strerror}); try another --port"
        ) from None
    # Connections inherit this. Without it, each answer's body waits 40 ms for its header's receipt.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address = f"[{host}]" if ":" in host else host
    logging.getLogger("ppattach").info(
        "Serving on http://%s:%d", address, listener.getsockname()[1]
    )
    uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False)).run([listener])
