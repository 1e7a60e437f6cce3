"""Tiny registers of made-up firms at real places."""

import csv

import pytest

from geocordon.gis.registers import absent_sites, confirm_absent, import_register, search_sites
from geocordon.gis.zones import VERDICTS, build_zone, screen

IWAKI = "3-1 Tatsumi, Iwaki-shi, Fukushima"
MITO = "2-8 Kasahara, Mito-shi, Ibaraki"
OTARU = "5-2 Ironai, Otaru-shi, Hokkaido"
NOWHERE = "Behind the old pier"
FUCHU = "Fuchu-shi"  # in Tokyo, or in Hiroshima
IN_IWAKI, IN_OTARU = (37.05, 140.88), (43.18, 140.98)


def firm(id, address, name=None, country="Japan", **more):
    return {"id": id, "name": name or f"Maker {id}", "address": address, "country": country, **more}


class Firms:
    def __init__(self, database, folder):
        self.database, self.folder = database, folder

    def write(self, *firms, file="firms.csv"):
        with (self.folder / file).open("w", encoding="utf-8", newline="") as stream:
            writer = csv.DictWriter(stream, dict.fromkeys(name for firm in firms for name in firm))
            writer.writeheader()
            writer.writerows(firms)
        return self.folder / file

    def load(self, *firms, file=None, **options):
        """Import into the register `firms`, or with `file` into whichever the import chooses."""
        options = options if file else {"name": "firms", **options}
        return import_register(self.database, self.write(*firms, file=file or "firms.csv"), **options)

    def confirm(self, name="firms"):
        return confirm_absent(self.database, name, [site.key for site in absent_sites(self.database, name)])

    def sites(self, id):
        return [site for site in search_sites(self.database, id) if site.id == id]

    def site(self, id):
        [site] = [site for site in self.sites(id) if site.presence != "former"][:1]
        return site

    def verdicts(self, **zone):
        rows = screen(self.database, build_zone(self.database, zone), verdicts=VERDICTS).rows
        return {row.id: row.verdict for row in rows}


@pytest.fixture
def firms(database, tmp_path):
    return Firms(database, tmp_path)
