"""Whose a line is: by its id, if its name and address bear that out, and else by those."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from rapidfuzz import fuzz

from geocordon.classifier.matcher.inference import THRESHOLD
from geocordon.classifier.matcher.records import Record
from geocordon.gis.database import Database
from geocordon.gis.language import N_
from geocordon.gis.matching.firms import Firm, Registered, compared, sites_by_id
from geocordon.gis.matching.lines import FLAGS
from geocordon.gis.matching.searching import Directory, Found
from geocordon.gis.progress import Progress
from geocordon.gis.registers.locations import location_key
from geocordon.gis.resolver import Verifier
from geocordon.gis.resolver.pipeline import stated_country
from geocordon.gis.resolver.result import Candidate
from geocordon.gis.said import joined, said

_SITES_COMPARED = 4  # of one firm


class Maker(NamedTuple):
    """What a line says of its maker."""

    name: str
    address: str
    country: str = ""
    id: str = ""


class Identity(NamedTuple):
    found: Found  # the firm that the name and address bear out
    sites: Sequence[Registered] = ()  # of the declared id, or else of that firm; the one that is meant first
    faults: tuple[str, ...] = ()  # the FLAGS that set the id against the rest of the line
    places: Sequence[Candidate] | None = None  # of the declared address; None if the firm's site says it all
    is_placed: bool = True  # false if there is no address, or none in any country

    @property
    def firm(self) -> Firm | None:
        return self.sites[0].firm if self.sites else None

    @property
    def country(self) -> str:
        if self.places:
            return self.places[0].country
        return self.sites[0].record.country if self.sites else ""

    @property
    def declared(self) -> list[Firm]:
        """The firms with the declared id, but for the one that is borne out. Registers may share an id."""
        owner = self.found.firm and self.found.firm.owner
        return list({each.firm.owner: each.firm for each in self.sites if each.firm.owner != owner}.values())

    def flags(self, day: date | None) -> tuple[str, ...]:
        if not self.sites:
            return self.faults or ("unmatched",)
        expires = self.sites[0].expires
        is_expired = bool(day and expires and expires < day)
        is_absent = self.sites[0].is_screened and all(each.presence != "present" for each in self.sites)
        return (*self.faults, *["expired"] * is_expired, *["absent"] * is_absent)

    def note(self, declared_id: str, flags: Sequence[str]) -> str:
        values: dict[str, object] = {"id": declared_id}
        if self.sites:
            values |= self.sites[0].firm._asdict() | {"expires": self.sites[0].expires}
            values |= {"id": declared_id} if "unknown_id" in flags else {}
        notes = [said(FLAGS[flag], **values) for flag in flags if flag != "unmatched"]
        if self.found.firm not in (None, self.firm):
            notes.append(said(N_("The name and address are those of {firm}"), firm=self.found.firm))
        return joined(". ", [*notes, self.found.note])


class _Fit(NamedTuple):
    has_name: bool
    has_address: bool
    score: float


class Identifier:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.verifier, self.directory = Verifier(database), Directory(database)

    def identify(
        self, makers: Sequence[Maker], versions: dict[str, int], progress: Progress
    ) -> list[Identity]:
        """`versions` are those of the registers to look in."""
        sites = sites_by_id(self._database, {each.id for each in makers} - {""}, versions)
        known = {each: found for each in makers if (found := _as_registered(each, sites.get(each.id, [])))}
        rest = [each for each in makers if each not in known]
        records, places = read_makers(self.verifier, rest, progress)
        fits = _fits(rest, records, [sites.get(each.id, []) for each in rest], progress)
        unsettled = [at for at, (_, faults, _) in enumerate(fits) if faults or not rest[at].id]
        searched = self.directory.search([records[at] for at in unsettled], versions, progress)
        by_search = dict(zip(unsettled, searched, strict=True))
        sites |= sites_by_id(self._database, {each.firm.id for each in searched if each.firm}, versions)
        for at, (maker, (own, faults, score)) in enumerate(zip(rest, fits, strict=True)):
            best = by_search[at] if at in by_search else Found(own[0].firm, score, "", ())
            if own:
                best = best._replace(score=score)
            elif best.firm:
                own = _led_by(best.firm, sites[best.firm.id])
            is_borne_out = bool(own) and own[0].firm == best.firm and not best.note
            is_told = is_borne_out and (not maker.address or _says_no_more(records[at], places[at], own[0]))
            is_placed = is_told or bool(maker.address and places[at])
            known[maker] = Identity(best, own, faults, None if is_told else places[at], is_placed)
        return [known[each] for each in makers]


def read_makers(
    verifier: Verifier, makers: Sequence[Maker], progress: Progress
) -> tuple[list[Record], list[Sequence[Candidate]]]:
    """Return each as a record to compare, and the places where its address may be."""
    records: list[Record] = []
    places: list[Sequence[Candidate]] = []
    verified = verifier.verify_many([each[1:3] for each in makers], progress=progress) if makers else ()
    for each, found in zip(makers, verified, strict=True):
        units = found.level1_code, found.level2_code, found.level3_code
        records.append(Record(each.name, each.address, found.country_code, units))
        places.append(found.candidates)
    return records, places


def _says_no_more(record: Record, places: Sequence[Candidate], site: Registered) -> bool:
    """Whether an address that is the site's names no unit but those that the site is surely in."""
    has_its_units = all(
        ours in ("", theirs) for ours, theirs in zip(record.units, site.record.units, strict=False)
    )
    if site.record.units and record.units[0] and record.country == site.record.country and has_its_units:
        return True
    return site.location_key == location_key(places)


