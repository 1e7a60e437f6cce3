"""Random histories of an incident, against an oracle that writes down every day by itself.

The oracle knows a zone as the named spots that it covers, and a site as the spots where it may be.
The map is in tests/scene.py.
"""

import csv
import io
import itertools
import os
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

import time_machine
from hypothesis import HealthCheck, settings
from hypothesis import strategies as some
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from scene import at, rectangle, region

from geocordon.gis import incidents
from geocordon.gis.errors import GeocordonError
from geocordon.gis.exports import as_bytes, export_changes, export_list, feed, feed_changes
from geocordon.gis.incidents import ACTIONS, Exemption, Measure, NamedFirm, Plan
from geocordon.gis.matching import Firm
from geocordon.gis.matching.verdicts import Line, rule_on_lines
from geocordon.gis.zones import Circle, union

PINS = {
    "mill": ("Alder", 1.5, 0.5),
    "quay": ("Alder", 1.8, 0.2),
    "farm": ("Birch", 1.5, 1.5),
    "west": ("Cedar", 0.5, 0.3),
    "both": ("Cedar", 0.5, 0.5),
    "east": ("Cedar", 0.5, 0.7),
    "yard": ("Yew", 1, 2.5),
}
PLACES = {name: ({name}, at(unit, (lat, lon, 0.2), pin=True)) for name, (unit, lat, lon) in PINS.items()}
PLACES |= {"Alder": ({"mill", "quay"}, "Alder"), "North": ({"mill", "quay", "farm"}, "North")}
UNITS = {
    "Alder": {"mill", "quay"},
    "Birch": {"farm"},
    "North": {"mill", "quay", "farm"},
    "Cedar": {"west", "both", "east"},
    "Yew": {"yard"},
}
SHAPES = {
    "west circle": (Circle(0.5, 0.4, 18), {"west", "both"}),
    "east circle": (Circle(0.5, 0.6, 18), {"both", "east"}),
    "plot": (rectangle(2.4, 0.9, 2.6, 1.1), {"yard"}),
}
PARTS = {name: (region(name), spots) for name, spots in UNITS.items()} | SHAPES
HOLE = "round the mill"  # only ever lifted
ZONES = PARTS | {HOLE: (Circle(1.5, 0.5, 5), {"mill"})}
DAYS = range(-4, 60)
AHEAD = 9
STRICTNESS = (*ACTIONS, "exempt")

parts, actions = some.sampled_from(list(PARTS)), some.sampled_from(ACTIONS)
offsets, picks = some.integers(-2, 5), some.integers(0, 11)
firms, places = some.sampled_from("abcd"), some.sampled_from(list(PLACES))


@dataclass(frozen=True)
class Order:
    action: str
    parts: dict  # the spots that are left of each; a named firm's part holds its id


def pick(items, number):
    return list(items)[number % len(items)]


def action_in(row, day):
    """Read a row as customs would, on the day of its list or a later one."""
    if row is None:
        return None
    action = row["action"] if row["effective_from"] <= str(day) else None
    for change in filter(None, row["schedule"].split("; ")):
        first_day, then = change.split()
        if first_day <= str(day):
            action = None if then == "none" else then
    return action


