"""A register of fictional firms in real districts, made by `python -m geocordon.gis.demo.sample`."""

from pathlib import Path

REGISTER_FILE = Path(__file__).parent / "register.csv"
