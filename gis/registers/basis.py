"""What a site was verified with, so that it is verified again when that changes."""

from sqlalchemy import text

from geocordon.gis.code_digest import code_digest
from geocordon.gis.database import Database
from geocordon.gis.gazetteer import load_countries
from geocordon.gis.registers.storage import hashed

_LOCATING = ("geocordon.gis.registers.locating", "geocordon.gis.resolver")


class Bases:
    """Make it before verifying: a gazetteer that changes meanwhile then leaves the sites marked stale."""

    def __init__(self, database: Database) -> None:
        from geocordon.classifier.weights import model_version

        self._database = database
        code = code_digest(*_LOCATING, memory=database.cache / "code-digest.json")
        self._version = f"{code} {model_version()}"
        with database.begin() as connection:
            loaded = connection.execute(text("SELECT code, digest FROM geocordon.country WHERE digest <> ''"))
            self._bases = {code: self._basis(code, digest) for code, digest in loaded}

    def of(self, country: str) -> int:
        if country not in self._bases:
            digest = load_countries(self._database, [country]).get(country, "") if country else ""
            self._bases[country] = self._basis(country, digest)
        return self._bases[country]

    def _basis(self, country: str, digest: str) -> int:
        return hashed(f"{self._version} {country} {digest}")
