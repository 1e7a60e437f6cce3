import pytest
import small_world

from geocordon.data import pack
from geocordon.data.builders.writing import write_pack


@pytest.fixture
def ship(tmp_path, monkeypatch):
    """Puts the made-up packs in place of the real ones, and gives a function that ships another draft."""
    folder = tmp_path / "packs"
    for draft in [small_world.iceland(), *small_world.others()]:
        write_pack(draft, folder)
    monkeypatch.setattr(pack, "PACKS", folder)
    return lambda draft: write_pack(draft, folder)


@pytest.fixture
def world(bare_database, ship):
    return bare_database
