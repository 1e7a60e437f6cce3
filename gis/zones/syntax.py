"""Zones as people write them, in a command's options or a TOML table."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from geocordon.gis.database import Database
from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer.catalogue import known_country
from geocordon.gis.language import _
from geocordon.gis.progress import Progress, silent
from geocordon.gis.zones.areas import read_area
from geocordon.gis.zones.expression import MAX_DEPTH, Circle, Exclusion, Intersection, Ring, Zone, union
from geocordon.gis.zones.plumes import above
from geocordon.gis.zones.regions import bordering, read_notice_file, region, regions
from geocordon.gis.zones.surroundings import Stretch, around
from geocordon.gis.zones.telling import Tell, untold

PARTS = ("region", "regions", "circle", "ring", "area", "around", "above", "bordering")
KEYS = (*PARTS, "any", "within", "except", "country")

_NUMBER = r"[+-]?(?:\d+\.?\d*|\.\d+)"
_FIELDS = (
    re.compile(rf"({_NUMBER})°?([ns]?)"),
    re.compile(rf"({_NUMBER})°?([ew]?)"),
    *[re.compile(rf"({_NUMBER})(km)?")] * 2,
)


def build_zone(
    database: Database,
    spec: Mapping[str, object],
    folder: Path = Path(),
    progress: Progress = silent,
    *,
    base: Zone | None = None,
    tell: Tell = untold,
) -> Zone:
    """Return the union of `base` and the parts, cut to `within`, without `except`.

    Files are relative to `folder`. `tell` hears what each name and column was taken for.
    """

    def build(spec: object, depth: int, countries: list[str], base: Zone | None = None) -> Zone:
        if depth > MAX_DEPTH:
            raise GeocordonError(
                _("a zone may have at most {max_depth} levels of nesting", max_depth=MAX_DEPTH)
            )
        if not isinstance(spec, Mapping):
            raise GeocordonError(_('a zone is a table, such as { region = "JP-07" }'))
        if unknown := [key for key in spec if key not in KEYS]:
            raise GeocordonError(
                _("a zone has no setting {unknown}; it has {keys}", unknown=unknown[0], keys=", ".join(KEYS))
            )
        countries = [known_country(name) for name in _texts(spec, "country")] or countries
        parts: list[Zone] = [base] if base else []
        parts += [region(database, name, progress, countries) for name in _texts(spec, "region")]
        for name in _texts(spec, "regions"):
            parts.append(regions(database, read_notice_file(folder / name), countries, progress, tell))
        parts += map(parse_circle, _texts(spec, "circle"))
        parts += map(parse_ring, _texts(spec, "ring"))
        parts += [read_area(folder / name) for name in _texts(spec, "area")]
        for name, km, stretch in map(parse_around, _texts(spec, "around")):
            parts.append(around(database, folder / name, km, stretch, tell))
        for name, threshold, field in map(parse_above, _texts(spec, "above")):
            parts.append(above(folder / name, threshold, field))
        if homes := [region(database, name, progress, countries) for name in _texts(spec, "bordering")]:
            parts.append(bordering(database, homes, progress))
        parts += [build(part, depth + 1, countries) for part in _items(spec, "any")]
        if not parts:
            raise GeocordonError(_("a zone needs at least one region, circle, ring or area"))
        zone = union(*parts)
        if len(_items(spec, "within")) > 1:
            raise GeocordonError(
                _(
                    "a list of zones under within could mean any of them or all of them; for any, write them"
                    " in one table, and for all, give the first a within of its own"
                )
            )
        if limits := [build(part, depth + 1, countries) for part in _items(spec, "within")]:
            zone = Intersection((zone, *limits))
        if holes := [build(part, depth + 1, countries) for part in _items(spec, "except")]:
            zone = Exclusion(zone, union(*holes))
        return zone

    return build(spec, 1, [], base)


def parse_circle(text: str) -> Circle:
    lat, lon, km = _numbers(text, _("circle"), "LAT,LON,KM", "37.4214,141.0325,30")
    return Circle(lat, lon, km)


def parse_ring(text: str) -> Circle | Ring:
    lat, lon, inner_km, outer_km = _numbers(
        text, _("ring"), "LAT,LON,INNER_KM,OUTER_KM", "37.4214,141.0325,20,30"
    )
    return Ring(lat, lon, inner_km, outer_km) if inner_km else Circle(lat, lon, outer_km)


def parse_around(text: str) -> tuple[str, float, Stretch | None]:
    """Read FILE,KM, or FILE,KM,LAT,LON,LAT,LON for the stretch of a line between two points."""
    found = re.fullmatch(
        rf"(.+?\.[A-Za-z]\w*)\s*,\s*({_NUMBER})\s*(?:km)?\s*((?:,\s*{_NUMBER}\s*){{4}})?", text[:2000]
    )
    if not found:
        raise GeocordonError(
            _(
                'around takes FILE,KM, such as farms.csv,3, or FILE,KM,LAT,LON,LAT,LON, not "{text}"',
                text=text[-80:],
            )
        )
    ends = [float(number) for number in re.findall(_NUMBER, found[3] or "")]
    return found[1], float(found[2]), ((ends[0], ends[1]), (ends[2], ends[3])) if ends else None


def parse_stretch(first: str, last: str) -> Stretch:
    (lat, lon), (last_lat, last_lon) = (
        _numbers(end, _("stretch's end"), "LAT,LON", "50.67,17.92") for end in (first, last)
    )
    return (lat, lon), (last_lat, last_lon)


def parse_above(text: str) -> tuple[str, float, str]:
    """Read FILE,VALUE, or FILE,VALUE,FIELD where the file has several variables or columns."""
    value = rf"{_NUMBER}(?:[eE][+-]?\d{{1,2}})?"
    found = re.fullmatch(rf"(.+?\.[A-Za-z]\w*)\s*,\s*({value})\s*(?:,\s*([^\d\s,][^,]*))?", text[:2000])
    if not found:
        raise GeocordonError(
            _(
                'above takes FILE,VALUE, such as plume.tif,0.5, or FILE,VALUE,FIELD, not "{text}"',
                text=text[-80:],
            )
        )
    return found[1], float(found[2]), (found[3] or "").strip()


def _numbers(text: str, what: str, form: str, example: str) -> list[float]:
    plain = unicodedata.normalize("NFKC", text[:200]).lower().replace("\u2212", "-")
    fields = [
        "".join(field.split()) if len(re.findall(_NUMBER, field)) == 1 else "" for field in plain.split(",")
    ]
    found = [
        match for pattern, field in zip(_FIELDS, fields, strict=False) if (match := pattern.fullmatch(field))
    ]
    if len(text) > 200 or not len(found) == len(fields) == form.count(",") + 1:
        raise GeocordonError(
            _(
                'a {what} is {form}, such as {example}, not "{text}"',
                what=what,
                form=form,
                example=example,
                text=text[:60],
            )
        )
    if any(match[1].startswith("-") and match[2] in ("n", "e") for match in found):
        raise GeocordonError(_('"{text}" has a negative number that is said to be north or east', text=text))
    return [-abs(float(match[1])) if match[2] in ("s", "w") else float(match[1]) for match in found]


def _items(spec: Mapping[str, object], key: str) -> list[object]:
    value = spec.get(key, ())
    return list(value) if isinstance(value, list | tuple) else [value]


def _texts(spec: Mapping[str, object], key: str) -> list[str]:
    items = _items(spec, key)
    if not all(isinstance(item, str | Path) for item in items):
        raise GeocordonError(_("a zone's {key} is text in quotes, or a list of such texts", key=key))
    return list(map(str, items))
