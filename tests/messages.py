"""Finds the messages to translate. Run it to bring the files in data/languages up to date with them.

python tests/messages.py [LANGUAGE]     a new language gets a new file
"""

import re
import sys
from pathlib import Path

from babel.messages import Catalog, extract, pofile

from geocordon.gis.language import ENGLISH, FOLDER, languages

ROOT = Path(__file__).parent.parent
SOURCES = ("cli", "dashboards", "gis")
REASONS = ROOT / "sql/schema/46_reasons.sql"


def extracted():
    catalogue = Catalog()
    for folder in SOURCES:
        methods = [
            ("**.py", "python"),
            ("**.html", "jinja2.ext:babel_extract"),
            ("assets/*.js", "javascript"),
        ]
        for path, _, message, _, _ in extract.extract_from_dir(ROOT / folder, methods):
            catalogue.add(message, locations=[(f"{folder}/{path}", None)])
    sql = re.sub(r"--.*", "", REASONS.read_text(encoding="utf-8"))
    for text in re.findall(r"'((?:[^']|'')*)'", sql):
        if re.match(r"[A-Z%]", text):
            catalogue.add(text.replace("''", "'"), locations=[(str(REASONS.relative_to(ROOT)), None)])
    return catalogue


def read(language):
    path = FOLDER / f"{language}.po"
    if not path.exists():
        return Catalog(language, project="geocordon", fuzzy=False)
    with path.open("rb") as file:
        return pofile.read_po(file, language)


def write(catalogue):
    with (FOLDER / f"{catalogue.locale}.po").open("wb") as file:
        pofile.write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    for language in sys.argv[1:] or set(languages()) - {ENGLISH}:
        catalogue = read(language)
        catalogue.update(extracted(), no_fuzzy_matching=True, update_creation_date=False)
        write(catalogue)
