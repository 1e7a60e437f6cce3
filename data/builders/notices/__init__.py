"""The names by which notices call regions: their translations, their groups and their other ISO codes."""

from geocordon.data.builders.notices.groups import build_groups
from geocordon.data.builders.notices.translations import build_translations
from geocordon.data.builders.writing import write_table
from geocordon.data.pack import GROUPS, TRANSLATIONS, read_catalogue, read_pack

_COLUMNS = ["code", "level", "name", "kind", "native_name", "aliases", "other_codes", "retired"]


def write_names() -> None:
    """Write both tables for the packs as they now are."""
    units = {
        (country, unit["code"]): unit
        for country in read_catalogue()["country"].to_pylist()
        for unit in read_pack(country).units.select(_COLUMNS).to_pylist()
    }
    write_table("translations", build_translations(units), TRANSLATIONS)
    write_table("groups", build_groups(units), GROUPS)
