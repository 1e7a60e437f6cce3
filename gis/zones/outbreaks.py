"""The outbreaks of a table or a layer of points, each with its id and its day."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Literal

from geocordon.data.folding import fold
from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _
from geocordon.gis.zones.surroundings import Point, find_heading, read_sources
from geocordon.gis.zones.telling import Tell, untold

DateOrder = Literal["dmy", "mdy"]

# Folded headings of an outbreak's first day, the best first. A row takes the first that it has filled in.
_DAYS = (
    "(outbreak)?(start(date)?|dateofstart.*)|started|from|onset(date)?|발생일자?|発生日|发生日期",
    "observ(ation|ed)(date)?.*|suspicion(date)?|dateofsuspicion",
    "confirm(ation|ed)date|dateofconfirmation|(outbreak)?date|day|datum|data|fecha|날짜|일자|日付|日期",
    "report(ing|ed)?date.*|notificationdate",
)
_YEAR_FIRST = re.compile(r"(\d{4})\D{1,2}(\d\d?)\D{1,2}(\d\d?)(?:\D.*)?|(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)[./-] ?(\d\d?)[./-] ?(\d{4})(?:\D.*)?")
_IN_WORDS = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")


@dataclass(frozen=True)
class Outbreak:
    id: str
    lat: float
    lon: float
    day: date


def read_outbreaks(
    path: Path | str,
    id_column: str = "",
    date_column: str = "",
    date_order: DateOrder | None = None,
    tell: Tell = untold,
) -> list[Outbreak]:
    """Return an outbreak for every row. Rows that say the same, such as one for each species, are one."""
    path = Path(path)
    points, shapes = read_sources(path, tell, id_column)
    if shapes:
        raise GeocordonError(_("outbreaks are points, and {name} has lines or polygons", name=path.name))
    headings = list(dict.fromkeys(heading for point in points for heading in point.cells))
    if date_column:
        columns = [find_heading(headings, (), date_column)]
    else:
        columns = [each for pattern in _DAYS for each in headings if re.fullmatch(pattern, fold(each))]
    if not columns:
        raise GeocordonError(
            _(
                "say which column of {name} has each outbreak's first day; it has {headings}",
                name=path.name,
                headings=", ".join(headings),
            )
        )
    dated = [next((each for each in columns if point.cells.get(each)), columns[0]) for point in points]
    order = date_order or _order([point.cells.get(each, "") for point in points for each in columns], path)
    outbreaks = dict.fromkeys(
        Outbreak(point.name, point.lat, point.lon, _day(point, column, order))
        for point, column in zip(points, dated, strict=True)
    )
    for column in dict.fromkeys(dated):
        tell(_("Dated by {column}: {other_column:,}.", column=column, other_column=dated.count(column)))
    if repeats := len(points) - len(outbreaks):
        tell(_("Rows that repeat the id, place and day of another: {repeats:,}.", repeats=repeats))
    return list(outbreaks)


def _order(texts: Sequence[str], path: Path) -> DateOrder:
    pairs = [(int(found[1]), int(found[2])) for text in texts if (found := _YEAR_LAST.fullmatch(text))]
    if any(first > 12 for first, _ in pairs) or all(first == second for first, second in pairs):
        return "dmy"
    if any(second > 12 for _, second in pairs):
        return "mdy"
    raise GeocordonError(
        _(
            "the dates of {name} could be day/month/year or month/day/year; say which date order it is",
            name=path.name,
        )
    )


def _day(point: Point, column: str, order: DateOrder) -> date:
    written = point.cells.get(column, "")
    try:
        day = _parse(written, order)
    except ValueError:
        day = None
    if day is None or not 1900 <= day.year <= 2200:
        raise GeocordonError(
            _(
                '{place} has no date under {column} that can be read: "{written}"; write it as YYYY-MM-DD',
                place=point.place,
                column=column,
                written=written[:40],
            )
        )
    return day


def _parse(written: str, order: DateOrder) -> date | None:
    if found := _YEAR_FIRST.fullmatch(written):
        return date(*map(int, filter(None, found.groups())))
    if found := _YEAR_LAST.fullmatch(written):
        first, second, year = map(int, found.groups())
        return date(year, second, first) if order == "dmy" else date(year, first, second)
    for form in _IN_WORDS:
        try:
            return datetime.strptime(re.sub(r"\W+", " ", written), form).date()
        except ValueError:
            continue
    return None
