"""Settling an address's country: the one stated, one that it names, or one that its towns suggest."""

from math import exp
from typing import NamedTuple

import numpy as np

from geocordon.data.countries import NAMES, TWINS
from geocordon.data.pack import unit_key
from geocordon.data.spelling import spelling_for
from geocordon.gis.resolver.arrays import Array, among, greatest, marked, split
from geocordon.gis.resolver.index.tables import ABROAD
from geocordon.gis.resolver.merging import merged
from geocordon.gis.resolver.ranking.chains import Ranking
from geocordon.gis.resolver.ranking.leftovers import explained
from geocordon.gis.resolver.result import NOWHERE, Candidate, Verification
from geocordon.gis.resolver.weights import COUNTRIES, DECISION, LEFTOVERS

_MOST_SUGGESTED = 16
_TELLING_POSTCODES = ("BR", "CA", "GB", "JP", "PL", "PT")  # by their letters, or the place of their hyphen


class Option(NamedTuple):
    """An address, read as one of some country."""

    result: Verification
    lead: float  # of its best chain over the bare country
    parts: int  # the names and the postcode that agree
    is_plain: bool  # it has two clues that are spelt rightly, or one that is a whole field
    has_name: bool  # some chain has such a field
    names_country: bool
    has_postcode: bool  # that may be any country's
    abroad: tuple[str, ...]  # the other countries that it names

    @property
    def is_weak(self) -> bool:
        return bool(self.lead < COUNTRIES.weak_at_home) or (self.parts < 2 and not self.has_name)

    @property
    def score(self) -> float:
        """For a country that only the address speaks for."""
        if self.names_country:
            return float(self.lead + COUNTRIES.named)
        doubt = COUNTRIES.lone_name + COUNTRIES.foreign_postcode * self.has_postcode
        return float(self.lead + COUNTRIES.unnamed + doubt * (self.parts < 2))


def as_options(ranking: Ranking, results: list[Verification]) -> list[Option]:
    clues, words, size = ranking.clues, ranking.words, ranking.size
    named = clues[(clues.rank == ABROAD) & clues.is_plain & (clues.weight > 0)]
    named = named[explained(ranking)[named.start] == 0]
    named = named[named.row.argsort(kind="stable")]
    is_plain, is_plain_chain = _plain(ranking)
    leads = ranking.scores[ranking.best] - ranking.scores[ranking.roots]
    is_telling = np.array([not written.isdigit() for written in ranking.numbers.written], bool)
    has_own_postcode = marked(ranking.numbers.row[is_telling & ranking.numbers.exists], size)
    columns = (
        leads,
        ranking.parts[ranking.best],
        is_plain_chain[ranking.best] & (leads >= COUNTRIES.plain),
        marked(clues.row[is_plain & (clues.rank < ABROAD) & (clues.weight > 0)], size),
        ranking.total(clues.rank[ranking.uses.clue] == 0)[ranking.best] > 0,
        (greatest(words.row[:-1], words.postcode[:-1], size) > 0.5) & ~has_own_postcode,
    )
    abroad = split(named.row, ranking.index.labels[named.label], size)
    return list(map(Option, results, *(column.tolist() for column in columns), abroad, strict=True))


def _plain(ranking: Ranking) -> tuple[Array, Array]:
    """Mark the clues that are whole fields, spelt rightly, and the chains with one, or two lesser clues."""
    clues, words = ranking.clues, ranking.words
    is_whole = (clues.is_field & (words.letters(clues.start, clues.end) > 3)) | ~words.is_latin[clues.start]
    is_sure = clues.is_plain & ~clues.is_mended & (clues.rank > 0)
    is_sure &= ~among(clues.start, clues.start[clues.rank == ABROAD])  # Luxembourg is no quarter of Paris
    counts = ranking.total((is_sure * (1 + is_whole))[ranking.uses.clue], ranking.uses.repeats < 0)
    return is_sure & is_whole, counts > 1


def suggested(world: Ranking, are_stated: list[bool]) -> list[list[str]]:
    """Return the countries in which each address is worth reading, the likeliest first."""
    chains = world.chains
    leads = world.scores - world.scores[world.roots][chains.row]
    needed = np.where(are_stated, COUNTRIES.worth_a_look_abroad, COUNTRIES.worth_a_look)[chains.row]
    # Against a stated country, one doubtful name would not stay, so it is not worth the work.
    may_stay = _plain(world)[1] | (world.parts > 1) | ~np.array(are_stated)[chains.row]
    found = np.flatnonzero((leads >= needed) & (chains.unit > 0) & may_stay)
    found = found[np.lexsort((-leads[found], chains.row[found]))]
    codes = world.index.unit_columns[world.index.units.path[chains.unit[found], 1], 1].tolist()
    return [list(dict.fromkeys(own))[:_MOST_SUGGESTED] for own in split(chains.row[found], codes, world.size)]


