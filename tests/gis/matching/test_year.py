"""A year of made-up declarations. The file, Python, HTTP and SQL must each give a naive oracle's answers."""

import csv
from collections import Counter
from random import Random
from typing import NamedTuple

import psycopg
from firms import IWAKI, MITO, OTARU, firm
from scene import day
from serving import serving

from geocordon.gis import incidents, zones
from geocordon.gis.incidents import Exemption, Measure, NamedFirm, Plan
from geocordon.gis.matching import COLUMNS, Declaration, match_declarations

ADDRESSES = {
    "JP-07": IWAKI,
    "JP-08": MITO,
    "JP-01": OTARU,
    "JP-04": "1-7 Chuo, Ishinomaki-shi, Miyagi",
    "JP-15": "1-2-3 Otedori, Nagaoka-shi, Niigata",
    "JP-27": "4-6 Kitahama, Sakai-shi, Osaka",
}
ORIGINS = {"": "", "Japan": "", "Fukushima Prefecture": "JP-07", "Miyagi, Japan": "JP-04", "Norway": ""}
FIRMS = {
    "01": ("Marukai Suisan", ["JP-07"]),
    "02": ("Blue Heron Cannery", ["JP-07"]),  # exempt for a while
    "03": ("Plum Garden Natto", ["JP-08"]),
    "04": ("Kitano Konbu", ["JP-01"]),  # named
    "05": ("Pine Isle Oysters", ["JP-04"]),
    "06": ("Snow Field Rice", ["JP-15"]),
    "07": ("Naniwa Smokehouse", ["JP-27"]),
    "08": ("Twin Peaks Miso", ["JP-27", "JP-08"]),
    "09": ("Latecomer Kelp", ["JP-04"]),  # registered after the lists were issued
}
CODES = ("", "0303.54", "0301.11", "1604.15-1000", "1006.30", "2203.00")


class Rule(NamedTuple):
    incident: str
    measure: str
    action: str
    first: int
    last: int | None
    regions: tuple[str, ...] = ()
    hs: tuple[str, ...] = ()
    except_hs: tuple[str, ...] = ()
    firm: str = ""


RULES = (
    Rule("fish", "main", "ban", -300, -101, ("JP-07", "JP-04"), ("03", "1604"), ("0301",)),
    Rule("fish", "main", "ban", -100, None, ("JP-07",), ("03", "1604"), ("0301",)),
    Rule("reactor", "near", "test", -200, -20, ("JP-07", "JP-08")),
    Rule("reactor", "rice", "certify", -50, 10, ("JP-15", "JP-08"), ("1006",)),
    Rule("residues", "watch", "monitor", -340, None, ("JP-04", "JP-07")),
    Rule("residues", "red list", "ban", -150, -30, firm="04"),
)
EXEMPT = "fish", "02", -250, -180


def oracle(firm_id, regions, code, offset):
    digits, actions = code.replace(".", "").replace("-", ""), set()
    for rule in RULES:
        if offset < rule.first or (rule.last is not None and offset > rule.last):
            continue
        if digits and rule.hs and (not digits.startswith(rule.hs) or digits.startswith(rule.except_hs)):
            continue
        if set(regions) & set(rule.regions) or (firm_id and firm_id == rule.firm):
            is_exempt = (rule.incident, firm_id) == EXEMPT[:2] and EXEMPT[2] <= offset <= EXEMPT[3]
            actions.add("exempt" if is_exempt else rule.action)
    return next((each for each in ("ban", "certify", "test", "monitor", "exempt") if each in actions), "")


def issue_all(database):
    def measure(rule):
        regions = [zones.region(database, code) for code in rule.regions]
        return Measure(
            rule.measure,
            zones.union(*regions) if regions else None,
            rule.action,
            starts=day(rule.first),
            ends=None if rule.last is None else day(rule.last),
            hs=rule.hs,
            except_hs=rule.except_hs,
            firms=(NamedFirm(rule.firm),) if rule.firm else (),
        )

    for name in dict.fromkeys(rule.incident for rule in RULES):
        exemption = Exemption("Lots tested", day(EXEMPT[3]), EXEMPT[1], starts=day(EXEMPT[2]))
        measures = tuple(measure(rule) for rule in RULES if rule.incident == name)
        plan = Plan(measures, (exemption,) if name == EXEMPT[0] else (), grounds=f"Order on {name}")
        incidents.issue(database, name, incidents.create(database, name, plan).revision)


def declare(rng, offset):
    """Return a line, and its right action."""
    firm_id, code, origin = rng.choice(list(FIRMS)), rng.choice(CODES), ""
    name, regions = FIRMS[firm_id]
    line = {"id": firm_id, "name": "", "address": "", "country": "JP"}
    kind = rng.choice(["id", "id", "retyped", "no id", "stranger", "origin"])
    if kind in ("retyped", "no id"):
        line |= {
            "name": f"{name.upper()} CO LTD",
            "address": ADDRESSES[rng.choice(regions)].replace("-shi", " City"),
        }
        line["id"] *= kind == "retyped"
    elif kind == "stranger":
        firm_id, regions = "", [rng.choice(list(ADDRESSES))]
        line |= {
            "id": "",
            "name": "Morning Star Trading",
            "address": f"99-{ADDRESSES[regions[0]].partition('-')[2]}",
        }
    elif kind == "origin":
        origin = rng.choice(list(ORIGINS))
    line |= {"hs_code": code, "date": str(day(offset)), "origin": origin}
    return line, oracle(firm_id, [*regions, ORIGINS[origin]], code, offset)


def test_every_way_of_asking_agrees_with_the_oracle(firms, cli, reader_url, tmp_path):
    rows = [firm(key, ADDRESSES[code], name) for key, (name, codes) in FIRMS.items() for code in codes]
    firms.load(*rows[:-1], name="own")
    issue_all(firms.database)
    assert cli("register", "import", firms.write(*rows), "--register", "own").exit_code == 0
    rng = Random(18)
    lines, right = map(
        list, zip(*(declare(rng, offset) for offset in range(-345, 20) for _ in range(4)), strict=True)
    )
    assert min(Counter(right)[action] for action in ("ban", "certify", "test", "monitor", "")) > 5

    # SQL is asked first, so that it cannot lean on what another check has derived. It knows firms by id.
    with psycopg.connect(reader_url) as connection:
        by_id = [at for at, line in enumerate(lines) if line["id"] and not line["origin"]]
        statement = "SELECT action FROM api.match(%(id)s, %(date)s, %(hs_code)s)"
        assert [connection.execute(statement, lines[at]).fetchone()[0] for at in by_id] == [
            right[at] for at in by_id
        ]

    matches = match_declarations(firms.database, [Declaration(**line) for line in lines])
    assert [each.ruling.action for each in matches] == right

    outcome = cli("match", "--input", firms.write(*lines, file="year.csv"), "--output", tmp_path / "out.csv")
    assert outcome.exit_code == 0, outcome.stderr
    written = list(csv.DictReader((tmp_path / "out.csv").open(encoding="utf-8-sig")))
    assert [row["action"] for row in written] == right

    with serving() as client:
        answers = client.post("/v1/match", json=lines).raise_for_status().json()
    assert [each["action"] for each in answers] == right
    words = [column for column in COLUMNS if column != "match_score"]
    assert [[str(each[column] or "") for column in words] for each in answers] == [
        [row[column] for column in words] for row in written
    ]
