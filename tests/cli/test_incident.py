"""The screen and incident commands, as an official types them. The map is in tests/scene.py."""

import csv
import hashlib
import shlex
from pathlib import Path

import pytest
from scene import Scene, day
from sqlalchemy import text

from geocordon.gis import audit
from geocordon.gis.gazetteer import finding
from geocordon.gis.incidents import issued
from geocordon.gis.incidents.store import csv_sha256
from geocordon.gis.language import speaking

FILE = """
[[measure]]
from = 2020-01-01
zone.region = "XL-N"
"""


@pytest.fixture
def scene(bare_database):
    return Scene(bare_database)


@pytest.fixture
def run(scene, run_command, tmp_path, monkeypatch):
    """Runs a command line that must succeed, or with `refusal`, must fail in one line with these words."""
    for name in ("Alder", "Birch", "North", "Cedar"):
        scene.site(name, id=name, products="Sake")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(finding, "load_countries", lambda _, codes, *__: codes)  # Xland has no pack

    def run(line, refusal=None):
        outcome = run_command(*shlex.split(line))
        if refusal:
            assert (outcome.exit_code > 0, outcome.stderr.count("\n")) == (True, 1)
            assert refusal in outcome.stderr
        else:
            assert outcome.exit_code == 0, outcome.stderr
        return " ".join(outcome.stdout.split())

    return run


def read(name, column="verdict"):
    with Path(name).open(encoding="utf-8-sig") as file:
        return {row["id"]: row[column] for row in csv.DictReader(file)}


def test_screen_prints_counts_that_add_up_and_writes_the_list(run):
    assert "inside 1 undetermined 1 likely 1 possible 0 unlocated 0 outside 2 all sites 4" in run(
        "screen --region XL:11 --output list.csv"
    )
    assert read("list.csv") == {"Alder": "inside", "North": "undetermined"}
    run("screen --region XL --except-region XL:11 --within-circle 1.5,1,250 --output list.csv --all")
    assert read("list.csv") == {
        "Birch": "inside",
        "Cedar": "inside",
        "North": "undetermined",
        "Alder": "outside",
    }


def test_a_refused_screening_writes_nothing(run, tmp_path):
    run("screen --output list.csv", "at least one region")
    run("screen --except-region XL:11 --output list.csv", "at least one region")
    run("screen --circle 141,37,30 --output list.csv", "latitude comes first")
    run("screen --area plume.kml --output list.csv", "there is no file")
    run("screen --region XL --output list.pdf", "must end in")
    run("screen --region XL --output nowhere/list.csv", "there is no folder")
    run("screen --region XL --register other --output list.csv", "no register named other")
    assert not list(tmp_path.iterdir())


def test_an_incident_lives_from_draft_to_lifting(run):
    run(f"incident create spill --region XL:11 --product rice --from {day(-9)} --grounds 'Order 7'")
    run("incident export spill --output 1.csv", "issue it first")
    assert "no second person" in run("incident issue spill")
    run("incident export spill --output 1.csv")

    assert "Against version 1: 1 added" in run("incident amend spill --add --region XL:21")
    assert "added Cedar Maker Cedar outside inside ban zone changed" in run("incident diff spill")
    run("incident approve spill")
    run("incident issue spill")
    assert "From version 1 to version 2: 1 added" in run("incident diff spill")
    run("incident export spill --changes --output changes.csv")
    assert read("changes.csv", "effective_from") == {"Cedar": str(day(0))}

    assert "Since version 2: 0 added, 2 removed" in run("incident lift spill --region XL-N")
    run("incident lift spill")
    assert "spill lifted 4" in run("incident list")
    assert "Grounds Order 7" in run("incident show spill")
    assert run("incident log spill").count("incident issue") == 4
    run("incident export spill --version 1 --output again.csv")
    assert Path("again.csv").read_bytes() == Path("1.csv").read_bytes()
    run("incident export spill --version 5 --output 5.csv", "its latest is 4")


