"""Administrative dong, which cut across the legal dong and are written in addresses just as often."""

import re
from collections import defaultdict
from collections.abc import Iterator

from geocordon.data.builders.korea.areas import Area
from geocordon.data.builders.korea.places import place
from geocordon.data.builders.overture import Named
from geocordon.data.records import Place, Unit

_DONG = re.compile(r"([가-힣]+?)(?:제?\d+)?동")
_WITHOUT_ISO_CODE = ("KR-29", "KR-46")  # Overture has Gwangju and Jeollanam-do as one region


def administrative_dong(
    rows: list[Named], units: dict[str, Unit], holders: dict[Area, Unit]
) -> Iterator[Place]:
    """Place each in its district only, since 잠실4동 need not lie in the legal 잠실동."""
    by_id = {row.id: row for row in rows}
    todays = {(unit.parent_code, unit.native_name): unit for unit in units.values() if not unit.retired}
    legal = defaultdict(list)
    for area, holder in holders.items():
        legal[holder.parent_code, area.native_name].append(holder)

    def unit_of(row: Named | None) -> Unit | None:
        if row is None or row.subtype == "region":
            return units.get(row.region or "") if row else None
        if row.subtype == "county":
            parents = [row.region] if row.region else list(_WITHOUT_ISO_CODE)
        else:
            parents = [parent.code] if (parent := unit_of(by_id.get(row.parent_id or ""))) else []
        return next(filter(None, (todays.get((code, row.name_primary)) for code in parents)), None)

    found = set()
    for row in rows:
        if (dong := _DONG.fullmatch(row.name_primary)) and (unit := unit_of(by_id.get(row.parent_id or ""))):
            city = unit.parent_code if unit.level == 3 else unit.code
            if not legal[city, dong[0]]:
                general_gu = [holder for holder in legal[city, f"{dong[1]}동"] if holder.kind == "gu"]
                found.add(
                    (dong[0], (general_gu[0] if unit.level == 2 and len(general_gu) == 1 else unit).code)
                )
    return (place(native, code) for native, code in sorted(found))
