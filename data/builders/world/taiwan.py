"""Taiwan, with its districts and townships as the post office spells them, and their postcodes."""

from geocordon.data.builders.china.sources import ADDRESS_DATA, GOOGLE
from geocordon.data.builders.records import Draft, Postcode, Unit
from geocordon.data.builders.world.assembly import assemble
from geocordon.data.builders.world.frame import read_frame
from geocordon.data.folding import fold

_CARDINALS = {"Central", "East", "North", "South", "West", "West Central"}
_OTHER_NAMES = {
    "KHH.QIANZHEN": ["Cianjhen"],
    "PEN.WANGAN": ["Wang'an Town"],
    "PIF.LIUQIU": ["Xiaoliuqiu"],
    "TTT.LANYU": ["Orchid Island"],
    "TTT.LUDAO": ["Green Island"],
}


def build() -> Draft:
    frame = read_frame("TW")
    frame.sources.append(ADDRESS_DATA)
    entries = GOOGLE.json("i18naddress/data/tw.json")
    postcodes = {}
    for key, entry in entries.items():
        if key.count("/") == 2:
            above = entries[key.rpartition("/")[0]]
            county = f"TW-{above['isoid']}" if above.get("isoid") else frame.child("TW", above["lname"])
            name, _, kind = entry["lname"].rpartition(" ")
            if county and kind in ("District", "Township", "City"):
                code = f"{county[3:]}.{fold(name).upper()}"
                name = entry["lname"] if name in _CARDINALS else name
                frame.add(
                    Unit(code, 2, county, name, kind.lower(), entry["key"], list(_OTHER_NAMES.get(code, ())))
                )
                postcodes[code] = entry.get("zip") or above["zip"]
    frame.narrow(lambda town, _: frame.child("TW", town.divisions[-1].name))
    frame.narrow(lambda town, county: frame.child(county, town.name))
    draft = assemble(frame)
    draft.postcodes = [
        Postcode(postcode, code, frame.units[code].spot) for code, postcode in postcodes.items()
    ]
    return draft
