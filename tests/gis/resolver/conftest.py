import pytest

from geocordon.gis.resolver import Verifier


@pytest.fixture(scope="module")
def verifier(module_database):
    return Verifier(module_database)
