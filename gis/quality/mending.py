"""The addresses that are worth mending."""

from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection

from geocordon.gis.database import run
from geocordon.gis.tables import write_table

ADVICE = {  # the gravest first
    "empty": "There is no address. Ask for the plant's.",
    "unresolved": "No place was recognised. Ask for the town and the postcode.",
    "conflict": "The parts contradict each other. Ask which is right.",
    "ambiguous": "Several places fit. Ask for the postcode or the province.",
    "coarse": "Only a large region was recognised. Ask for the town and the postcode.",
    "coordinates": "The coordinates are faulty, or contradict the address.",
    "score": "The quality score is below the threshold that was set.",
}


class Faulty(NamedTuple):
    register: str
    id: str
    name: str
    country_code: str
    address: str
    advice: str
    standard_address: str
    importer: str
    email: str
    site_key: int


def read_faulty(connection: Connection) -> list[Faulty]:
    """Read the table `measured`."""
    found = map(Faulty._make, run(connection, "quality/mending", faults=list(ADVICE)))
    return [each._replace(advice=ADVICE[each.advice]) for each in found]


def write_faulty(faulty: list[Faulty], path: Path | str) -> None:
    write_table(path, Faulty._fields, faulty)
