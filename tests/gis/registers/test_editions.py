"""No site stops being screened unless someone has seen it and confirmed it."""

import re
from datetime import date, timedelta
from random import Random

import pytest
from firms import IN_IWAKI, IWAKI, MITO, OTARU, firm
from sqlalchemy import text

from geocordon.gis import incidents
from geocordon.gis.access import Actor, Role
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer import find_unit
from geocordon.gis.registers import (
    absent_sites,
    confirm_absent,
    import_changes,
    import_register,
    past_imports,
    preview,
    reverify,
    search_sites,
)
from geocordon.gis.review import decide, withdraw
from geocordon.gis.tables import read_table
from geocordon.gis.zones import region, screen

OFFICE = "4-7 Tsukiji, Chuo-ku, Tokyo"


def listed(firms, code="JP-07"):
    return {row.name for row in screen(firms.database, region(firms.database, code)).rows}


@pytest.mark.parametrize("row", [firm("A", OTARU, "Reed"), firm("A", OTARU, "Another Firm")], ids=str)
def test_a_one_row_file_delists_no_plant(firms, row):
    firms.load(firm("A", IWAKI, "Reed"), firm("B", MITO))
    firms.load(row)
    assert listed(firms) == {"Reed"}
    gone = absent_sites(firms.database, "firms")[0]
    assert (gone.name, gone.address, gone.instead.endswith(OTARU)) == ("Reed", IWAKI, True)


def test_another_publishers_file_of_the_same_name_gets_its_own_register(firms, database, cli):
    firms.load(firm("1", IWAKI, "Reed"), file="export.csv")
    path = firms.write(firm("1", OTARU, "Moss"), file="export.csv")
    assert "a new register, export 2." in cli("register", "preview", path).stdout
    seen = preview(database, path).target
    assert import_register(database, path, previewed=seen).register == "export 2"
    assert "into the register export 2." in cli("register", "preview", path).stdout
    assert absent_sites(database, "export") == []
    with pytest.raises(GeocordonError, match="changed since the preview"):
        import_register(database, path, previewed=seen)


def test_a_confirmation_covers_exactly_the_sites_that_were_shown(firms, database):
    rows = [firm(id, IWAKI) for id in "ABCD"]
    firms.load(*rows)
    firms.load(*rows[2:])
    shown = [site.key for site in absent_sites(database, "firms")]
    firms.load(*rows[1:3])  # a colleague's file brings B back, and lacks D
    with pytest.raises(GeocordonError, match="needs approver"):
        confirm_absent(database, "firms", shown, Actor("analyst", Role.ANALYST, True))
    assert confirm_absent(database, "firms", shown) == 1
    assert listed(firms) == {"Maker B", "Maker C", "Maker D"}


def test_the_command_names_the_sites_and_takes_only_their_code(firms, cli):
    rows = [firm(id, IWAKI) for id in "ABCD"]
    firms.load(*rows)
    shown = cli("register", "import", firms.write(*rows[1:]), "--complete").stdout
    code = re.search(r"(?s)instead.*Maker A.*--seen (\w+)", shown)[1]
    firms.load(rows[3])
    assert "not those shown" in cli("register", "confirm", "firms", "--seen", code).stderr
    assert "not an absent site" in cli("register", "confirm", "firms", "--site", firms.site("D").key).stderr
    assert cli("register", "confirm", "firms").exit_code == 1
    assert len(listed(firms)) == 4
    assert "Maker B" in cli("register", "confirm", "firms", "--site", firms.site("B").key).stdout
    code = re.search(r"--seen (\w+)", cli("register", "confirm", "firms").stdout)[1]
    assert "no longer screened: 2" in cli("register", "confirm", "firms", "--seen", code).stdout
    assert listed(firms) == {"Maker D"}
    assert "no longer screened" in cli("register", "search", "maker", "b").stdout


@pytest.mark.parametrize("id", ["A", ""])
def test_a_pin_stays_a_candidate_through_new_addresses_until_it_is_reviewed(firms, database, id):
    def present():
        return search_sites(database, "Reed")[0]

    firms.load(firm(id, OFFICE, "Reed"))
    decide(database, present().key, pin=IN_IWAKI, evidence="Inspection")
    for address in (f"{OFFICE} 104-0045", f"2F, {OFFICE} 104-0045"):
        assert firms.load(firm(id, address, "Reed")).reopened == 1
        assert firms.confirm() == 1
        reverify(database, ["JP"])
        assert listed(firms) == listed(firms, "JP-13") == {"Reed"}
        assert "undetermined" in firms.verdicts(circle="37.05,140.88,1").values()
    withdraw(database, present().key)
    assert (listed(firms), present().reopened) == (set(), False)


def test_a_decision_is_closed_again_when_its_address_is_back(firms, database):
    firms.load(firm("A", OFFICE))
    decide(database, firms.site("A").key, pin=IN_IWAKI, evidence="Inspection")
    assert firms.load(firm("A", OTARU)).reopened == 1
    assert firms.load(firm("A", OFFICE), firm("A", OTARU)).reopened == 0
    assert [row.address for row in screen(database, region(database, "JP-07")).rows] == [OFFICE]


