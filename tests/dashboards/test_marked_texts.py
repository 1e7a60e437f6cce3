"""Every text of the dashboard is marked for translation, and can be translated where it stands."""

import ast
import re
from pathlib import Path

import pytest

import geocordon.dashboards
from geocordon.dashboards.language import browser_language

FOLDER = Path(geocordon.dashboards.__file__).parent
MARKS = ("_", "N_", "ngettext")
# These speak to whoever starts the server, or to programs.
UNSEEN = ("guard.py", "language.py", "listening.py", "server.py", "settings.py")
STORED = ("Chosen among the readings of the address", "Drawn area {}")
FOR_PROGRAMS = ("Cache-Control", "Escape", "Polygon", "MultiPolygon", "GeometryCollection")
NAMES = ("Japan", "Leaflet", "No. 88 Songling Road, Laoshan Dist., Tsingtao")
# Words that start with a capital, and any that follow a number or end a sentence.
PROSE = re.compile(r"^\W*(A|I|[A-Z][a-z]+)\b|[a-z]{2} [a-z]+\.$|>[^<>{]*[A-Z][a-z]")
SHOWING = re.compile(
    r"st\.(?!container|form$|session_state|query_params|html|set_page|context|components)\w+|hint|section"
)


def unmarked(node, is_shown=False):
    match node:
        case ast.Expr(value=ast.Constant()) | ast.Assign(targets=[ast.Name("__all__")]):
            return
        case ast.Call(func=func) if ast.unparse(func) in (*MARKS, "_log.warning"):
            return
        case ast.Constant(value=str(text)):
            pass
        case ast.JoinedStr(values=parts):
            text = "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)
        case _:
            is_showing = isinstance(node, ast.Call) and SHOWING.fullmatch(ast.unparse(node.func))
            for child in ast.iter_child_nodes(node):
                yield from unmarked(child, bool(is_showing and child in node.args[:1]))
            return
    is_text = PROSE.search(text) or (is_shown and re.search("[a-z]{3}", text))
    if is_text and text not in (*STORED, *FOR_PROGRAMS, *NAMES):
        yield text


def pages():
    return {
        path: ast.parse(path.read_text("utf-8")) for path in FOLDER.rglob("*.py") if path.name not in UNSEEN
    }


def test_every_text_in_the_pages_is_marked():
    assert [(path.name, text) for path, tree in pages().items() for text in unmarked(tree)] == []


@pytest.mark.parametrize(
    "code",
    [
        'st.button("Save")',
        'st.button("save")',
        'hint(f"{count} more")',
        'facts({"Firm": name})',
        'notice("note", f"{name} is gone now.")',
        'html("<h1>Try a zone</h1>")',
    ],
)
def test_an_unmarked_text_is_found(code):
    assert list(unmarked(ast.parse(code)))


def test_every_text_in_the_scripts_is_marked():
    code = "".join(path.read_text("utf-8") for path in (FOLDER / "assets").glob("*.js"))
    texts = re.findall(r"""(?<!_\()["`]([A-Z][a-z][^"`\n]*)["`]""", re.sub("//.*", "", code))
    assert set(texts) <= set(FOR_PROGRAMS)


def test_nothing_is_translated_at_import():
    def calls(node):
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("_", "ngettext"):
            yield ast.unparse(node)
        for child in ast.iter_child_nodes(node):
            if not (isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and child in node.body):
                yield from calls(child)

    assert [call for tree in pages().values() for call in calls(tree)] == []


@pytest.mark.parametrize(
    ("cookie", "accepted", "default", "language"),
    [
        ("", "ko-KR,ko;q=0.9,en;q=0.8", "en", "ko"),
        ("", "en-GB,ko;q=0.5", "en", "en"),
        ("", "fr, KO;q=0.5", "en", "ko"),
        ("", "", "en", "en"),
        ("", "en-US", "ko", "ko"),
        ("en", "ko", "ko", "en"),
        ("klingon", "ko", "en", "ko"),
    ],
)
def test_the_switch_outranks_the_default_and_that_the_browser(cookie, accepted, default, language):
    assert browser_language({"geocordon-language": cookie}, accepted, default) == language
