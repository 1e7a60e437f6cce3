"""The register's own columns come back out."""

from datetime import date

import pytest
from firms import IWAKI, OTARU, firm
from sqlalchemy import text

from geocordon.gis.registers import search_sites
from geocordon.gis.tables import read_date


def test_importer_contacts_and_expiry_reach_the_site_and_schema_api(firms, database):
    first = {"수입자": "Han River Foods", "E-mail": "a@example.org", "Bis": "2027.03.03", "Grade": "A"}
    rows = firm("A", IWAKI, **first), firm("A", IWAKI, 수입자="Namsan Trading", Bis="2028-01-31")
    firms.load(*rows, firm("B", OTARU, Bis="9999-12-31"))
    assert firms.site("A").expires is None
    report = firms.load(*rows, firm("B", OTARU, Bis="9999-12-31"), columns={"expiry": "Bis"})
    assert report.firms["unchanged"] == 2
    assert firms.site("A").own_columns["Grade"] == "A"
    with database.begin() as connection:
        select = "SELECT importer, email, expires, other_columns FROM api.manufacturers ORDER BY id"
        assert connection.execute(text(select)).all() == [
            ("Han River Foods; Namsan Trading", "a@example.org", date(2028, 1, 31), "Grade: A"),
            ("", "", None, ""),
        ]


def test_search_ignores_accents_and_punctuation_and_reads_every_column(firms, database):
    firms.load(
        firm("3700/02", IWAKI, "Café O'Neill & Đông-Á Co.,Ltd.", Importer="한강식품"),
        firm("B", OTARU, "Cafe Muller", Note="Молоко"),
    )
    for words, ids in {
        "cafe": ["3700/02", "B"],
        "MÜLLER café": ["B"],
        "oneill & dong a": ["3700/02"],
        "co ltd": ["3700/02"],
        "370002": ["3700/02"],
        "한강": ["3700/02"],
        "молоко": ["B"],
        "%": [],
    }.items():
        assert sorted(site.id for site in search_sites(database, words)) == ids


@pytest.mark.parametrize(
    "cell",
    [
        *("2027-03-25", "2027.3.25.", "20270325", "2027년 3월 25일", "2027年3月25日", "2027-03-25 00:00:00"),
        *("25/03/2027", "3/25/2027", "25-MAR-2027", "March 25, 2027", "2027-03-25T09:00:00+09:00"),
    ],
)
def test_dates_are_read_in_their_usual_forms(cell):
    assert read_date(cell) == date(2027, 3, 25)


@pytest.mark.parametrize("cell", ["", "03/04/2027", "25/03/27", "2027-02-30", "2027-13-01", "never", "2027"])
def test_what_may_be_another_date_is_not_read(cell):
    assert read_date(cell) is None
