"""A new regression case is one line in cases.txt."""

from functools import cache
from pathlib import Path

import pytest

from geocordon.data.pack import read_pack, unit_key

LINES = (Path(__file__).parent / "cases.txt").read_text(encoding="utf-8").splitlines()
CASES = [
    pytest.param(
        *(cell.strip() for cell in line.removeprefix("!").split("|")),
        id=line.rpartition("| ")[2],
        marks=[pytest.mark.xfail(strict=True)] * line.startswith("!"),
    )
    for line in LINES
    if line and not line.startswith("#")
]


@cache
def paths(country):
    """Return the codes of each unit and of those above it, by the unit's key."""
    units = read_pack(country).units
    parents = dict(zip(units["code"].to_pylist(), units["parent_code"].to_pylist(), strict=True))

    def path(code):
        return [code, *path(parents[code])] if code else []

    return {unit_key(country, code): path(code) for code in parents}


@pytest.mark.parametrize(("country", "code", "status", "candidates", "address"), CASES)
def test_address_resolves_as_a_reader_would(verifier, country, code, status, candidates, address):
    result = verifier.verify(address, country)

    if status != "any":
        assert result.status in (("verified", "corrected") if status == "trusted" else (status,))
    if code:
        assert code in (result.level1_code, result.level2_code, result.level3_code)
    elif status in ("ambiguous", "unresolved"):
        assert result.level1_code == ""

    found = [paths(candidate.country)[candidate.unit_key] for candidate in result.candidates]
    units = set(candidates.split()) - {"+", "anywhere"}
    allowed = {unit.removesuffix("?") for unit in units}
    for unit in allowed & units:
        is_country = len(unit) == 2
        assert any(unit == path[0] if is_country else unit in path for path in found), found
    if "+" not in candidates:
        assert all(allowed.intersection(path) for path in found), found
