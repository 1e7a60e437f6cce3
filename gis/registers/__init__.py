"""Registers of manufacturers: importing them, keeping their sites verified, and looking into them."""

from geocordon.gis.registers.catalogue import (
    AbsentSite,
    Register,
    absent_sites,
    code_of,
    confirm_absent,
    list_registers,
    remove_register,
)
from geocordon.gis.registers.changes import Change
from geocordon.gis.registers.entries import Entry
from geocordon.gis.registers.history import (
    PastImport,
    arrived_sites,
    import_changes,
    past_import,
    past_imports,
)
from geocordon.gis.registers.importing import Preview, Target, import_register, preview
from geocordon.gis.registers.report import ImportReport
from geocordon.gis.registers.reverifying import reverify
from geocordon.gis.registers.sites import Site, SiteCandidate, get_site, search_sites, site_candidates

__all__ = [
    "AbsentSite",
    "Change",
    "Entry",
    "ImportReport",
    "PastImport",
    "Preview",
    "Register",
    "Site",
    "SiteCandidate",
    "Target",
    "absent_sites",
    "arrived_sites",
    "code_of",
    "confirm_absent",
    "get_site",
    "import_changes",
    "import_register",
    "list_registers",
    "past_import",
    "past_imports",
    "preview",
    "remove_register",
    "reverify",
    "search_sites",
    "site_candidates",
]
