import gzip
from random import Random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from geocordon.classifier.generator import address_files
from geocordon.classifier.generator.address_files import read_sites
from geocordon.classifier.generator.writing import read_components
from geocordon.classifier.training.recipe import TrainingError

BAN = "id;numero;rep;nom_voie;code_postal;nom_commune;nom_ld\n1;14;bis;Rue des Tanneurs;01800;Pérouges;\n"
DETAIL = (
    "ADDRESS_DETAIL_PID|BUILDING_NAME|LOT_NUMBER|FLAT_TYPE_CODE|FLAT_NUMBER|FLAT_NUMBER_SUFFIX|LEVEL_TYPE_CODE|"
    "LEVEL_NUMBER|NUMBER_FIRST|NUMBER_LAST|STREET_LOCALITY_PID|LOCALITY_PID|POSTCODE\n"
    "A1|||UNIT|3|A|||45|47|S1|L1|0820\n"
)


def only_site(path):
    ((country, (site,)),) = read_sites([path], Random(1)).items()
    pieces = {label: text.strip() for part in read_components(site.premises) for text, label in part}
    return country, [unit.name for unit in site.units], site.place.name, site.postcode, pieces


def test_a_compressed_ban_file_gives_french_sites(tmp_path):
    (path := tmp_path / "adresses-01.csv.gz").write_bytes(gzip.compress(BAN.encode()))
    pieces = {"house_number": "14 bis", "street_type": "Rue", "street_name": "des Tanneurs"}
    assert only_site(path) == ("FR", [], "Pérouges", "01800", pieces)


def test_gnaf_details_are_joined_to_the_tables_beside_them(tmp_path):
    (path := tmp_path / "NT_ADDRESS_DETAIL_psv.psv").write_text(DETAIL)
    with pytest.raises(TrainingError, match="needs G-NAF's STREET_LOCALITY table"):
        only_site(path)
    tables = {
        "STREET_LOCALITY": "STREET_LOCALITY_PID|STREET_NAME|STREET_TYPE_CODE|STREET_SUFFIX_CODE\n"
        "S1|MANGO|ROAD|\n",
        "LOCALITY": "LOCALITY_PID|LOCALITY_NAME|STATE_PID\nL1|LUDMILLA|7\n",
        "STATE": "STATE_PID|STATE_ABBREVIATION\n7|NT\n",
    }
    for name, text in tables.items():
        (tmp_path / f"NT_{name}_psv.psv").write_text(text)
    pieces = {
        "flat_type": "UNIT",
        "flat_number": "3A",
        "house_number": "45-47",
        "street_name": "MANGO",
        "street_type": "ROAD",
    }
    assert only_site(path) == ("AU", ["NT"], "LUDMILLA", "0820", pieces)


def test_gnaf_core_labels_are_taken_apart(tmp_path):
    label = "WHARF HOUSE SHOP 2 LEVEL 1 9B OLD MILL ST N, LUDMILLA NT 0820"
    row = {"ADDRESS_LABEL": label, "LOCALITY_NAME": "LUDMILLA", "STATE": "NT", "POSTCODE": 820}
    pq.write_table(pa.Table.from_pylist([row]), path := tmp_path / "core.parquet")
    *_, postcode, pieces = only_site(path)
    assert postcode == "0820"
    assert list(pieces.values()) == ["WHARF HOUSE", "SHOP", "2", "LEVEL", "1", "9B", "OLD MILL", "ST", "N"]


def test_a_large_file_is_sampled_from_end_to_end(tmp_path, monkeypatch):
    monkeypatch.setattr(address_files, "_MOST_ROWS", 50)
    (path := tmp_path / "ban.csv").write_text(
        BAN + "".join(f"1;1;;Rue Haute;{code:05};Ys;\n" for code in range(90_000))
    )
    postcodes = sorted(site.postcode for site in read_sites([path], Random(1))["FR"])
    assert len(postcodes) == 50
    assert postcodes[0] < "20000" and postcodes[-1] > "70000"


@pytest.mark.parametrize(
    "content", [b"name,address\nA,B\n", b"\xff\xfe\x00", b"", BAN.partition("\n")[0].encode() + b"\n"]
)
def test_any_other_file_is_refused_by_name(tmp_path, content):
    (path := tmp_path / "firms.csv").write_bytes(content)
    with pytest.raises(TrainingError, match=r"firms\.csv"):
        read_sites([path], Random(1))
