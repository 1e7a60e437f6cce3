"""Parsing addresses into their components. It needs no database."""

from collections.abc import Iterator, Sequence

from geocordon.classifier.parsing.parser import FIELDS, Parsed, parse_many
from geocordon.classifier.parsing.spans import choose_labels, find_spans
from geocordon.classifier.tagger.inference import load_tagger
from geocordon.classifier.tokens import LONGEST_ADDRESS, tokenize
from geocordon.data.countries import country_code
from geocordon.gis.errors import GeocordonError
from geocordon.gis.progress import Progress, silent

__all__ = ["COLUMNS", "FIELDS", "Parsed", "as_row", "label_address", "parse_address", "parse_addresses"]

COLUMNS = (*FIELDS, *(f"standard_{field}" for field in FIELDS), "parse_note")
_TOO_LONG = f"the address is longer than {LONGEST_ADDRESS:,} characters"
_CHUNK = 2000


def parse_address(address: str, country: str = "") -> Parsed:
    """Return an address's components as typed and in standard form. The country is a code or a name."""
    if (parsed := next(parse_addresses([(address, country)]))) is None:
        raise GeocordonError(_TOO_LONG)
    return parsed


def parse_addresses(
    addresses: Sequence[tuple[str, str]], progress: Progress = silent
) -> Iterator[Parsed | None]:
    """Parse pairs of an address and its country, in order. An address that is too long gives None."""
    codes = {typed: country_code(typed) or "" for typed in {country for _, country in addresses}}
    for start in range(0, len(addresses), _CHUNK):
        chunk = addresses[start : start + _CHUNK]
        parsed = iter(
            parse_many([(text, codes[country]) for text, country in chunk if len(text) <= LONGEST_ADDRESS])
        )
        yield from (next(parsed) if len(text) <= LONGEST_ADDRESS else None for text, _ in chunk)
        progress("Parsing", start + len(chunk), len(addresses))


def label_address(address: str, country: str = "") -> list[tuple[str, str, float]]:
    """Return each run of words with one label, in order: the label, the text and the tagger's confidence."""
    tokens = tokenize(address[:LONGEST_ADDRESS])
    labels, weights = choose_labels(load_tagger().probabilities([tokens], [country_code(country) or ""]))
    spans = find_spans(tokens, labels, weights)
    runs = sorted((span, label) for label in set(labels) for span in spans[label])
    return [(label, tokens.text(start, end), weight / (end - start)) for (start, end, weight), label in runs]


def as_row(parsed: Parsed | None) -> list[str]:
    """Return a cell for each of COLUMNS."""
    cells = [form.get(field, "") for form in parsed or ({}, {}) for field in FIELDS]
    return [*cells, "" if parsed else _TOO_LONG]
