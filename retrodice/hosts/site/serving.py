"""Showing a site on this computer alone."""

import contextlib
import functools
import os
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

USUAL_PORT = 8064
"""A browser keeps scores for each port apart, so this one is used whenever it is free."""


class _Handler(SimpleHTTPRequestHandler):
    # Windows' registry may say that .js is plain text, which a browser will not run.
    extensions_map = SimpleHTTPRequestHandler.extensions_map | {".js": "text/javascript"}

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # a tab was closed in mid-download
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not worth a line each."""


class _Server(ThreadingHTTPServer):
    def server_bind(self) -> None:
        # On Windows, reusing an address means sharing it with a server that is still there.
        self.allow_reuse_address = os.name != "nt"
        super().server_bind()


def open_server(folder: Path, port: int = USUAL_PORT) -> ThreadingHTTPServer:
    handler = functools.partial(_Handler, directory=str(folder))
    try:
        return _Server(("127.0.0.1", port), handler)
    except OSError:
        return _Server(("127.0.0.1", 0), handler)
