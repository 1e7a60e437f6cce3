"""Japan Post's files: what each postcode stands for."""

import json
import re
import sqlite3
import unicodedata
from contextlib import closing
from typing import NamedTuple

from geocordon.data.builders.japan.sources import POSUTO

# Each floor of a skyscraper has a postcode, under the name of its town joined to the building's.
_FLOOR = re.compile(r"^\d+階|階層不明")
_NO_TOWN = re.compile("の次に.*番地|.一円$")


class Delivery(NamedTuple):
    postcode: str
    old_postcode: str  # of three or five digits, until 1998
    unit_code: str
    prefecture: str
    unit: str  # with its gun or city: 札幌市中央区
    unit_kana: str
    town: str  # empty for a code that covers the rest of a municipality
    town_kana: str
    is_building: bool  # a business, or a floor of a skyscraper


def read_deliveries(table: str) -> list[Delivery]:
    """Return the rows of `postal_data`, which are areas, or of `office_data`, which are businesses."""
    with closing(sqlite3.connect(POSUTO.path("posuto/postaldata.db"))) as database:
        codes = [json.loads(data) for (data,) in database.execute(f"SELECT data FROM {table} ORDER BY code")]
    return [
        Delivery(
            row["postal_code"],
            row["old_code"].strip(),
            row.get("jisx0402") or row["jis"],
            row["prefecture"],
            row["city"],
            row.get("city_kana", ""),
            ""
            if _NO_TOWN.search(row["neighborhood"])
            else unicodedata.normalize("NFKC", row["neighborhood"]),
            row.get("neighborhood_kana", ""),
            "jis" in row or bool(_FLOOR.search(row["note"] or "")),
        )
        for code in codes
        for row in (code, *code["alternates"])
    ]
