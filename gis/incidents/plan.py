"""What an incident orders: its measures, its exemptions, and rulings on products."""

from dataclasses import dataclass, field
from datetime import date
from itertools import combinations
from typing import Literal

from geocordon.gis.errors import GeocordonError
from geocordon.gis.zones import Zone, describe, union

Action = Literal["ban", "certify", "test", "monitor"]
ACTIONS: tuple[Action, ...] = ("ban", "certify", "test", "monitor")  # strictest first
FIRST_MEASURE = "main"
MAX_MEASURES = 500
MAX_NAME = 100


@dataclass(frozen=True)
class Measure:
    """Measures of one name are the periods of one order, as its zone or terms changed."""

    name: str
    zone: Zone
    action: Action = "ban"
    products: tuple[str, ...] = ()  # none means all
    starts: date = field(default_factory=date.today)
    ends: date | None = None  # its last day in force

    def __post_init__(self) -> None:
        check_name(self.name, "a measure")
        if self.action not in ACTIONS:
            raise GeocordonError(f"an action is ban, certify, test or monitor, not {self.action}")
        if isinstance(self.products, str) or not all(product.strip() for product in self.products):
            raise GeocordonError("a measure's products are a list of names, none of them blank")
        if self.starts.year < 1900:
            raise GeocordonError(f"a measure cannot start as early as {self.starts}")
        if self.ends and self.ends < self.starts:
            raise GeocordonError(
                f"the measure {self.name} ends on {self.ends}, before it starts on {self.starts}"
            )

    def ended_before(self, day: date) -> bool:
        return self.ends is not None and self.ends < day

    @property
    def product_text(self) -> str:
        return ", ".join(self.products) or "all products"

    @property
    def terms(self) -> str:
        return f"{self.name}: {self.action} {self.product_text} {period(self.starts, self.ends)}"

    def __str__(self) -> str:
        return f"{self.terms} in {describe(self.zone)}"


@dataclass(frozen=True)
class Exemption:
    """Covers what fits all of its firm, site, product, zone and measure that are given."""

    reason: str
    expires: date  # its last day
    firm: str = ""  # an id in a register
    register: str = ""  # filled in on saving
    site: int | None = None
    product: str = ""
    zone: Zone | None = None
    measure: str = ""
    starts: date | None = None

    def __post_init__(self) -> None:
        if not self.reason.strip():
            raise GeocordonError("an exemption needs a reason")
        if not (self.firm or self.site or self.product.strip()):
            raise GeocordonError("an exemption names a firm, a site or a product")
        if self.starts and self.expires < self.starts:
            raise GeocordonError(
                f"the exemption expires on {self.expires}, before it starts on {self.starts}"
            )

    @property
    def terms(self) -> str:
        return f"{self.product or 'all products'} exempt {period(self.starts, self.expires)}: {self.reason}"

    @property
    def scope(self) -> str:
        parts = (
            self.firm and f"firm {self.firm}",
            self.site and f"site {self.site}",
            self.zone and f"in {describe(self.zone)}",
            self.measure and f"under {self.measure}",
        )
        return ", ".join(part for part in parts if part) or "all sites"

    def __str__(self) -> str:
        return f"{self.scope}: {self.terms}"


@dataclass(frozen=True)
class ProductMapping:
    """An official's ruling that a product, as a register writes it, is or is not one that a measure names."""

    text: str
    product: str
    matches: bool

    def __post_init__(self) -> None:
        if not (self.text.strip() and self.product.strip()):
            raise GeocordonError("a mapping needs the register's text and the measure's product")

    def __str__(self) -> str:
        return f'"{self.text}" is {"" if self.matches else "not "}{self.product}'


@dataclass(frozen=True)
class Plan:
    measures: tuple[Measure, ...] = ()
    exemptions: tuple[Exemption, ...] = ()
    mappings: tuple[ProductMapping, ...] = ()
    title: str = ""
    grounds: str = ""
    registers: tuple[str, ...] = ()  # none means all the user's own

    def __post_init__(self) -> None:
        if len(self.measures) > MAX_MEASURES:
            raise GeocordonError(f"an incident may have at most {MAX_MEASURES} measures and periods")
        for first, second in combinations(sorted(self.measures, key=lambda measure: measure.starts), 2):
            if first.name == second.name and not first.ended_before(second.starts):
                raise GeocordonError(f"two measures named {first.name} are in force on {second.starts}")

    def current(self, day: date) -> list[Measure]:
        """Return the measures that are in force on the day or still to come."""
        return [measure for measure in self.measures if not measure.ended_before(day)]

    @property
    def zone(self) -> Zone | None:
        zones = [measure.zone for measure in self.current(date.today())]
        return union(*zones) if zones else None


def plan_changes(old: Plan, new: Plan) -> list[str]:
    """Return the differences in words."""
    lines = []
    for part in ("measures", "exemptions", "mappings"):
        before, after = dict.fromkeys(getattr(old, part)), dict.fromkeys(getattr(new, part))
        lines += [f"- {part[:-1]} {item}" for item in before if item not in after]
        lines += [f"+ {part[:-1]} {item}" for item in after if item not in before]
    lines += [
        f"{part}: {getattr(new, part)}"
        for part in ("title", "grounds")
        if getattr(old, part) != getattr(new, part)
    ]
    if old.registers != new.registers:
        lines.append(f"registers: {', '.join(new.registers) or 'all'}")
    return lines


def period(starts: date | None, ends: date | None) -> str:
    return " ".join(f"{word} {day}" for word, day in (("from", starts), ("until", ends)) if day)


def check_name(name: str, what: str) -> None:
    if not (0 < len(name) <= MAX_NAME and name.isprintable() and name == name.strip()):
        raise GeocordonError(
            f"{what}'s name has 1 to {MAX_NAME} printable characters, with no space around them"
        )
