"""The ZIP file round the sheets, and the parts that tie them together."""

import zipfile
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import chain
from pathlib import Path

from geocordon.gis.tables.xlsx.styles import Styles
from geocordon.gis.tables.xlsx.worksheet import Picture, SheetWriter, Worksheet, letters

_OPEN_XML = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_OPEN_XML}/officeDocument/2006/relationships"
_MAIN = f'xmlns="{_OPEN_XML}/spreadsheetml/2006/main" xmlns:r="{_RELATIONS}"'
_DRAWING = (
    f'xmlns="{_OPEN_XML}/drawingml/2006/spreadsheetDrawing" xmlns:a="{_OPEN_XML}/drawingml/2006/main"'
    f' xmlns:r="{_RELATIONS}"'
)
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_EMU_A_POINT = 12_700


class _Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._types: list[str] = []

    def add(self, name: str, kind: str, root: str, pieces: Iterable[str], namespaces: str = _MAIN) -> None:
        self._write(name, root, namespaces, pieces)
        content_type = f"application/vnd.openxmlformats-officedocument.{kind}+xml"
        self._types.append(f'<Override PartName="/{name}" ContentType="{content_type}"/>')

    def relate(self, name: str, targets: Iterable[tuple[str, str]]) -> None:
        """Give a part the kinds and places of those that it refers to as rId1, rId2 and so on."""
        folder, slash, file = name.rpartition("/")
        each = (
            f'<Relationship Id="rId{number}" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
            for number, (kind, target) in enumerate(targets, 1)
        )
        namespace = f'xmlns="{_OPEN_XML}/package/2006/relationships"'
        self._write(f"{folder}{slash}_rels/{file}.rels", "Relationships", namespace, each)

    def add_pictures(self, sheet: int, pictures: Sequence[tuple[int, Picture]]) -> None:
        drawing = f"drawings/drawing{sheet}.xml"
        images = [f"media/image{sheet}-{number}.png" for number in range(len(pictures))]
        for image, (_, picture) in zip(images, pictures, strict=True):
            self._archive.writestr(f"xl/{image}", picture.png)
        anchors = (_anchor(number, *each) for number, each in enumerate(pictures, 1))
        self.add(f"xl/{drawing}", "drawing", "wsDr", anchors, _DRAWING)
        self.relate(f"xl/{drawing}", [("image", f"../{image}") for image in images])
        self.relate(f"xl/worksheets/sheet{sheet}.xml", [("drawing", f"../{drawing}")])

    def finish(self) -> None:
        by_suffix = {
            "rels": "application/vnd.openxmlformats-package.relationships+xml",
            "xml": "application/xml",
            "png": "image/png",
        }
        defaults = [f'<Default Extension="{end}" ContentType="{kind}"/>' for end, kind in by_suffix.items()]
        namespace = f'xmlns="{_OPEN_XML}/package/2006/content-types"'
        self._write("[Content_Types].xml", "Types", namespace, defaults + self._types)

    def _write(self, name: str, root: str, namespaces: str, pieces: Iterable[str]) -> None:
        with self._archive.open(name, "w") as part:
            for piece in chain([f"{_DECLARATION}<{root} {namespaces}>"], pieces, [f"</{root}>"]):
                part.write(piece.encode())


def write_xlsx(path: Path, sheets: Sequence[Worksheet]) -> None:
    styles = Styles()
    writers = [SheetWriter(sheet, styles) for sheet in sheets]
    parts = [("worksheet", f"worksheets/sheet{number}.xml") for number in range(1, len(sheets) + 1)]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        package = _Package(archive)
        package.relate("", [("officeDocument", "xl/workbook.xml")])
        package.relate("xl/workbook.xml", [*parts, ("styles", "styles.xml")])
        for number, (writer, (_, part)) in enumerate(zip(writers, parts, strict=True), 1):
            package.add(f"xl/{part}", "spreadsheetml.worksheet", "worksheet", writer)
            if writer.pictures:
                package.add_pictures(number, writer.pictures)
        package.add("xl/workbook.xml", "spreadsheetml.sheet.main", "workbook", _workbook(writers))
        package.add("xl/styles.xml", "spreadsheetml.styles", "styleSheet", [styles.xml()])
        package.finish()


def _workbook(writers: Sequence[SheetWriter]) -> Iterator[str]:
    yield "<bookViews><workbookView/></bookViews><sheets>"
    for number, writer in enumerate(writers, 1):
        yield f'<sheet name="{escape(writer.sheet.name)}" sheetId="{number}" r:id="rId{number}"/>'
    yield "</sheets><definedNames>"
    for at, writer in enumerate(writers):
        sheet = escape(writer.sheet.name.replace("'", "''"), quote=False)
        for name, cells in _ranges(writer):
            attributes = f'name="_xlnm.{name}" localSheetId="{at}" hidden="{name.startswith("_"):d}"'
            yield f"<definedName {attributes}>'{sheet}'!{cells}</definedName>"
    yield "</definedNames>"


def _ranges(writer: SheetWriter) -> Iterator[tuple[str, str]]:
    sheet = writer.sheet
    if sheet.is_table:
        yield "_FilterDatabase", f"$A$1:${letters(len(sheet.widths))}${writer.rows}"
        yield "Print_Titles", "$1:$1"
    if sheet.printed_columns:
        yield "Print_Area", f"$A$1:${letters(sheet.printed_columns)}${writer.rows}"


def _anchor(number: int, rows_above: int, picture: Picture) -> str:
    size = f'cx="{picture.width * _EMU_A_POINT:.0f}" cy="{picture.height * _EMU_A_POINT:.0f}"'
    return (
        f"<oneCellAnchor><from><col>0</col><colOff>0</colOff><row>{rows_above}</row><rowOff>0</rowOff></from>"
        f'<ext {size}/><pic><nvPicPr><cNvPr id="{number}" name="Picture {number}"'
        f' descr="{escape(picture.description)}"/><cNvPicPr/></nvPicPr>'
        f'<blipFill><a:blip r:embed="rId{number}"/><a:stretch><a:fillRect/></a:stretch></blipFill>'
        f'<spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm>'
        '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></spPr></pic><clientData/></oneCellAnchor>'
    )
