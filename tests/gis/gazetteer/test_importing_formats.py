import csv
import json
import zipfile

import pytest
from shapely import LineString, Point, Polygon, box
from small_world import SOURCE, Draft, unit

from geocordon.gis.gazetteer import credits, find_unit, gazetteer_status, read_country, units_at

HALVES = {"Millside": (0, 10, 0.5, 11), "Quayside": (0.5, 10, 1, 11)}
SPELLINGS = {
    "cod.parquet": lambda name, code: (
        {"adm3_name": name, "adm3_name1": "Ми" + code, "adm3_pcode": code}
        | {
            "adm2_name": "Cedarvik",
            "adm1_name": "Southmark",
            "adm0_name": "Islande",
            "iso2": "IS",
            "iso3": "ISL",
        }
    ),
    "cod.shp": lambda name, code: (
        {"ADM3_RU": "Ми" + code, "ADM3_EN": name, "ADM3_PCODE": code, "ADM3ALT1EN": None}
        | {"ADM2_EN": "Cedarvik", "ADM2_PCODE": "IS21", "ADM0_PCODE": "IS"}
    ),
    "old_cod.gpkg": lambda name, code: {
        "admin3Name_en": name,
        "admin3AltName1_ru": "Ми" + code,
        "admin3Pcode": code,
    },
    "gadm.json": lambda name, code: (
        {"GID_0": "ISL", "NAME_1": "Southmark", "NAME_2": "Cedarvik", "GID_3": code}
        | {"NAME_3": name, "VARNAME_3": "NA", "NL_NAME_3": f"Ми{code}|Мо{code}", "ENGTYPE_3": "Parish"}
    ),
}


@pytest.fixture
def bring(world, run_command):
    def bring(*arguments, country="IS", refused=False):
        outcome = run_command("gazetteer", "import", *arguments, "--country", country)
        assert outcome.exit_code == int(refused), outcome.stderr
        assert not refused or len(outcome.stderr.splitlines()) == 1
        return outcome.stderr if refused else outcome.stdout

    return bring


def lines(path, *rows):
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
    return path


def geoname(name, kind, lat, lon, *codes, others="", country="IS"):
    codes = [*codes, "", "", "", ""][:4]
    return (
        1,
        name,
        name,
        others,
        lat,
        lon,
        kind[0],
        kind,
        country,
        "",
        *codes,
        800,
        "",
        5,
        "UTC",
        "2020-01-01",
    )


@pytest.mark.parametrize("name", SPELLINGS)
def test_each_publishers_columns_give_names_codes_and_levels(bring, write_layer, units, name):
    rows = [SPELLINGS[name](half, f"IS21{at}") | {"bounds": HALVES[half]} for at, half in enumerate(HALVES)]
    assert "2 boundaries at level 3: 0 matched, 2 added" in bring(write_layer(name, *rows))
    quay = units()["Quayside, Cedarvik, Southmark"]
    assert (quay.code, quay.native_name, quay.shape.bounds) == ("IS211", "МиIS211", HALVES["Quayside"])
    assert "NA" not in quay.aliases


def test_any_layer_imports_with_named_columns_in_any_coordinate_system(bring, write_layer, units):
    rows = [{"NAFN": name, "NR": 700 + at, "bounds": HALVES[name]} for at, name in enumerate(HALVES)]
    path = write_layer("own.shp", *rows, crs=32631)
    assert "among 'NAFN', 'NR'; add --name-column" in bring(path, refused=True)
    assert "--level" in bring(path, "--name-column", "nafn", refused=True)
    path.with_suffix(".prj").unlink()
    options = ("--name-column", "nafn", "--code-column", "NR", "--level", 3)
    assert "--crs" in bring(path, *options, refused=True)
    bring(*path.parent.glob("own.*"), *options, "--crs", "EPSG:32631")
    quay = units()["Quayside, Cedarvik, Southmark"]
    assert (quay.code, quay.shape.bounds) == ("701", pytest.approx(HALVES["Quayside"], abs=0.002))


