"""Runs each page's sh, python and sql blocks in order, as a reader would."""

import re
import shlex
import shutil
from pathlib import Path

import psycopg
import pytest

from geocordon.gis.database import stop_server

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(sh|python|sql)\n(.*?)^```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\(([^)#:]*)(?:#([^)]+))?\)")
RUNNABLE = [page for page in PAGES if BLOCK.search(page.read_text(encoding="utf-8"))]


@pytest.fixture
def workplace(page, database, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    if "geocordon db stop" in page.read_text(encoding="utf-8"):  # not the server that the other tests use
        monkeypatch.setenv("GEOCORDON_HOME", str(tmp_path / "home"))
        monkeypatch.delenv("GEOCORDON_DATABASE_URL")
        yield
        stop_server()
    else:
        yield


@pytest.mark.usefixtures("workplace")
@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_what_the_page_shows_runs(page, database, run_command):
    names = {"__name__": "manual"}
    for language, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
        elif language == "sql":
            with psycopg.connect(database.url) as connection:
                connection.execute(code)
        else:
            for words in filter(
                None, (shlex.split(line, comments=True) for line in code.replace("\\\n", "").splitlines())
            ):
                assert words[0] == "geocordon", "fence other programs' commands as text"
                outcome = run_command(*words[1:])
                assert outcome.exit_code == 0, f"{shlex.join(words)}: {outcome.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in LINK.findall(page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
