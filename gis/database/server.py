"""The embedded server: a private PostgreSQL under GEOCORDON_HOME, on loopback."""

import fcntl
import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from geocordon.data.home import private_folder
from geocordon.gis.database.programs import MAJOR, programs
from geocordon.gis.errors import GeocordonError

OWNER = "geocordon_owner"
_ACCOUNTS = ("geocordon", "postgres", "nobody")  # PostgreSQL refuses root; the first of these stands in
_PORTS = range(20000, 30000)  # below those that outgoing connections borrow
_PATIENCE_SECONDS = 600  # recovery after a crash replays up to max_wal_size
_WAL_FILE_BYTES = 2**24  # the server stops when it cannot make another
_SETTINGS = Path(__file__).with_name("postgresql.txt")


class Server:
    """The server's processes inherit a lock on the file `running`, which so tells whether any is alive.

    A process id would not: ids are reused, and a copied home has the original's.
    """

    def __init__(self, home: Path) -> None:
        self.folder = home / "server"
        self.data = self.folder / "data"
        self.log = self.folder / "log"

    def start(self) -> str:
        """Start the server unless it is running, and return its database's URL."""
        if not self._ready():
            with self._turn():
                self._wait_until(lambda: self._ready() or not self._alive())
                if not self._alive():
                    self._launch()
        password, port = (self.folder / "password").read_text(), self._postmaster()[3]
        return f"postgresql://{OWNER}:{password}@127.0.0.1:{port}/geocordon"

    def stop(self) -> bool:
        """Stop the server, and return whether it was running."""
        if not self._alive():
            return False
        with self._turn():
            if self._alive() and (postmaster := self._postmaster()):
                with suppress(ProcessLookupError):
                    os.kill(int(postmaster[0]), signal.SIGINT)
            self._wait_until(lambda: not self._alive())
        return True

    def is_disk_full(self) -> bool:
        return shutil.disk_usage(self.folder).free < _WAL_FILE_BYTES

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with (private_folder(self.folder) / "turn").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def _alive(self) -> bool:
        try:
            with (self.folder / "running").open() as lock:
                fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
        except FileNotFoundError:
            pass
        return False

    def _postmaster(self) -> list[str]:
        """Return the lines of postmaster.pid: the process id is the first and the port the fourth."""
        try:
            return (self.data / "postmaster.pid").read_text().splitlines()
        except FileNotFoundError:
            return []

    def _ready(self) -> bool:
        if not self._alive() or [line.strip() for line in self._postmaster()[7:]] != ["ready"]:
            return False
        return _listening(int(self._postmaster()[3]))

    def _wait_until(self, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not condition():
            if time.monotonic() > deadline:
                raise GeocordonError(f"the embedded database server does not answer; see {self.log}")
            time.sleep(0.02)

    def _launch(self) -> None:
        self._refuse_other_major()
        account = _account()
        binaries = programs(**account)
        if not self.data.exists():
            self._create(binaries, account)
        _hand_over(self.data, account)
        (self.data / "postmaster.pid").unlink(missing_ok=True)
        with (self.folder / "running").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            start = ["start", "--options", f"-p {self._port()}", "--timeout", str(_PATIENCE_SECONDS)]
            self._run(binaries / "pg_ctl", start, self.data, pass_fds=[lock.fileno()], **account)

    def _refuse_other_major(self) -> None:
        mark = self.data / "PG_VERSION"
        if mark.exists() and (made_by := mark.read_text().strip()) != str(MAJOR):
            raise GeocordonError(
                f"the data in {self.data} is PostgreSQL {made_by}'s, and this geocordon runs {MAJOR}. To move"
                " it: with the release that made it, run `geocordon db backup FILE` and `geocordon db stop`;"
                f" rename {self.folder}; then with this release, run `geocordon db restore FILE`"
            )

    def _create(self, binaries: Path, account: dict[str, Any]) -> None:
        """Make the data directory under another name, so that an interrupted first start leaves none."""
        for abandoned in self.folder.glob("draft-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        draft = private_folder(self.folder / f"draft-{secrets.token_hex(4)}")
        _hand_over(draft, account)
        password = secrets.token_hex(24)
        (self.folder / "password").touch(mode=0o600)
        (self.folder / "password").write_text(password)
        options = f"--username={OWNER} --auth-host=scram-sha-256 --auth-local=reject --no-sync"
        locale = ["--encoding=UTF8", "--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
        self._run(binaries / "initdb", [*options.split(), *locale], draft, **account)
        with (draft / "postgresql.conf").open("a") as settings:
            settings.write(_SETTINGS.read_text())
        setup = f"ALTER ROLE {OWNER} PASSWORD '{password}'\nCREATE DATABASE geocordon\n"
        single = ["--single", "-F", "--exit_on_error=on", "postgres"]
        self._run(binaries / "postgres", single, draft, input=setup.encode(), **account)
        self._run(binaries / "initdb", ["--sync-only"], draft, **account)
        draft.rename(self.data)

    def _port(self) -> int:
        """Return last time's port if it is free, since QGIS projects remember it."""
        saved = self.folder / "port"
        port = int(saved.read_text() or 0) if saved.exists() else 0
        while not port or _listening(port):
            port = secrets.choice(_PORTS)
            saved.write_text(str(port))
        return port

    def _run(self, program: Path, arguments: list[str], data: Path, **options: Any) -> None:
        # The child enters the data directory before it gives up root. Through /proc it then reaches
        # that directory without passing the closed folders above it.
        path = "/proc/self/cwd" if "user" in options and sys.platform == "linux" else str(data)
        variables = {name: os.environ[name] for name in ("PATH", "TZ") if name in os.environ}
        with self.log.open("ab") as log:
            start = log.tell()
            finished = subprocess.run(
                [program, *arguments],
                cwd=data,
                env=variables | {"PGDATA": path},
                stdout=log,
                stderr=log,
                start_new_session=True,
                **options,
            )
        if finished.returncode:
            raise GeocordonError(
                f"cannot start the embedded database: {self._failure(start)}; see {self.log}"
            )

    def _failure(self, start: int) -> str:
        if self.is_disk_full():
            return "the disk is full"
        lines = self.log.read_bytes()[start:].decode(errors="replace").splitlines()
        causes = [line.partition(mark)[2] for line in lines for mark in ("FATAL:", "PANIC:", "error:")]
        return next(filter(None, causes), "it stopped").strip()


def _account() -> dict[str, Any]:
    """Return the subprocess arguments that run a program as the server's account."""
    if os.geteuid() != 0:
        return {}
    for name in _ACCOUNTS:
        with suppress(KeyError):
            entry = pwd.getpwnam(name)
            return {"user": entry.pw_uid, "group": entry.pw_gid, "extra_groups": []}
    raise GeocordonError("PostgreSQL cannot run as root: add an account named geocordon")


def _hand_over(data: Path, account: dict[str, Any]) -> None:
    """Give the data directory to the server's account, which a new or copied one is not."""
    if account and data.stat().st_uid != account["user"]:
        for path in [*data.rglob("*"), data]:
            os.lchown(path, account["user"], account["group"])
    data.chmod(0o700)


def _listening(port: int) -> bool:
    """Return whether the port is taken, without connecting to whatever holds it."""
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return True
    return False
