"""A new regression case is one line in cases.txt."""

from pathlib import Path

import pytest

LINES = (Path(__file__).parent / "cases.txt").read_text(encoding="utf-8").splitlines()
CASES = [[cell.strip() for cell in line.split("|")] for line in LINES if line and not line.startswith("#")]


@pytest.mark.parametrize(("country", "code", "status", "address"), CASES, ids=[case[3] for case in CASES])
def test_address_resolves_as_a_reader_would(verifier, country, code, status, address):
    result = verifier.verify(address, country)

    assert result.status in (("verified", "corrected") if status == "trusted" else (status,))
    if code:
        assert code in (result.level1_code, result.level2_code, result.level3_code)
    elif status != "conflict":
        assert result.level1_code == ""
