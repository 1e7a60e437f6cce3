"""Showing what gis stores in English: its one-word values, and the names of regions."""

import re

from geocordon.gis.gazetteer import NamedRegion, Unit
from geocordon.gis.gazetteer.catalogue import catalogue
from geocordon.gis.gazetteer.local_names import local_chain, local_name
from geocordon.gis.language import ENGLISH, N_, _, current_language
from geocordon.gis.terms import term

# The values that gis does not word itself.
# fmt: off
TERMS = (
    N_("Hold"), N_("Added"), N_("Changed"), N_("New"), N_("Same"), N_("Different"),
    # How a site's coordinates compare with its address.
    N_("Agreeing"), N_("Contradicting"), N_("Swapped"), N_("Zero"), N_("Unreadable"), N_("Unchecked"),
    # Steps in the audit trail.
    N_("Create"), N_("Amend"), N_("Approve"), N_("Issue"), N_("Lift"), N_("Discard"), N_("Gazetteer"),
    N_("Register import"), N_("Register confirm"), N_("Register remove"),
    # Roles of columns.
    N_("Street"), N_("District"), N_("City"), N_("Postcode"), N_("Origin"),
    # Parts of an address.
    N_("Other"), N_("Locality"), N_("Recipient"), N_("Park"), N_("Building"), N_("Flat type"),
    N_("Flat number"), N_("Floor type"), N_("Floor number"), N_("Lot"), N_("Number sign"), N_("House number"),
    N_("Block"), N_("Lane"), N_("Street name"), N_("Street type"), N_("Street direction"), N_("Cedex"),
)
# fmt: on
_KIND = re.compile(r" \([^,)]*\)")  # a retired unit has a comma here, and keeps its remark


def term_label(value: str) -> str:
    """Return a stored value, such as `ban`, as a label."""
    return _(term(value.lower()).capitalize())


def unit_name(unit: Unit) -> str:
    return local_name(unit.country, unit.code, unit.name)


def local_place(country: str, *names: str) -> str:
    """Return a chain of units, the smallest first, without its country."""
    chain = ", ".join(filter(None, names))
    if not chain or current_language() == ENGLISH or country not in catalogue():
        return chain
    english = catalogue()[country]["name"]
    return local_chain(f"{chain}, {english}").replace(local_chain(english), "", 1).strip(", ")


def region_label(region: Unit | NamedRegion) -> str:
    """A name that stays in English keeps its kind, which tells a city from its county."""
    local = local_chain(_KIND.sub("", region.label))
    return local_chain(region.label) if region.name in local else local
