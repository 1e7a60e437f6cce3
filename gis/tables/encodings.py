"""Asking chardet for a text's encoding, and believing it only when it is sure."""

import re

from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _

ENCODINGS = {
    "utf-8": "Unicode",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp932": "Japanese",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
}
"""Those in which spreadsheets save text."""

_CERTAIN = 0.7  # only Unicode and plain ASCII score this on a table
_CLEAR_LEAD = 2.5  # over the best encoding that gives other text
_SECONDED_LEAD = 1.5  # if the file as a whole gave the same answer
_RARE = ("shift_jis_2004", "euc_jis_2004")  # they tie with the usual Japanese ones
_MOST_LINES = 2000
_WORD = re.compile(rb'[^\s,;|"]+')


def detect_encoding(data: bytes) -> str:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1, prefer_superset=True)
    if found["encoding"] is None:
        raise GeocordonError(_("it is not CSV, TSV, XLSX, XLS, ODS, JSON or Parquet"))
    if found["confidence"] >= _CERTAIN:
        return found["encoding"]
    # chardet goes by language, so English addresses would drown the few words that can tell.
    lines = [(number, line) for number, line in enumerate(data.splitlines(), 1) if not line.isascii()]
    words = [word for _, line in lines[:_MOST_LINES] for word in _WORD.findall(line) if not word.isascii()]
    sample = b" ".join(words)
    ranked = chardet.detect_all(sample, True, encoding_era=era, prefer_superset=True, exclude_encodings=_RARE)
    (best, text, score), *others = (
        (name, sample.decode(name, "replace"), each["confidence"])
        for each in ranked
        if (name := each["encoding"] or "ascii")
    )
    rival = next((theirs for _, other, theirs in others if other != text), 0)
    faulty = [(number, line) for number, line in lines if line.decode(errors="ignore").encode() != line]
    is_mixed = 2 * len(faulty) <= len(lines)
    lead = _SECONDED_LEAD if best == found["encoding"] else _CLEAR_LEAD
    if not faulty or (score > lead * rival and not is_mixed):
        return best if faulty else found["encoding"]
    raise _unclear(*faulty[0], is_mixed)


def _unclear(number: int, line: bytes, is_mixed: bool) -> GeocordonError:
    quoted = line.decode(errors="replace")[:120]
    if is_mixed:
        return GeocordonError(
            _(
                "it is UTF-8, but row {number:,} is not: {quoted!r}; type that row again",
                number=number,
                quoted=quoted,
            )
        )
    error = GeocordonError(
        _(
            "its encoding is not clear from row {number:,}, {quoted!r}; choose the encoding, or save"
            " it as UTF-8",
            number=number,
            quoted=quoted,
        )
    )
    error.add_note(
        _("Pass --encoding, as in cp949 (Korean), gb18030 (Chinese), cp932 (Japanese) or cp1252 (Western)")
    )
    return error
