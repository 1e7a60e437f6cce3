import pytest
from scene import Scene


@pytest.fixture
def scene(bare_database):
    return Scene(bare_database)
