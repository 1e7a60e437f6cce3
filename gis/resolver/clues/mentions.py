"""Finding the spans of an address that name something, and weighing the words around them."""

from functools import reduce
from operator import or_

from geocordon.data.spelling import Spelling
from geocordon.gis.resolver import weights
from geocordon.gis.resolver.clues.labels import AS_NAME, Labels
from geocordon.gis.resolver.clues.lookup import Index, Match, Meaning
from geocordon.gis.resolver.clues.words import Words
from geocordon.gis.resolver.index.entries import PLACE, Naming

SLOT_BITS = 16  # a mention's mask has its words above the bits of Meaning.slot
_NO_RANKS: frozenset[int] = frozenset()


class Mention:
    def __init__(
        self, start: int, end: int, text: str, match: Match, words: Words, labels: Labels, spelling: Spelling
    ) -> None:
        self.start, self.end, self.text, self.match = start, end, text, match
        self.mask = ((1 << end) - (1 << start)) << SLOT_BITS
        folded, origins, breaks = words
        self.tagger = labels.weights[origins[(start + end - 1) // 2]]
        before = "" if breaks[start] or not start else folded[start - 1]
        after = "" if breaks[end] else folded[end]
        self.type_word = after
        self.before_number = len(after) < 3 and after.isdigit()
        self.type_ranks = spelling.types_after.get(after, _NO_RANKS)
        if before in spelling.types_before:
            self.type_word = before
            self.type_ranks |= spelling.types_before[before]
        self.in_longer = self.in_road = self.in_word = 0.0
        if before in spelling.roads_before or (after and _leads_to_road(words, end, spelling)):
            self.in_road = weights.ROAD
        elif self.type_ranks:
            return
        elif (after and origins[end] == origins[end - 1]) or (
            before and origins[start] == origins[start - 1]
        ):
            self.in_word = weights.PART_OF_WORD

    def weight_of(self, meaning: Meaning, spelling: Spelling) -> float:
        context = (
            self.tagger[meaning.rank]
            + (self.in_road and self.road_weight(meaning))
            + self.in_longer
            + self.in_word
        )
        if meaning.naming == Naming.ABBREVIATION:
            context += self.tagger[AS_NAME]
        return meaning.weight + context + self.type_weight(meaning, spelling)

    def road_weight(self, meaning: Meaning) -> float:
        """In China, Street is also the type word of a subdistrict."""
        return 0 if meaning.rank in self.type_ranks else self.in_road

    def type_weight(self, meaning: Meaning, spelling: Spelling) -> float:
        if meaning.naming == Naming.SHORTENED and self.before_number:
            return weights.ANOTHER_NUMBER
        if meaning.rank in self.type_ranks:
            typed, own = (
                spelling.kinds.get(self.type_word, self.type_word),
                spelling.kinds.get(meaning.kind, meaning.kind),
            )
            if typed == own:
                return weights.TYPE_AGREES[meaning.rank] + weights.TYPE_IS_ITS_OWN
            is_another = meaning.rank < PLACE and typed in spelling.kinds and own in spelling.kinds
            return weights.TYPE_IS_ANOTHERS if is_another else weights.TYPE_AGREES[meaning.rank]
        if meaning.naming == Naming.WITH_TYPE:
            return 0
        if self.text in spelling.need_type:
            return weights.NEEDS_TYPE
        if self.type_ranks:
            return weights.TYPE_DISAGREES
        return spelling.bare_name_weights[meaning.rank] + (weights.BARE_CITY if meaning.kind == "city" else 0)

    def is_typed_as(self, meaning: Meaning) -> bool:
        return meaning.rank in self.type_ranks or meaning.naming == Naming.WITH_TYPE


def find_mentions(index: Index, words: Words, labels: Labels, wanted: list[bool]) -> list[Mention]:
    """Return the mentions among the wanted tokens. A name may end in a short number, but has no long one."""
    mentions: list[Mention] = []
    folded, origins, breaks = words
    spans, spelling = index.spans, index.spelling
    is_open = [wanted[origin] and not word.isdigit() for word, origin in zip(folded, origins, strict=True)]
    for start, text in enumerate(folded):
        if not is_open[start]:
            continue
        end = start + 1
        while True:
            match, may_grow = spans[text]
            if match:
                mentions.append(Mention(start, end, text, match, words, labels, spelling))
            if breaks[end] or not may_grow or (len(folded[end]) > 2 and not is_open[end]):
                break
            text += folded[end]
            end += 1
    _mark_parts_of_longer(mentions, words)
    _mark_parts_of_unknown(mentions, words, labels, spelling)
    if spelling.also_names:
        _mark_type_words(mentions, spelling)
    return mentions


def _leads_to_road(words: Words, position: int, spelling: Spelling) -> bool:
    """Tell whether a road word follows, perhaps after a direction or an ordinal: Nanjing 2nd East Road."""
    while not words.breaks[position]:
        word = words.folded[position]
        if word in spelling.roads_after:
            return True
        if word not in spelling.directions and not (word.isdigit() and len(word) < 3):
            break
        position += 1
    return False


def _mark_parts_of_longer(mentions: list[Mention], words: Words) -> None:
    """Weaken York in New York. Osaka in Osaka-shi keeps its weight, since the type word speaks for itself."""
    for longer in mentions:
        if longer.end - longer.start == 1 or not longer.match.is_convincing:
            continue
        weight = weights.PART_OF_LONGER_UNIT if longer.match.names_unit else weights.PART_OF_LONGER_PLACE
        is_one_word = longer.text.isascii() and words.origins[longer.start] == words.origins[longer.end - 1]
        for part in mentions:
            is_within = part.mask & longer.mask == part.mask != longer.mask
            if is_within and (is_one_word or longer.text != part.text + part.type_word):
                part.in_longer = min(part.in_longer, weight)


def _mark_parts_of_unknown(mentions: list[Mention], words: Words, labels: Labels, spelling: Spelling) -> None:
    """Weaken the town Carmen in Villa del Carmen, a name that the gazetteer lacks."""
    folded, origins, breaks = words
    matched = reduce(or_, (mention.mask for mention in mentions), 0) >> SLOT_BITS

    def is_unknown(position: int) -> bool:
        return (
            not matched >> position & 1
            and labels.weights[origins[position]][AS_NAME] > weights.SURE_AREA
            and folded[position] not in spelling.need_type
            and folded[position].isalpha()
        )

    for mention in mentions:
        start, end = mention.start, mention.end
        if not (mention.type_ranks or mention.match.names_unit) and (
            (start and not breaks[start] and is_unknown(start - 1)) or (not breaks[end] and is_unknown(end))
        ):
            mention.in_word = weights.PART_OF_UNKNOWN_NAME


def _mark_type_words(mentions: list[Mention], spelling: Spelling) -> None:
    """Weaken Xi'an in Anji Xian, where it means county."""
    for word in mentions:
        if word.text in spelling.also_names and any(
            name.end == word.start and name.type_word == word.text and name.match.names_unit
            for name in mentions
        ):
            word.in_longer = weights.PART_OF_LONGER_UNIT
