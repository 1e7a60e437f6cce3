import re

import pytest
from firms import FUCHU, IWAKI, NOWHERE, OTARU, firm

from geocordon.gis.errors import GeocordonError
from geocordon.gis.quality import assess, get_thresholds, set_threshold
from geocordon.gis.quality.report import STATUSES

FIRMS = (
    firm("A", f"{IWAKI}, Japan", coordinates="37.051, 140.882"),
    firm("B", f"P.O. Box 2, {OTARU}", coordinates="0, 0"),
    firm("C", FUCHU),
    firm("D", NOWHERE, country="Cambodia"),
    firm("E", "", country=""),
)


def test_each_country_has_its_count_its_mean_score_and_its_faults(firms, database):
    firms.load(*FIRMS)
    report = assess(database)
    japan, total = report.countries[0], report.total
    assert {each.name: each.sites for each in report.countries} == {
        "Japan": 3,
        "Cambodia": 1,
        "No country": 1,
    }
    assert japan.mean_score == pytest.approx(sum(firms.site(id).quality_score for id in "ABC") / 3)
    assert (japan.to_deepest_unit, japan.ambiguous, japan.not_plants) == (2, 1, 1)
    assert (japan.agreeing_coordinates, japan.faulty_coordinates) == (1, 1)
    assert (total.unresolved, total.without_address) == (2, 1)
    assert sum(getattr(total, status) for status in STATUSES) == sum(report.score_counts) == total.sites == 5


def test_addresses_are_accepted_as_people_write_them_and_the_others_are_listed(
    firms, database, cli, tmp_path
):
    firms.load(
        *FIRMS,
        firm("F", "Fukushima Prefecture"),
        firm("G", "40 Quay Street, Whitby YO21 3PU", country="GB"),
        firm("H", "12 Commercial St, Portland, ME 04101", country="US"),
    )
    report = assess(database)
    assert {each.code: each.accepted for each in report.countries} == {
        "JP": 2,
        "KH": 0,
        "": 0,
        "GB": 1,
        "US": 1,
    }
    assert [each.id for each in report.to_mend] == list("EDCFB")
    assert "worth mending: 5" in cli("quality", "--to-mend", tmp_path / "mend.csv").stdout
    assert "Only a large region" in (tmp_path / "mend.csv").read_text(encoding="utf-8")


def test_the_threshold_is_set_by_country(firms, database, cli):
    firms.load(*FIRMS)
    set_threshold(database, 0)
    assert cli("quality", "threshold", 1, "--country", "Cambodia").exit_code == 0
    assert {each.code: each.accepted for each in assess(database).countries} == {"JP": 3, "KH": 0, "": 1}
    cli("quality", "threshold", "--reset", "--country", "KH")
    assert get_thresholds(database).of("KH") == 0
    with pytest.raises(GeocordonError, match="from 0 to 1"):
        set_threshold(database, 80)


def test_the_page_stands_alone_and_keeps_users_text_as_text(firms, cli, tmp_path):
    assert "import a register first" in cli("quality").stderr
    firms.load(*FIRMS, name="<script>May</script>")
    assert re.search(r"Japan +3 ", cli("quality", "--output", tmp_path / "quality.html").stdout)
    page = (tmp_path / "quality.html").read_text(encoding="utf-8")
    assert page.count("<svg") == 3
    assert all(title in page for title in ("Completeness", "Temporal quality", "&lt;script&gt;May"))
    assert not re.search(r'<script|src=|href="[^#]', page)
