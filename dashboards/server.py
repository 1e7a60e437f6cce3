"""Starts the dashboard."""

import os
import secrets
import socket
import sys
import threading
import tomllib
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from geocordon.dashboards import script
from geocordon.dashboards.app import show_app, show_failure, warm_up
from geocordon.dashboards.guard import LOOPBACK, Guard
from geocordon.dashboards.map.layers import LAYER_ROUTE
from geocordon.dashboards.settings import Settings, SignIn
from geocordon.dashboards.text import ASSETS
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError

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
    _check_free(host, port)
    local = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    url = settings.sign_in.url.rstrip("/") if settings.sign_in else local

    @asynccontextmanager
    async def announce(_app: object) -> AsyncIterator[None]:
        threading.Thread(target=warm_up, args=(database, sample), daemon=True).start()
        print(f"The dashboard is at {url} (Ctrl+C stops it)", flush=True)
        if sys.stdout.isatty() and (sys.platform != "linux" or "DISPLAY" in os.environ):
            threading.Timer(0.5, webbrowser.open, [url]).start()
        yield

    script.draw = partial(show_app, database, settings, sample)
    app = st.App(
        Path(script.__file__).with_name("main.py"),
        secrets=_secrets(settings.sign_in, url) if settings.sign_in else None,
        lifespan=announce,
        routes=[Mount("/assets", StaticFiles(directory=ASSETS)), LAYER_ROUTE],
        middleware=[Middleware(Guard, settings=settings)],
        on_script_error=show_failure,
    )
    with suppress(KeyboardInterrupt):
        app.run(config=_options(host, port, url))


def _check_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0].lower()
        raise GeocordonError(f"cannot listen on {host}, port {port}: {cause}; try another --port") from None


def _secrets(sign_in: SignIn, url: str) -> dict[str, Any]:
    return {
        "auth": {
            "redirect_uri": f"{url}/oauth2callback",
            "cookie_secret": secrets.token_hex(32),  # new at each start, which signs everyone out
            "client_id": sign_in.client_id,
            "client_secret": sign_in.client_secret,
            "server_metadata_url": sign_in.provider,
        }
    }


def _options(host: str, port: int, url: str) -> dict[str, object]:
    """Return Streamlit's options. Given this way they outrank the user's own files and variables."""
    sections = tomllib.loads(Path(__file__).with_name("streamlit.toml").read_text())
    fixed = {
        f"{section}.{name}": value for section, table in sections.items() for name, value in table.items()
    }
    return fixed | {
        "server.address": host,
        "server.port": port,
        "browser.serverAddress": urlsplit(url).hostname,
    }
