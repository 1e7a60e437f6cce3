"""The quality of a register's addresses, by country."""

from geocordon.gis.quality.mending import Faulty, write_faulty
from geocordon.gis.quality.page import render_html, write_html
from geocordon.gis.quality.report import CountryQuality, Report, assess
from geocordon.gis.quality.thresholds import Thresholds, get_thresholds, set_threshold

__all__ = [
    "CountryQuality",
    "Faulty",
    "Report",
    "Thresholds",
    "assess",
    "get_thresholds",
    "render_html",
    "set_threshold",
    "write_faulty",
    "write_html",
]
