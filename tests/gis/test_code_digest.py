import shutil
from functools import partial

import pytest

from geocordon.gis.code_digest import ROOT, code_digest

MODULES = ("geocordon.gis.registers.locating", "geocordon.gis.resolver")


@pytest.fixture
def copy(tmp_path):
    for folder in ("gis", "classifier", "data", "sql"):
        ignored = shutil.ignore_patterns("packs", "*.onnx", "*.npz", "builders", "__pycache__")
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=ignored)
    return tmp_path


def append(path, text):
    path.write_text(path.read_text() + text)


def test_comments_docstrings_and_code_that_only_shows_results_change_nothing(copy):
    for path in copy.rglob("*"):
        comment = {".py": '\n# why\n"""What."""\n', ".toml": "\n# why\n", ".sql": "\n-- why\n"}.get(
            path.suffix
        )
        if comment:
            append(path, comment)
    append(copy / "gis/exports/__init__.py", "MORE = 1\n")
    append(copy / "classifier/tagger/training.py", "MORE = 1\n")
    assert code_digest(*MODULES, root=copy) == code_digest(*MODULES)


@pytest.mark.parametrize(
    ("name", "addition"),
    [
        ("classifier/tokens.py", "MORE = 1\n"),
        ("data/folding.py", "MORE = 1\n"),
        ("data/spelling/JP.toml", "[more]\n"),
        ("gis/resolver/weights/ranking.toml", "[more]\n"),
        ("gis/registers/coordinates.py", "MORE = 1\n"),
        ("sql/queries/registers/site_types.sql", "; SELECT 1\n"),
    ],
)
def test_whatever_reads_or_locates_an_address_changes_it(copy, name, addition):
    digest = partial(code_digest.__wrapped__, *MODULES, root=copy, memory=copy / "memory.json")
    assert digest() == digest() == code_digest(*MODULES)
    append(copy / name, addition)
    assert digest() != code_digest(*MODULES)
