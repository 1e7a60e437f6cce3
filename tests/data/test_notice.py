import re
from pathlib import Path

from geocordon.data import builders
from geocordon.data.builders.notice import NOTICE, current_notice


def test_the_notice_credits_every_source_of_every_pack():
    assert NOTICE.read_text(encoding="utf-8") == current_notice()


def test_the_notice_names_every_archive_that_a_builder_fetches():
    code = "".join(path.read_text(encoding="utf-8") for path in Path(builders.__file__).parent.rglob("*.py"))
    archives = re.findall(r'Archive\(\s*"\w+",\s*"([^"]+)",\s*"([^"]+)"', code)
    assert len(archives) > 10
    assert [
        name for name, version in archives if f"| {name} {version}" not in NOTICE.read_text("utf-8")
    ] == []
