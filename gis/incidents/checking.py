"""Checking that all a plan names exists, before it is saved."""

from dataclasses import replace

from sqlalchemy import text

from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents.documents import dumped, loaded
from geocordon.gis.incidents.periods import periods_of
from geocordon.gis.incidents.plan import Exemption, Plan
from geocordon.gis.incidents.products import mapping_key, same_product
from geocordon.gis.zones.provenance import register_versions
from geocordon.sql import query


def checked_plan(database: Database, plan: Plan, saved: Plan) -> Plan:
    """Return the plan as it is stored. What `saved` already has is taken as checked."""
    plan = loaded(Plan, dumped(plan))  # lists become tuples, and whole kilometres floats
    register_versions(database, plan.registers)
    known = set(saved.exemptions)
    exemptions = [
        each if each in known else _checked_exemption(database, plan, each) for each in plan.exemptions
    ]
    products = list(dict.fromkeys(product for measure in plan.measures for product in measure.products))
    for mapping in set(plan.mappings) - set(saved.mappings):
        if not any(same_product(mapping.product, product) for product in products):
            named = ", ".join(products) or "none"
            raise GeocordonError(f'no measure names the product "{mapping.product}"; they name {named}')
    latest_rulings = {mapping_key(mapping): mapping for mapping in plan.mappings}
    return replace(plan, exemptions=tuple(dict.fromkeys(exemptions)), mappings=tuple(latest_rulings.values()))


def _checked_exemption(database: Database, plan: Plan, exemption: Exemption) -> Exemption:
    """Tie the exemption to one register, so that no other register's firm of the same id is ever freed."""
    if exemption.measure:
        periods_of(plan, exemption.measure)
    if not (exemption.firm or exemption.site):
        return exemption
    given = {part: getattr(exemption, part) for part in ("firm", "register", "site")}
    with database.begin() as connection:
        found = connection.execute(
            text(query("incidents/owners")), given | {"registers": list(plan.registers)}
        ).all()
    if not found:
        raise GeocordonError(
            f"the incident's registers have no {replace(exemption, zone=None, measure='').scope}"
        )
    if len(found) > 1:
        registers = " and ".join(register for register, _ in found)
        raise GeocordonError(
            f"the registers {registers} each have a firm {exemption.firm}; say which register"
        )
    return replace(exemption, register=found[0][0], firm=found[0][1])
