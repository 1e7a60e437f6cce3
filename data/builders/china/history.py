"""What became of China's former prefectures and counties."""

from collections import Counter, defaultdict
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from geocordon.data.builders.china.divisions import PROVINCES, new_unit, province_of, region_of
from geocordon.data.builders.china.names import read_name
from geocordon.data.builders.china.sources import QUHUA
from geocordon.data.builders.tables import listed, read_rows
from geocordon.data.folding import fold
from geocordon.data.records import Unit

# The source compares each year's codes with the last's, and is misled by the reshuffles of early years.
_SINCE = 1985
_RELIABLE_SINCE = 1997
_SAME_TERRITORY = {"更名", "同名改码", "撤县设市", "撤地设市", "撤县设区", "撤市设区", "撤旗设区"}
# "Suburb", "Town" and the like say nothing of where a firm is.
_GENERIC = {
    "郊区",
    "城区",
    "市区",
    "矿区",
    "新区",
    "市郊区",
    "东区",
    "西区",
    "南区",
    "北区",
    "市中区",
    "东市区",
    "中市区",
    "西市区",
    "新城区",
}


class Change(NamedTuple):
    year: int
    code: str
    native_name: str
    change: str  # renamed, retired, split or ignored
    successors: list[str]
    new_name: str = ""


def add_history(units: dict[str, Unit], changes: list[Change]) -> None:
    """Add former names and codes to today's units, and add the retired ones."""
    fates: dict[str, list[tuple[int, Unit]]] = defaultdict(list)  # of each code, the latest first
    taken = {code for unit in units.values() for code in (unit.code, *unit.other_codes)}
    living = {(code, fold(u.name)) for u in units.values() for code in (province_of(u.code), region_of(u))}
    for change in sorted(changes, reverse=True):
        found = [unit for code in change.successors if (unit := _holder(code, change.year, fates, units))]
        if change.new_name and not any(_was_called(unit, change.new_name) for unit in found):
            continue  # the successor's code has passed to another unit, in a change that the source lacks
        if change.change == "renamed" and found:
            _rename(found[0], change, units, taken, living)
            fates[change.code].append((change.year, found[0]))
        elif found:
            heirs = dict.fromkeys(units[code] for unit in found for code in unit.successors or [unit.code])
            unit = _retire(change, list(heirs), units, taken)
            if change.change == "retired":
                fates[change.code].append((change.year, unit))
            if change.native_name not in _GENERIC or change.year > 2017:
                units[unit.code] = unit
        taken.add(change.code)


def _holder(
    code: str, year: int, fates: dict[str, list[tuple[int, Unit]]], units: dict[str, Unit]
) -> Unit | None:
    """Return the unit, retired or not, that had a code just after a year. Codes have been reused."""
    later = [unit for ended, unit in fates[code] if ended > year]
    return later[-1] if later else units.get(code)


def _was_called(unit: Unit, native: str) -> bool:
    return any(name[0] == native[0] for name in (unit.native_name, *unit.former_names))


def _rename(
    unit: Unit, change: Change, units: dict[str, Unit], taken: set[str], living: set[tuple[str, str]]
) -> None:
    if change.code not in taken:
        unit.other_codes.append(change.code)
    if change.native_name not in _GENERIC:
        former = new_unit(change.code, unit.level, "", change.native_name)
        _mark_namesake(former, units[unit.parent_code or ""])
        unit.former_names.append(former.native_name)
        # Huiyang was Huizhou's name, but whoever writes it means today's district.
        if (unit.parent_code, fold(former.name)) not in living:
            unit.former_names += [former.name, *former.aliases]


def _retire(change: Change, heirs: list[Unit], units: dict[str, Unit], taken: set[str]) -> Unit:
    code = f"{change.code}-{change.year}" if change.code in taken else change.code
    level = 2 if change.code.endswith("00") else 3
    parent = PROVINCES[change.code[:2]] if level == 2 else heirs[0].parent_code or ""
    unit = new_unit(code, level, parent, change.native_name)
    _mark_namesake(unit, units[parent])
    unit.retired, unit.successors = date(change.year, 12, 31), [heir.code for heir in heirs]
    return unit


def _mark_namesake(former: Unit, parent: Unit) -> None:
    """Keep Shaoxing County, now Keqiao, from claiming every address in Shaoxing."""
    if read_name(former.native_name).stem == read_name(parent.native_name).stem:
        former.aliases = [f"{former.name} Xian"] if former.kind == "county" else []
        former.name = f"{former.name} {former.kind.title()}"


def read_changes() -> list[Change]:
    own = [
        Change(int(row["year"]), row["code"], row["native_name"], row["change"], listed(row["successors"]))
        for row in read_rows(Path(__file__).parent / "changes.tsv")
    ]
    replaced = {(change.year, change.code) for change in own}
    events = [e for e in QUHUA.json("data/historical_changes_v1.json")["events"] if e["year"] >= _SINCE]
    found = [change for change in _from_events(events) if (change.year, change.code) not in replaced]
    return found + [change for change in own if change.change != "ignored"]


def _from_events(events: list[dict[str, Any]]) -> list[Change]:
    def code(event: dict[str, Any], side: str) -> str:
        return str((event.get(side) or {}).get("code") or "")[:6]

    created = {(event["year"], code(event, "new")) for event in events if event["type"] == "新设"}
    feeders = Counter((event["year"], code(event, "new")) for event in events if code(event, "old"))
    changes = []
    for event in events:
        year, old, new = event["year"], code(event, "old"), code(event, "new")
        if old[:2] not in PROVINCES or not new or old.endswith("00") != new.endswith("00"):
            continue  # a county that became a prefecture lives on in the prefecture's name
        if old[:2] != new[:2] and new[:2] != "50":
            continue  # the source took a namesake in another province for the successor
        sole_heir = (year, new) in created and feeders[year, new] == 1
        if year < _RELIABLE_SINCE and not _is_plain_renaming(event):
            continue
        if event["type"] in _SAME_TERRITORY or (event["type"] == "撤销" and sole_heir):
            changes.append(Change(year, old, event["old"]["name"], "renamed", [new], event["new"]["name"]))
        elif event["type"] == "撤销":
            changes.append(Change(year, old, event["old"]["name"], "retired", [new]))
    return changes


def _is_plain_renaming(event: dict[str, Any]) -> bool:
    """Tell whether a unit kept the first character of its name, as Jiao County did in becoming Jiaozhou."""
    return event["type"] in _SAME_TERRITORY and event["old"]["name"][0] == event["new"]["name"][0]
