"""The forms in which a unit's or a place's name is written, for addresses and for zones alike."""

from collections.abc import Mapping
from typing import Any

from geocordon.data.folding import fold
from geocordon.data.spelling import Spelling


class Naming:
    """How a written name relates to the thing that it names. An enum's members are slow to reach."""

    NAME = 0
    WITH_TYPE = 1
    ALIAS = 2
    ABBREVIATION = 3
    FORMER_NAME = 4
    RESPELLING = 5
    SHORTENED = 6
    FORMER_PARENT = 7  # the unit that this one was moved out of


def names_of(row: Mapping[str, Any], spelling: Spelling, is_unit: bool) -> dict[str, int]:
    """Return each folded name of a unit or place; where two fold alike, the stronger naming stays."""
    name, native = fold(row["name"]), fold(row["native_name"] or "")
    names = {fold(alias): Naming.ALIAS for alias in row["aliases"] or ()}
    if is_unit:
        names = (
            dict.fromkeys(spelling.respellings(name), Naming.RESPELLING)
            | {fold(short): Naming.ABBREVIATION for short in row["abbreviations"] or ()}
            | {fold(former): Naming.FORMER_NAME for former in row["former_names"] or ()}
            | names
        )
        if row["level"] == 1:
            names.setdefault(name.removesuffix("city"), Naming.ALIAS)
    if len(native) > 2 and native[-1] in spelling.types_after:
        names[native[:-1]] = Naming.NAME
    names[native] = Naming.NAME if native.isascii() else Naming.WITH_TYPE
    names[name] = Naming.NAME
    if not is_unit or row["level"] == 3:
        names.setdefault(spelling.optional_ending.sub("", name), Naming.SHORTENED)
    return {name: naming for name, naming in names.items() if len(name) > 1 and not name.isdigit()}
