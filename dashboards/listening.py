"""Opening a port, for the dashboard and the HTTP service."""

import socket

from geocordon.gis.errors import GeocordonError


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0].lower()
        raise GeocordonError(f"cannot listen on {host}, port {port}: {cause}; try another --port") from None


def local_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
