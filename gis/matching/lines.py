"""A line of a declaration, and the answer to it."""

import datetime
from typing import NamedTuple

from geocordon.gis.incidents import Ruling
from geocordon.gis.incidents.standing import EXEMPT
from geocordon.gis.language import N_
from geocordon.gis.matching.firms import Firm

FLAGS = {
    "unknown_id": N_("No register has the id {id}"),
    "unmatched": N_("No registered firm is like it"),
    "other_name": N_("The id {id} is that of {name}, and the line has another name"),
    "other_address": N_("The id {id} is registered at {address}, and the line has another address"),
    "expired": N_("The registration of {id} expired on {expires}"),
    "absent": N_("The firm {id} is missing from the register's latest file"),
    "removed": N_("The firm {id} has left the register"),
}


class Declaration(NamedTuple):
    name: str = ""  # the maker's, as are the address, the country and the id
    address: str = ""
    country: str = ""
    product: str = ""
    id: str = ""
    hs_code: str = ""
    date: datetime.date | str = ""  # today, if it is empty
    origin: str = ""  # where the goods come from; several are parted by semicolons
    reference: str = ""  # only recorded, so that the shipment can be found again

    def tidy(self) -> Declaration:
        """Make every field a text that the database takes."""
        return Declaration(*(str(each or "").replace("\x00", " ").strip() for each in self))


class Match(NamedTuple):
    firm: Firm | None
    score: float  # of the likeliest firm, even when that is no match
    note: str  # why there is no match, or what is doubtful in it
    near: tuple[Firm, ...]  # the firms that the note names
    ruling: Ruling
    flags: tuple[str, ...]
    day: datetime.date | None  # that it was judged for; None if the line's date cannot be read

    @property
    def passes(self) -> bool:
        return self.ruling.action in ("", EXEMPT)

    def cells(self) -> list[object]:
        """Return the values of COLUMNS."""
        firm = self.firm
        key, *about = (firm.id, firm.name, firm.address, firm.register) if firm else [""] * 4
        return [key, self.score, *about, self.note, *self.ruling, "; ".join(self.flags), self.day]


COLUMNS = (
    *("match_id", "match_score", "match_name", "match_address", "match_register", "match_note"),
    *Ruling._fields,
    *("flags", "judged_for"),
)
