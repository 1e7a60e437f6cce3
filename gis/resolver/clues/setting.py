"""What the words around a mention, and the tagger, say of it."""

import numpy as np

from geocordon.gis.resolver.arrays import Array, bounds_of, greatest, marked, ranges
from geocordon.gis.resolver.clues.mentions import Mentions
from geocordon.gis.resolver.clues.words import Words, counted
from geocordon.gis.resolver.weights import Features

TAGGER_FLOOR = 0.002

_MOST_DIRECTIONS = 3
_CONVINCING_LETTERS = 7  # from here another spelling of a name weakens the names within it


class Setting:
    """Each array has an item for each mention."""

    def __init__(self, words: Words, mentions: Mentions, names_unit: Array) -> None:
        start, end, roles = mentions.start, mentions.end, words.roles
        self.middle = (start + end - 1) // 2
        self.area = words.area[self.middle]
        has_before, has_after = ~words.starts_field[start], ~words.starts_field[end]
        before, after = roles.types_before[start - 1] * has_before, roles.types_after[end] * has_after
        self.type_ranks = before | after
        self.typed_kind = np.where(before > 0, roles.kind[start - 1], roles.kind[end])
        self.first, self.last = start - (before > 0), end + (after > 0)  # with its type words
        self.precedes_number = has_after & words.is_number[end] & (words.hashes.lengths[end] < 3)
        self.in_road = _follows_road(words)[start] | _leads_to_road(words)[end]
        self.needs_type = (end - start == 1) & roles.needs_type[start]
        self.is_common = counted(~roles.is_common, start, end) == 0

        is_plain = (mentions.name >= 0) | (words.letters(start, end) >= _CONVINCING_LETTERS)
        is_plain &= ~mentions.is_mended
        self.in_unit_name = self._within(words, mentions, is_plain & names_unit)
        self.in_place_name = self._within(words, mentions, is_plain & ~names_unit) & ~self.in_unit_name
        self.in_word = ~(words.starts_token[start] & words.starts_token[end]) & words.is_latin[start]
        self.in_word &= self.type_ranks == 0
        follows_unit = marked(end[is_plain & names_unit], words.count + 1)[start] & has_before
        self.is_type_word = follows_unit & (end - start == 1) & (roles.types_after[start] > 0)

        is_named = marked(ranges(start[is_plain], end[is_plain])[1], words.count + 1)
        is_stray = ~(words.is_number | words.is_type) & words.is_latin
        self.joins_before = is_stray[self.first - 1] & ~words.follows_pause[self.first]
        self.joins_after = is_stray[self.last] & ~words.follows_pause[self.last]
        unknown, other = words.area * ~is_named, 1 - words.area
        self.joins_unknown = np.maximum(
            self.joins_before * unknown[self.first - 1], self.joins_after * unknown[self.last]
        )
        self.joins_other = np.maximum(
            self.joins_before * other[self.first - 1], self.joins_after * other[self.last]
        )
        self.is_field = ~(self.joins_before | self.joins_after) & words.is_latin[start]
        is_field = is_plain & self.is_field & (end - start > 1)
        self.in_named_field = self._within(words, mentions, is_field)
        self.areas_after = _areas_after(words, self.last, words.row[start])
        self.is_last = (self.areas_after == 0) & words.is_latin[start]
        self.by_postcode = np.maximum(words.postcode[self.first - 1] * has_before, words.postcode[self.last])
        self.by_postcode *= words.row[self.last] - words.row[start] != 1
        self.park = words.park[self.middle]

    def features(self) -> Features:
        return {
            "tagger: log chance of an area": np.log(self.area + TAGGER_FLOOR),
            "tagger: chance of an area": self.area,
            "tagger: chance of a park": self.park,
            "inside a unit's name": self.in_unit_name,
            "inside a place's name": self.in_place_name,
            "inside a name that is a whole field": self.in_named_field,
            "part of a word": self.in_word,
            "type word of the name before": self.is_type_word,
            "whole field": self.is_field,
            "joined to the word before": self.joins_before,
            "joined to an unknown name": self.joins_unknown,
            "joined to other words": self.joins_other,
            "last area": self.is_last,
            "beside the postcode": self.by_postcode,
        }

    def _within(self, words: Words, mentions: Mentions, is_longer: Array) -> Array:
        """Find York in New York. Osaka in Osaka-shi is no such part: the type word speaks for itself."""
        start, end = mentions.start, mentions.end
        reach = greatest(start[is_longer], end[is_longer], words.count + 1)
        from_before = np.append(np.maximum.accumulate(reach[:-1]), 0)
        return (from_before[start - 1] >= end) & (
            (start == self.first) | (from_before[self.first - 1] >= end)
        ) | (reach[start] > self.last)


def _follows_road(words: Words) -> Array:
    """Mark the words that follow a road word, perhaps after a link: Carretera a Toluca."""
    follows = np.roll(words.roles.is_road_before, 1) & ~words.starts_field
    return follows | (np.roll(follows & words.roles.is_link, 1) & ~words.starts_field)


def _leads_to_road(words: Words) -> Array:
    """Mark road words, and the directions and numbers before them: Nanjing 2nd East Road."""
    goes_on = ~words.starts_field
    is_passed = goes_on & (words.roles.is_direction | (words.is_number & (words.hashes.lengths < 3)))
    leads = goes_on & words.roles.is_road_after
    for _ in range(_MOST_DIRECTIONS):
        leads[:-1] |= is_passed[:-1] & leads[1:]
    return leads


def _areas_after(words: Words, position: Array, row: Array) -> Array:
    """Count the runs of words, from a position on, that the tagger takes for areas below the country."""
    is_area = (words.area - words.ranks[:, 0] > 0.5) & ~words.is_type & ~words.is_number & words.is_latin
    starts_run = is_area & (words.follows_pause | ~np.roll(is_area, 1))
    before, row_end = bounds_of(starts_run), words.row[:-1].searchsorted(row, "right")
    goes_on = (is_area & ~starts_run)[position]
    return before[row_end] - before[position] + goes_on
