"""Finds PostgreSQL with PostGIS, or installs them once for all homes."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from geocordon.gis.errors import GeocordonError

MAJOR = 18  # a data directory opens only under the major version that made it
_PACKAGES = (f"postgresql {MAJOR}.*", "postgis 3.6.*")
_CACHED = f"postgresql-{MAJOR}"
_INCOMPLETE = "incomplete"


def programs(**account: Any) -> Path:
    """Return a folder of PostgreSQL's programs that the account, given as subprocess arguments, can run."""
    import platformdirs

    if chosen := os.environ.get("GEOCORDON_POSTGRES"):
        if not _usable(Path(chosen).absolute(), account):
            raise GeocordonError(
                f"GEOCORDON_POSTGRES: {chosen} is not a conda environment with PostgreSQL {MAJOR}"
                " and PostGIS that the server's account can read"
            )
        return Path(chosen).absolute() / "bin"
    # Root's own cache is closed to the account that runs the server.
    shared = platformdirs.site_cache_path("geocordon") / _CACHED
    own = shared if os.geteuid() == 0 else platformdirs.user_cache_path("geocordon") / _CACHED
    for prefix in (Path(sys.prefix), Path(os.environ.get("CONDA_PREFIX", sys.prefix)), own, shared):
        if _usable(prefix, account):
            return prefix / "bin"
    _install(own, account)
    return own / "bin"


def _usable(prefix: Path, account: dict[str, Any]) -> bool:
    try:
        if (prefix / _INCOMPLETE).exists() or not any(prefix.glob("conda-meta/postgis-*.json")):
            return False
        version = subprocess.run([prefix / "bin/postgres", "--version"], capture_output=True, **account)
    except OSError:
        return False
    return f"(PostgreSQL) {MAJOR}.".encode() in version.stdout


def _install(prefix: Path, account: dict[str, Any]) -> None:
    import shutil

    from filelock import FileLock

    umask = os.umask(0o022)  # the server's account must be able to read what root installs
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(prefix.with_suffix(".lock")):
            if _usable(prefix, account):
                return
            print(f"Installing PostgreSQL and PostGIS into {prefix} (once, 92 MB)...", file=sys.stderr)
            shutil.rmtree(prefix, ignore_errors=True)
            prefix.mkdir()
            (prefix / _INCOMPLETE).touch()
            _download(prefix)
            (prefix / _INCOMPLETE).unlink()
    finally:
        os.umask(umask)


def _download(prefix: Path) -> None:
    import asyncio

    import rattler

    async def download(cache: Path) -> None:
        records = await rattler.solve(
            ["conda-forge"],
            _PACKAGES,
            gateway=rattler.Gateway(cache_dir=cache),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=cache, show_progress=False)

    try:
        with TemporaryDirectory(dir=prefix) as cache:
            asyncio.run(download(Path(cache)))
    except Exception as error:  # rattler's errors share no narrower base
        raise GeocordonError(
            f"cannot install PostgreSQL from conda-forge ({str(error).splitlines()[0]}); on a closed network"
            f" copy {prefix} from a connected machine to the same path, or set GEOCORDON_DATABASE_URL"
        ) from error
