"""The situation report: one self-contained page to print."""

from pathlib import Path

from jinja2 import Environment, StrictUndefined

from geocordon.gis.database import Database
from geocordon.gis.exports.document import Document
from geocordon.gis.exports.drawing import HEIGHT, WIDTH, draw
from geocordon.gis.exports.tallies import action_section, by_unit, grade_counts, unit_section
from geocordon.gis.language import _, current_language
from geocordon.gis.terms import term


def render_report(database: Database, document: Document) -> str:
    rows = list(document.rows)
    tallies = by_unit([row for row in rows if row.verdict != "outside"])
    sections = [*document.sections[:1], action_section(rows), unit_section(tallies), *document.sections[1:]]
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"))
    return template.render(
        _=_,
        term=term,
        language=current_language(),
        document=document,
        sections=[section for section in sections if section.rows],
        drawing=draw(database, document.areas, tallies),
        grades=grade_counts(rows),
        width=WIDTH,
        height=HEIGHT,
    )
