"""Review by spreadsheet: the queue goes out with empty columns, and comes back with decisions in them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from geocordon.data.folding import fold
from geocordon.gis.access import Actor, Role, local_actor
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.progress import Progress, silent
from geocordon.gis.registers.sites import Site, SiteCandidate, candidates_by_site, get_site
from geocordon.gis.review.deciding import draft_note, draft_placement
from geocordon.gis.review.decisions import Draft, record
from geocordon.gis.review.queue import Item, review_queue
from geocordon.gis.tables import check_output, read_table, write_table
from geocordon.gis.zones import Zone

if TYPE_CHECKING:
    from geocordon.gis.resolver import Verifier

_CANDIDATES = tuple(f"candidate_{rank}" for rank in range(1, 5))
_ANSWERS = ("choice", "pin", "asked", "evidence")
_COLUMNS = (
    *("site", "id", "name", "address", "country", "why", *_CANDIDATES, *_ANSWERS),
    *("verdict", "status", "chance_wrong", "saving", "worth_asking", "register"),
)
_HELP = {
    "choice": 'A candidate\'s number, or any region: JP-07, CN:370212 or "Laoshan, Qingdao".',
    "pin": "The plant's latitude and longitude, as in 36.107, 120.469. A radius in km may follow.",
    "asked": "Yes, or the date, if you have asked the firm.",
    "evidence": "How you know. A choice or a pin needs it.",
    "other columns": "Leave site, address and the candidates as they are. Rows may be sorted or deleted.",
    "to finish": "geocordon review import FILE",
}
_NO = frozenset({"", "no", "n", "false", "0", "아니오", "아니요"})
_FAULTS_SHOWN = 5


class SheetReport(NamedTuple):
    rows: int
    answered: int  # rows
    recorded: int  # decisions; a row can hold two
    repeated: int
    replaced: int

    def lines(self) -> list[str]:
        findings = {
            "Decisions that were recorded before": self.repeated,
            "Rows for sites that had a decision already": self.replaced,
        }
        return [
            f"Recorded {self.recorded:,} decisions; {self.answered:,} of {self.rows:,} rows were filled in",
            *(f"{finding}: {count:,}" for finding, count in findings.items() if count),
        ]


def export_sheet(
    database: Database,
    path: Path | str,
    zone: Zone | None = None,
    registers: Sequence[str] = (),
    limit: int | None = None,
) -> int:
    """Write the first `limit` sites of the queue, by default those worth asking, and return how many."""
    check_output(path)
    if limit is None:
        limit = review_queue(database, zone, registers, limit=0).worth_asking
    items = review_queue(database, zone, registers, limit=limit).items
    candidates = candidates_by_site(database, [item.site.key for item in items])
    rows = (_row(item, candidates.get(item.site.key, [])) for item in items)
    return write_table(path, _COLUMNS, rows, about=_HELP)


def _row(item: Item, candidates: list[SiteCandidate]) -> list[object]:
    site = item.site
    choices = [f"{each.region} {each.chain} ({each.probability:.0%})" for each in candidates]
    return [
        *(site.key, site.id, site.name, site.address, site.country, item.why),
        *(choices + [""] * len(_CANDIDATES))[: len(_CANDIDATES)],
        *[""] * len(_ANSWERS),
        *(item.verdict, site.status, round(item.chance_wrong, 3), round(item.saving, 2)),
        *("yes" if item.worth_asking else "no", site.register),
    ]


def import_sheet(
    database: Database, path: Path | str, actor: Actor | None = None, progress: Progress = silent
) -> SheetReport:
    """Record every decision in a sheet, or none if any row is at fault."""
    from geocordon.gis.resolver import Verifier

    actor = actor or local_actor()
    actor.require(Role.ANALYST)
    table, verifier = read_table(path), Verifier(database)
    wanted = ("site", "address", *_ANSWERS)
    if missing := [heading for heading in wanted if heading not in map(fold, table.columns)]:
        raise GeocordonError(f"{path} has no column {missing[0]!r}; start from `geocordon review export`")
    headings = (*wanted, *_CANDIDATES)
    rows = [
        dict(zip(headings, cells, strict=True)) for cells in zip(*map(table.column, headings), strict=True)
    ]
    answered = {at: row for at, row in enumerate(rows) if _is_answered(row)}
    drafts: list[Draft] = []
    sites: dict[int, Site] = {}
    faults = []
    for done, (at, row) in enumerate(answered.items(), 1):
        try:
            site = _site(database, row)
            if sites.setdefault(site.key, site) is not site:
                raise GeocordonError(f"site {site.key} is answered twice")
            drafts += _drafts(database, verifier, site, row)
        except GeocordonError as error:
            faults.append(f"{table.where(at)}: {error}")
        progress("Checking decisions", done, len(answered))
    if faults:
        more = f" | and {len(faults) - _FAULTS_SHOWN:,} more" if faults[_FAULTS_SHOWN:] else ""
        raise GeocordonError(f"nothing was recorded from {path}: {' | '.join(faults[:_FAULTS_SHOWN])}{more}")
    recorded = record(database, drafts, actor, progress)
    replaced = sum(site.status == "reviewed" for site in sites.values())
    return SheetReport(len(rows), len(answered), recorded, len(drafts) - recorded, replaced)


def _is_answered(row: dict[str, str]) -> bool:
    return bool(row["choice"] or row["pin"] or row["evidence"] or row["asked"].lower() not in _NO)


def _site(database: Database, row: dict[str, str]) -> Site:
    """The address guards against a sheet from another database, or one sorted by a single column."""
    key = fold(row["site"])
    if not (key.isdecimal() and len(key) < 18):
        raise GeocordonError(f"{row['site'][:30]!r} is not a site's number")
    site = get_site(database, int(key))
    if fold(site.address)[:1000] != fold(row["address"])[:1000]:
        raise GeocordonError(f"site {site.key} has another address, {site.address[:80]!r}")
    return site


def _drafts(database: Database, verifier: "Verifier", site: Site, row: dict[str, str]) -> Iterator[Draft]:
    is_asked = row["asked"].lower() not in _NO
    if is_asked:
        when = row["asked"] if any(map(str.isdigit, row["asked"])) else ""
        yield draft_note(site, "asked", f"{when} {row['evidence']}")
    if row["choice"] or row["pin"] or not is_asked:
        read = verifier.verify(site.address, site.country)
        yield draft_placement(database, site, read, _region(row), row["pin"], row["evidence"])


def _region(row: dict[str, str]) -> str:
    """A number means the candidate that the sheet shows, even if the site's have changed since."""
    choice = row["choice"]
    if choice.isdecimal() and not (choice := row.get(f"candidate_{choice}", "")):
        raise GeocordonError(f"there is no candidate {row['choice']}; write a unit's code as in CN:370212")
    return choice.split()[0] if choice and choice in map(row.get, _CANDIDATES) else choice
