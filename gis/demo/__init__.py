"""The demonstration: a sample register of fictional firms, screened against two real measures."""

from pathlib import Path
from typing import NamedTuple

from geocordon.data.sample import REGISTER_FILE
from geocordon.gis.database import Database
from geocordon.gis.exports import export_screen
from geocordon.gis.progress import Progress, silent
from geocordon.gis.registers import ImportReport, absent_sites, confirm_absent, import_register
from geocordon.gis.registers.catalogue import SAMPLE
from geocordon.gis.zones import Counts, build_zone

_EIGHT_PREFECTURES = ["JP-02", "JP-03", "JP-04", "JP-07", "JP-08", "JP-09", "JP-10", "JP-12"]
_SCENARIOS: dict[str, tuple[str, dict[str, object]]] = {
    "sample-eight-prefectures.xlsx": (
        "Korea's 2013 ban: Aomori, Iwate, Miyagi, Fukushima, Ibaraki, Tochigi, Gunma and Chiba",
        {"region": _EIGHT_PREFECTURES},
    ),
    "sample-30-km.csv": ("Within 30 km of Fukushima Daiichi", {"circle": "37.4214,141.0325,30"}),
}


class Screened(NamedTuple):
    title: str
    counts: Counts
    path: Path


def run_demo(
    database: Database, folder: Path, progress: Progress = silent
) -> tuple[ImportReport, list[Screened]]:
    """Import the sample, which is screened only when named, and write its lists in the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    report = import_register(
        database, REGISTER_FILE, SAMPLE, sample=True, allow_renames=True, progress=progress
    )
    if report.absent_sites:  # of an earlier release's sample
        confirm_absent(database, SAMPLE, [site.key for site in absent_sites(database, SAMPLE)])
    return report, [
        Screened(
            title, export_screen(database, build_zone(database, spec), folder / name, [SAMPLE]), folder / name
        )
        for name, (title, spec) in _SCENARIOS.items()
    ]
