"""Keeps other web sites away from the dashboard, and the dashboard's pages away from other sites."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from geocordon.dashboards.settings import Settings

LOOPBACK = ("localhost", "127.0.0.1", "::1")
# A user's own Streamlit settings can open this way in for programs, and older releases refuse the option.
_AGENT_API = "/_stcore/agent"


class Guard:
    """Streamlit checks the Host of WebSockets only, and meets a foreign Origin by asking an outside
    service for this machine's public address. So both are refused before they reach it."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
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

        if scope["type"] == "lifespan" or self._admits(scope):
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await PlainTextResponse("geocordon does not answer to this address.", 403)(scope, receive, send)

    def _admits(self, scope: Scope) -> bool:
        if scope["path"].startswith(_AGENT_API):
            return False
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        origin = headers.get("origin", f"://{host}").lower().partition("://")[2]
        name = host.partition("]")[0][1:] if host.startswith("[") else host.partition(":")[0]
        return name in self._hosts and origin in {host, *self._public}