def by_postcode(address: str) -> list[str]:
    forms = ((country, spelling_for(country).postcode) for country in _TELLING_POSTCODES)
    return [
        country
        for country, form in forms
        if form and any(not found[0].replace(" ", "").isdigit() for found in form.finditer(address))
    ]


def is_part_of(territory: str, country: str) -> bool:
    return territory == country or (territory in TWINS and TWINS[territory].code[:2] == country)


def with_country(home: Option, others: list[Option]) -> Verification:
    """The register's own country is only ever doubted: the address may be an office's, far from the plant."""
    stated, scored = home.result.country_code, [(home.lead, home)]
    for other in others:
        if is_part_of(other.result.country_code, stated):
            scored.append((other.score, other))
        elif other.is_plain or (other.names_country and not home.result.level1):
            scored.append((other.score + COUNTRIES.wrong, other))
    chances = _chances(scored)
    is_at_home = is_part_of(chances[0][1].result.country_code, stated)
    kept = []
    for chance, option in chances:
        result = option.result
        if option is home and not is_at_home:
            kept.append((max(chance, LEFTOVERS.odds), _anywhere_in(result) if home.is_weak else result))
        elif chance >= COUNTRIES.worth_keeping or (option is not home and _is_left_over(option, chances)):
            kept.append((max(chance, LEFTOVERS.odds), _under(stated, result)))
    if len(kept) == 1:
        return kept[0][1]
    result, names = merged(kept), " or ".join(_country_names(kept))
    note = f"The country is given as {NAMES[stated]}, but the address may be in {names}"
    is_conflict = not is_at_home or chances[0][0] < 1 - DECISION.real_alternative
    return result._replace(status="conflict" if is_conflict else result.status, notes=(*result.notes, note))


def without_country(options: list[Option]) -> Verification:
    if not options or max(option.score for option in options) < COUNTRIES.some_country_fits:
        return NOWHERE._replace(notes=("No country was found, so the site may be anywhere",))
    chances = _chances([(option.score, option) for option in options])
    kept = [
        (max(chance, LEFTOVERS.odds), option.result)
        for chance, option in chances
        if chance >= COUNTRIES.worth_keeping or _is_left_over(option, chances)
    ]
    if len(kept) == 1:
        return kept[0][1]
    result, note = merged(kept), f"No country is given; the address fits {' or '.join(_country_names(kept))}"
    if chances[0][0] < DECISION.sure_enough:
        return NOWHERE._replace(
            status="ambiguous", candidates=result.candidates, notes=(note,), readings=result.readings
        )
    is_ambiguous = chances[0][0] < 1 - DECISION.real_alternative
    return result._replace(status="ambiguous" if is_ambiguous else result.status, notes=(*result.notes, note))


def _chances(scored: list[tuple[float, Option]]) -> list[tuple[float, Option]]:
    scored.sort(key=lambda pair: -pair[0])
    odds = [exp(score - scored[0][0]) for score, _ in scored]
    return [(own / sum(odds), option) for own, (_, option) in zip(odds, scored, strict=True)]


def _is_left_over(option: Option, chances: list[tuple[float, Option]]) -> bool:
    """A country stays if it plainly explains as much of the address as the likeliest does."""
    best = chances[0][1]
    return option.is_plain and option.parts + option.names_country >= best.parts + best.names_country


def _country_names(kept: list[tuple[float, Verification]]) -> list[str]:
    return list(dict.fromkeys(NAMES[result.country_code] for _, result in kept))


def _anywhere_in(result: Verification) -> Verification:
    code = result.country_code
    whole = Candidate(unit_key(code, code), None, 1.0, NAMES[code], None, (), code)
    return NOWHERE._replace(country_code=code, candidates=(whole,), readings=result.readings)


def _under(stated: str, result: Verification) -> Verification:
    """Show a territory that is given under its sovereign as a level-1 unit of that country."""
    code = result.country_code
    if code == stated or not is_part_of(code, stated) or not TWINS[code].parent:
        return result
    levels = (stated, NAMES[code], TWINS[code].code, "", *result[1:7])
    result = Verification._make(levels + result[len(levels) :])
    if result.status == "unresolved":
        return result._replace(status="verified", confidence=1 - DECISION.model_error, notes=())
    return result
