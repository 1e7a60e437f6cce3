"""Reads GeoNames: a country's dump, its postcodes, and the lists of first- and second-order divisions."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain
from pathlib import Path

from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer.imports.layer import Feature, Layer, Parent

_DUMP = re.compile(r"\d+(\t[^\t]*){18}")
_POSTCODES = re.compile(r"[A-Z]{2}(\t[^\t]*){11}")
_DIVISIONS = re.compile(r"[A-Z]{2}(\.[^\t.]+){1,2}(\t[^\t]*){2}\t\d+")
_UNIT_LEVELS = {"ADM1": 1, "ADM2": 2, "ADM3": 3}
_NO_TOWN = {"PPLH", "PPLQ", "PPLW", "PPLCH"}  # former, abandoned or destroyed

Codes = tuple[str, ...]


class GeoNames:
    """Gathers all the files first, since rows name their parents only by codes that other files explain."""

    def __init__(self, country: str) -> None:
        self._country = country
        self._divisions: dict[Codes, str] = {}
        self._found: dict[tuple[str, str, int | None], list[tuple[Feature, Codes]]] = defaultdict(list)

    def read(self, path: Path) -> bool:
        """Take in the file, or return False if it is not one of GeoNames'."""
        with ExitStack() as stack:
            lines = _lines(path, stack)
            first = next(lines, "")
            readers = ((_DUMP, self._dump), (_POSTCODES, self._postcode), (_DIVISIONS, self._division))
            if not (reader := next((read for form, read in readers if form.fullmatch(first)), None)):
                return False
            kept = False
            for number, line in enumerate(chain([first], lines), 1):
                try:
                    kept |= bool(line) and reader(path.name, line.split("\t"))
                except ValueError:
                    raise GeocordonError(f"line {number:,} of {path} is not in GeoNames' format") from None
        if not kept:
            raise GeocordonError(f"{path} has no units, towns or postcodes of {self._country}")
        return True

    def layers(self) -> Iterator[Layer]:
        for (name, content, level), found in self._found.items():
            features = [replace(own, parents=own.parents or self._parents(codes)) for own, codes in found]
            title = f"{name}, level {level}" if level else name
            yield Layer(title, content, level, features, licence="CC BY 4.0", attribution="GeoNames")

    def _parents(self, codes: Codes) -> list[Parent]:
        above = ((level, self._divisions.get(codes[:level])) for level in range(1, len(codes) + 1))
        return [Parent(level, name, "") for level, name in above if name]

    def _dump(self, title: str, cells: list[str]) -> bool:
        _, name, _, others, lat, lon, group, kind, country, _, *codes, _, population, _, _, _, _ = cells
        if country != self._country or not (kind in _UNIT_LEVELS or (group == "P" and kind not in _NO_TOWN)):
            return False
        # Airport codes and initials are among the alternate names.
        aliases = [
            alias for alias in others.split(",") if not alias.isascii() or alias[3:] != alias[3:].upper()
        ]
        found = Feature(
            name, aliases, lat=float(lat), lon=float(lon), population=int(population or 0) or None
        )
        if level := _UNIT_LEVELS.get(kind):
            self._add_division(title, found, tuple(codes[:level]))
        else:
            self._found[title, "places", None].append((found, tuple(codes)))
        return True

    def _postcode(self, title: str, cells: list[str]) -> bool:
        country, postcode, _, first, _, second, _, third, _, lat, lon, _ = cells
        if country == self._country:
            parents = [
                Parent(level, name, "") for level, name in enumerate((first, second, third), 1) if name
            ]
            point = (float(lat), float(lon)) if lat and lon else (None, None)
            found = Feature(postcode, parents=parents, lat=point[0], lon=point[1])
            self._found[title, "postcodes", None].append((found, ()))
        return country == self._country

    def _division(self, title: str, cells: list[str]) -> bool:
        code, name, plain_name, _ = cells
        country, *codes = code.split(".")
        if country == self._country:
            self._add_division(title, Feature(name, [plain_name]), tuple(codes))
        return country == self._country

    def _add_division(self, title: str, division: Feature, codes: Codes) -> None:
        self._divisions[codes] = division.name
        self._found[title, "names", len(codes)].append((division, codes[:-1]))


def _lines(path: Path, stack: ExitStack) -> Iterator[str]:
    """Yield the lines of a text file, or of the one in a ZIP. Other files have none."""
    try:
        if path.suffix.lower() == ".zip":
            archive = stack.enter_context(zipfile.ZipFile(path))
            names = [name for name in archive.namelist() if name.lower() != "readme.txt"]
            if len(names) != 1 or not names[0].endswith(".txt"):
                return
            file = stack.enter_context(archive.open(names[0]))
        elif path.suffix.lower() in (".txt", ".tsv"):
            file = stack.enter_context(path.open("rb"))
        else:
            return
        for line in io.TextIOWrapper(file, "utf-8-sig", errors="replace"):
            yield line.rstrip("\n").replace("\0", "")
    except zipfile.BadZipFile as error:
        raise GeocordonError(f"cannot read {path}: {error}") from None
