"""Registers of manufacturers: importing them, keeping their sites verified, and looking into them."""

from geocordon.gis.registers.catalogue import Register, confirm_absent, list_registers, remove_register
from geocordon.gis.registers.entries import Entry, Preview, preview
from geocordon.gis.registers.importing import import_register
from geocordon.gis.registers.report import Change, ImportReport
from geocordon.gis.registers.reverifying import reverify
from geocordon.gis.registers.sites import Site, SiteCandidate, get_site, search_sites, site_candidates

__all__ = [
    "Change",
    "Entry",
    "ImportReport",
    "Preview",
    "Register",
    "Site",
    "SiteCandidate",
    "confirm_absent",
    "get_site",
    "import_register",
    "list_registers",
    "preview",
    "remove_register",
    "reverify",
    "search_sites",
    "site_candidates",
]
