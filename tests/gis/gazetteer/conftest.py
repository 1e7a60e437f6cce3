from types import SimpleNamespace

import geopandas
import pytest
from shapely import box, from_wkb
from sqlalchemy import text

from geocordon.gis.gazetteer import load_countries


@pytest.fixture
def write_layer(tmp_path):
    """Gives a function that writes rows, each with `bounds` or a `geometry`, as a GIS file."""

    def write(name, *rows, crs=None, **options):
        shapes = [row["geometry"] if "geometry" in row else box(*row["bounds"]) for row in rows]
        cells = [{key: row[key] for key in row if key not in ("bounds", "geometry")} for row in rows]
        frame = geopandas.GeoDataFrame(cells, geometry=shapes, crs=4326)
        frame = frame.set_geometry(frame.geometry.to_crs(crs)) if crs else frame
        path = tmp_path / name
        frame.to_parquet(path) if path.suffix == ".parquet" else frame.to_file(path, **options)
        return path

    return write


@pytest.fixture
def units(world):
    """Gives a function that returns Iceland's units by chain, as the database now has them."""

    def read():
        statement = """
            SELECT replace(chain, ', Iceland', '') AS chain, key, code, level, kind, native_name, aliases,
                other_codes, retired, tolerance_m, boundary_origin, ST_AsBinary(boundary) AS boundary,
                ARRAY(SELECT name FROM geocordon.unit h WHERE key = ANY(unit.successors) ORDER BY 1) AS heirs
            FROM geocordon.unit WHERE country = 'IS'
        """
        load_countries(world, ["IS"])
        with world.begin() as connection:
            rows = connection.execute(text(statement)).mappings().all()
        return {row["chain"]: SimpleNamespace(**row, shape=from_wkb(row["boundary"])) for row in rows}

    return read
