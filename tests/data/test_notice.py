import re
from pathlib import Path

from geocordon.data import builders
from geocordon.data.builders.notice import NOTICE, current_notice
from geocordon.data.builders.tables import read_rows
from geocordon.data.pack import read_catalogue

LICENCES = {
    pack["country"]: {source["licence"] for source in pack["sources"]} - {""}
    for pack in read_catalogue().select(["country", "sources"]).to_pylist()
}
NAMES_ONLY = {"aliases.tsv", "names.tsv", "populations.tsv", "provinces.tsv", "sets.tsv"}


def section(heading):
    return NOTICE.read_text("utf-8").partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def test_every_licence_has_its_terms_or_is_said_to_be_unconfirmed():
    terms, doubts = section("Licences"), section("Terms that are unconfirmed")
    for country, licences in LICENCES.items():
        for licence in licences:
            if "unconfirmed" in licence:
                assert f"| {country} |" in doubts
            else:
                assert all(f"| {part} |" in terms for part in licence.split("; ")), licence


def test_no_pack_mixes_the_two_share_alike_licences_and_the_notice_names_the_rarer():
    share_alike = [country for country, found in LICENCES.items() if any("BY-SA" in one for one in found)]
    assert [country for country in share_alike if "ODbL 1.0" in LICENCES[country]] == []
    assert f"These are {', '.join(share_alike[:-1])} and {share_alike[-1]}." in section("Passing the data on")


def test_each_row_that_can_change_a_verdict_says_where_it_comes_from():
    tables = [path for path in Path(builders.__file__).parent.rglob("*.tsv") if path.name not in NAMES_ONLY]
    assert len(tables) > 20
    assert [path for path in tables if not all(row.get("source") for row in read_rows(path))] == []


def test_the_notice_credits_every_source_of_every_pack():
    assert NOTICE.read_text(encoding="utf-8") == current_notice()


def test_the_notice_names_every_archive_that_a_builder_fetches():
    code = "".join(path.read_text(encoding="utf-8") for path in Path(builders.__file__).parent.rglob("*.py"))
    archives = re.findall(r'Archive\(\s*"\w+",\s*"([^"]+)",\s*"([^"]+)"', code)
    assert len(archives) > 10
    assert [
        name for name, version in archives if f"| {name} {version}" not in NOTICE.read_text("utf-8")
    ] == []
