"""An incident's list, issued or in draft."""

from collections import defaultdict
from datetime import date
from pathlib import Path

from geocordon.gis.database import Database, run
from geocordon.gis.exports.document import Area, Document, Section
from geocordon.gis.exports.formats import check_export, needs_areas, write_document
from geocordon.gis.exports.wording import about_counts, about_registers, moment
from geocordon.gis.incidents import Listing, Measure
from geocordon.gis.incidents.store import check_hash
from geocordon.gis.language import _, speaking
from geocordon.gis.tables.writing import language_of
from geocordon.gis.terms import term
from geocordon.gis.zones import union
from geocordon.gis.zones.maps import zone_wkb
from geocordon.gis.zones.provenance import sources


def export_list(database: Database, listing: Listing, path: Path | str) -> None:
    """Write a list in the format that the suffix names. Each row of a draft says that it is one."""
    check_export(path)
    check_hash(listing)
    with speaking(language_of(path)):
        document = _document(database, listing, _areas(database, listing) if needs_areas(path) else [])
    write_document(database, document, path)


def _document(database: Database, listing: Listing, areas: list[Area]) -> Document:
    version, plan = listing.version, listing.plan
    subtitle = (
        _(
            "Incident {name}, version {number}, issued {at}",
            name=listing.incident,
            number=version.number,
            at=moment(version.issued_at),
        )
        if version
        else _("Incident {name}, DRAFT, not issued", name=listing.incident)
    )
    about = about_list(listing)
    stamp = listing.stamp | (
        {"approval": version.worded_approval}
        if version
        else {"version": _("DRAFT"), "approval": _("not issued")}
    )
    zones = [each.zone for each in plan.current(listing.basis.day) if each.zone]
    return Document(
        title=plan.title or listing.incident,
        subtitle=subtitle,
        about=about,
        counts=listing.counts,
        columns=listing.columns,
        rows=listing.rows,
        stamp=stamp,
        areas=areas,
        sections=_sections(listing),
        headline={item: about[item] for item in (_("Grounds"), _("Approval"), _("Issued")) if item in about},
        is_issued=version is not None,
        zone=union(*zones) if zones else None,
        registers=list(listing.basis.registers),
        sources=version.sources if version else sources(database, [area.wkb for area in areas]),
    )


def about_list(listing: Listing) -> dict[str, str]:
    """Return what is on record about a list, in words."""
    version, basis = listing.version, listing.basis
    about = {
        _("Incident"): listing.incident,
        _("Version"): str(version.number) if version else _("DRAFT, not issued"),
    }
    about[_("Grounds")] = listing.plan.grounds
    if version:
        about[_("Issued")] = _("{at} by {name}", at=moment(version.issued_at), name=version.issued_by)
        about[_("Approval")] = f"{moment(version.approved_at)}, {version.worded_approval}"
        about[_("SHA-256 of the CSV list")] = version.sha256
    about |= about_counts(listing.counts) | about_registers(basis.registers)
    about[_("Made with")] = _(
        "gazetteer version {gazetteer}; model {model}; resolver {resolver}",
        gazetteer=basis.gazetteer,
        model=basis.model,
        resolver=basis.resolver,
    )
    return {item: value for item, value in about.items() if value}


def _areas(database: Database, listing: Listing) -> list[Area]:
    if listing.version is None:
        measures = listing.plan.current(listing.basis.day)
        return [
            Area(each.name, each.action, each.scope, zone_wkb(database, each.zone))
            for each in measures
            if each.zone
        ]
    with database.begin() as connection:
        given = {"incident": listing.incident, "number": listing.version.number}
        return [Area(*row) for row in run(connection, "exports/areas", **given)]


def _sections(listing: Listing) -> list[Section]:
    plan = listing.plan
    measures = [
        (
            each.name,
            _order(each),
            each.product_text,
            each.starts,
            each.ends or "",
            each.scope,
        )
        for each in plan.measures
        if not (each.is_lifted or each.from_table)
    ]
    dated: dict[tuple[str, str, str], list[Measure]] = defaultdict(list)
    for each in plan.current(listing.basis.day):
        if each.from_table:
            dated[each.name, _order(each), each.product_text].append(each)
    measures += [
        (
            *terms,
            min(each.starts for each in periods),
            max(periods, key=lambda each: each.ends or date.max).ends or "",
            _("Each of its outbreaks below, for its own days. Zones: {count:,}", count=len(periods)),
        )
        for terms, periods in dated.items()
    ]
    outbreaks = [
        (each.name, each.starts, each.ends or "", each.scope)
        for periods in dated.values()
        for each in periods
    ]
    exemptions = [
        (each.scope, each.product or _("all products"), each.starts or "", each.expires, each.reason)
        for each in plan.exemptions
    ]
    sections = [
        Section(
            _("Measures"),
            (_("Measure"), _("Action"), _("Products"), _("From"), _("Until"), _("Zone")),
            measures,
        ),
        Section(_("Exemptions"), (_("For"), _("Products"), _("From"), _("Until"), _("Reason")), exemptions),
        Section(_("Rulings on products"), (_("Ruling"),), [(str(each),) for each in plan.mappings]),
        Section(_("Rulings on sites"), (_("Ruling"),), [(str(each),) for each in plan.site_rulings]),
        Section(_("Outbreaks"), (_("Measure"), _("From"), _("Until"), _("Zone")), outbreaks),
    ]
    return [section for section in sections if section.rows]


def _order(measure: Measure) -> str:
    return ", ".join(filter(None, (term(measure.action), measure.tier_text)))
