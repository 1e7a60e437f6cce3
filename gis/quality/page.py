"""The report as one self-contained page, arranged by the quality elements of ISO 19160-3."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from geocordon.gis.quality.report import NEAR_KM, Report
from geocordon.gis.tables import atomic_output, check_output

_COUNTRIES_SHOWN = 15
_ADDRESSES_SHOWN = 100


class Element(NamedTuple):
    title: str
    question: str
    measures: dict[str, str]  # headings, by field of CountryQuality
    plot: str = ""


_ELEMENTS = (
    Element(
        "Completeness",
        "Does the address say enough? The smallest unit is the deepest that the gazetteer has there.",
        {
            "to_deepest_unit": "Known to the smallest unit",
            "with_postcode": "Has a postcode",
            "without_address": "No address",
        },
    ),
    Element(
        "Logical consistency",
        "Do the parts of the address fit together, and fit one place?",
        {"conflict": "Contradicted", "ambiguous": "Fits several units"},
    ),
    Element(
        "Positional accuracy",
        "How small is the circle that very likely holds the site? Faulty coordinates are zero, unreadable, "
        "swapped or contradict the address.",
        {
            "median_radius_km": "Median radius",
            "within_near_km": f"Within {NEAR_KM} km",
            "agreeing_coordinates": "Agreeing coordinates",
            "faulty_coordinates": "Faulty coordinates",
        },
    ),
    Element(
        "Temporal quality",
        "Is the record up to date?",
        {"retired_names": "Names a unit that no longer exists", "absent": "Absent from the latest file"},
    ),
    Element(
        "Thematic accuracy",
        "Do the names match the gazetteer's? Corrected means after mending a spelling or a former name, "
        "or filling in a parent.",
        {
            "verified": "Verified",
            "corrected": "Corrected",
            "reviewed": "Placed by a reviewer",
            "unresolved": "Unresolved",
        },
        "statuses",
    ),
    Element(
        "Usability",
        "Would the address lead an inspector to the plant?",
        {
            "accepted": "Accepted",
            "not_plants": "Office, post box or vessel",
            "likely_invalid": "Low validity score",
        },
        "spread",
    ),
)


def render_html(report: Report) -> str:
    import jinja2

    from geocordon.gis.quality.plots import draw

    source = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    return (
        jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
        .from_string(source)
        .render(
            report=report,
            elements=_ELEMENTS,
            plots=draw(report, _COUNTRIES_SHOWN),
            shown=_COUNTRIES_SHOWN,
            listed=_ADDRESSES_SHOWN,
            now=datetime.now(),
        )
    )


def write_html(report: Report, path: Path | str) -> None:
    check_output(path, (".html",))
    with atomic_output(path) as draft:
        draft.write_text(render_html(report), encoding="utf-8")
