"""What a browser without a session gets, and the way in where there is no sign-in: a token in the URL."""

import os
import secrets
from collections.abc import Collection
from typing import Protocol

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import Receive, Scope, Send

from geocordon.dashboards.sessions import Session, Sessions
from geocordon.dashboards.text import markup
from geocordon.gis.access import local_actor
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _, current_language

_TOKEN_VARIABLE = "GEOCORDON_DASHBOARD_TOKEN"
_SHORTEST_TOKEN = 16
_GATE = """<!doctype html><html lang="{}"><meta name="viewport" content="width=device-width">
<title>geocordon</title><link rel="icon" href="/assets/logo.svg">
<link rel="stylesheet" href="/assets/app.css">
<main class="gate"><div class="empty"><strong>{}</strong><p>{}</p></div>{}</main></html>"""


class Entrance(Protocol):
    def takes(self, request: Request) -> bool:
        """Say whether a request is for the entrance even if it comes with a session."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None: ...


def gate(title: str, advice: str, link: Collection[str] = ()) -> Response:
    """Return the page for someone who is not let in. A link is its address and its label."""
    button = markup('<a href="{}">{}</a>', *link) if link else ""
    return HTMLResponse(
        markup(_GATE, current_language(), title, advice, button), 403, {"Cache-Control": "no-store"}
    )


class TokenEntrance:
    """Other users of the computer can reach a loopback port, but cannot read the terminal."""

    def __init__(self, sessions: Sessions) -> None:
        chosen = os.environ.get(_TOKEN_VARIABLE, "")
        if chosen and not (len(chosen) >= _SHORTEST_TOKEN and chosen.isascii() and chosen.isalnum()):
            raise GeocordonError(f"{_TOKEN_VARIABLE} must be {_SHORTEST_TOKEN} or more letters and digits")
        self._sessions = sessions
        self.token = sessions.new_key(Session(local_actor()), chosen)

    def takes(self, request: Request) -> bool:
        return "token" in request.query_params

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        if secrets.compare_digest(request.query_params.get("token", "").encode(), self.token.encode()):
            # The token leaves the address bar, from where links are copied.
            onward = RedirectResponse(request.url.remove_query_params("token"), 303)
            response = self._sessions.hand_over(self.token, onward)
        else:
            response = gate(
                _("Open the link that the dashboard printed"),
                _(
                    "It is in the terminal where the dashboard was started, and ends in a token. "
                    "The token is new at each start."
                ),
            )
        await response(scope, receive, send)
