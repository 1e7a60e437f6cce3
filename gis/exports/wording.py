"""What a workbook's cover and a report say about a list."""

from collections.abc import Mapping
from datetime import UTC, datetime

from geocordon.gis.language import _
from geocordon.gis.zones import Counts


def moment(at: datetime) -> str:
    return f"{at.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def about_counts(counts: Counts) -> dict[str, str]:
    return {
        _("Sites"): _(
            "{inside:,} inside, {undetermined:,} undetermined and {outside:,} outside, of {total:,}",
            inside=counts.inside,
            undetermined=counts.undetermined,
            outside=counts.outside,
            total=counts.total,
        ),
        _("Firms listed"): f"{counts.firms:,}",
        _("Offices, post boxes and vessels among the outside"): f"{counts.flagged_outside:,}",
    }


def about_registers(versions: Mapping[str, int]) -> dict[str, str]:
    return {
        _("Registers"): "; ".join(
            _("{name} (version {version})", name=name, version=version) for name, version in versions.items()
        )
    }
