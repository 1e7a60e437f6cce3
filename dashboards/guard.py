"""Stands before Streamlit. It keeps out other web sites and browsers without a session."""

import json
from dataclasses import astuple
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from geocordon.dashboards.entrance import Entrance
from geocordon.dashboards.language import browser_language
from geocordon.dashboards.sessions import Sessions
from geocordon.dashboards.settings import Settings
from geocordon.gis.access import Actor, Role
from geocordon.gis.language import ENGLISH, speaking

LOOPBACK = ("localhost", "127.0.0.1", "::1")
# Streamlit copies this header into st.user, and resumes a page only for the user who had it.
ACTOR_HEADER = "Geocordon-Actor"
# A user's own Streamlit settings can open this way in for programs, and older releases refuse the option.
_AGENT_API = "/_stcore/agent"
_OPEN_TO_ALL = ("/_stcore/health", "/assets/app.css", "/assets/logo.svg")


def admitted() -> Actor:
    """Return the person for whom the page is being drawn."""
    name, role, signed_in = json.loads(str(st.user[ACTOR_HEADER]))
    return Actor(name, Role(role), signed_in)


class Guard:
    def __init__(
        self,
        app: ASGIApp,
        settings: Settings,
        sessions: Sessions,
        entrance: Entrance,
        language: str = ENGLISH,
    ) -> None:
        self._language = language
        self._app, self._sessions, self._entrance = app, sessions, entrance
        public = [urlsplit(settings.sign_in.url.lower())] if settings.sign_in else []
        self._hosts = {*LOOPBACK, *(url.hostname for url in public)}
        self._public = {url.netloc for url in public}
        tiles = "/".join(settings.base_map.tiles.split("/")[:3]) if settings.base_map else ""
        self._headers = {
            "Content-Security-Policy": "default-src 'self' blob: data: 'unsafe-inline' 'unsafe-eval'; "
            f"img-src 'self' blob: data: {tiles}; frame-ancestors 'none'",
            # An incident's name is in the URL.
            "Referrer-Policy": "strict-origin",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        if scope["type"] == "websocket":
            await self._connect(scope, receive, send)
        elif scope["type"] == "lifespan":
            await self._app(scope, receive, send)
        elif (answerer := self._answerer(request := Request(scope))) is self._entrance:
            accepted = request.headers.get("accept-language", "")
            with speaking(browser_language(request.cookies, accepted, self._language)):
                await answerer(scope, receive, send_with_headers)
        else:
            await answerer(scope, receive, send_with_headers)

    def _answerer(self, request: Request) -> ASGIApp:
        if not self._is_addressed_here(request.scope):
            return PlainTextResponse("geocordon does not answer to this address.", 403)
        session = self._sessions.of(request)
        is_let_in = request.scope["path"] in _OPEN_TO_ALL or (session and session.is_open)
        return self._app if is_let_in and not self._entrance.takes(request) else self._entrance

    async def _connect(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Every click comes this way, so the session is checked at each, before Streamlit can act on it."""
        session = self._sessions.of(HTTPConnection(scope))
        if not (session and session.is_open and self._is_addressed_here(scope)):
            await send({"type": "websocket.close"})
            return

        async def receive_while_open() -> Message:
            message = await receive()
            if session.is_open or message["type"] != "websocket.receive":
                return message
            await send({"type": "websocket.close"})
            return {"type": "websocket.disconnect", "code": 1000}

        MutableHeaders(scope=scope)[ACTOR_HEADER] = json.dumps(astuple(session.actor))
        await self._app(scope, receive_while_open, send)

    def _is_addressed_here(self, scope: Scope) -> bool:
        """Streamlit checks the Host of WebSockets only, and meets a foreign Origin by asking an outside
        service for this machine's public address. So both are refused before they reach it."""
        if scope["path"].startswith(_AGENT_API):
            return False
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        origin = headers.get("origin", f"://{host}").lower().partition("://")[2]
        name = host.partition("]")[0][1:] if host.startswith("[") else host.partition(":")[0]
        return name in self._hosts and origin in {host, *self._public}
