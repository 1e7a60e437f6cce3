"""Review by spreadsheet: the queue goes out with empty columns, and comes back with decisions in them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from geocordon.data.folding import fold
from geocordon.gis.access import Actor, Role, local_actor
from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import N_, _, speaking
from geocordon.gis.progress import Progress, silent
from geocordon.gis.registers.sites import Site, candidates_by_site, get_site
from geocordon.gis.review.deciding import checked_due, draft_note, draft_placement
from geocordon.gis.review.decisions import Decision, Draft, OvertakenError, last_decisions, record
from geocordon.gis.review.queue import Item, review_queue
from geocordon.gis.review.requests import contacts, letter
from geocordon.gis.review.targets import Target
from geocordon.gis.tables import check_output, read_table, write_table
from geocordon.gis.tables.writing import language_of

if TYPE_CHECKING:
    from geocordon.gis.resolver import Verifier

_CANDIDATES = tuple(f"candidate_{rank}" for rank in range(1, 5))
_ANSWERS = ("choice", "pin", "asked", "evidence")
_COLUMNS = (
    *("site", "id", "name", "address", "country", "why", *_CANDIDATES, *_ANSWERS, "due"),
    *(
        "verdict",
        "tier",
        "share",
        "status",
        "chance_wrong",
        "saving",
        "worth_asking",
        "register",
        "last_decision",
    ),
    "letter",
)
_HELP = {
    "choice": N_('A candidate\'s number, or any region: JP-07, CN:370212 or "Laoshan, Qingdao".'),
    "pin": N_(
        "The plant's latitude and longitude, as in 36.107, 120.469. A radius in km may follow,"
        " and in China the source: GPS, Amap, Tencent or Baidu."
    ),
    "asked": N_("Yes, or the date, if you have asked the firm."),
    "evidence": N_("How you know. A choice or a pin needs it."),
    "due": N_("The day by which a firm that you have asked should answer."),
    "letter": N_("A request to send to the firm. The register's contact columns follow it."),
    N_("other columns"): N_("Leave them as they are. Rows may be sorted or deleted."),
    N_("to finish"): N_("Upload the sheet on the Review page, or run: geocordon review import FILE"),
}
_NO = frozenset({"", "no", "n", "false", "0", "아니오", "아니요"})
# A spreadsheet program saves a CSV file's dates in its user's own style.
_DATE_STYLES = ("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y")
_FAULTS_SHOWN = 5


class SheetReport(NamedTuple):
    rows: int
    answered: int  # rows
    recorded: int  # decisions; a row can hold two
    repeated: int
    replaced: int
    decisions: Sequence[Decision] = ()

    def lines(self) -> list[str]:
        findings = {
            _("Decisions that were recorded before, and not again"): self.repeated,
            _("Rows that replaced an earlier decision"): self.replaced,
        }
        return [
            _(
                "Recorded {recorded:,} decisions; {answered:,} of {rows:,} rows were filled in",
                recorded=self.recorded,
                answered=self.answered,
                rows=self.rows,
            ),
            *(f"{finding}: {count:,}" for finding, count in findings.items() if count),
        ]


def export_sheet(
    database: Database,
    path: Path | str,
    zone: Target | None = None,
    registers: Sequence[str] = (),
    limit: int | None = None,
    *,
    due: date | None = None,
) -> int:
    """Write the first `limit` sites of the queue, by default the pressing ones, and return how many."""
    check_output(path)
    items = review_queue(database, zone, registers, only="all" if limit else "pressing", limit=limit).items
    return write_sheet(
        database, path, items, last_decisions(database, [item.site.key for item in items]), due
    )


def write_sheet(
    database: Database,
    path: Path | str,
    items: Sequence[Item],
    seen: Mapping[int, int],
    due: date | None = None,
    answers: Mapping[int, Mapping[str, str]] | None = None,
) -> int:
    """Write a row for each item, with any `answers` for its site filled in."""
    due = checked_due(due)
    candidates = candidates_by_site(database, [item.site.key for item in items])
    ways = [contacts(item.site) for item in items]
    columns = [*_COLUMNS, *dict.fromkeys(heading for way in ways for heading in way)]
    rows = []
    for item, way in zip(items, ways, strict=True):
        site = item.site
        choices = (
            f"{each.region} {each.chain} ({each.probability:.0%})" for each in candidates.get(site.key, [])
        )
        cells = site._asdict() | dict(zip(_CANDIDATES, choices, strict=False)) | way
        with speaking(language_of(path)):
            cells["why"] = item.why
        cells |= {
            "site": site.key,
            "due": due.isoformat(),
            "verdict": item.verdict,
            "tier": item.tier,
            "share": item.share and round(item.share, 4),
            "chance_wrong": round(item.chance_wrong, 3),
            "saving": round(item.saving, 2),
            "worth_asking": "yes" if item.worth_asking else "no",
            "last_decision": seen[site.key],
            "letter": letter(site, due),
            **(answers or {}).get(site.key, {}),
        }
        rows.append([cells.get(column, "") for column in columns])
    about = {name if name in _COLUMNS else _(name): _(words) for name, words in _HELP.items()}
    return write_table(path, columns, rows, about=about)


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
        raise GeocordonError(
            _(
                "{path} has no column {missing!r}; start from a sheet of the review queue",
                path=path,
                missing=missing[0],
            )
        )
    headings = (*wanted, *_CANDIDATES, "due", "last_decision")
    rows = [
        dict(zip(headings, cells, strict=True)) for cells in zip(*map(table.column, headings), strict=True)
    ]
    answered = {at: row for at, row in enumerate(rows) if _is_answered(row)}
    drafts: list[Draft] = []
    places: dict[int, str] = {}  # of each site's row
    decided, faults = set(), []
    for done, (at, row) in enumerate(answered.items(), 1):
        try:
            site = _site(database, row)
            if site.key in places:
                raise GeocordonError(_("site {key} is answered twice", key=site.key))
            places[site.key] = table.where(at)
            if site.status == "reviewed":
                decided.add(site.key)
            seen = _number(row["last_decision"] or "0", _("a decision's"))
            drafts += (draft._replace(seen=seen) for draft in _drafts(database, verifier, site, row))
        except GeocordonError as error:
            faults.append(f"{table.where(at)}: {error}")
        progress(_("Checking decisions"), done, len(answered))
    if faults:
        raise _refusal(path, faults)
    try:
        recorded = record(database, drafts, actor, progress, once=True)
    except OvertakenError as error:
        way_out = N_("delete the row, or to replace that put {key} in its column last_decision")
        faults = [f"{places[it.site_key]}: {error.cause(it)}; {_(way_out, key=it.key)}" for it in error.newer]
        raise _refusal(path, faults) from None
    replaced = sum(each.site_key in decided and each.kind != "asked" for each in recorded)
    return SheetReport(
        len(rows), len(answered), len(recorded), len(drafts) - len(recorded), replaced, recorded
    )


def _refusal(path: Path | str, faults: list[str]) -> GeocordonError:
    more = _(" | and {count:,} more", count=len(faults) - _FAULTS_SHOWN) if faults[_FAULTS_SHOWN:] else ""
    return GeocordonError(
        _(
            "nothing was recorded from {path}: {faults}{more}",
            path=path,
            faults=" | ".join(faults[:_FAULTS_SHOWN]),
            more=more,
        )
    )


def _is_answered(row: dict[str, str]) -> bool:
    return bool(row["choice"] or row["pin"] or row["evidence"] or row["asked"].lower() not in _NO)


def _number(cell: str, whose: str) -> int:
    if not ((digits := fold(cell)).isdecimal() and len(digits) < 18):
        raise GeocordonError(_("{cell!r} is not {whose} number", cell=cell[:30], whose=whose))
    return int(digits)


def _site(database: Database, row: dict[str, str]) -> Site:
    """The address guards against a sheet from another database, or one sorted by a single column."""
    site = get_site(database, _number(row["site"], _("a site's")))
    if fold(site.address)[:1000] != fold(row["address"])[:1000]:
        raise GeocordonError(
            _("site {key} has another address, {address!r}", key=site.key, address=site.address[:80])
        )
    return site


def _drafts(database: Database, verifier: Verifier, site: Site, row: dict[str, str]) -> Iterator[Draft]:
    is_asked = row["asked"].lower() not in _NO
    if is_asked:
        when = row["asked"] if any(map(str.isdigit, row["asked"])) else ""
        due = _day(row["due"]) if row["due"] else None
        yield draft_note(site, "asked", f"{when} {row['evidence']}")._replace(due=due)
    if row["choice"] or row["pin"] or not is_asked:
        read = verifier.verify(site.address, site.country)
        yield draft_placement(database, site, read, _region(row), row["pin"], row["evidence"])


def _day(cell: str) -> date:
    days = set()
    for style in _DATE_STYLES:
        with suppress(ValueError):
            days.add(datetime.strptime(cell.split()[0], style).date())
    if len(days) != 1:
        raise GeocordonError(
            _("the due date {cell!r} is not one clear day; write it as YYYY-MM-DD", cell=cell[:30])
        )
    return days.pop()


def _region(row: dict[str, str]) -> str:
    """A number means the candidate that the sheet shows, even if the site's have changed since."""
    choice = row["choice"]
    if choice.isdecimal() and not (choice := row.get(f"candidate_{choice}", "")):
        raise GeocordonError(
            _("there is no candidate {choice}; write a unit's code as in CN:370212", choice=row["choice"])
        )
    return choice.split()[0] if choice and choice in map(row.get, _CANDIDATES) else choice