def test_an_amended_zone_replaces_the_old_unless_it_only_cuts(run):
    run("incident create spill --region XL:21")
    run("incident amend spill --region XL-N")
    run("incident amend spill --except-region XL:12")
    run("incident export spill --draft --output draft.csv")
    assert read("draft.csv") == {"Alder": "inside", "North": "undetermined"}


def test_measures_exemptions_and_mappings_are_added_one_by_one(run):
    run("incident create spill --region XL-N --product rice")
    run("incident add-measure spill south --region XL-S --action test")
    run("incident amend spill --action certify", "say which measure")
    run("incident amend spill --action certify --measure main")
    run(f"incident exempt spill --firm Birch --reason Audited --until {day(9)}")
    assert "Sake 3" in run("incident products spill")
    run("incident map spill Sake --is-not rice")
    run("incident export spill --draft --output draft.csv")
    assert read("draft.csv", "action") == {
        "Alder": "certify",
        "North": "certify",
        "Cedar": "test",
        "Birch": "exempt",
    }
    assert read("draft.csv", "product_match")["Alder"] == "no"
    assert "Exempt 1. firm Birch" in run("incident show spill")
    assert "Exempt" not in run("incident revoke spill 1")
    run("incident revoke spill 1", "no exemption 1")
    run("incident discard spill")
    run("incident show spill", "no incident named")


def test_each_firm_that_is_named_is_exempted(run):
    run("incident create spill --region XL-N")
    run(f"incident exempt spill --firm Alder --firm Birch --reason Audited --until {day(9)}")
    run("incident export spill --draft --output draft.csv")
    assert read("draft.csv", "action") == {"Alder": "exempt", "Birch": "exempt", "North": "ban"}


@pytest.mark.parametrize("when", ["", f"--from {day(0)}"])
@pytest.mark.parametrize("zone", ["--add --region XL:21", "--region XL:11 --region XL:21"])
def test_a_coming_lifting_and_an_addition_each_keep_their_own_day(run, when, zone):
    run(f"incident create spill --region XL:11 --from {day(-9)}")
    run("incident issue spill")
    run(f"incident lift spill --region XL:11 --from {day(5)}")
    run(f"incident amend spill {zone} {when}")
    run("incident export spill --draft --output draft.csv")
    assert read("draft.csv", "effective_from") == {
        "Alder": str(day(-9)),
        "North": str(day(-9)),
        "Cedar": str(day(0)),
    }
    assert read("draft.csv", "effective_until") == {"Alder": str(day(4)), "North": str(day(4)), "Cedar": ""}


def test_a_region_added_to_a_lifted_incident_revives_nothing_else(run):
    run(f"incident create spill --region XL-N --from {day(-9)}")
    run("incident issue spill")
    assert "lifted from" in run("incident lift spill --draft")
    run("incident issue spill")
    run("incident amend spill --add --region XL:21")
    run("incident export spill --draft --output draft.csv")
    assert read("draft.csv", "effective_from") == {"Cedar": str(day(0))}


def test_a_file_saved_by_notepad_makes_and_amends_an_incident(run):
    Path("spill.toml").write_text(FILE, encoding="utf-8-sig", newline="\r\n")
    assert "spill: draft" in run("incident create --file spill.toml")
    Path("spill.toml").write_text(FILE.replace("XL-N", "XL-S"))
    assert "inside 1 undetermined 0" in run("incident amend spill --file spill.toml")
    run("incident create other --file spill.toml --region XL", "goes with no zone")