class History(RuleBasedStateMachine):
    names = itertools.count()

    def __init__(self, scene, clock, first_day):
        super().__init__()
        self.scene, self.database, self.clock, self.first_day = scene, scene.database, clock, first_day
        self.name = f"history {next(self.names)}"
        self.orders = {}  # by measure, then by day
        self.sites, self.exempt, self.customs = {}, [], {}
        self.go_to(0)
        self.feed_id, self.fed = feed(self.database).id, {}

    def go_to(self, today):
        self.today = today
        self.clock.move_to(datetime.combine(self.date(today), time(12)).astimezone())

    def date(self, number):
        return self.first_day + timedelta(number)

    @property
    def incident(self):
        return incidents.get_incident(self.database, self.name)

    @initialize(where=some.lists(parts, min_size=1, max_size=3, unique=True), action=actions, offset=offsets)
    def create(self, where, action, offset):
        for firm, place in zip("aabbcdefg", PLACES, strict=True):
            self.import_site(firm, place)
        incidents.create(self.database, self.name, Plan(registers=(self.name,)))
        self.add_measure(where, action, offset, None)

    @rule(
        where=some.lists(parts, min_size=1, max_size=2, unique=True),
        action=actions,
        offset=offsets,
        length=some.none() | some.integers(2, 6),
    )
    def add_measure(self, where, action, offset, length):
        name, first = f"measure {len(self.orders)}", self.today + offset
        last = length and first + length
        order = Order(action, {part: PARTS[part][1] for part in where})
        self.orders[name] = {day: order for day in DAYS if first <= day and (length is None or day <= last)}
        zone = union(*(PARTS[part][0] for part in where))
        added = Measure(name, zone, action, (), self.date(first), length and self.date(last))
        self.save(replace(self.incident.plan, measures=(*self.incident.plan.measures, added)))

    @rule(which=picks, part=parts, offset=offsets)
    def add_part(self, which, part, offset):
        zone, spots = PARTS[part]
        self.add(which, offset, part, spots, rezone=lambda old: union(old, zone) if old else zone)

    @rule(which=picks, firm=firms, offset=offsets)
    def name_a_firm(self, which, firm, offset):
        self.add(which, offset, firm, {firm}, add_firms=[NamedFirm(firm)])

    def add(self, which, offset, part, spots, **change):
        name, first = pick(self.orders, which), self.today + offset
        days = self.orders[name]
        if first not in days:  # nothing is ordered on that day, so this part is all there is
            following = min((day for day in days if day > first), default=DAYS.stop)
            action = days.get(following, days[max(days)]).action
            days |= {day: Order(action, {}) for day in range(first, following)}
        days |= {day: Order(it.action, it.parts | {part: spots}) for day, it in days.items() if day >= first}
        self.change(name, first, **change)

    @rule(which=picks, action=actions, offset=offsets)
    def change_action(self, which, action, offset):
        name, first = pick(self.orders, which), self.today + offset
        if old := (days := self.orders[name]).get(first):
            days |= {
                day: Order(action, it.parts)
                for day, it in days.items()
                if day >= first and it.action == old.action
            }
            self.change(name, first, action=action)

    @rule(which=picks, part=picks, offset=offsets)
    def lift_a_shape(self, which, part, offset):
        name, first = pick(self.orders, which), self.today + offset
        later = [order for day, order in self.orders[name].items() if day >= first]
        if own := sorted({part for order in later for part in SHAPES if order.parts.get(part)}):
            gone = pick(own, part)
            self.lift([name], first, gone, lambda part, spots: set() if part == gone else spots)

    @rule(which=picks, firm=picks, offset=offsets)
    def lift_for_a_firm(self, which, firm, offset):
        name, first = pick(self.orders, which), self.today + offset
        later = [order for day, order in self.orders[name].items() if day >= first]
        if named := sorted({firm for order in later for firm in "abcd" if order.parts.get(firm)}):
            gone = pick(named, firm)
            self.lift([name], first, None, lambda _, spots: spots - {gone}, firms=[NamedFirm(gone)])

    @rule(which=some.none() | picks, where=some.sampled_from([None, HOLE, *UNITS]), offset=offsets)
    def lift_in_a_zone(self, which, where, offset):
        names = list(self.orders) if which is None else [pick(self.orders, which)]
        self.lift(
            names, self.today + offset, where, lambda _, spots: spots - ZONES[where][1] if where else set()
        )

    @rule(site=picks, whole_firm=some.booleans(), offset=offsets, length=some.integers(0, 4))
    def grant_an_exemption(self, site, whole_firm, offset, length):
        site, first = pick(self.sites, site), self.today + offset
        firm = self.sites[site][0]
        self.exempt.append((firm if whole_firm else site, range(first, first + length + 1)))
        scope = {"firm": firm} if whole_firm else {"site": site}
        added = Exemption("Audited", self.date(first + length), starts=self.date(first), **scope)
        self.save(replace(self.incident.plan, exemptions=(*self.incident.plan.exemptions, added)))

    @rule(firm=firms, place=places)
    def import_site(self, firm, place):
        self.sites[self.scene.site(PLACES[place][1], id=firm, register=self.name)] = firm, PLACES[place][0]

    @rule(site=picks, place=places)
    def place_a_site(self, site, place):
        site = pick(self.sites, site)
        self.scene.move(site, PLACES[place][1])
        self.sites[site] = self.sites[site][0], PLACES[place][0]

    @rule(days=some.integers(1, 3))
    def let_days_pass(self, days):
        self.go_to(min(self.today + days, 40))

    def change(self, name, first, **changes):
        self.save(incidents.measure_changed(self.incident, name, self.date(first), **changes))

    def save(self, plan):
        incidents.amend(self.database, self.name, plan, self.incident.revision)

    def lift(self, names, first, where, left, firms=()):
        changed = False
        for days in map(self.orders.get, names):
            for day in [day for day in days if day >= first]:
                old = days[day]
                days[day] = Order(old.action, {part: left(part, spots) for part, spots in old.parts.items()})
                changed |= days[day] != old
        options = {"starts": self.date(first), "zone": where and ZONES[where][0], "firms": firms}
        measure = names[0] if len(names) == 1 else ""
        try:
            incidents.lift(self.database, self.name, self.incident.revision, measure=measure, **options)
        except GeocordonError as refusal:
            if changed or "nothing to lift" not in str(refusal):
                raise

    def expected(self, sites, day):
        actions = {
            "exempt"
            if any(who in (site, firm) and day in days for who, days in self.exempt)
            else order.action
            for site, (firm, spots) in self.sites.items()
            for days in self.orders.values()
            if site in sites
            and (order := days.get(day))
            and any({firm, *spots} & left for left in order.parts.values())
        }
        return min(actions, key=STRICTNESS.index, default=None)

    def read(self, export):
        return list(csv.DictReader(io.StringIO(as_bytes(".csv", export).decode("utf-8-sig"))))

    def follow_the_feed(self):
        """Keep a copy by changes alone, as customs would. It must stay equal to the whole feed."""
        self.feed_id, changes = feed_changes(self.database, self.feed_id)
        for each in (each for each in changes if each.row.incident == self.name):
            assert (self.fed.pop(each.row.key, None) is None) == (each.change == "added")
            if each.change != "removed":
                self.fed[each.row.key] = each.row._replace(version=0)
        whole = [row._replace(version=0) for row in feed(self.database).rows if row.incident == self.name]
        assert sorted(self.fed.values()) == whole

    def fed_action(self, firm, day):
        begun = (row for row in self.fed.values() if row.id == firm and row.effective_from <= day)
        return min(
            (row.action for row in begun if not row.ended_before(day)), key=STRICTNESS.index, default=None
        )

    @invariant()
    def all_agree_on_every_day(self):
        try:
            incidents.issue(self.database, self.name, self.incident.revision)
        except GeocordonError as refusal:
            if "nothing has changed" not in str(refusal):
                raise
        else:
            for row in self.read(lambda path: export_changes(self.database, self.name, path)):
                self.customs[row["id"]] = None if row["change"] == "removed" else row
        self.follow_the_feed()
        listing = incidents.issued(self.database, self.name)
        rows = {
            int(row["site_key"]): row
            for row in self.read(lambda path: export_list(self.database, listing, path))
        }
        enforcement = incidents.Enforcement(self.database, [self.incident])
        incidents.catch_up(self.database)
        firms = [Firm(site, self.name, firm, "", "") for site, (firm, _) in self.sites.items()]
        for number in range(self.today, self.today + AHEAD):
            day, given = self.date(number), {"day": self.date(number), "name": self.name}
            by_site = {site: self.expected([site], number) for site in self.sites}
            assert {site: action_in(rows.get(site), day) for site in self.sites} == by_site
            sql = "SELECT site_key, action_in_force FROM api.affected_on(:day) WHERE incident = :name"
            assert dict.fromkeys(self.sites) | dict(self.scene.run(sql, **given)) == by_site

            owned = {
                firm: [key for key, it in self.sites.items() if it[0] == firm]
                for firm, _ in self.sites.values()
            }
            by_firm = {firm: self.expected(sites, number) for firm, sites in owned.items()}
            assert {firm: action_in(self.customs.get(firm), day) for firm in owned} == by_firm
            assert {firm: self.fed_action(firm, day) for firm in owned} == by_firm
            sql = (
                "SELECT id, action FROM unnest(CAST(:ids AS text[])) AS id, api.standing(id, :day)"
                " WHERE incident = :name"
            )
            assert dict.fromkeys(owned) | dict(self.scene.run(sql, ids=list(owned), **given)) == by_firm
            rulings = rule_on_lines(enforcement, [Line(day, firm) for firm in firms])
            assert [each.action or None for each in rulings] == [by_firm[firm.id] for firm in firms]


def test_the_list_customs_feed_match_and_sql_agree_with_a_day_by_day_oracle(scene):
    histories, today = int(os.environ.get("GEOCORDON_TEST_HISTORIES", "6")), date.today()
    with time_machine.travel(datetime.now().astimezone()) as clock:
        run_state_machine_as_test(
            lambda: History(scene, clock, today + timedelta(1)),
            settings=settings(
                max_examples=histories, stateful_step_count=12, suppress_health_check=list(HealthCheck)
            ),
        )
