"""The review queue: a zone's undetermined sites, likeliest first, then the rest by what asking would save."""

from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple

from geocordon.gis.database import Database, run
from geocordon.gis.language import N_, _
from geocordon.gis.registers.sites import Site, read_sites
from geocordon.gis.review.costs import get_costs
from geocordon.gis.review.targets import Listed, Target, listed_sites, registers_of

# How likely each kind of doubt is to mean that the plant is in none of the site's candidates.
# These are assumptions, not measurements.
_CHANCES = {"if_misread": 0.2, "if_invalid": 0.02, "if_not_a_plant": 0.25, "if_reopened": 0.5}

_STATUSES = {
    "ambiguous": N_("several units fit the address"),
    "conflict": N_("the address is contradicted"),
    "unresolved": N_("nothing below the country was found"),
}
_UNSURE = 0.9

_SITE_TYPES = {
    "office": N_("likely an office"),
    "post box": N_("likely a post box"),
    "vessel": N_("likely a vessel"),
}

# The pressing sites are those that are undetermined, overdue or worth asking.
type Part = Literal["all", "undetermined", "pressing", "overdue"]


class Item(NamedTuple):
    site: Site
    verdict: str  # empty without a zone
    chance_wrong: float  # that it is listed but outside the zone, or unlisted but inside
    saving: float  # expected from asking the firm, less the cost of asking
    worth_asking: bool
    share: float | None  # the chance that it is in the zone
    due: date | None  # for an answer that has not come
    is_overdue: bool
    tier: str

    @property
    def why(self) -> str:
        site = self.site
        doubts = {
            _("its answer was due on {due}", due=self.due): self.is_overdue,
            _("its answer is due on {due}", due=self.due): self.due is not None and not self.is_overdue,
            _(
                "asked on {asked_at}", asked_at=site.asked_at and site.asked_at.astimezone().date()
            ): site.asked_at is not None,
            _("its decision was reopened"): site.reopened,
            _(_STATUSES.get(site.status, N_("its reading is unsure"))): site.status in _STATUSES
            or site.confidence < _UNSURE,
            _("it may lie on either side of the zone's edge"): self.verdict == "undetermined"
            and site.status not in _STATUSES,
            _(_SITE_TYPES.get(site.site_type, "")): site.site_type in _SITE_TYPES,
            _("the address may not lead to a site"): site.validity is not None and site.validity < 0.5,
        }
        return "; ".join(doubt for doubt, holds in doubts.items() if holds) or _("no particular doubt")


class Queue(NamedTuple):
    items: list[Item]
    total: int  # of the part that was asked for
    worth_asking: int
    undetermined: int
    overdue: int


def review_queue(
    database: Database,
    zone: Target | None = None,
    registers: Sequence[str] = (),
    *,
    only: Part = "all",
    limit: int | None = 50,
    offset: int = 0,
) -> Queue:
    """Return a page of the queue for a zone, or for an `incident_target`.

    Without a zone, each site is weighed as if one were drawn around its likeliest unit.
    """
    given: dict[str, object] = {} | get_costs(database)._asdict() | _CHANCES
    given |= {"only": only, "today": date.today(), "limit": limit, "offset": offset}
    names = registers_of(database, zone, registers)
    listed = listed_sites(database, zone, names) if zone else []
    given |= {field: [each[at] for each in listed] for at, field in enumerate(Listed._fields)}
    with database.begin() as connection:
        rows = run(connection, "review/queue", has_target=zone is not None, registers=names, **given).all()
        page = [row for row in rows if row.site_key is not None]
        sites = read_sites(connection, [row.site_key for row in page])
    return Queue([Item(site, *row[5:-1]) for site, row in zip(sites, page, strict=True)], *rows[0][:4])