def _as_registered(maker: Maker, sites: list[Registered]) -> Identity | None:
    """Most lines with an id repeat the register, and need no model."""
    name, address = _plain(maker.name), _plain(maker.address)
    for site in sites:
        is_same = name in ("", _plain(site.firm.name)) and address in ("", _plain(site.firm.address))
        if is_same and site.is_screened and _is_in_country(maker, site):
            own = _led_by(site.firm, sites) if name or address else sites
            return Identity(Found(site.firm, 1.0, "", ()), own)
    return None


def _fits(
    makers: Sequence[Maker], records: Sequence[Record], sites: Sequence[list[Registered]], progress: Progress
) -> list[tuple[Sequence[Registered], tuple[str, ...], float]]:
    """Return for each the sites of its id, what is amiss with the one that fits best, and its score."""
    pairs = [(at, site) for at, own in enumerate(sites) for site in _likeliest(makers[at], own)]
    best: dict[int, tuple[_Fit, Registered]] = {}
    likenesses = compared([(records[at], site.record) for at, site in pairs], progress)
    for (at, site), likeness in zip(pairs, likenesses, strict=True):
        maker = makers[at]
        has_name = not maker.name or likeness.name >= THRESHOLD
        has_address = _is_in_country(maker, site) and (not maker.address or likeness.site > THRESHOLD)
        fit = _Fit(has_name, has_address, likeness.score if maker.name else likeness.site)
        if at not in best or fit > best[at][0]:
            best[at] = fit, site
    fits: list[tuple[Sequence[Registered], tuple[str, ...], float]] = []
    for at, (maker, own) in enumerate(zip(makers, sites, strict=True)):
        if at in best:
            fit, site = best[at]
            faults = ("other_name",) * (not fit.has_name) + ("other_address",) * (not fit.has_address)
            fits.append((_led_by(site.firm, own), faults, round(fit.score, 3)))
        else:
            fits.append((own, ("removed",) if own else ("unknown_id",) * bool(maker.id), 0.0))
    return fits


def _likeliest(maker: Maker, sites: list[Registered]) -> list[Registered]:
    screened = [each for each in sites if each.is_screened]
    typed = _plain(f"{maker.name} {maker.address}")
    screened.sort(key=lambda each: -fuzz.ratio(typed, _plain(f"{each.firm.name} {each.firm.address}")))
    return screened[:_SITES_COMPARED]


def _led_by(firm: Firm, sites: list[Registered]) -> list[Registered]:
    own = [each for each in sites if each.firm.owner == firm.owner]
    return sorted(own, key=lambda each: each.firm.site_key != firm.site_key)


def _is_in_country(maker: Maker, site: Registered) -> bool:
    stated = stated_country(maker.country)
    return not (stated and site.record.country) or stated == site.record.country


def _plain(text: str) -> str:
    return " ".join(text.casefold().replace(",", " ").split())
