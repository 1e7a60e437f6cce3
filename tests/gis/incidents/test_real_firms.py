"""Lists of firms that went through an import."""

import json

from firms import IWAKI, NOWHERE, OTARU, Firms, firm


def test_other_names_at_a_named_firms_site_are_offered_and_a_country_is_no_point(database, cli, tmp_path):
    Firms(database, tmp_path).load(
        firm("red", IWAKI, "Black Current Canning"),
        firm("twin", IWAKI, "Morning Star Trading"),
        firm("far", OTARU),
        firm("lost", NOWHERE),
    )
    (tmp_path / "red.toml").write_text(
        '[[measure]]\nfirms = ["red", "lost"]\nhs = "03.03"\nfrom = 2020-01-01'
    )
    said = cli("incident", "create", "--file", tmp_path / "red.toml").stdout
    assert ("amend red --firm twin" in said, "--firm far" in said) == (True, False)
    assert "--firm twin" not in cli("incident", "amend", "red", "--firm", "twin").stdout

    cli("incident", "export", "red", "--draft", "--output", tmp_path / "red.geojson")
    features = json.loads((tmp_path / "red.geojson").read_text())["features"]
    has_point = {each["properties"]["id"]: each["geometry"] is not None for each in features}
    assert has_point == {"red": True, "twin": True, "lost": False}
    for suffix in "xlsx", "html", "gpkg":
        assert (
            cli("incident", "export", "red", "--draft", "--output", tmp_path / f"red.{suffix}").exit_code == 0
        )
