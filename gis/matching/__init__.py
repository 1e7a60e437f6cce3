"""Matching firms: duplicates in a register, other names at a listed firm's site, and import declarations."""

from geocordon.gis.matching.declarations import Declaration, Match, match_declarations
from geocordon.gis.matching.duplicates import (
    Duplicate,
    Ruled,
    duplicate_rulings,
    find_duplicates,
    rule_on_duplicate,
)
from geocordon.gis.matching.firms import Firm
from geocordon.gis.matching.same_site import SameSite, same_site_firms

__all__ = [
    "Declaration",
    "Duplicate",
    "Firm",
    "Match",
    "Ruled",
    "SameSite",
    "duplicate_rulings",
    "find_duplicates",
    "match_declarations",
    "rule_on_duplicate",
    "same_site_firms",
]
