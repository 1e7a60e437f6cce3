"""Matching firms: duplicates in a register, other names at a listed firm's site, and import declarations."""

from geocordon.gis.matching.border import Border, match_declarations
from geocordon.gis.matching.checks import Check, past_checks, record_checks, write_checks
from geocordon.gis.matching.duplicates import (
    Duplicate,
    Ruled,
    duplicate_rulings,
    find_duplicates,
    rule_on_duplicate,
)
from geocordon.gis.matching.files import read_declarations
from geocordon.gis.matching.firms import Firm
from geocordon.gis.matching.lines import COLUMNS, Declaration, Match
from geocordon.gis.matching.overview import day_overview, list_history
from geocordon.gis.matching.same_site import SameSite, same_site_firms

__all__ = [
    "COLUMNS",
    "Border",
    "Check",
    "Declaration",
    "Duplicate",
    "Firm",
    "Match",
    "Ruled",
    "SameSite",
    "day_overview",
    "duplicate_rulings",
    "find_duplicates",
    "list_history",
    "match_declarations",
    "past_checks",
    "read_declarations",
    "record_checks",
    "rule_on_duplicate",
    "same_site_firms",
    "write_checks",
]
