import os
import subprocess
import sys
from pathlib import Path

REGISTER = Path(__file__).parents[2] / "examples" / "register.csv"
COMMAND = """
import sys
sys.modules["fcntl"] = sys.modules["pwd"] = None  # as on Windows, which has neither
from geocordon.cli.main import main
main()
"""


def test_commands_on_the_users_own_server_need_neither_fcntl_nor_pwd(database, tmp_path):
    def run(*arguments):
        command = [sys.executable, "-c", COMMAND, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"USERNAME": "gis"})
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert "incident" in run("--help")
    run("register", "import", REGISTER)
    run("screen", "--region", "JP-07", "--output", tmp_path / "list.csv")
    assert "Fukushima" in (tmp_path / "list.csv").read_text(encoding="utf-8-sig")
