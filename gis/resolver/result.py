"""What verifying an address gives."""

from typing import Literal, NamedTuple

Status = Literal["verified", "corrected", "ambiguous", "conflict", "unresolved"]


class Spot(NamedTuple):
    """A circle that very likely holds the site."""

    lat: float
    lon: float
    radius_km: float


class Support(NamedTuple):
    """A town, estate or postcode that the address names within a candidate."""

    kind: str  # the gazetteer's kind of place, or `postcode`, or `retired` for a retired unit
    name: str
    lat: float
    lon: float
    radius_km: float
    population: int  # 0 when unknown
    is_sure: bool  # false for a mended or weak name, and for a number that may be no postcode


class Candidate(NamedTuple):
    """One place where the site may be."""

    unit_key: int  # the deepest of today's units in the chain; the country's own when nothing is known
    former_key: int | None  # the retired unit that the address names
    probability: float
    chain: str  # Laoshan, Qingdao, Shandong, China
    spot: Spot | None  # from a town or postcode; None when only the unit is known
    supports: tuple[Support, ...] = ()
    country: str = ""  # the code of the country whose gazetteer has the unit


class Evidence(NamedTuple):
    name: str
    detail: str
    weight: float


class Reading(NamedTuple):
    """A chain that was considered, with the evidence that adds up to its score."""

    chain: str
    score: float
    probability: float
    evidence: tuple[Evidence, ...]


class Component(NamedTuple):
    """The words that name a level (0 is the country), and the level classifier's probability of it."""

    level: int
    text: str
    probability: float


class Verification(NamedTuple):
    """The fields up to `radius_km` are the columns that `verify` writes; text that is unknown is empty."""

    country_code: str
    level1: str
    level1_code: str
    level1_native: str
    level2: str
    level2_code: str
    level2_native: str
    level3: str
    level3_code: str
    level3_native: str
    postcode: str
    standard_address: str
    status: Status
    confidence: float
    quality_score: float
    lat: float | None
    lon: float | None
    radius_km: float | None
    candidates: tuple[Candidate, ...]  # likeliest first; none when there is no country
    notes: tuple[str, ...]  # corrections and doubts, in plain words
    components: tuple[Component, ...]
    readings: tuple[Reading, ...]  # only when an explanation was asked for


COLUMNS = Verification._fields[: Verification._fields.index("candidates")]

NOWHERE = Verification._make([*[""] * 12, "unresolved", 0.0, 0.0, None, None, None, (), (), (), ()])
