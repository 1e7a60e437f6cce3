"""Starts the service, and keeps it ready."""

import gc
import logging
import socket
import threading
from contextlib import suppress

import click
import uvicorn

from geocordon.cli.progress import ProgressBar
from geocordon.cli.service.guard import Allowance, read_token
from geocordon.cli.service.routes import make_app
from geocordon.dashboards.listening import listen, local_url
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.matching import Border

_SECONDS_BETWEEN_LOOKS = 2


def run_service(database: Database, host: str, port: int, rate: int, new_token: bool) -> None:
    """Serve until interrupted."""
    with listen(host, port) as listener:
        # Without it, an answer's body waits 40 ms for the client to acknowledge its headers.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        token, border = read_token(database, new_token), Border(database)
        border.prepare(ProgressBar())
        app = make_app(database, border, token, Allowance(rate))
        gc.freeze()  # a pass over the register's records would hold up a check
        stopped = threading.Event()
        threading.Thread(target=_keep_ready, args=(border, stopped), daemon=True).start()
        click.echo(f"The service is at {local_url(host, port)}, and its manual at /docs (Ctrl+C stops it)")
        click.echo(f"Token: {token}")
        with suppress(KeyboardInterrupt):
            uvicorn.Server(uvicorn.Config(app, log_level="warning", server_header=False)).run([listener])
        stopped.set()


def _keep_ready(border: Border, stopped: threading.Event) -> None:
    """This only saves waiting: a check takes up any change by itself."""
    while not stopped.wait(_SECONDS_BETWEEN_LOOKS):
        try:
            border.prepare()
        except GeocordonError as error:
            logging.getLogger(__name__).warning("%s", error)
