"""How cells look."""

from typing import NamedTuple

# The numbers of Excel's own formats. Under Text, editing a cell keeps its zeros.
_GENERAL, _THOUSANDS, _TEXT = 0, 3, 49
_LINE = '<{0} style="thin"><color rgb="FFB8C2CC"/></{0}>'


class Style(NamedTuple):
    size: int = 11
    bold: bool = False
    colour: str = "000000"
    fill: str = ""
    boxed: bool = False
    wraps: bool = False
    align: str = "general"
    groups_digits: bool = False


class Styles:
    """Numbers the styles of a workbook as its cells come to use them."""

    def __init__(self) -> None:
        self._numbers = {(Style(), _GENERAL): 0}

    def of_text(self, style: Style) -> int:
        return self._numbers.setdefault((style, _TEXT), len(self._numbers))

    def of_number(self, style: Style) -> int:
        number_format = _THOUSANDS if style.groups_digits else _GENERAL
        return self._numbers.setdefault((style, number_format), len(self._numbers))

    def xml(self) -> str:
        fonts: list[str] = []
        fills = [f'<fill><patternFill patternType="{kind}"/></fill>' for kind in ("none", "gray125")]  # fixed
        formats = []
        for style, number_format in self._numbers:
            font = f'<font>{"<b/>" * style.bold}<sz val="{style.size}"/><color rgb="FF{style.colour}"/>'
            fill = (
                f'<fill><patternFill patternType="solid"><fgColor rgb="FF{style.fill}"/></patternFill></fill>'
            )
            formats.append(
                f'<xf numFmtId="{number_format}" fontId="{len(fonts)}" borderId="{style.boxed:d}"'
                f' fillId="{len(fills) if style.fill else 0}" xfId="0" applyNumberFormat="1" applyFont="1"'
                ' applyFill="1" applyBorder="1" applyAlignment="1">'
                f'<alignment horizontal="{style.align}" vertical="top" wrapText="{style.wraps:d}"/></xf>'
            )
            fonts.append(f'{font}<name val="Calibri"/></font>')
            fills += [fill] if style.fill else []
        box = "".join(map(_LINE.format, ("left", "right", "top", "bottom")))
        parts = {
            "fonts": fonts,
            "fills": fills,
            "borders": ["<border/>", f"<border>{box}</border>"],
            "cellStyleXfs": ['<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>'],
            "cellXfs": formats,
            "cellStyles": ['<cellStyle name="Normal" xfId="0" builtinId="0"/>'],
        }
        return "".join(f'<{tag} count="{len(all_)}">{"".join(all_)}</{tag}>' for tag, all_ in parts.items())
