"""What both incident pages show of a plan and of an issued version."""

from datetime import date

from geocordon.dashboards.context import Context
from geocordon.dashboards.files import download, download_formats
from geocordon.dashboards.text import facts, figures
from geocordon.dashboards.wording import GRADE_LABELS
from geocordon.gis import exports, incidents
from geocordon.gis.database import Database
from geocordon.gis.incidents.plan import measure_lines
from geocordon.gis.language import N_, _
from geocordon.gis.zones import TIERS, Counts

_MEANINGS = {
    "inside": N_("On the list"),
    "likely": N_("Listed; 10% or more"),
    "possible": N_("Listed; under 10%"),
    "unlocated": N_("Listed; too vague"),
    "outside": N_("Not on the list"),
}


def as_it_stands(context: Context, incident: incidents.Incident) -> incidents.Incident:
    return context.data.ask(_on_the_day, incident, date.today()) if incident.approved_by else incident


def _on_the_day(database: Database, incident: incidents.Incident, _: date) -> incidents.Incident:
    return incidents.as_it_stands(database, incident)


def show_plan(plan: incidents.Plan) -> None:
    facts(
        {
            _("Title"): plan.title,
            _("Measures"): "\n".join(measure_lines(plan.measures)),
            _("Exemptions"): "\n".join(map(str, plan.exemptions)),
            _("Products"): "; ".join(map(str, plan.mappings)),
            _("Rulings on sites"): "\n".join(map(str, plan.site_rulings)),
            _("Registers"): ", ".join(plan.registers),
            _("Grounds"): plan.grounds,
        }
    )


def offer_version(context: Context, name: str, number: int) -> None:
    database, stem = context.database, f"{name} v{number}"
    download_formats(
        stem, lambda path: exports.export_list(database, incidents.issued(database, name, number), path)
    )
    changes = f"{stem} changes.csv"
    download(
        _("Changes only, for customs"),
        changes,
        lambda path: exports.export_changes(database, name, path, number),
    )
    download(
        _("By importer"),
        f"{stem} by importer.xlsx",
        lambda path: exports.export_by_importer(incidents.issued(database, name, number), path),
    )


def show_figures(counts: Counts | None) -> None:
    def tile(grade: str) -> tuple[str, str, object, str]:
        style = f"undetermined {grade}" if grade in TIERS else grade
        return (
            style,
            _(GRADE_LABELS[grade]),
            f"{getattr(counts, grade):,}" if counts else "–",
            _(_MEANINGS[grade]),
        )

    figures(*map(tile, GRADE_LABELS))
