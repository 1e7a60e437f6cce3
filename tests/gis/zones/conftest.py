import pytest
from scene import Scene


@pytest.fixture(scope="module")
def scene(databases, bare_template):
    with databases.open(bare_template) as database:
        yield Scene(database)