def test_a_decision_whose_unit_is_retired_leaves_its_successors_as_candidates(firms, database):
    firms.load(firm("A", OFFICE))
    decide(database, firms.site("A").key, region="Iwaki, Fukushima", evidence="Call")
    retire = (
        "UPDATE geocordon.unit SET retired = '2026-01-01', successors = ARRAY[CAST(:heir AS bigint)]"
        " WHERE key = :key"
    )
    old, heir = (find_unit(database, f"{name}, Fukushima").key for name in ("Iwaki", "Minamisoma"))
    with database.begin() as connection:
        connection.execute(text(retire), {"key": old, "heir": heir})
    for _ in range(2):
        reverify(database, ["JP"])
        assert (firms.site("A").reopened, firms.verdicts(region="JP-07")) == (True, {"A": "undetermined"})


def test_firms_without_ids_are_followed_and_their_changes_told(firms, database, cli, tmp_path):
    may = [
        firm("", IWAKI, "Reed Seafoods Co., Ltd.", products="Kelp"),
        firm("", MITO, "Plum Garden Natto"),
        firm("", OTARU, "North Ria Canning"),
        firm("", OFFICE, "Old Pier Trading"),
    ]
    june = [
        firm("", IWAKI, "REED SEAFOOD", products="Squid"),
        firm("", f"{MITO} 310-0852", "Plum Garden Natto K.K."),
        firm("", "1-7 Chuo, Ishinomaki-shi, Miyagi", "North Ria Canning"),
        firm("", OFFICE, "Golden Bean Roasters"),
    ]
    firms.load(*may)
    report = firms.load(*june)
    assert report.firms == {"new": 1, "changed": 3, "unchanged": 0, "absent": 1}
    details = {change.name: change.detail for change in report.changes}
    assert details["REED SEAFOOD"] == "name: Reed Seafoods Co., Ltd. → REED SEAFOOD; products: Kelp → Squid"
    assert details["North Ria Canning"].startswith(f"address: {OTARU} → 1-7 Chuo")
    assert firms.load(*june).firms["unchanged"] == 4
    assert firms.load(*may).firms["new"] == 0

    assert [each.firms["new"] for each in past_imports(database)] == [0, 0, 1, 4]
    assert import_changes(database, report.number) == list(report.changes)
    kept = cli("register", "report", report.number, "--changes", tmp_path / "changes.csv").stdout
    assert kept.splitlines() == report.lines()
    assert details["REED SEAFOOD"] in read_table(tmp_path / "changes.csv", required=None).column("detail")
    assert "firms.csv" in cli("register", "report").stdout
    assert "no import 99" in cli("register", "report", 99).stderr


def test_an_import_names_the_new_and_moved_firms_under_a_measure(firms, database, cli):
    firms.load(firm("A", IWAKI), firm("B", OTARU))
    later = date.today() + timedelta(9)
    ban = incidents.Measure("ban", region(database, "JP-07"))
    tests = incidents.Measure("tests", region(database, "JP-08"), action="test", starts=later)
    incidents.create(database, "leak", incidents.Plan((ban, tests), grounds="Notice 1"))
    incidents.issue(database, "leak", incidents.get_incident(database, "leak").revision)
    incidents.create(database, "draft", incidents.Plan((incidents.Measure("all", region(database, "JP")),)))
    path = firms.write(firm("A", IWAKI), firm("B", IWAKI), firm("C", MITO), firm("D", OTARU))
    assert re.search(r"leak +B +Maker B +inside +ban", cli("register", "import", path).stdout)
    found = incidents.arrivals(database, past_imports(database)[0].number)
    assert [(each.id, each.action, each.first_day) for each in found] == [
        ("B", "ban", date.today()),
        ("C", "test", later),
    ]


@pytest.mark.parametrize("seed", range(3))
def test_in_any_sequence_of_imports_and_reviews_only_confirmed_sites_leave(firms, database, seed):
    rng, addresses = Random(seed), [IWAKI, MITO, OTARU, OFFICE, f"{OFFICE} 104-0045", ""]
    names = {"A": "Reed Seafoods", "B": "Moss Farms", "C": "Pebble Noodles"}
    steps = rng.choices(["import", "look", "confirm", "place", "withdraw"], [5, 3, 3, 3, 1], k=30)
    sites, shown = {}, []  # those that are screened, by key; what an approver last saw

    def row():
        id = rng.choice("ABC")
        return firm(rng.choice([id, id, id, "A", ""]), rng.choice(addresses), names[id])

    for step in ["import", *steps]:
        before, site = sites, rng.choice(list(sites.values())) if sites else None
        if step == "import":
            rows = [row() for _ in range(rng.choice([1, 1, 4]))]
            firms.load(*rows, allow_renames=True, file=site and rng.choice([None, None, "firms.csv"]))
        elif step == "look":
            shown = [each.key for each in absent_sites(database, "firms")]
        elif step == "confirm":
            confirm_absent(database, "firms", shown)
        elif step == "place":
            decide(database, site.key, region="Iwaki, Fukushima", evidence="Call")
        elif site.status == "reviewed" or site.reopened:
            withdraw(database, site.key)
        sites = {each.key: each for each in search_sites(database, limit=999) if each.is_screened}
        absent = {key for key, each in before.items() if each.presence == "absent"}
        assert before.keys() - sites.keys() == (absent.intersection(shown) if step == "confirm" else set())

        placed = [each for each in sites.values() if each.status == "reviewed"]
        left_behind = {(each.register, each.id) for each in placed if each.presence == "absent"}
        heirs = [
            each
            for key, each in sites.items()
            if key not in before and (each.register, each.id) in left_behind
        ]
        due = [*placed, *heirs, *(each for each in sites.values() if each.reopened or each.address == IWAKI)]
        on_list = {each.site_key for each in screen(database, region(database, "JP-07")).rows}
        assert {each.key for each in due} <= on_list
