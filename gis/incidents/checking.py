"""Checking that all a plan names exists, before it is saved."""

from dataclasses import replace
from datetime import date
from functools import cache
from typing import Any

from geocordon.gis.database import Database, run
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents.documents import dumped, fingerprint, loaded
from geocordon.gis.incidents.outbreaks import gathered
from geocordon.gis.incidents.periods import periods_of
from geocordon.gis.incidents.plan import Exemption, NamedFirm, Plan, SiteRuling
from geocordon.gis.incidents.products import mapping_key, same_product
from geocordon.gis.language import _
from geocordon.gis.zones.provenance import register_versions


def checked_plan(database: Database, plan: Plan, saved: Plan) -> Plan:
    """Return the plan as it is stored. What `saved` already has is taken as checked."""
    plan = loaded(Plan, dumped(plan))  # lists become tuples, and whole kilometres floats
    register_versions(database, plan.registers)
    known = set(saved.exemptions)
    exemptions = [
        each if each in known else checked_exemption(database, plan, each) for each in plan.exemptions
    ]
    products = list(dict.fromkeys(product for measure in plan.measures for product in measure.products))
    for mapping in set(plan.mappings) - set(saved.mappings):
        if not any(same_product(mapping.product, product) for product in products):
            named = ", ".join(products) or "none"
            raise GeocordonError(
                _(
                    'no measure names the product "{product}"; they name {named}',
                    product=mapping.product,
                    named=named,
                )
            )
    latest_rulings = {mapping_key(mapping): mapping for mapping in plan.mappings}
    site_rulings = {
        (each.site, each.measure): each
        if each in saved.site_rulings
        else _checked_ruling(database, plan, each)
        for each in plan.site_rulings
    }
    return replace(
        _with_checked_firms(database, plan, saved),
        exemptions=tuple(dict.fromkeys(exemptions)),
        mappings=tuple(latest_rulings.values()),
        site_rulings=tuple(site_rulings.values()),
    )


def checked_exemption(database: Database, plan: Plan, exemption: Exemption) -> Exemption:
    """Tie the exemption to one register, so that no other register's firm of the same id is ever freed."""
    if exemption.measure:
        periods_of(plan, exemption.measure)
    if not (exemption.firm or exemption.site):
        return exemption
    found = _owner(database, plan, exemption.firm, exemption.register, exemption.site)
    label = f"{found.name}, {found.address}" if exemption.site else found.name
    return replace(exemption, register=found.register, firm=found.id, label=label)


def new_exemption(database: Database, plan: Plan, exemption: Exemption) -> Exemption:
    """Check one that a person has just typed. A file may hold expired ones, as a record."""
    if exemption.expires < date.today():
        raise GeocordonError(
            _("the exemption would have expired already, on {expires}", expires=exemption.expires)
        )
    return checked_exemption(database, plan, exemption)


def with_site_ruling(
    database: Database, plan: Plan, site: int, inside: bool | None, evidence: str = "", measure: str = ""
) -> Plan:
    """Return the plan with a site ruled in or out of the zones of one measure or all. None withdraws that."""
    names = [periods_of(plan, measure)[0].name] if measure else plan.names
    others = tuple(each for each in plan.site_rulings if each.site != site or each.measure not in names)
    if inside is None:
        if others == plan.site_rulings:
            raise GeocordonError(_("there is no ruling on site {site} to withdraw", site=site))
        return replace(plan, site_rulings=others)
    zoned = {each.name for each in plan.current(date.today()) if each.zone}
    if not (names := [name for name in names if name in zoned]):
        raise GeocordonError(
            _("no zone is in force or to come, so there is none to rule a site in or out of")
        )
    if inside and len(names) > 1:
        raise GeocordonError(
            _("say which measure's zone the site is in; the incident has {names}", names=", ".join(names))
        )
    added = (_checked_ruling(database, plan, SiteRuling(site, name, inside, evidence)) for name in names)
    return replace(plan, site_rulings=(*others, *added))


def _checked_ruling(database: Database, plan: Plan, ruling: SiteRuling) -> SiteRuling:
    found = _owner(database, plan, site=ruling.site)
    zones = dict.fromkeys(
        fingerprint(each.zone) for each in gathered(periods_of(plan, ruling.measure)) if each.zone
    )
    return replace(ruling, zones=ruling.zones or tuple(zones), label=f"{found.name}, {found.address}")


def _with_checked_firms(database: Database, plan: Plan, saved: Plan) -> Plan:
    """A firm that has left the register since it was named stays named, in case it returns."""
    known = {firm for each in saved.measures for firm in each.firms if saved.registers == plan.registers}

    @cache
    def checked(firm: NamedFirm) -> NamedFirm:
        if firm in known:
            return firm
        return NamedFirm(firm.id, _owner(database, plan, firm.id, firm.register).register)

    measures = (
        replace(each, firms=tuple(dict.fromkeys(map(checked, each.firms)))) if each.firms else each
        for each in plan.measures
    )
    return replace(plan, measures=tuple(measures))


def _owner(
    database: Database, plan: Plan, firm: str = "", register: str = "", site: int | None = None
) -> Any:
    given = {"firm": firm, "register": register, "site": site, "registers": list(plan.registers)}
    with database.begin() as connection:
        found = run(connection, "incidents/owners", **given).all()
    if not found:
        what = _("site {site}", site=site) if site else _("firm {firm}", firm=firm)
        raise GeocordonError(_("the incident's registers have no {what}", what=what))
    if len(found) > 1:
        registers = " and ".join(each.register for each in found)
        raise GeocordonError(
            _(
                "the registers {registers} each have a firm {firm}; say which register",
                registers=registers,
                firm=firm,
            )
        )
    return found[0]
