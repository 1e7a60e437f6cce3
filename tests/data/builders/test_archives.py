import hashlib
import zipfile

import pytest

from geocordon.data.builders import archives
from geocordon.data.builders.archives import Archive
from geocordon.data.builders.records import BuildError


@pytest.fixture
def wheel_hash(tmp_path, monkeypatch):
    """Make a folder with one wheel pip's only index."""
    path = tmp_path / "towns-1.0-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr("towns/list.json", '["Ash"]')
        wheel.writestr("towns-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: towns\nVersion: 1.0\n")
        wheel.writestr("towns-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    monkeypatch.setattr(archives, "CACHE", tmp_path / "cache")
    return hashlib.sha256(path.read_bytes()).hexdigest()


def test_a_pinned_archive_is_fetched_and_read(wheel_hash):
    assert Archive("pypi", "towns", "1.0", wheel_hash).json("towns/list.json") == ["Ash"]


def test_an_archive_with_another_hash_is_refused_and_not_kept(wheel_hash):
    with pytest.raises(BuildError, match=f"SHA-256 {wheel_hash}, not the pinned one"):
        Archive("pypi", "towns", "1.0", "0" * 64).path()
    assert not list(archives.CACHE.iterdir())
