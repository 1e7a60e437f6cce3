"""Who may ask, and how much."""

import math
import secrets
import threading
import time

from fastapi import HTTPException
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError

LEAST_LINES = 10  # that a request counts as
_SHORTEST_TOKEN = 16


def read_token(database: Database, is_new: bool) -> str:
    """The token outlasts a restart, since the customs system keeps it."""
    path = database.folder("serve") / "token"
    if is_new or not path.exists():
        path.touch(0o600)
        path.write_text(secrets.token_urlsafe(32), encoding="utf-8")
    if len(token := path.read_text(encoding="utf-8").strip()) < _SHORTEST_TOKEN:
        raise GeocordonError(f"the token in {path} has under {_SHORTEST_TOKEN} characters; add --new-token")
    return token


class TokenGuard:
    """A middleware, since FastAPI would read a stranger's whole body before it ran a dependency."""

    def __init__(self, app: ASGIApp, token: str, open_paths: tuple[str, ...]) -> None:
        self._app, self._token, self._open_paths = app, token.encode(), open_paths

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] != "lifespan" and not scope["path"].startswith(self._open_paths):
            scheme, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
            if not (scheme.lower() == "bearer" and secrets.compare_digest(token.encode(), self._token)):
                detail = "send the token that geocordon serve printed, as Authorization: Bearer TOKEN"
                app = JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer"})
        await app(scope, receive, send)


class Allowance:
    """A bucket that holds a minute's lines, and fills evenly."""

    def __init__(self, lines_a_minute: int) -> None:
        self.lines_a_minute = lines_a_minute
        self._left, self._at = float(lines_a_minute), time.monotonic()
        self._lock = threading.Lock()

    def take(self, lines: int = LEAST_LINES) -> None:
        lines, whole = max(lines, LEAST_LINES), self.lines_a_minute
        with self._lock:
            before, self._at = self._at, time.monotonic()
            self._left = min(whole, self._left + (self._at - before) * whole / 60)
            if lines > self._left:
                seconds = math.ceil((lines - self._left) * 60 / whole)
                detail = f"the limit is {whole:,} lines a minute; try again in {seconds} s"
                raise HTTPException(429, detail, {"Retry-After": str(seconds)})
            self._left -= lines
