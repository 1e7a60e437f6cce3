"""Lists as files: tables, GIS layers, files for customs and a situation report."""

from geocordon.gis.exports.customs import export_by_importer, export_changes
from geocordon.gis.exports.feeds import Feed, FeedChange, FeedRow, export_feed, feed, feed_changes
from geocordon.gis.exports.formats import FORMATS, as_bytes, check_export
from geocordon.gis.exports.lists import export_list
from geocordon.gis.exports.screenings import export_screen

__all__ = [
    "FORMATS",
    "Feed",
    "FeedChange",
    "FeedRow",
    "as_bytes",
    "check_export",
    "export_by_importer",
    "export_changes",
    "export_feed",
    "export_list",
    "export_screen",
    "feed",
    "feed_changes",
]
