"""A measure's tariff codes (HS). Whether a declared code is among them is the SQL function code_match."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _


def read_codes(texts: Iterable[str]) -> tuple[str, ...]:
    """Return the digits of codes as people write them: 0303.54-0000, or several with commas."""
    written = (code for text in texts for code in re.split("[,;、]", unicodedata.normalize("NFKC", text)))
    return tuple(dict.fromkeys(_digits(code.strip()) for code in written if code.strip()))


def check_codes(codes: Sequence[str], excepted: Sequence[str]) -> None:
    for code in (*codes, *excepted):
        if not re.fullmatch("[0-9]{2}|[0-9]{4,12}", code):
            raise GeocordonError(
                _(
                    '"{code}" is not an HS code: write 2, or 4 to 12 digits, with any leading zero, as in'
                    " 0303",
                    code=code,
                )
            )
    for code in excepted if codes else ():
        if code in codes or not code.startswith(tuple(codes)):
            raise GeocordonError(
                _(
                    "the exception {code} is not a part of the HS codes {codes}",
                    code=code,
                    codes=", ".join(codes),
                )
            )


def goods_text(products: Sequence[str], codes: Sequence[str] = (), excepted: Sequence[str] = ()) -> str:
    named, coded = ", ".join(products), f"HS {', '.join(codes)}" if codes else ""
    text = f"{named} ({coded})" if named and coded else named or coded or _("all products")
    return _("{goods} except HS {codes}", goods=text, codes=", ".join(excepted)) if excepted else text


def _digits(code: str) -> str:
    """Two codes with only a space or a dash between them must not be read as one long code."""
    if re.fullmatch(r"\d\d(\.\d\d)+|\d{4}[. -]\d\d?([. -]?\d+)*|\d{6}[.-]\d{1,4}", code) and not re.match(
        r"\d{4}[ -]\d{4}", code
    ):
        return re.sub(r"\D", "", code)
    return code
