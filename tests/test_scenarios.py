"""The example incidents and example queries, on the example register and the real gazetteer."""

import csv
import re
import shutil
import subprocess
from pathlib import Path

import geopandas
import psycopg
import pytest
import shapely
import sqlalchemy

from geocordon.gis import incidents
from geocordon.gis.database import read_only_url
from geocordon.gis.registers import import_register
from geocordon.gis.zones import screen, to_json
from geocordon.sql import FOLDER

EXAMPLES = Path(__file__).parents[1] / "examples"
ANYWHERE_IN_JAPAN = {"00119": "undetermined ban"}
IN_FUKUSHIMA = ["00103", "00104", "00105", "00106"]
IN_TEN_PREFECTURES = ["00102", *IN_FUKUSHIMA, "00107", "00108", "00109", "00110", "00111"]


def banned(*ids):
    return dict.fromkeys(ids, "inside ban")


SCENARIOS = {
    "korea-2013": banned("00101", "00102", *IN_FUKUSHIMA, "00107", "00108") | ANYWHERE_IN_JAPAN,
    "hong-kong-2023": banned(*IN_TEN_PREFECTURES) | ANYWHERE_IN_JAPAN,
    "china-2011": banned(*IN_TEN_PREFECTURES) | ANYWHERE_IN_JAPAN,
    # Iwaki reaches the ring, but 00103's quarter of it is over 50 km from the centre.
    "fukushima-2011": banned("00104") | {"00105": "undetermined ban"} | ANYWHERE_IN_JAPAN,
    "tianjin-2015": banned("00201") | {"00202": "undetermined ban"},
    "indonesia-2025": {"00301": "inside certify", "00302": "inside certify"},
    "animal-disease": {"00117": "undetermined ban"} | ANYWHERE_IN_JAPAN,
    "bird-flu": {"00117": "undetermined ban", "00118": "inside ban"} | ANYWHERE_IN_JAPAN,
    "river-spill": {"00107": "undetermined test", "00119": "undetermined test"},
    "plume": banned("00104") | {"00103": "inside test", "00105": "inside test"} | ANYWHERE_IN_JAPAN,
    "puebla-cilantro": banned("00401") | {"00402": "inside exempt"},
}


@pytest.fixture(scope="module")
def database(module_database, run_command):
    import_register(module_database, EXAMPLES / "register.csv")
    for name in SCENARIOS:
        assert run_command("incident", "create", "--file", EXAMPLES / f"{name}.toml").exit_code == 0
        assert run_command("incident", "issue", name).exit_code == 0
    return module_database


@pytest.fixture(scope="module")
def reader(database):
    with psycopg.connect(read_only_url(database), autocommit=True) as connection:
        yield connection


def rows_of(database, name):
    return {row.id: row for row in incidents.issued(database, name).rows}


def test_every_example_file_is_a_scenario():
    assert {path.stem for path in EXAMPLES.glob("*.toml")} == set(SCENARIOS)


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_command_python_and_sql_give_a_scenarios_firms(database, reader, run_command, tmp_path, name):
    run_command("incident", "export", name, "--output", tmp_path / "list.csv")
    with (tmp_path / "list.csv").open(encoding="utf-8-sig") as file:
        assert {row["id"]: f"{row['verdict']} {row['action']}" for row in csv.DictReader(file)} == SCENARIOS[
            name
        ]
    assert {id: f"{row.verdict} {row.action}" for id, row in rows_of(database, name).items()} == SCENARIOS[
        name
    ]
    affected = "SELECT id, verdict || ' ' || action_in_force FROM api.affected WHERE incident = %s"
    assert dict(reader.execute(affected, [name]).fetchall()) == SCENARIOS[name]

    zone = incidents.get_incident(database, name).plan.zone
    screened = dict(
        reader.execute("SELECT id, verdict FROM api.screen(%s::jsonb)", [to_json(zone)]).fetchall()
    )
    assert screened == {row.id: row.verdict for row in screen(database, zone).rows}
    assert screened.keys() == SCENARIOS[name].keys()


