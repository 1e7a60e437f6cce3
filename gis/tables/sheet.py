"""What every format is read into: rows of text, with nothing yet known of their meaning."""

import datetime
import re
from collections.abc import Iterable
from typing import NamedTuple

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class Sheet(NamedTuple):
    name: str  # empty where the format has no sheets
    rows: Iterable[list[str]]
    hidden: bool = False


def cell_text(value: object) -> str:
    """Return a cell as a spreadsheet shows it: 97220 rather than 97220.0, and dates in ISO form."""
    match value:
        case str():
            text = value if value.isprintable() else _UNSTORABLE.sub("", value).replace("\r\n", "\n")
            return text.strip()
        case None:
            return ""
        case float() if value != value:
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
        case list():
            return "; ".join(map(cell_text, value))
    return str(value)
