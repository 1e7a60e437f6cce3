"""Lets the layers above the gazetteer follow its changes, in the same transaction. gis/__init__ adds them."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from geocordon.gis.database import Database
    from geocordon.gis.progress import Progress

# Each is given the changed country, and returns the number of sites that it verified again.
type Follower = Callable[[Database, str, Progress], int]

OF_GAZETTEER: list[Follower] = []
