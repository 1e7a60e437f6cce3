"""The clues that postcodes give, and their features."""

import re
from dataclasses import dataclass

import numpy as np

from geocordon.classifier.labels import INDEX
from geocordon.gis.resolver.arrays import Array, Table, find, objects, ranges
from geocordon.gis.resolver.clues.setting import TAGGER_FLOOR
from geocordon.gis.resolver.clues.table import Clues
from geocordon.gis.resolver.clues.words import Words
from geocordon.gis.resolver.index.hashing import hashes
from geocordon.gis.resolver.index.postcodes import START_LENGTHS, start_of
from geocordon.gis.resolver.index.tables import POSTCODE, Index
from geocordon.gis.resolver.weights import Features, Weights

_PUNCTUATION = re.compile(r"\W")
_SPACED_HYPHEN = re.compile(r" *[-‐－] *")
# The tagger's probabilities from which a number is looked up, is taken though unknown, and is plainly one.
_POSSIBLE, _LIKELY, _PLAIN = 0.0005, 0.02, 0.2


@dataclass
class Numbers(Table):
    """The numbers that have the form of the country's postcodes."""

    row: Array
    start: Array
    written: Array  # with its spaces and hyphens
    chance: Array  # the tagger's
    zero_lost: Array
    code: Array  # its position in the index, or that of its start; else -1
    exists: Array


def bare(code: str) -> str:
    return code if code.isdigit() else _PUNCTUATION.sub("", code).upper()


def find_numbers(words: Words, index: Index) -> Numbers:
    text, form = words.text, index.spelling.postcode
    chances = text.labels[:, INDEX["postcode"]]
    tokens = np.flatnonzero(chances > (_POSSIBLE if form else 1))
    found, written, leading, zero_lost, reached = [], [], [], [], (0, 0)
    for token, row, start in zip(
        *(one.tolist() for one in (tokens, text.row[tokens], text.start[tokens])), strict=True
    ):
        if form and (row, start) >= reached and (match := form.match(text.addresses[row], start)):
            reached, zero, typed = (row, match.end()), "0" * (match.lastgroup == "zero_lost"), match[0]
            if typed.strip("0"):
                found.append(token)
                written.append(zero + typed if typed.isdigit() else _tidy(typed))
                leading.append(bare(zero + match[match.lastindex or 0]))  # as 90210 is of 90210-1234
                zero_lost.append(bool(zero))
    at, known = np.array(found, np.intp), index.postcodes.hashes
    code = find(known, hashes(list(map(bare, written))))
    code = np.where(code < 0, find(known, hashes(leading)), code)
    exists = code >= 0
    for length in START_LENGTHS:
        unknown = np.flatnonzero(code < 0)
        code[unknown] = find(known, hashes([start_of(leading[one], length) for one in unknown.tolist()]))
    starts, lost = words.token[:-1].searchsorted(at), np.array(zero_lost, bool)
    numbers = Numbers(text.row[at], starts, objects(written), chances[at], lost, code, exists)
    return numbers[exists | ((numbers.chance > _LIKELY) & ~lost)]


def _tidy(typed: str) -> str:
    return " ".join(_SPACED_HYPHEN.sub("-", typed).upper().split())


def postcode_clues(numbers: Numbers, index: Index, weights: Weights) -> tuple[Clues, Features]:
    """A code speaks for its own units, and less for those above them: it may be a neighbour's."""
    known, bounds = np.flatnonzero(numbers.code >= 0), index.postcodes.bounds
    number, holder = ranges(bounds[numbers.code[known]], bounds[numbers.code[known] + 1])
    source, holders = known[number], index.postcodes.holders[holder]
    numbers, is_own = numbers[source], holders.steps == 0
    exists, rarity = numbers.exists, -index.units.prior[holders.unit]
    features = {
        "postcode": exists & is_own,
        "postcode of a part": exists & (holders.steps == 1),
        "postcode of a part's part": exists & (holders.steps > 1),
        "start of a postcode": ~exists & is_own,
        "start of a part's postcode": ~exists & ~is_own,
        "rarity of the postcode's unit": rarity * is_own,
        "rarity of the unit above it": rarity * ~is_own,
        "log share of the postcode": holders.share,
        "tagger: log chance of a postcode": np.log(numbers.chance + TAGGER_FLOOR),
        "postcode without its zero": numbers.zero_lost,
    }
    never = np.zeros(len(source), bool)
    clues = Clues(
        row=numbers.row,
        start=numbers.start,
        end=numbers.start + 1,
        first=numbers.start,
        last=numbers.start + 1,
        unit=holders.unit,
        rank=np.full(len(source), POSTCODE, np.int8),
        slot=np.full(len(source), POSTCODE),
        source=source,
        label=-1 - source,
        text=source.astype(np.uint64),
        weight=weights.score(features),
        is_typed=never,
        is_misspelt=never,
        is_mended=never,
        is_former=never,
        is_plain=exists & is_own & (numbers.chance > _PLAIN) & ~numbers.zero_lost,
        is_field=never,
        is_town=never,
        areas_after=np.zeros(len(source), np.intp),
        is_exact=exists & is_own,
        whole=np.where(holders.is_part, 0, -1),
        circle=holders.circle,
    )
    return clues, features
