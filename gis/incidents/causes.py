"""Why a site's row differs between two lists."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from geocordon.gis.database import Database, run
from geocordon.gis.incidents.listing import Listing, ListRow
from geocordon.gis.incidents.standing import EXEMPT
from geocordon.gis.language import N_
from geocordon.gis.said import joined, said

_entry = attrgetter("name", "address", "products")


class _State(NamedTuple):
    manufacturer_key: int
    location_key: int
    decision_key: int | None


class Causes:
    def __init__(
        self, frozen: Database, before: Listing | None, after: Listing, sites: Sequence[int]
    ) -> None:
        self._before, self._after = before, after
        self._old = _states(frozen, before, sites) if before and sites else {}
        self._new = _states(frozen, after, sites) if before and sites else {}
        left = {state.manufacturer_key for key, state in self._old.items() if key not in self._new}
        came = {state.manufacturer_key for key, state in self._new.items() if key not in self._old}
        self._moved = left & came
        self._firms_before = {state.manufacturer_key for state in self._old.values()}
        self._measures = _measures_cause(before, after) if before else ""
        self._rulings = {*(before.plan.site_rulings if before else ())} ^ {*after.plan.site_rulings}

    def of(self, old: ListRow | None, new: ListRow | None) -> str:
        if self._before is None:
            return said(N_("first list"))
        row = new or old
        assert row
        was, now = self._old.get(row.site_key), self._new.get(row.site_key)
        if was and now:
            return joined("; ", self._of_kept_site(self._before, row, old, new, was, now))
        if row.register not in self._before.basis.registers:
            return said(N_("new register"))
        if row.register not in self._after.basis.registers:
            return said(N_("register no longer screened"))
        if (was or self._new[row.site_key]).manufacturer_key in self._moved:
            return said(N_("address changed"))
        if was:
            return said(N_("left the register"))
        # A firm that moves keeps its old site until someone confirms that it is gone.
        is_known = self._new[row.site_key].manufacturer_key in self._firms_before
        return said(N_("new address of the firm")) if is_known else said(N_("new in the register"))

    def _of_kept_site(
        self,
        before: Listing,
        row: ListRow,
        old: ListRow | None,
        new: ListRow | None,
        was: _State,
        now: _State,
    ) -> Iterator[str]:
        after = self._after
        redrawn = before.basis.countries.get(row.country_code) != after.basis.countries.get(row.country_code)
        is_moved = not (old and new) or _reach(old, before) != _reach(new, after)
        is_ruled = any(each.site == row.site_key for each in self._rulings)
        if is_ruled:
            yield said(N_("ruling on the site"))
        if was.decision_key != now.decision_key:
            yield said(N_("review"))
        elif was.location_key != now.location_key:
            yield said(
                N_("verified again with a new gazetteer")
                if redrawn
                else N_("verified again with a new model or entry")
            )
        elif is_moved and (redrawn or not (self._measures or is_ruled)):
            yield said(N_("gazetteer changed"))
        if old and new:
            if _entry(old) != _entry(new):
                yield said(N_("register entry changed"))
            if old.exemption != new.exemption or (old.action == EXEMPT) != (new.action == EXEMPT):
                if before.plan.exemptions != after.plan.exemptions:
                    yield said(N_("exemption changed"))
                elif not is_moved:
                    yield said(N_("exemption began or ended"))
            if _matches(old) != _matches(new) and before.plan.mappings != after.plan.mappings:
                yield said(N_("product mapping"))
        if is_moved and self._measures:
            yield self._measures


def _reach(row: ListRow, listing: Listing) -> set[object]:
    """Return the measures that reach a site, their verdicts and whether they have begun."""
    day = listing.basis.day
    return {(hold.run, hold.verdict, hold.starts <= day) for hold in row.holds if not hold.ended_before(day)}


def _matches(row: ListRow) -> set[object]:
    return {(hold.products, hold.product_match) for hold in row.holds}


def _measures_cause(before: Listing, after: Listing) -> str:
    old, new = before.plan.current(before.basis.day), after.plan.current(after.basis.day)
    if old == new:
        has_begun = any(before.basis.day < each.starts <= after.basis.day for each in new)
        return said(N_("measure began")) if has_begun else ""
    if before.plan.measures == after.plan.measures:
        return said(N_("measure ended"))
    if not new:
        return said(N_("lifted"))
    if {measure.name for measure in old} != {measure.name for measure in new}:
        return said(N_("measure added or lifted"))
    if {each.firms for each in old} != {each.firms for each in new}:
        return said(N_("named firms changed"))
    return (
        said(N_("zone changed"))
        if {each.zone for each in old} != {each.zone for each in new}
        else said(N_("measure amended"))
    )


def _states(database: Database, listing: Listing, sites: Sequence[int]) -> dict[int, _State]:
    """Return where the list took these sites to be, and the other sites of their firms."""
    given = {
        "incident": listing.incident,
        "number": listing.version and listing.version.number,
        "registers": list(listing.plan.registers),
        "sites": list(sites),
    }
    with database.begin() as connection:
        return {key: _State(*state) for key, *state in run(connection, "incidents/states", **given)}