def test_koreas_rows_show_each_measure_and_whether_the_products_match(database):
    rows = rows_of(database, "korea-2013")
    found = {
        id: (rows[id].measure_products, rows[id].product_match) for id in ("00102", "00103", "00106", "00107")
    }
    assert found == {
        "00102": ("fishery products", "yes"),
        "00103": ("fishery products, spinach", "yes"),
        "00106": ("spinach, fishery products", "unknown"),
        "00107": ("spinach, tea, fishery products", "yes"),
    }
    assert rows["00107"].measures.count(": ban") == 3


def test_chinas_ban_dates_from_april_and_exempts_only_niigatas_rice(database):
    rows = rows_of(database, "china-2011")
    assert {str(row.effective_from) for row in rows.values()} == {"2011-04-08"}
    assert {id for id, row in rows.items() if "rice exempt" in row.exemption} == {"00110"}


def test_a_firm_in_tianjins_added_area_is_listed_from_october(database):
    starts = {id: str(row.effective_from) for id, row in rows_of(database, "tianjin-2015").items()}
    assert starts == {"00201": "2015-08-12", "00202": "2015-10-01"}


# A value that each example query must return.
ANSWERS = {
    "01": "00103",
    "02": "undetermined",
    "03": "00104",
    "04": "00102",
    "05": "00110",
    "06": "JP:34208",
    "07": "JP:07204",
    "08": "Iwaki",
    "09": "00102",
    "10": "korea-2013",
    "12": "00105",
    "13": "MX",
}


@pytest.mark.parametrize("path", sorted((FOLDER / "examples").glob("*.sql")), ids=lambda path: path.stem)
def test_each_example_query_answers_its_question_for_the_read_only_role(reader, path):
    values = {str(value) for row in reader.execute(path.read_text()) for value in row}
    assert ANSWERS[path.name[:2]] in values if path.name[:2] in ANSWERS else not values


def test_version_1_exports_byte_for_byte_after_a_changed_register_and_new_boundaries(
    database, databases, run_command, tmp_path
):
    before, after, register = (tmp_path / name for name in ("before.csv", "after.csv", "register.csv"))
    text = (EXAMPLES / "register.csv").read_text()
    register.write_text(text.replace("Otaru-shi, Hokkaido", "Tomioka-machi, Fukushima"))
    with database.begin() as connection:
        outline = connection.scalar(sqlalchemy.text("SELECT geom FROM api.units WHERE region = 'JP:07541'"))
    southern = shapely.from_wkb(outline) & shapely.box(140, 37, 142, 37.229)  # all beyond the 20 km
    narrower = geopandas.GeoDataFrame({"name": ["Hirono"]}, geometry=[southern], crs=4326)
    narrower.to_file(tmp_path / "hirono.geojson")
    with databases.open(database) as copy:
        for command in (
            ("incident", "export", "fukushima-2011", "--output", before),
            ("register", "import", register),
            (
                "gazetteer",
                "import",
                tmp_path / "hirono.geojson",
                "--country=JP",
                "--level=2",
                "--name-column=name",
                "--tolerance=100",
            ),
            ("incident", "issue", "fukushima-2011"),
            ("incident", "export", "fukushima-2011", "--version", 1, "--output", after),
        ):
            outcome = run_command(*command)
            assert outcome.exit_code == 0, outcome.stderr
        changes = incidents.diff(copy, "fukushima-2011", 1, 2).changes
    assert after.read_bytes() == before.read_bytes()
    assert {change.id: change.cause for change in changes} == {
        "00116": "new address of the firm",
        "00105": "gazetteer changed",
    }


@pytest.mark.skipif(not shutil.which("ogrinfo"), reason="GDAL's commands are not installed")
def test_ogrinfo_lists_the_layers_for_the_read_only_role(database):
    command = ["ogrinfo", "-ro", read_only_url(database)]
    listed = subprocess.run(command, capture_output=True, check=True, text=True).stdout
    types = dict(re.findall(r"^\d+: (\S+) \((.*)\)", listed, re.MULTILINE))
    assert {"api.units": "Multi Polygon", "api.zones": "Multi Polygon"}.items() <= types.items()
    assert {"api.manufacturers": "Point", "api.affected": "Point"}.items() <= types.items()
