"""Reads users' gazetteer files into layers, whoever published them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer.formats.boundaries import gis_layers
from geocordon.gis.gazetteer.formats.geonames import GeoNames
from geocordon.gis.gazetteer.formats.hierarchies import is_table, table_layers
from geocordon.gis.gazetteer.imports.layer import Layer, Options

_SHAPEFILE_PARTS = (".dbf", ".shx", ".prj", ".cpg", ".sbn", ".sbx", ".qix", ".qmd", ".xml")


def read_files(paths: Sequence[Path], country: str, options: Options) -> Iterator[Layer]:
    geonames = GeoNames(country)
    for path in paths:
        if not path.exists():
            raise GeocordonError(f"there is no file {path}")
    for path in paths:
        if _is_companion(path, paths) or geonames.read(path):
            continue
        layers = list((table_layers if is_table(path) else gis_layers)(path, country, options))
        if not layers:
            raise GeocordonError(f"{path} has no named units or towns of {country}")
        yield from layers
    yield from geonames.layers()


def _is_companion(path: Path, paths: Sequence[Path]) -> bool:
    """Tell whether the file is read along with another: a wildcard brings these in."""
    if path.suffix.lower() in _SHAPEFILE_PARTS:
        return any(other.suffix.lower() == ".shp" and path.name.startswith(other.stem) for other in paths)
    return len(paths) > 1 and path.stem.endswith("-metaData")