def test_an_archive_gives_its_polygons_and_not_its_lines_or_labels(bring, write_layer, tmp_path):
    write_layer("isl_adm1.shp", {"ADM1_EN": "Northmark", "bounds": (0, 11, 2, 12)})
    write_layer("isl_lines.shp", {"admLevel": 1, "geometry": LineString([(0, 11), (2, 11)])})
    write_layer("isl_labels.shp", {"ADM1_EN": "Northmark", "geometry": Point(1, 11.5)})
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for path in tmp_path.glob("isl_*"):
            archive.write(path, f"shapes/{path.name}")
    reports = [line for line in bring(tmp_path / "all.zip").splitlines() if line.startswith("all.zip")]
    assert reports == ["all.zip, isl_adm1: 1 boundaries at level 1: 1 matched, 0 added, 0 left out"]


def test_an_archive_of_one_set_in_several_formats_keeps_its_names_and_metadata(
    bring, write_layer, units, world, tmp_path
):
    row = {"shapeName": "Þórshöfn", "shapeType": "ADM3", "bounds": (0, 10, 0.5, 11)}
    for name in ("gb-ADM3.shp", "gb-ADM3.geojson", "gb-ADM3_simplified.shp", "gb-ADM3_simplified.geojson"):
        write_layer(name, row)
    (tmp_path / "gb-ADM3-metaData.json").write_text('{"boundaryLicense": "ODbL", "boundaryYear": "2019"}')
    (tmp_path / "gb-ADM3-PREVIEW.png").write_bytes(b"a picture")
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        for path in tmp_path.glob("gb-*"):
            if path.suffix != ".cpg":
                archive.write(path, path.name)
    assert bring(tmp_path / "all.zip").count("1 boundaries") == 1
    assert "Þórshöfn, Cedarvik, Southmark" in units()
    with world.begin() as connection:
        facts = connection.exec_driver_sql("SELECT licence, vintage FROM geocordon.imported_layer").all()
    assert facts == [("ODbL", "2019")]


def test_status_and_credits_show_an_imports_vintage_tolerance_and_licence(
    bring, write_layer, run_command, world
):
    rows = [{"shapeName": name, "shapeType": "ADM3", "bounds": bounds} for name, bounds in HALVES.items()]
    path = write_layer("ISL-ADM3.geojson", *rows)
    facts = path.with_name("ISL-ADM3-metaData.json")
    facts.write_text(json.dumps({"boundaryLicense": "ODbL", "boundaryYear": 2024.0}))
    assert gazetteer_status(world, ["IS"])[0][2:5] == (False, (2, 4, 1), (2, 4, 0))
    bring(path, facts, "--tolerance", 50)
    summary = " ".join(run_command("gazetteer", "status", "Iceland").stdout.splitlines()[1].split())
    assert summary == "IS Iceland yes 3 2 (100%) 4 (100%) 3 (66.6%) 2020, 2024 0.05-0.5 km ODbL; CC0"
    assert credits(world, "IS") == ["geoBoundaries (ODbL)", "nobody (CC0)"]


def test_a_polygon_across_the_antimeridian_is_cut_there(bring, write_layer, ship, world):
    ship(Draft("FJ", [SOURCE], [unit("FJ-E", 1, "FJ", "Eastern", (179, -17, 180, -16))]))
    across = Polygon([(179, -17), (-179.8, -17), (-179.8, -16), (179, -16)])
    bring(write_layer("fiji.geojson", {"name": "Eastern", "geometry": across}), country="FJ")
    assert [units_at(world, -16.5, lon)[-1].code for lon in (179.5, 179.9)] == ["FJ-E", "FJ-E"]
    assert find_unit(world, "FJ-E").radius_km < 100


def test_the_plain_table_matches_adds_and_reports(bring, units, tmp_path):
    table = tmp_path / "units.csv"
    table.write_text(
        "Country,Level_1,Level_2,Level_3\n"
        "Iceland,Southmark Province,Cedarvic,Millside\n"
        "Iceland,Southmark Province,Cedarvic,Quayside\n"
        "Iceland,Northmark,Birchholm,Brackenstead\n"
        "Iceland,Westmark,Gorseby,\n"
        "Georgia,Ajaria,Batumi,\n"
    )
    before = units()
    bring(table, "--report", tmp_path / "report.csv")
    assert units().keys() - before.keys() == {f"{name}, Cedarvik, Southmark" for name in HALVES}
    with (tmp_path / "report.csv").open(encoding="utf-8-sig") as file:
        left_out = [row["name"] for row in csv.DictReader(file) if row["outcome"] == "left out"]
    assert left_out == ["Westmark", "Gorseby, Westmark", "Brackenstead, Birchholm, Northmark"]
    bring(table, "--add")
    assert {"Brackenstead, Birchholm, Northmark", "Gorseby, Westmark"} < units().keys()


