"""Finding the spans of an address that name something."""

from geocordon.gis.resolver import weights
from geocordon.gis.resolver.clues.labels import Labels
from geocordon.gis.resolver.clues.lookup import Index, Match, Meaning
from geocordon.gis.resolver.clues.neighbours import NeighbourReader, Neighbours
from geocordon.gis.resolver.clues.words import Words
from geocordon.gis.resolver.index.entries import PLACE, Naming

SLOT_BITS = 16  # a mention's mask has its words above the bits of Meaning.slot


class Mention:
    __slots__ = (
        "as_name",
        "as_ranks",
        "beside",
        "end",
        "in_longer",
        "in_word",
        "mask",
        "match",
        "start",
        "text",
    )

    def __init__(
        self, start: int, end: int, text: str, match: Match, words: Words, labels: Labels, beside: Neighbours
    ) -> None:
        self.start = start
        self.end = end
        self.text = text
        self.match = match
        self.beside = beside
        self.mask = ((1 << end) - (1 << start)) << SLOT_BITS
        middle, origins = (start + end - 1) // 2, words.origins
        self.as_name = words.as_name[middle]
        self.as_ranks: list[float] = labels.as_ranks[origins[middle]].tolist()
        self.in_longer = self.in_word = 0.0
        if len(origins) > len(labels.as_name) and not (beside.in_road or beside.type_ranks):
            is_cut = (start and origins[start - 1] == origins[start]) or (
                end < len(origins) and origins[end] == origins[end - 1]
            )
            self.in_word = weights.PART_OF_WORD if is_cut else 0.0

    def weight_of(self, meaning: Meaning) -> float:
        weight = self.beside.weights[meaning] + self.as_ranks[meaning.rank]
        if meaning.naming == Naming.ABBREVIATION:
            weight += self.as_name
        return weight + self.in_longer + self.in_word

    def is_typed_as(self, meaning: Meaning) -> bool:
        return meaning.rank in self.beside.type_ranks or meaning.naming == Naming.WITH_TYPE


class MentionFinder:
    def __init__(self, index: Index) -> None:
        self._index = index
        self.neighbours = NeighbourReader(index.spelling)

    def find(self, words: Words, labels: Labels, least_weight: float) -> list[Mention]:
        """Return the mentions among the words that the tagger gives more than this weight."""
        mentions: list[Mention] = []
        folded, breaks, as_name, spans = words.folded, words.breaks, words.as_name, self._index.spans
        for start, text in enumerate(folded):
            if as_name[start] <= least_weight or text.isdigit():
                continue
            end = start + 1
            while True:
                match, may_grow = spans[text]
                if match:
                    beside = self.neighbours.read(words, start, end)
                    mentions.append(Mention(start, end, text, match, words, labels, beside))
                if breaks[end] or not may_grow:
                    break
                following = folded[end]
                # A name may end in a short number, but has no long one.
                if len(following) > 2 and (as_name[end] <= least_weight or following.isdigit()):
                    break
                text += following
                end += 1
        self._mark_parts(mentions, words)
        return mentions

    def _mark_parts(self, mentions: list[Mention], words: Words) -> None:
        matched, also_names = 0, self._index.spelling.also_names
        for mention in mentions:
            matched |= mention.mask
            if mention.end - mention.start > 1 and mention.match.is_convincing:
                _mark_parts_of(mention, mentions, words)
        for mention in mentions:
            if not (mention.match.names_unit or mention.beside.type_ranks) and self._adjoins_unknown_name(
                mention, words, matched >> SLOT_BITS
            ):
                mention.in_word = weights.PART_OF_UNKNOWN_NAME
            if mention.text in also_names and _is_type_word(mention, mentions):
                mention.in_longer = weights.PART_OF_LONGER_UNIT

    def _adjoins_unknown_name(self, mention: Mention, words: Words, matched: int) -> bool:
        """Find the town Carmen in Villa del Carmen, a name that the gazetteer lacks."""
        for position, gap in ((mention.start - 1, mention.start), (mention.end, mention.end)):
            if (
                gap
                and not words.breaks[gap]
                and not matched >> position & 1
                and words.as_name[position] > weights.SURE_AREA
                and words.folded[position] not in self._index.spelling.need_type
                and words.folded[position].isalpha()
            ):
                return True
        return False


def _mark_parts_of(longer: Mention, mentions: list[Mention], words: Words) -> None:
    """Weaken York in New York. Osaka in Osaka-shi keeps its weight, since the type word speaks for itself."""
    is_one_word = longer.text.isascii() and words.origins[longer.start] == words.origins[longer.end - 1]
    for part in mentions:
        is_within = part.mask & longer.mask == part.mask != longer.mask
        if is_within and (is_one_word or longer.text != part.text + part.beside.type_word):
            part.in_longer = min(part.in_longer, _weight_within(longer, part, is_one_word))


def _weight_within(longer: Mention, part: Mention, is_one_word: bool) -> float:
    """Dubai Marina is in Dubai, but Maryland Heights is in Missouri."""
    if longer.match.names_unit:
        return weights.PART_OF_LONGER_UNIT
    if part.start == longer.start and not is_one_word:
        region = longer.match.likeliest[0].unit.region
        units = [meaning.unit for meaning in part.match.likeliest if meaning.rank < PLACE]
        if any(unit.region == region for unit in units):
            return 0
        if units and units[0].level == 1:
            return weights.PART_OF_LONGER_UNIT
    return weights.PART_OF_LONGER_PLACE


def _is_type_word(word: Mention, mentions: list[Mention]) -> bool:
    """Find Xi'an in Anji Xian, where it means county."""
    return any(
        name.end == word.start and name.beside.type_word == word.text and name.match.names_unit
        for name in mentions
    )
