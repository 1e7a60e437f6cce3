"""France, with INSEE's arrondissements and the communes in each."""

from collections import defaultdict

from geocordon.data.builders.archives import Archive
from geocordon.data.builders.records import Draft, Source
from geocordon.data.builders.world.assembly import assemble
from geocordon.data.builders.world.frame import Entry, read_frame
from geocordon.data.builders.world.postal import read_deliveries
from geocordon.data.builders.world.sources import POSTAL
from geocordon.data.folding import fold
from geocordon.data.records import Unit

_ETALAB = Archive(
    "npm",
    "@etalab/decoupage-administratif",
    "6.0.0",
    "c189ffd5b33fe40c2f19e1a923ce557f190622f39228745d3195d746dfe00c4a",
)
_DIVISIONS = Source(
    "etalab", "France's official geographic code", "2026", "Licence Ouverte", "INSEE, via Etalab"
)


def build() -> Draft:
    frame = read_frame("FR")
    frame.sources += [_DIVISIONS, POSTAL]
    for row in _ETALAB.json("package/data/arrondissements.json"):
        if (department := _department(row["departement"])) in frame.units:
            frame.add(Unit(row["code"], 3, department, row["nom"], "arrondissement"))
    communes = defaultdict(set)
    for row in _ETALAB.json("package/data/communes.json"):
        if row.get("arrondissement") in frame.units:
            communes[_department(row["departement"]), fold(row["nom"])].add(row["arrondissement"])
            # The others are former communes, which have merged into today's and keep their names.
            frame.entries.append(
                Entry([row["nom"]], row["arrondissement"], row["type"] == "commune-actuelle")
            )

    def arrondissement(department: str, commune: str) -> str | None:
        found = communes.get((department, fold(commune)), ())
        return min(found) if len(found) == 1 else None

    frame.narrow(lambda town, department: arrondissement(department, town.name))
    # A postcode starts with its sorting office's department, which is nearly always the commune's own.
    deliveries = [
        row._replace(holder=arrondissement(_department(row.postcode[:2]), row.locality) or row.holder)
        for row in read_deliveries(frame)
    ]
    return assemble(frame, deliveries)


def _department(number: str) -> str:
    return "FR-75C" if number == "75" else f"FR-{number}"
