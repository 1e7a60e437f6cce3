"""Starts the dashboard."""

import json
import os
import sys
import threading
import tomllib
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from geocordon.dashboards import script
from geocordon.dashboards.app import show_app, show_failure, warm_up
from geocordon.dashboards.entrance import Entrance, TokenEntrance
from geocordon.dashboards.guard import ACTOR_HEADER, LOOPBACK, Guard
from geocordon.dashboards.language import session_language
from geocordon.dashboards.listening import listen, local_url
from geocordon.dashboards.map.layers import LAYER_ROUTE
from geocordon.dashboards.sessions import Sessions
from geocordon.dashboards.settings import Settings
from geocordon.dashboards.text import ASSETS, markup
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import current_language, follow_reader, speaking

DEFAULT_PORT = 8501


def serve(
    database: Database,
    port: int = DEFAULT_PORT,
    sample: bool = False,
    host: str = "127.0.0.1",
    settings: Settings | None = None,
) -> None:
    """Serve until interrupted. With `sample`, people start on the sample register rather than their own."""
    settings = settings or Settings()
    if host not in LOOPBACK and not settings.sign_in:
        raise GeocordonError(
            f"the dashboard listens on {host} only with sign-in: give --settings a file with [sign_in]"
        )
    listen(host, port).close()
    url = settings.sign_in.url.rstrip("/") if settings.sign_in else local_url(host, port)
    sessions = Sessions(port, url.startswith("https:"))
    entrance, link = _entrance(settings, sessions, url)

    @asynccontextmanager
    async def announce(_app: object) -> AsyncIterator[None]:
        threading.Thread(target=speaking(language)(warm_up), args=(database, sample), daemon=True).start()
        print(f"The dashboard is at {link} (Ctrl+C stops it)", flush=True)
        if sys.stdout.isatty() and (sys.platform != "linux" or "DISPLAY" in os.environ):
            threading.Timer(0.5, _open_browser, [database, port, link]).start()
        yield

    language = current_language()
    follow_reader(session_language)
    script.draw = partial(show_app, database, settings, sample, language)
    app = st.App(
        Path(script.__file__).with_name("main.py"),
        lifespan=announce,
        routes=[Mount("/assets", StaticFiles(directory=ASSETS)), LAYER_ROUTE],
        middleware=[
            Middleware(Guard, settings=settings, sessions=sessions, entrance=entrance, language=language)
        ],
        on_script_error=show_failure,
    )
    with suppress(KeyboardInterrupt):
        app.run(config=_options(host, port, url))


def _entrance(settings: Settings, sessions: Sessions, url: str) -> tuple[Entrance, str]:
    """Return the way in, and the link to it."""
    if settings.sign_in:
        from geocordon.dashboards.sign_in import SignInEntrance

        return SignInEntrance(settings.sign_in, sessions), url
    entrance = TokenEntrance(sessions)
    return entrance, f"{url}/?token={entrance.token}"


def _open_browser(database: Database, port: int, link: str) -> None:
    """Go by a file in a private folder, since other users can read a browser's command line."""
    page = database.folder("dashboard") / f"{port}.html"
    page.write_text(markup('<meta http-equiv="refresh" content="0; url={}">', link), encoding="utf-8")
    webbrowser.open(page.resolve().as_uri())


def _options(host: str, port: int, url: str) -> dict[str, object]:
    """Return Streamlit's options. Given this way they outrank the user's own files and variables."""
    sections = tomllib.loads(Path(__file__).with_name("streamlit.toml").read_text())
    fixed = {
        f"{section}.{name}": value for section, table in sections.items() for name, value in table.items()
    }
    return fixed | {
        "server.address": host,
        "server.port": port,
        "server.trustedUserHeaders": json.dumps({ACTOR_HEADER: ACTOR_HEADER}),
        "browser.serverAddress": urlsplit(url).hostname,
    }
