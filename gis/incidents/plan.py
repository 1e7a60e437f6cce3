"""What an incident orders: its measures, its exemptions, and rulings on products and sites."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from itertools import pairwise
from typing import Literal

from geocordon.gis.errors import GeocordonError
from geocordon.gis.incidents.codes import check_codes, goods_text
from geocordon.gis.language import N_, _
from geocordon.gis.terms import term
from geocordon.gis.zones import TIERS, Outbreak, Zone, describe, union

Action = Literal["ban", "certify", "test", "monitor"]
ACTIONS: tuple[Action, ...] = ("ban", "certify", "test", "monitor")  # strictest first
FIRST_MEASURE = "main"
MAX_PERIODS = 40_000
MAX_NAME = 100
DAY = timedelta(1)

_PERIODS_SPELT_OUT = 12


@dataclass(frozen=True)
class TableRow:
    """The outbreak that a period was made for, and how, which a later table needs to know."""

    outbreak: Outbreak
    label: str  # its id, numbered if another outbreak has it too
    km: float
    days: int | None


@dataclass(frozen=True)
class NamedFirm:
    id: str
    register: str = ""  # filled in on saving

    def __post_init__(self) -> None:
        if not self.id.strip():
            raise GeocordonError(_("a named firm needs its id in the register"))


@dataclass(frozen=True)
class Measure:
    """What is ordered where, from which day to which. Those of one name are the periods of one measure."""

    name: str
    zone: Zone | None  # with no zone and no firms, it is lifted
    action: Action = "ban"
    products: tuple[str, ...] = ()  # none means all
    starts: date = field(default_factory=date.today)
    ends: date | None = None  # its last day in force
    if_likely: Action | None = None  # a milder action for the undetermined sites of a tier
    if_possible: Action | None = None
    if_unlocated: Action | None = None
    row: TableRow | None = None
    hs: tuple[str, ...] = ()  # tariff codes; with none, those of its product groups count
    except_hs: tuple[str, ...] = ()
    firms: tuple[NamedFirm, ...] = ()  # under it wherever their sites are, besides those in the zone

    def __post_init__(self) -> None:
        check_name(self.name, _("a measure"))
        ladder = [self.action, *(self.action_for(tier) for tier in TIERS)]
        if unknown := [action for action in ladder if action not in ACTIONS]:
            raise GeocordonError(
                _("an action is ban, certify, test or monitor, not {unknown}", unknown=unknown[0])
            )
        if (strictest := min(ladder, key=ACTIONS.index)) != self.action:
            raise GeocordonError(
                _(
                    "{name} cannot order {strictest} for doubtful sites and only {action} inside",
                    name=self.name,
                    strictest=term(strictest),
                    action=term(self.action),
                )
            )
        if isinstance(self.products, str) or not all(product.strip() for product in self.products):
            raise GeocordonError(_("a measure's products are a list of names, none of them blank"))
        check_codes(self.hs, self.except_hs)
        if self.starts.year < 1900:
            raise GeocordonError(_("a measure cannot start as early as {starts}", starts=self.starts))
        if self.ends and self.ends < self.starts:
            raise GeocordonError(
                _(
                    "the measure {name} ends on {ends}, before it starts on {starts}",
                    name=self.name,
                    ends=self.ends,
                    starts=self.starts,
                )
            )

    def ended_before(self, day: date) -> bool:
        return self.ends is not None and self.ends < day

    def runs_up_to(self, other: Measure) -> bool:
        return self.ends == other.starts - DAY

    def action_for(self, tier: str) -> Action:
        return (tier and getattr(self, f"if_{tier}")) or self.action

    @property
    def from_table(self) -> bool:
        """Whether it is one of the dated zones round a table's outbreaks, which may overlap in time."""
        return self.row is not None

    @property
    def is_lifted(self) -> bool:
        return self.zone is None and not self.firms

    @property
    def order(self) -> Measure:
        """All but its days, for comparing."""
        return replace(self, starts=date.max, ends=None)

    @property
    def product_text(self) -> str:
        return goods_text(self.products, self.hs, self.except_hs)

    @property
    def tier_text(self) -> str:
        milder = [tier for tier in TIERS if self.action_for(tier) != self.action]
        return ", ".join(
            _("{action} if {tier}", action=term(self.action_for(tier)), tier=term(tier)) for tier in milder
        )

    @property
    def scope(self) -> str:
        firms = (
            _("named firms {firms}", firms=", ".join(firm.id for firm in self.firms)) if self.firms else ""
        )
        return "; ".join(filter(None, (describe(self.zone) if self.zone else "", firms)))

    def __str__(self) -> str:
        days = period(self.starts, self.ends)
        if self.is_lifted:
            return _("{name}: lifted {days}", name=self.name, days=days)
        tiers = self.tier_text and f" ({self.tier_text})"
        line = (
            N_("{name}: {action} {products} {days} in {scope}")
            if self.zone
            else N_("{name}: {action} {products} {days} on {scope}")
        )
        action = term(self.action) + tiers
        return _(line, name=self.name, action=action, products=self.product_text, days=days, scope=self.scope)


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
    label: str = ""  # the firm's name, and the site's address; filled in on saving

    def __post_init__(self) -> None:
        if not self.reason.strip():
            raise GeocordonError(_("an exemption needs a reason"))
        if not (self.firm or self.site or self.product.strip()):
            raise GeocordonError(_("an exemption names a firm, a site or a product"))
        if self.starts and self.expires < self.starts:
            raise GeocordonError(
                _(
                    "the exemption expires on {expires}, before it starts on {starts}",
                    expires=self.expires,
                    starts=self.starts,
                )
            )

    @property
    def terms(self) -> str:
        products, days = self.product or _("all products"), period(self.starts, self.expires)
        return _("{products} exempt {days}: {reason}", products=products, days=days, reason=self.reason)

    @property
    def scope(self) -> str:
        parts = (
            self.firm and _("firm {firm}", firm=self.firm),
            self.site and _("site {site}", site=self.site),
            self.label,
            self.zone and _("in {zone}", zone=describe(self.zone)),
            self.measure and _("under {measure}", measure=self.measure),
        )
        return ", ".join(part for part in parts if part) or _("all sites")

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
            raise GeocordonError(_("a mapping needs the register's text and the measure's product"))

    def __str__(self) -> str:
        line = N_('"{text}" is {product}') if self.matches else N_('"{text}" is not {product}')
        return _(line, text=self.text, product=self.product)


