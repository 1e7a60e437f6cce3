"""Where a user's own files are kept."""

import os
from pathlib import Path


def home() -> Path:
    """Return the folder that holds the embedded database, backups, caches and trained models."""
    if chosen := os.environ.get("GEOCORDON_HOME"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("geocordon")


def private_folder(path: Path) -> Path:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path
