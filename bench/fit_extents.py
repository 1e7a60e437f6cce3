"""Fit how far sites lie from their towns and postcodes, and write gis/registers/extents.toml.

    .venv/bin/python bench/fit_extents.py FILE... [--points POINTS.csv]

Each FILE has id, country and address, and the publisher's lat and lon; or else POINTS has those, by id.
An extent is cut to its unit, so only sites whose point is in a candidate's unit are measured.
"""

import argparse
import csv
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from scratch import scratch_database

from geocordon.gis.database import Database, run
from geocordon.gis.registers.extents import FITS, address_circle, evidence_of, fitted_radii, km_between
from geocordon.gis.resolver import Spot, Verifier

FEWEST_FOR_RADIUS = 50
FEWEST_FOR_EXTENT = 100
FEWEST_FOR_OWN_TAIL = 2000
WITHIN_RADIUS = 0.92
MARGIN = 1.06  # a sample's own tail is too short for the sites that it has not seen
HEADING = """# Written by bench/fit_extents.py. For a circle of r km in the gazetteer, 92 sites in 100 are
# within scale * r ** power km of its centre, and 999 in 1,000 within tail times that.
# With no tail, only the unit is trusted.

# A register's coordinate may be only a geocoder's point for the town. 99.5% of sites are this near theirs."""

# By country and evidence: the gazetteer's radius, and the site's distance from its centre.
Samples = dict[tuple[str, str], np.ndarray]


def read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def measure(database: Database, rows: list[dict[str, str]]) -> Samples:
    found = Verifier(database).verify_many([(row["address"], row["country"]) for row in rows])
    pairs = [
        (Spot(float(row["lat"]), float(row["lon"]), 0.0), candidate)
        for row, verification in zip(rows, found, strict=True)
        for candidate in verification.candidates[:1]
    ]
    lats, lons, kms = map(list, zip(*(point for point, _ in pairs), strict=True))
    units = [candidate.unit_key for _, candidate in pairs]
    with database.begin() as connection:
        held = run(connection, "registers/units_holding", units=units, lats=lats, lons=lons, kms=kms).all()
    samples = defaultdict(list)
    for point, candidate in (pairs[number] for (number,) in sorted(held)):
        sure = [support for support in candidate.supports if support.is_sure]
        # An address with a postcode also shows what its town alone would give.
        towns = [support for support in sure if evidence_of(support) == "town"]
        for kind, circle in set(filter(None, map(address_circle, (sure, towns)))):
            samples[candidate.country, kind].append((circle.radius_km, km_between(circle, point)))
    return {key: np.array(samples[key]) for key in sorted(samples)}


def fit(samples: Samples) -> dict[tuple[str, str], dict[str, float]]:
    fits, ratios = {}, {}
    for key, sample in samples.items():
        if len(sample) >= FEWEST_FOR_RADIUS:
            radii, distances = sample.T
            power = float(np.clip(np.polyfit(np.log(radii), np.log(distances + 0.1), 1)[0], 0.25, 1))
            scale = float(np.quantile(distances / radii**power, WITHIN_RADIUS, method="higher"))
            fits[key] = {"scale": round(scale, 2), "power": round(power, 2)}
            if len(sample) >= FEWEST_FOR_EXTENT:
                ratios[key] = distances / (scale * radii**power)
    # A few hundred sites cannot show 1 in 1,000. All countries together can, and their own only widen it.
    pooled = np.quantile(np.concatenate(list(ratios.values())), 0.998)
    for key, own in ratios.items():
        tail = np.quantile(own, 0.999)
        tail = tail if len(own) >= FEWEST_FOR_OWN_TAIL else max(tail, pooled)
        fits[key]["tail"] = round(float(tail) * MARGIN, 1)
    return fits


def beyond(fits: dict[tuple[str, str], dict[str, float]], samples: Samples) -> Counter[bool]:
    """Count the sites that have an extent, by whether they lie beyond it."""
    return Counter(
        distance > extent
        for key in fits.keys() & samples.keys()
        for radius, distance in samples[key].tolist()
        if (extent := fitted_radii(fits[key], radius)[1])
    )


def cross_validated(samples: Samples, folds: int = 5) -> Counter[bool]:
    total: Counter[bool] = Counter()
    for fold in range(folds):
        rest = {key: np.delete(sample, np.s_[fold::folds], axis=0) for key, sample in samples.items()}
        total += beyond(fit(rest), {key: sample[fold::folds] for key, sample in samples.items()})
    return total


def write(samples: Samples) -> None:
    towns = np.concatenate([sample[:, 1] for (_, kind), sample in samples.items() if kind == "town"])
    lines = [HEADING, f"coordinate_km = {np.ceil(np.quantile(towns, 0.995))}"]
    last = None
    for (country, kind), found in fit(samples).items():
        lines += [] if country == last else ["", f"[{country}]"]
        figures = ", ".join(f"{name} = {value}" for name, value in found.items())
        lines.append(f"{kind} = {{ {figures} }}  # {len(samples[country, kind]):,} sites")
        last = country
    FITS.write_text("\n".join(lines) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--points", type=Path)
    options = parser.parse_args()
    points = {row["id"]: row for row in read(options.points)} if options.points else {}
    rows = [row | points.get(row["id"], {}) for path in options.files for row in read(path)]
    sizes = Counter(row["country"] for row in rows if row.get("lat"))
    with scratch_database() as database:
        samples = measure(
            database, [row for row in rows if row.get("lat") and sizes[row["country"]] >= FEWEST_FOR_RADIUS]
        )
    write(samples)
    held_out = cross_validated(samples)
    print(f"Wrote {FITS}. Held out a fifth at a time, {held_out[True]} of {held_out.total():,} lie beyond.")


if __name__ == "__main__":
    main()
