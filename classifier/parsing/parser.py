"""Parsing addresses into fields."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from geocordon.classifier.parsing.numbers import house_fields, lot_fields, number_fields
from geocordon.classifier.parsing.spans import STREET_LABELS, Span, choose_labels, find_spans
from geocordon.classifier.parsing.standard import standard_text
from geocordon.classifier.parsing.states import state_name
from geocordon.classifier.tagger.inference import load_tagger
from geocordon.classifier.tokens import Tokens, tokenize
from geocordon.data.countries import NAMES, country_code


def _with_affixes(*names: str) -> tuple[str, ...]:
    return tuple(name + affix for name in names for affix in ("_prefix", "", "_suffix"))


FIELDS = (
    *("recipient", "firm", "park", "building_name"),
    *("flat_type", *_with_affixes("flat_number"), "floor_type", *_with_affixes("floor_number", "lot_number")),
    *("house_number", *_with_affixes("number_first", "number_last"), "block", "lane"),
    *("street", "street_name", "street_type", "street_suffix", "post_box"),
    *("locality_name", "level3", "level2", "state", "postcode", "cedex", "country_name"),
)
_RENAMED = {
    "building": "building_name",
    "street_direction": "street_suffix",
    "locality": "locality_name",
    "level1": "state",
    "country": "country_name",
}
_REPEATABLE = ("recipient", "firm", "park", "building", "lane", "locality")
_SINGLE = (
    *("flat_type", "flat_number", "floor_type", "floor_number", "lot", "house_number", "block", "post_box"),
    *("level3", "level2", "level1", "postcode", "cedex", "country"),
)
_ORDINAL_ENDING = re.compile(r"(?<=\d)(?:ST|ND|RD|TH|ÈME|ER)$")


class Parsed(NamedTuple):
    """Those of FIELDS that an address has."""

    typed: dict[str, str]
    standard: dict[str, str]


def parse_many(addresses: Sequence[tuple[str, str]]) -> list[Parsed]:
    """Parse pairs of an address and its country's code, which may be empty."""
    tokens, countries = [tokenize(address) for address, _ in addresses], [code for _, code in addresses]
    labels, weights = choose_labels(load_tagger().probabilities(tokens, countries))
    bounds = pairwise(accumulate((len(one.words) for one in tokens), initial=0))
    return [
        _Address(one, labels[start:end], weights[start:end], country).parsed()
        for one, country, (start, end) in zip(tokens, countries, bounds, strict=True)
    ]


class _Address:
    def __init__(self, tokens: Tokens, labels: list[str], weights: list[float], country: str) -> None:
        self._tokens, self._labels, self._country = tokens, labels, country
        self._chosen = _choose(find_spans(tokens, labels, weights))

    def parsed(self) -> Parsed:
        typed = self._fields(
            {name: [self._typed(span) for span in spans] for name, spans in self._chosen.items()}
        )
        named = country_code(typed.get("country_name", ""))
        country = self._country or named or ""
        standard = self._fields(
            {
                name: [
                    standard_text(self._tokens, self._labels, span.start, span.end, country) for span in spans
                ]
                for name, spans in self._chosen.items()
            }
        )
        if "floor_number" in standard:
            standard["floor_number"] = _ORDINAL_ENDING.sub("", standard["floor_number"])
        if "state" in typed:
            standard["state"] = (
                state_name(typed["state"], country, typed.get("postcode", "")) or standard["state"]
            )
        if named:
            standard["country_name"] = NAMES[named].upper()
        return Parsed(typed, standard)

    def _typed(self, span: Span) -> str:
        text = self._tokens.text(span.start, span.end)
        return text + ")" * (text.count("(") > text.count(")") and ")" in self._tokens.gaps[span.end])

    @staticmethod
    def _fields(texts: dict[str, list[str]]) -> dict[str, str]:
        fields = {_RENAMED.get(name, name): ", ".join(dict.fromkeys(parts)) for name, parts in texts.items()}
        for name in fields.keys() & {"flat_number", "floor_number"}:
            fields |= number_fields(name, fields[name])
        if "house_number" in fields:
            fields |= house_fields(fields["house_number"])
        if "lot" in fields:
            fields |= lot_fields(fields["lot"])
        return {name: fields[name] for name in FIELDS if fields.get(name)}


def _choose(spans: dict[str, list[Span]]) -> dict[str, list[Span]]:
    """Keep every run of what may come several times, and of the rest the surest."""
    chosen = {label: spans[label] for label in _REPEATABLE if label in spans}
    for label in _SINGLE:
        if label in spans:
            chosen[label] = [
                max(spans[label], key=lambda span: round(span.weight / (span.end - span.start), 1))
            ]
    if "street" in spans:
        street = max(spans["street"], key=lambda span: round(min(span.weight, 1.8), 1))
        chosen["street"] = [street]
        for label in STREET_LABELS:
            if within := [span for span in spans.get(label, ()) if street.start <= span.start < street.end]:
                chosen[label] = [
                    within[0]._replace(end=within[-1].end) if label == "street_name" else within[-1]
                ]
    return chosen