def test_a_town_goes_into_the_unit_that_a_table_makes_of_it(bring, world, tmp_path):
    rows = [("Southmark", "Cedarvik", name) for name in ("Millbrook", "Quayside")]
    bring(lines(tmp_path / "units.tsv", ("Level_1", "Level_2", "Level_3"), *rows))
    assert read_country(world, "IS").places["unit_code"].to_pylist() == [find_unit(world, "Millbrook").code]


def test_a_geonames_dump_gives_towns_and_names_of_units(bring, world, tmp_path):
    dump = lines(
        tmp_path / "IS.txt",
        geoname("Saltwick", "PPL", 11.5, 0.5, "01", others="SWK,Saltvik"),
        geoname("Edgeton", "PPL", 11.5, 1.0, "01"),
        geoname("Millbrook", "PPL", 10.51, 0.25, others="Mylnubekkur"),
        geoname("Northmark Province", "ADM1", 11.5, 1, "01", others="Nordmark"),
        geoname("Ruin", "PPLQ", 11.5, 0.5),
        geoname("Nowhere", "PPL", 0, 0),
        geoname("Batumi", "PPL", 41.5, 41.5, country="GE"),
    )
    with zipfile.ZipFile(tmp_path / "IS.zip", "w") as archive:
        archive.writestr("readme.txt", "About")
        archive.write(dump, dump.name)
    assert "4 places: 1 matched, 2 added, 1 left out" in bring(tmp_path / "IS.zip")
    places = read_country(world, "IS").places.to_pylist()
    assert sorted((place["name"], place["unit_code"], place["aliases"]) for place in places) == [
        ("Edgeton", "11", []),
        ("Edgeton", "12", []),
        ("Millbrook", "21", ["Mylnubekkur"]),
        ("Saltwick", "11", ["Saltvik"]),
    ]
    assert find_unit(world, "Nordmark").code == "IS-1"


def test_geonames_lists_of_divisions_find_parents_in_each_other(bring, units, tmp_path):
    second = lines(
        tmp_path / "admin2Codes.txt", ("IS.02.1", "Alderbý", "Alderbee", 3), ("GE.1.1", "B", "B", 4)
    )
    first = lines(tmp_path / "admin1CodesASCII.txt", ("IS.02", "Southmark", "Southmark", 2))
    assert "2 units have this name" in bring(second, refused=True)
    bring(second, first)
    assert units()["Alderby, Southmark"].aliases == ["Alderbee"]


def test_postcodes_go_to_their_units_and_a_wrong_point_is_dropped(bring, world, tmp_path):
    def row(code, first, lat, lon):
        return ("IS", code, "Town", first, "", "", "", "", "", lat, lon, 4)

    bring(
        lines(
            tmp_path / "IS.txt",
            row("IS-110", "", 11.5, 0.5),
            row(220, "Southmark", 50, 50),
            row(210, "", 10.5, 0.7),
        )
    )
    found = [
        (row["postcode"], row["unit_code"], row["lat"])
        for row in read_country(world, "IS").postcodes.to_pylist()
    ]
    assert sorted(found) == [("110", "11", 11.5), ("210", "21", 10.5), ("220", "IS-2", None)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("missing.shp", None, "there is no file"),
        ("empty.geojson", "", "as a GIS file"),
        ("cut.geojson", json.dumps(box(0, 0, 1, 1).__geo_interface__)[:-9], "as a GIS file"),
        ("none.geojson", '{"type": "FeatureCollection", "features": []}', "has no named units"),
        ("fake.zip", "text", "not a zip file"),
        ("fake.parquet", "PAR1", "not Parquet"),
        ("firms.csv", "id,address\n1,Mill Lane\n", "no known column of names"),
        ("IS.txt", "IS\t1" + "\t" * 10 + "\nIS\t2\n", "line 2 of"),
        ("GE.txt", "GE\t1" + "\t" * 10 + "\n", "no units, towns or postcodes of IS"),
    ],
)
def test_a_bad_file_gets_one_line(bring, tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_text(content)
    assert cause in bring(tmp_path / name, refused=True)
