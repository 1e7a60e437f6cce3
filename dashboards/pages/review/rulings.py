"""Ruling a site in or out of one incident, without knowing where it is."""

from geocordon.dashboards.context import Context
from geocordon.dashboards.pages.review.focus import Focus
from geocordon.gis import incidents
from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents.plan import SiteRuling
from geocordon.gis.language import _


def rulings_on(incident: incidents.Incident | None, site_key: int) -> tuple[SiteRuling, ...]:
    return tuple(each for each in incident.plan.site_rulings if each.site == site_key) if incident else ()


def rule(
    context: Context,
    focus: Focus,
    site_key: int,
    seen: tuple[SiteRuling, ...],
    inside: bool | None,
    evidence: str = "",
) -> None:
    """A colleague's rulings on other sites are no reason to refuse. Unseen changes to this one are."""
    assert focus.incident
    now = incidents.get_incident(context.database, focus.incident.name)
    if rulings_on(now, site_key) != seen:
        raise GeocordonError(_("nothing was recorded: someone has ruled on this site since you opened it"))
    revision = now.revision if now.plan.measures == focus.incident.plan.measures else focus.incident.revision
    incidents.rule_on_site(
        context.database, now.name, revision, site_key, inside, evidence, focus.measure, context.actor
    )
