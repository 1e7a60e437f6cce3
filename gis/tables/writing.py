"""Writing tables: whole or not at all, and with users' text staying text in a spreadsheet."""

import csv
import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import ENGLISH, _, current_language
from geocordon.gis.tables.xlsx import Rows, plain_table, write_xlsx

SUFFIXES = (".csv", ".tsv", ".xlsx", ".json")

_FORMULA_STARTS = frozenset("=+-@＝＋－＠\t\r\n")
_HARMLESS = re.compile(r"[+-]?[\d.]*(e[+-]?\d+)?")


def language_of(path: Path | str) -> str:
    """People read a workbook and a report. Programs read the other formats, which are in English."""
    return current_language() if Path(path).suffix.lower() in (".xlsx", ".html") else ENGLISH


def check_output(path: Path | str, suffixes: Sequence[str] = SUFFIXES) -> None:
    """Refuse a path that could not be written, before any long work for it."""
    path = Path(path)
    if path.suffix.lower() not in suffixes:
        raise GeocordonError(
            _("cannot write {path}: its name must end in {suffixes}", path=path, suffixes=", ".join(suffixes))
        )
    if not path.parent.is_dir():
        raise GeocordonError(
            _("cannot write {path}: there is no folder {parent}", path=path, parent=path.parent)
        )
    if path.is_dir():
        raise GeocordonError(_("cannot write {path}: it is a folder", path=path))


@contextmanager
def atomic_output(path: Path | str) -> Iterator[Path]:
    """Give a path of the same name to write to, which takes the place of `path` if all goes well."""
    target = Path(path).resolve()
    try:
        with tempfile.TemporaryDirectory(prefix=".geocordon-", dir=target.parent) as folder:
            draft = Path(folder) / Path(path).name
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise GeocordonError(
            _("cannot write {path}: {strerror}", path=path, strerror=error.strerror or error)
        ) from error


def write_table(
    path: Path | str, columns: Sequence[str], rows: Rows, *, about: Mapping[str, str] | None = None
) -> int:
    """Write in the format that the suffix names, and return the number of rows.

    A workbook gets `about` as a second sheet; the other formats have no place for it.
    """
    check_output(path)
    written = 0

    def counted() -> Iterator[Sequence[object]]:
        nonlocal written
        for row in rows:
            written += 1
            yield row

    with atomic_output(path) as draft:
        match draft.suffix.lower():
            case ".xlsx":
                extra = [plain_table("About", ("item", "value"), about.items())] if about else []
                write_xlsx(draft, [plain_table("Data", columns, counted()), *extra])
            case ".json":
                _write_json(draft, columns, counted())
            case suffix:
                _write_delimited(draft, columns, counted(), "\t" if suffix == ".tsv" else ",")
    return written


def _write_delimited(path: Path, columns: Sequence[str], rows: Rows, separator: str) -> None:
    # Without the byte-order mark, Korean Excel reads UTF-8 as CP949.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, delimiter=separator)
        writer.writerow(_defused(columns))
        writer.writerows(map(_defused, rows))


def _defused(row: Sequence[object]) -> list[object]:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return [
        f"'{cell}"
        if isinstance(cell, str) and cell.lstrip(" ")[:1] in _FORMULA_STARTS and not _HARMLESS.fullmatch(cell)
        else cell
        for cell in row
    ]


def _write_json(path: Path, columns: Sequence[str], rows: Rows) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    with path.open("w", encoding="utf-8") as file:
        file.write("[")
        for number, row in enumerate(rows):
            file.write((",\n" if number else "\n") + encode(dict(zip(columns, row, strict=True))))
        file.write("\n]\n")