@dataclass(frozen=True)
class SiteRuling:
    """An official's ruling that a site is, or is not, in a measure's zone as it then stood."""

    site: int
    measure: str
    inside: bool
    evidence: str
    zones: tuple[
        str, ...
    ] = ()  # the fingerprints of the measure's zones; filled in on saving, as is the rest
    label: str = ""  # the site's firm and address

    def __post_init__(self) -> None:
        if not self.evidence.strip():
            raise GeocordonError(_("a ruling on a site needs evidence"))

    def __str__(self) -> str:
        line = (
            N_("site {site} ({label}) is inside the zone of {measure}: {evidence}")
            if self.inside
            else N_("site {site} ({label}) is outside the zone of {measure}: {evidence}")
        )
        return _(line, **vars(self))


@dataclass(frozen=True)
class Plan:
    measures: tuple[Measure, ...] = ()
    exemptions: tuple[Exemption, ...] = ()
    mappings: tuple[ProductMapping, ...] = ()
    title: str = ""
    grounds: str = ""
    registers: tuple[str, ...] = ()  # none means all the user's own
    site_rulings: tuple[SiteRuling, ...] = ()

    def __post_init__(self) -> None:
        if len(self.measures) > MAX_PERIODS:
            raise GeocordonError(
                _(
                    "an incident may have at most {max_periods:,} measures and periods",
                    max_periods=MAX_PERIODS,
                )
            )
        for first, second in pairwise(sorted(self.measures, key=lambda each: (each.name, each.starts))):
            may_overlap = first.name != second.name or (first.from_table and second.from_table)
            if not (may_overlap or first.ended_before(second.starts)):
                raise GeocordonError(
                    _(
                        "two measures named {name} are in force on {starts}",
                        name=first.name,
                        starts=second.starts,
                    )
                )

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(measure.name for measure in self.measures))

    def current(self, day: date) -> list[Measure]:
        """Return the periods that are in force on the day or still to come."""
        return [each for each in self.measures if not (each.is_lifted or each.ended_before(day))]

    @property
    def zone(self) -> Zone | None:
        zones = [measure.zone for measure in self.current(date.today()) if measure.zone]
        return union(*zones) if zones else None


def measure_lines(measures: Sequence[Measure]) -> list[str]:
    """Return a line for each period, or one for all the periods of a measure that has many."""
    by_name: dict[str, list[Measure]] = defaultdict(list)
    for each in measures:
        by_name[each.name].append(each)
    lines: list[str] = []
    for name, periods in by_name.items():
        if len(periods) <= _PERIODS_SPELT_OUT:
            lines += map(str, periods)
            continue
        last = max(periods, key=lambda each: each.ends or date.max)
        days = period(min(each.starts for each in periods), last.ends)
        lines.append(
            _(
                "{name}: {action} {products} {days} in {count:,} dated zones",
                name=name,
                action=term(last.action),
                products=last.product_text,
                days=days,
                count=len(periods),
            )
        )
    return lines


def plan_changes(old: Plan, new: Plan) -> list[str]:
    """Return the differences in words."""
    lines = []
    kinds = {
        "measures": _("measure"),
        "exemptions": _("exemption"),
        "mappings": _("mapping"),
        "site_rulings": _("site ruling"),
    }
    for part, kind in kinds.items():
        before, after = dict.fromkeys(getattr(old, part)), dict.fromkeys(getattr(new, part))
        for sign, items, others in ("-", before, after), ("+", after, before):
            changed = [item for item in items if item not in others]
            words = measure_lines(changed) if part == "measures" else changed
            lines += [f"{sign} {kind} {each}" for each in words]
    lines += [
        f"{label}: {getattr(new, part)}"
        for part, label in (("title", _("title")), ("grounds", _("grounds")))
        if getattr(old, part) != getattr(new, part)
    ]
    if old.registers != new.registers:
        lines.append(_("registers: {registers}", registers=", ".join(new.registers) or _("all")))
    return lines


def period(starts: date | None, ends: date | None) -> str:
    return " ".join(
        _(words, day=day) for words, day in ((N_("from {day}"), starts), (N_("until {day}"), ends)) if day
    )


def check_name(name: str, what: str) -> None:
    if not (0 < len(name) <= MAX_NAME and name.isprintable() and name == name.strip()):
        raise GeocordonError(
            _(
                "{what}'s name has 1 to {max_name} printable characters, with no space around them",
                what=what,
                max_name=MAX_NAME,
            )
        )
