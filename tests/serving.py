"""A real server, and texts for it."""

import os
import subprocess
from contextlib import contextmanager

from samples import COMMAND, ROOT

ARTICLE = (ROOT / "tests" / "fixtures" / "article.txt").read_text("utf-8")
SPANISH_INDEX = ROOT / "tests" / "fixtures" / "index-format-1"
MARKUP = (
    'She sat on <img src=x onerror="window.hit=1"> the <b>mat</b> with '
    "</svg><script>window.hit=1</script> cats."
)


@contextmanager
def serving(*arguments, environment=()):
    """Gives the server's address."""
    command = [*COMMAND, "serve", "--port", "0", *arguments]
    environment = os.environ | dict(environment)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as server:
        try:
            line = server.stderr.readline()
            assert "Serving on" in line, line
            yield line.split()[-1]
        finally:
            server.terminate()