def test_a_faulty_file_is_refused_by_its_fault(run):
    for content, refusal in {
        FILE + 'product = "rice"': "measure 1 product: there is no such setting",
        FILE + 'action = "forbid"': "measure 1 action",
        FILE + "until = 2019-01-01": "before it starts",
        FILE + 'zone.province = "XL-S"': "no setting province",
        FILE.replace("2020-01-01", "20200101"): "measure 1 from",
        FILE + FILE: "two measures named main",
        FILE + '[[exemption]]\nfirm = "Alder"\nreason = "Audited"': "exemption 1 until",
        "[[measure": "is not TOML",
    }.items():
        Path("spill.toml").write_text(content)
        run("incident create --file spill.toml", refusal)
    assert "No incidents yet" in run("incident list")


def test_each_tier_gets_its_action_and_the_unlocated_come_last(run, scene):
    scene.site("Xland", id="Xland", importer="Beta Trading; alpha foods")
    run("incident create spill --region XL:11 --action test --if-likely ban", "cannot order ban for doubtful")
    run("incident create spill --circle 1.5,0.5,9 --if-possible certify --if-unlocated monitor")
    run("incident issue spill")
    run("incident export spill --output list.csv")
    assert list(read("list.csv", "tier").items()) == [
        ("Alder", "possible"),
        ("North", "unlocated"),
        ("Xland", "unlocated"),
    ]
    assert read("list.csv", "action") == {"Alder": "certify", "North": "monitor", "Xland": "monitor"}
    assert "Importers: 2" in run("incident export spill --by-importer --output importers.csv")
    assert [line.split(",")[0] for line in Path("importers.csv").read_text().splitlines()[1:]] == [
        "alpha foods",
        "Beta Trading",
        "",
        "",
    ]


def test_firms_are_named_lifted_and_ruled_on(run):
    assert "HS 03 except HS 0307" in run(
        "incident create red --firm Cedar --firm Birch --hs 03 --except-hs 03.07"
    )
    run("incident amend red --firm Nobody", "no firm Nobody")
    run("incident amend red --region XL:11")
    run("incident issue red")
    run("incident lift red --firm Birch")
    run("incident export red --output list.csv")
    keys = read("list.csv", "site_key")
    assert set(keys) == {"Alder", "Cedar", "North"}
    run(f"incident rule red out --site {keys['North']}", "needs evidence")
    assert "1 removed" in run(f"incident rule red out --site {keys['North']} --evidence 'Paper 7'")
    assert "0 removed" in run(f"incident rule red withdraw --site {keys['North']}")
    run(
        "incident exempt red --firm Cedar --reason Audited --from 2020-01-01 --until 2020-02-01",
        "expired already",
    )


KOREAN_FILE = """
[[measure]]
from = 2020-01-01
until = 2099-01-01
if_likely = "test"
except_hs = "0303"
zone = { region = "XL:11", circle = "0.5,0.5,3" }

[[exemption]]
firm = "Alder"
until = 2099-01-01
reason = "Tested"
"""


def test_what_is_stored_and_the_csv_file_are_the_same_in_every_language(run, scene):
    Path("spill.toml").write_text(KOREAN_FILE)
    records = []
    for name, language in ("one", "en"), ("two", "ko"):
        run(f"incident create {name} --file spill.toml --language {language}")
        run(f"incident issue {name} --language {language}")
        run(f"incident export {name} --output {name}.csv --language {language}")
        listing = issued(scene.database, name)
        assert hashlib.sha256(Path(f"{name}.csv").read_bytes()).hexdigest() == listing.version.sha256
        log = audit.entries(scene.database, f"incident {name}")
        records.append((listing.rows, listing.digest, listing.version.approval, log[-1].detail))
    assert records[0] == records[1] and len(records[0][0]) == 3

    # Only its name and the time of issue tell the Korean list from the English one.
    english, korean = issued(scene.database, "one"), issued(scene.database, "two")
    version = korean.version._replace(issued_at=english.version.issued_at)
    with speaking("ko"):
        assert csv_sha256(korean._replace(incident="one", version=version)) == english.version.sha256
    with scene.database.begin() as connection:
        stored = text("SELECT DISTINCT products, description FROM geocordon.issued_measure")
        assert len(connection.execute(stored).all()) == 1
