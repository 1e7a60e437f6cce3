"""Firms at the site of a listed firm under another name, through which a banned plant could still ship."""

from typing import NamedTuple

from geocordon.classifier.matcher.elements import may_share_premises
from geocordon.classifier.matcher.inference import THRESHOLD
from geocordon.classifier.matcher.records import Record
from geocordon.gis.blocking import address_keys, candidates
from geocordon.gis.database import Database
from geocordon.gis.incidents import Listing, ListRow
from geocordon.gis.matching.firms import Firm, compared, read_firms, site_record
from geocordon.gis.progress import Progress, silent

_CANDIDATES = 5


class SameSite(NamedTuple):
    firm: Firm
    listed: Firm
    score: float  # that the two addresses are of one site
    action: str  # what the list says of `firm`; empty if it is not on it
    listed_action: str

    @property
    def on_list(self) -> bool:
        return bool(self.action)


def same_site_firms(database: Database, listing: Listing, progress: Progress = silent) -> list[SameSite]:
    """Return each such firm once, beside a listed firm; first those that the list treats differently."""
    actions = {row.site_key: row.action for row in listing.rows}
    firms, records = read_firms(database, listing.plan.registers)
    # The list's own rows, since a banned firm may have left the register to come back under a new name.
    listed = [Firm(row.site_key, row.register, row.id, row.name, row.address) for row in listing.rows]
    known = [_record(row) for row in listing.rows]
    countries = {"", *(record.country for record in known)}
    near = [at for at, record in enumerate(records) if record.country in countries]
    pairs = [
        (near[one], other)
        for one, other in candidates([records[at] for at in near], known, address_keys, _CANDIDATES, progress)
        if firms[near[one]].owner != listed[other].owner
        and may_share_premises(records[near[one]], known[other])
    ]
    likenesses = compared([(records[one], known[other]) for one, other in pairs], progress)
    found = []
    for (one, other), likeness in zip(pairs, likenesses, strict=True):
        firm, there = firms[one], listed[other]
        if likeness.premises >= THRESHOLD and likeness.name < THRESHOLD:
            score = round(likeness.premises, 3)
            found.append(
                SameSite(firm, there, score, actions.get(firm.site_key, ""), actions[there.site_key])
            )
    first_of_each: dict[int, SameSite] = {}
    for each in sorted(found, key=_order):
        first_of_each.setdefault(each.firm.site_key, each)
    return list(first_of_each.values())


def _record(row: ListRow) -> Record:
    units = row.level1_code, row.level2_code, row.level3_code
    return site_record(row.name, row.address, row.country_code or "", row.status, *units)


def _order(each: SameSite) -> tuple[object, ...]:
    return each.on_list, each.action == each.listed_action, -each.score, each.firm, each.listed
