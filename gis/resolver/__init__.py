"""From a typed address to the places where its site may be.

index -> clues -> ranking -> report
"""

from geocordon.gis.resolver.result import COLUMNS, Candidate, Spot, Status, Support, Verification
from geocordon.gis.resolver.verifier import Verifier, resolver_version

__all__ = [
    "COLUMNS",
    "Candidate",
    "Spot",
    "Status",
    "Support",
    "Verification",
    "Verifier",
    "resolver_version",
]
