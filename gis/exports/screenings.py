"""The list of a zone that belongs to no incident."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.exports.document import Area, Document
from geocordon.gis.exports.formats import check_export, needs_areas, write_document
from geocordon.gis.exports.wording import about_counts, about_registers, moment
from geocordon.gis.language import _, speaking
from geocordon.gis.progress import Progress, silent
from geocordon.gis.tables.writing import language_of
from geocordon.gis.zones import LISTED, VERDICTS, Counts, Row, Zone, count, describe, snapshot, stream
from geocordon.gis.zones.maps import zone_wkb
from geocordon.gis.zones.provenance import register_versions, sources
from geocordon.gis.zones.screening import NO_FIRMS, ROW_COLUMNS


def export_screen(
    database: Database,
    zone: Zone,
    path: Path | str,
    registers: Sequence[str] = (),
    include_outside: bool = False,
    progress: Progress = silent,
) -> Counts:
    """Write the sites inside the zone, then the undetermined ones, likeliest first."""
    check_export(path)
    with snapshot(database) as frozen:
        versions = register_versions(frozen, registers)
        counts = count(frozen, zone, registers)
        if not counts.total:
            raise GeocordonError(_(NO_FIRMS))
        rows = stream(frozen, zone, registers, VERDICTS if include_outside else LISTED)
        with speaking(language_of(path)):
            headline = {_("Zone"): describe(zone), _("Screened"): moment(datetime.now(UTC))}
            about = headline | about_counts(counts) | about_registers(versions)
            areas = [Area("Zone", "", describe(zone), zone_wkb(frozen, zone))] if needs_areas(path) else []
        document = Document(
            title=_("Screening"),
            subtitle=_("A working list: not approved and not issued"),
            about=about,
            counts=counts,
            columns=ROW_COLUMNS,
            rows=_reporting(rows, counts.total if include_outside else counts.listed, progress),
            stamp={},
            areas=areas,
            sections=[],
            headline=headline,
            is_issued=False,
            zone=zone,
            registers=list(versions),
            sources=sources(frozen, [area.wkb for area in areas]),
        )
        write_document(frozen, document, path)
    return counts


def _reporting(rows: Iterable[Row], total: int, progress: Progress) -> Iterator[Row]:
    for done, row in enumerate(rows, 1):
        if done % 1000 == 0 or done == total:
            progress(_("Writing the list"), done, total)
        yield row
