"""Which of the sites that an import has brought fall under a measure in force."""

from datetime import date
from typing import NamedTuple

from geocordon.gis.database import Database
from geocordon.gis.incidents.claims import catch_up
from geocordon.gis.incidents.listing import reached_sites
from geocordon.gis.incidents.standing import standings
from geocordon.gis.incidents.store import list_incidents
from geocordon.gis.registers import arrived_sites, past_import


class Arrival(NamedTuple):
    incident: str
    id: str
    name: str
    verdict: str
    action: str
    first_day: date  # today, or the day when the measure starts
    address: str


def arrivals(database: Database, import_number: int) -> list[Arrival]:
    """Return the import's new firms and addresses that an issued measure reaches, today or later."""
    keys, today = set(arrived_sites(database, import_number)), date.today()
    catch_up(database)  # so that SQL can answer for them at once
    found = []
    for incident in list_incidents(database) if keys else ():
        plan = incident.issued_plan
        if not plan or not plan.current(today):
            continue
        if plan.registers and past_import(database, import_number).register not in plan.registers:
            continue
        sites = [pair for pair in reached_sites(database, plan, today) if pair[0].site_key in keys]
        answers = standings(database, [(reached.holds, today) for _, reached in sites])
        for (site, reached), answer in zip(sites, answers, strict=True):
            if answer:
                order = reached.holds[answer.winner].verdict, answer.terms.action, answer.first_day
                found.append(Arrival(incident.name, site.id, site.name, *order, site.address))
    return sorted(found)
