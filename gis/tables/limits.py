"""The largest tables that are read."""

from geocordon.gis.errors import GeocordonError
from geocordon.gis.language import _

MAX_FILE_BYTES = 300_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 40_000_000
MAX_CELL_CHARACTERS = 1_000_000


def check(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise GeocordonError(_("it has more than the limit of {limit:,} {what}", limit=limit, what=what))


def check_shape(rows: int, columns: int) -> None:
    check(rows, MAX_ROWS, _("rows"))
    check(columns, MAX_COLUMNS, _("columns"))
    check(rows * columns, MAX_CELLS, _("cells"))
