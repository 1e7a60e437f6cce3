"""The one reader of users' tables, and the one writer."""

from geocordon.gis.tables.account import Account, UnreadError
from geocordon.gis.tables.dates import read_date
from geocordon.gis.tables.encodings import ENCODINGS
from geocordon.gis.tables.reading import read_table
from geocordon.gis.tables.roles import FIRM, IGNORE, ROLES, NamedColumns, role_of
from geocordon.gis.tables.table import Table
from geocordon.gis.tables.writing import atomic_output, check_output, write_table

__all__ = [
    "ENCODINGS",
    "FIRM",
    "IGNORE",
    "ROLES",
    "Account",
    "NamedColumns",
    "Table",
    "UnreadError",
    "atomic_output",
    "check_output",
    "read_date",
    "read_table",
    "role_of",
    "write_table",
]
