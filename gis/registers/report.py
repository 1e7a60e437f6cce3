"""What an import did."""

from collections import Counter
from dataclasses import dataclass

from geocordon.gis.language import N_, _
from geocordon.gis.registers.changes import Change
from geocordon.gis.tables import Account
from geocordon.gis.terms import term


@dataclass(frozen=True)
class ImportReport:
    register: str
    is_first: bool  # the import made the register
    account: Account
    rows: int
    made_ids: int
    damaged_ids: int
    followed: int  # firms without an id that the matcher knew again
    changes: tuple[Change, ...]  # empty for a first import, in which all firms are new
    manufacturers: int  # from here on, of the file
    sites: int
    to_review: int
    bad_coordinates: int
    not_plants: int
    reopened: int
    returned_sites: int
    absent_sites: int
    arrived: list[int]  # the keys of the sites that were not screened before
    number: int = 0  # under which the report is kept

    @property
    def repeated_rows(self) -> int:
        return self.rows - self.sites

    @property
    def firms(self) -> dict[str, int]:
        """How many firms are new, changed, unchanged and absent."""
        tally = Counter(change.change for change in self.changes)
        new = self.manufacturers if self.is_first else tally["new"]
        unchanged = self.manufacturers - new - tally["changed"]
        return {"new": new, "changed": tally["changed"], "unchanged": unchanged, "absent": tally["absent"]}

    def lines(self) -> list[str]:
        """Return the report in plain words."""
        firms = ", ".join(f"{n:,} {term(kind)}" for kind, n in self.firms.items())
        findings = {
            _("Rows that repeat a site, merged with it"): self.repeated_rows,
            _("Rows without an id, given one from their name and address"): self.made_ids,
            _("Rows whose id is damaged (as in 3.01E+09), given one likewise"): self.damaged_ids,
            _("Firms without an id that were known again despite a new spelling or address"): self.followed,
            _("Sites that are back after being absent or removed"): self.returned_sites,
            _("Sites absent from this file, which stay on lists until confirmed"): self.absent_sites,
            _("Sites whose address is ambiguous, in conflict or unresolved"): self.to_review,
            _("Sites whose coordinates are faulty or contradict the address"): self.bad_coordinates,
            _("Likely offices, post boxes or vessels"): self.not_plants,
            _("Reopened decisions, whose places stay candidates"): self.reopened,
        }
        opening = (
            N_("Imported {rows:,} rows into the new register {register}: {sites:,} sites of {firms:,} firms")
            if self.is_first
            else N_("Imported {rows:,} rows into the register {register}: {sites:,} sites of {firms:,} firms")
        )
        return [
            _(opening, rows=self.rows, register=self.register, sites=self.sites, firms=self.manufacturers),
            _("Firms: {firms}", firms=firms),
            *self.account.lines(),
            *(f"{finding}: {count:,}" for finding, count in findings.items() if count),
        ]
