"""Runs `geocordon serve` as its own process, and asks it as a customs system would."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
from browsing import free_port


@contextmanager
def serving(*options):
    """Yield a client that has the token which the command printed."""
    port = free_port()
    command = [Path(sys.executable).with_name("geocordon"), "serve", "--port", str(port), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            token = next(line.split()[1] for line in process.stdout if line.startswith("Token: "))
            headers = {"Authorization": f"Bearer {token}"}
            with httpx.Client(
                base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=120, trust_env=False
            ) as client:
                yield client
        finally:
            process.kill()
