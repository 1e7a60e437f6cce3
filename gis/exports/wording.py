"""What a workbook's cover and a report say about a list."""

from collections.abc import Mapping
from datetime import UTC, datetime

from geocordon.gis.zones import Counts


def moment(at: datetime) -> str:
    return f"{at.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def about_counts(counts: Counts) -> dict[str, str]:
    return {
        "Sites": f"{counts.inside:,} inside, {counts.undetermined:,} undetermined"
        f" and {counts.outside:,} outside, of {counts.total:,}",
        "Firms listed": f"{counts.firms:,}",
        "Offices, post boxes and vessels among the outside": f"{counts.flagged_outside:,}",
    }


def about_registers(versions: Mapping[str, int]) -> dict[str, str]:
    return {"Registers": "; ".join(f"{name} (version {version})" for name, version in versions.items())}
