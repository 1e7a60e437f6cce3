"""A workbook's first sheet: what is ordered, who approved it, the counts and the map."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from geocordon.gis.database import Database
from geocordon.gis.exports.document import Document, Section
from geocordon.gis.exports.drawing import HEIGHT, WIDTH, draw
from geocordon.gis.exports.painting import paint
from geocordon.gis.exports.tallies import by_unit
from geocordon.gis.incidents import ListRow
from geocordon.gis.incidents.listing import STRICTNESS
from geocordon.gis.language import ENGLISH, N_, _, speaking
from geocordon.gis.tables.xlsx import Block, Picture, Style, Worksheet, text_width
from geocordon.gis.terms import term
from geocordon.gis.zones import Row

BODY = Style(size=10, boxed=True, wraps=True)
HEADING = BODY._replace(bold=True, fill="E9EDF2")
_CELL = BODY._replace(align="left")
_COUNT = BODY._replace(groups_digits=True, align="center")
_NOTE = Style(size=9, colour="55626F", wraps=True)
_TITLE = Style(size=18, bold=True, wraps=True)
_SUBTITLE = Style(size=12, wraps=True)
_SECTION = Style(size=12, bold=True, colour="1F5A96", wraps=True)

# The cover is a grid of narrow columns, which its cells span.
_GRID, _GRID_WIDTH = 24, 4
_MAP_POINTS = 480
_SIGNATURE_POINTS = 46
# A section with more than this is cut short on the cover, and is whole on a sheet of its own.
_MOST_ROWS, _MOST_CHARACTERS = 12, 500


class Grade(NamedTuple):
    label: str
    meaning: str
    fill: str


GRADES = {
    "inside": Grade(N_("Inside"), N_("Wherever the site may be, it is in the zone."), "FDE3CC"),
    "likely": Grade(N_("Likely"), N_("Undetermined, with a good chance of being in the zone."), "DDD2F0"),
    "possible": Grade(
        N_("Possible"), N_("Undetermined, with a small chance of being in the zone."), "F1ECF9"
    ),
    "undetermined": Grade(
        N_("Undetermined"), N_("The site may be in the zone."), "F1ECF9"
    ),  # issued before tiers
    "unlocated": Grade(N_("Unlocated"), N_("Listed only because the address says too little."), "E4E7EB"),
    "outside": Grade(N_("Outside"), N_("Not listed. This is no proof that a firm's food is safe."), ""),
}


def cover_sheets(
    database: Database, document: Document, listed: Sequence[Row], offices: int
) -> list[Worksheet]:
    """Return the cover, then a sheet for each section that is too long for it."""
    order = Section(_("Order"), (), list(document.headline.items()))
    rest = [each for each in document.about.items() if each[0] not in document.headline]
    record = Section(_("Record"), (), rest)
    first, later = [order, *document.sections[:1]], [*document.sections[1:], record]
    blocks = [
        _line(document.title, _TITLE),
        _line(document.subtitle, _SUBTITLE),
        *(() if document.is_issued else _signatures()),
        *(block for section in first for block in _section(section)),
        *_counts(document, listed, offices),
        *_map(database, document, listed),
        _gap()._replace(starts_page=True),
        *(block for section in later for block in _section(section)),
        *(_heading(_("Sources of names and boundaries")) if document.sources else ()),
        *(_line(source, _NOTE) for source in document.sources),
    ]
    cover = Worksheet(_("Cover"), [_GRID_WIDTH] * _GRID, blocks, is_table=False, printed_columns=_GRID)
    return [cover, *(_annex(section) for section in (*first, *later) if _is_long(section))]


def _signatures() -> Iterator[Block]:
    roles = (_("Prepared by"), _("Checked by"), _("Approved by"))
    spans = [_GRID // len(roles)] * len(roles)
    yield _gap()
    yield _row(roles, [HEADING] * len(roles), spans)
    yield Block([[""] * len(roles)], [BODY] * len(roles), spans, _SIGNATURE_POINTS)


def _counts(document: Document, listed: Sequence[Row], offices: int) -> Iterator[Block]:
    sites = Counter(row.grade for row in listed) + Counter(outside=document.counts.outside)
    ordered = Counter((row.grade, row.action) for row in listed if isinstance(row, ListRow))
    actions = [action for action in STRICTNESS if any(ordered[name, action] for name in GRADES)]
    spans = [4, 2, *[2] * len(actions), _GRID - 6 - 2 * len(actions)]
    yield from _heading(_("Sites"))
    centred = [HEADING._replace(align="center")] * (len(actions) + 1)
    yield _row(
        [_("Verdict or tier"), _("Sites"), *map(term, actions), _("Meaning")],
        [HEADING, *centred, HEADING],
        spans,
    )
    for name, (label, meaning, fill) in GRADES.items():
        if sites[name] or name in ("inside", "outside"):
            counts = [sites[name], *(ordered[name, action] or "" for action in actions)]
            styles = [BODY._replace(fill=fill), *[_COUNT] * len(counts), BODY]
            yield _row([_(label), *counts, _(meaning)], styles, spans)
    yield _line(
        _(
            "Sites on the sheet List: {sites:,}. Firms: {firms:,}.",
            sites=len(listed),
            firms=document.counts.firms,
        ),
        _NOTE,
    )
    if sites["unlocated"]:
        yield _line(_("The unlocated are listed too. They come last, and start a new page in print."), _NOTE)
    if offices:
        yield _line(
            _(
                "Offices, post boxes and vessels in the zone's countries on {today}: {offices:,}."
                " They are not listed, but their plants may be in the zone. See the sheet Likely offices.",
                today=date.today(),
                offices=offices,
            ),
            _NOTE,
        )


def _map(database: Database, document: Document, listed: Sequence[Row]) -> Iterator[Block]:
    located = [row for row in listed if row.tier != "unlocated"]
    with speaking(ENGLISH):  # the picture's font has only Latin letters
        drawing = draw(database, document.areas, by_unit(located))
    if drawing:
        height = _MAP_POINTS * HEIGHT / WIDTH
        picture = Picture(paint(drawing), _MAP_POINTS, height, _("Map of the zone and the listed sites"))
        yield _gap()
        # In one row, so that no page ends within it.
        yield Block([[""]], [_NOTE], [_GRID], height + 2, picture=picture)
        yield _line(
            _(
                "The zone is purple, and darker where the action is stricter. A circle counts the listed"
                " sites of one unit, but not the unlocated: blue inside, orange likely, pale the rest."
                " It marks no plant."
            ),
            _NOTE,
        )


def _section(section: Section) -> Iterator[Block]:
    if not section.rows:
        return
    rows = [[_shortened(cell) for cell in row] for row in section.rows[:_MOST_ROWS]]
    spans = _spans([section.columns, *rows] if section.columns else rows)
    yield from _heading(section.heading)
    if section.columns:
        yield _row(section.columns, [HEADING] * len(spans), spans)
    for row in rows:
        yield _row(row, [_CELL] * len(spans), spans)
    if _is_long(section):
        yield _line(
            _("This is cut short. All of it is on the sheet {section}.", section=_sheet_name(section)), _NOTE
        )


def _annex(section: Section) -> Worksheet:
    widths = [span * _GRID_WIDTH * 1.5 for span in _spans(section.rows[:_MOST_ROWS])]
    headings = section.columns or [section.heading, *[""] * (len(widths) - 1)]
    blocks = [Block([headings], [HEADING] * len(widths)), Block(section.rows, [_CELL] * len(widths))]
    return Worksheet(_sheet_name(section), widths, blocks, printed_columns=len(widths))


def _sheet_name(section: Section) -> str:
    return section.heading[:31]  # Excel's limit


def _is_long(section: Section) -> bool:
    cells = (cell for row in section.rows for cell in row)
    return len(section.rows) > _MOST_ROWS or any(_shortened(cell) != cell for cell in cells)


def _shortened(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    short = "\n".join(cell[:_MOST_CHARACTERS].split("\n")[:_MOST_ROWS])
    return cell if short == cell else f"{short}…"


def _spans(rows: Sequence[Sequence[object]]) -> list[int]:
    """Share the grid out, each next part to the column that most lacks room for its longest text."""
    widths = [max(text_width(str(cell)) for cell in column) + 2 for column in zip(*rows, strict=True)]
    fair = _GRID // len(widths)
    spans = [min(math.ceil(width / _GRID_WIDTH), fair, _GRID // 4) for width in widths]
    while sum(spans) < _GRID:
        spans[max(range(len(spans)), key=lambda at: widths[at] / spans[at])] += 1
    return spans


def _heading(words: str) -> Iterator[Block]:
    yield _gap()
    yield _line(words, _SECTION)


def _gap() -> Block:
    return Block([[]], [], height=8)


def _line(words: str, style: Style) -> Block:
    return _row([_shortened(words)], [style], [_GRID])


def _row(values: Sequence[object], styles: Sequence[Style], spans: Sequence[int]) -> Block:
    return Block([values], styles, spans)
