"""Settling an address's country: the one stated, one that it names, or one that the atlas suggests."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp

from geocordon.data.countries import TWINS
from geocordon.data.spelling import spelling_for
from geocordon.gis.resolver import weights
from geocordon.gis.resolver.index.atlas import ATLAS
from geocordon.gis.resolver.ranking.decision import Decision, decide
from geocordon.gis.resolver.ranking.national import Address, Resolvers

_MOST_SUGGESTED = 4
_TELLING_POSTCODES = ("BR", "CA", "GB", "JP", "PL", "PT")  # by their letters, or the place of their hyphen
_NAMES_A_COUNTRY = -1.0  # the tagger's weight; under it, Turkey is a product and Jordan a road


@dataclass(slots=True)
class Choice:
    """The countries that the site may be in, likeliest first, each with its chance. None means anywhere."""

    options: list[tuple[float, Decision]]
    stated: str

    @property
    def is_settled(self) -> bool:
        """Tell whether one country is likely enough to be filled in."""
        return bool(self.options) and (bool(self.stated) or self.options[0][0] >= weights.SURE_ENOUGH)


def choose_countries(addresses: Sequence[Address], stated: str, resolvers: Resolvers) -> list[Choice]:
    if not stated:
        return [_without_country(address, resolvers) for address in addresses]
    if stated not in resolvers.countries:
        return [Choice([], stated)] * len(addresses)
    at_home = resolvers(stated).resolve_many(addresses)
    return [_with_country(*pair, stated, resolvers) for pair in zip(addresses, at_home, strict=True)]


def _with_country(address: Address, home: Decision, stated: str, resolvers: Resolvers) -> Choice:
    others, is_weak = _named_abroad(home), home.strength < weights.WEAK_AT_HOME
    if is_weak:
        others += _suggested(address, resolvers, weights.STRONG_ABROAD)
    scored = []
    for country in dict.fromkeys(others):
        if country != stated and country in resolvers.countries:
            away = resolvers(country).resolve(address)
            if is_part_of(country, stated):
                scored.append((_score(away), away))
            elif away.chain.unit.level or not home.chain.unit.level:
                scored.append((_score(away) + weights.WRONG_COUNTRY, away))
    if not scored:
        return Choice([(1.0, home)], stated)
    options = _chances([(home.strength, home), *scored])
    if not is_part_of(options[0][1].scorer.index.country, stated):
        # The register's own column is only ever doubted: the address may be an office's, far from the plant.
        chance = next(chance for chance, decision in options if decision is home)
        kept = decide(home.scorer, [home.scorer.chain(home.scorer.index.root)]) if is_weak else home
        options = [option for option in options if option[1] is not home]
        options.append((max(chance, 2 * weights.RIVAL_SHARE), kept))
    return Choice(_worth_keeping(options), stated)


def is_part_of(territory: str, country: str) -> bool:
    return territory == country or (territory in TWINS and TWINS[territory].code[:2] == country)


def _without_country(address: Address, resolvers: Resolvers) -> Choice:
    by_postcode = (
        code for code in _TELLING_POSTCODES if _has_postcode_of(code, address) and code in resolvers.countries
    )
    suggested = list(dict.fromkeys([*_suggested(address, resolvers, weights.WORTH_A_LOOK), *by_postcode]))
    decisions = [resolvers(country).resolve(address) for country in suggested]
    named = {other for decision in decisions for other in _named_abroad(decision)} & resolvers.countries
    decisions += [resolvers(other).resolve(address) for other in sorted(named.difference(suggested))]
    has_postcode = any(weight > weights.SURE_POSTCODE for weight in address.labels.as_postcode)
    scored = [
        (_score(one) + (weights.FOREIGN_POSTCODE if has_postcode and _is_lone(one) else 0), one)
        for one in decisions
    ]
    if not scored or 1 / (1 + exp(min(max(score for score, _ in scored), 50))) >= weights.NO_COUNTRY:
        return Choice([], "")
    return Choice(_worth_keeping(_chances(scored)), "")


def _score(decision: Decision) -> float:
    """Return the score of a country that only the address speaks for."""
    country = weights.COUNTRY_NAMED if decision.names_country else weights.ANY_COUNTRY
    return decision.strength + country + (weights.LONE_NAME if _is_lone(decision) else 0)


def _is_lone(decision: Decision) -> bool:
    return not decision.names_country and decision.scorer.agreeing_parts(decision.ranked[0]) < 2


def _has_postcode_of(country: str, address: Address) -> bool:
    form = spelling_for(country).postcode
    return any(
        not found[0].replace(" ", "").isdigit() for found in (form.finditer(address.text) if form else ())
    )


def _named_abroad(home: Decision) -> list[str]:
    taken = home.ranked[0].mask
    return [
        mention.match.abroad
        for mention in home.scorer.mentions
        if mention.match.abroad
        and mention.as_name > _NAMES_A_COUNTRY
        and not (mention.mask & taken or mention.beside.in_road or mention.in_longer or mention.in_word)
    ]


def _suggested(address: Address, resolvers: Resolvers, least_score: float) -> list[str]:
    scorer = resolvers(ATLAS).resolve(address).scorer
    chains = sorted(
        (scorer.chain(unit) for unit in scorer.clues if unit.level), key=lambda chain: -chain.score
    )
    countries = (chain.unit.path[1].code for chain in chains if chain.score >= least_score)
    return list(dict.fromkeys(countries))[:_MOST_SUGGESTED]


def _chances(scored: list[tuple[float, Decision]]) -> list[tuple[float, Decision]]:
    scored.sort(key=lambda pair: -pair[0])
    odds = [exp(score - scored[0][0]) for score, _ in scored]
    return [(own / sum(odds), decision) for own, (_, decision) in zip(odds, scored, strict=True)]


def _worth_keeping(options: list[tuple[float, Decision]]) -> list[tuple[float, Decision]]:
    kept = [option for option in options if option[0] >= weights.WORTH_KEEPING]
    total = sum(chance for chance, _ in kept)
    return [(chance / total, decision) for chance, decision in kept]
