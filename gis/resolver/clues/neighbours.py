"""What the words on either side of a name say of its meanings."""

from geocordon.data.spelling import Spelling
from geocordon.gis.resolver import weights
from geocordon.gis.resolver.clues.lookup import Meaning
from geocordon.gis.resolver.clues.memo import Memo
from geocordon.gis.resolver.clues.words import Words
from geocordon.gis.resolver.index.entries import PLACE, Naming

_NO_RANKS: frozenset[int] = frozenset()


class Neighbours:
    """Few differ, and there is one object for each, so that a meaning is weighed once in each setting."""

    def __init__(
        self, spelling: Spelling, before: str, after: str, before_number: bool, in_road: bool
    ) -> None:
        self._spelling, self._before_number = spelling, before_number
        self.in_road = in_road
        self.type_word = before or after
        self.type_ranks = spelling.types_before.get(before, _NO_RANKS) | spelling.types_after.get(
            after, _NO_RANKS
        )
        self.weights: Memo[Meaning, float] = Memo(self._weigh)  # before the tagger is heard

    def _weigh(self, meaning: Meaning) -> float:
        return meaning.weight + self.road_weight(meaning) + self.type_weight(meaning)

    def road_weight(self, meaning: Meaning) -> float:
        """In China, Street is also the type word of a subdistrict."""
        return weights.ROAD if self.in_road and meaning.rank not in self.type_ranks else 0

    def type_weight(self, meaning: Meaning) -> float:
        spelling, kinds = self._spelling, self._spelling.kinds
        if self._before_number and meaning.naming == Naming.SHORTENED:
            return weights.ANOTHER_NUMBER
        if meaning.rank in self.type_ranks:
            typed, own = kinds.get(self.type_word, self.type_word), kinds.get(meaning.kind, meaning.kind)
            if typed == own:
                return weights.TYPE_AGREES[meaning.rank] + weights.TYPE_IS_ITS_OWN
            is_another = meaning.rank < PLACE and typed in kinds and own in kinds
            return weights.TYPE_IS_ANOTHERS if is_another else weights.TYPE_AGREES[meaning.rank]
        if meaning.naming == Naming.WITH_TYPE:
            return 0
        if meaning.needs_type:
            return weights.NEEDS_TYPE
        if self.type_ranks:
            return weights.TYPE_DISAGREES
        return spelling.bare_name_weights[meaning.rank] + (weights.BARE_CITY if meaning.kind == "city" else 0)


class NeighbourReader:
    def __init__(self, spelling: Spelling) -> None:
        self._spelling = spelling
        self._known: Memo[tuple[str, str, bool, bool], Neighbours] = Memo(
            lambda signs: Neighbours(spelling, *signs)
        )
        self._none = self._known["", "", False, False]

    def read(self, words: Words, start: int, end: int) -> Neighbours:
        spelling, breaks = self._spelling, words.breaks
        before = "" if breaks[start] or not start else words.folded[start - 1]
        after = "" if breaks[end] else words.folded[end]
        if not (before or after):
            return self._none
        if before in spelling.road_links and start > 1 and not breaks[start - 1]:
            leader = words.folded[start - 2]
        else:
            leader = before
        return self._known[
            before if before in spelling.types_before else "",
            after if after in spelling.types_after else "",
            len(after) < 3 and after.isdigit(),
            leader in spelling.roads_before or self._leads_to_road(words, end),
        ]

    def _leads_to_road(self, words: Words, position: int) -> bool:
        """Tell whether a road word follows, perhaps after a direction or a number: Nanjing 2nd East Road."""
        while not words.breaks[position]:
            word = words.folded[position]
            if word in self._spelling.roads_after:
                return True
            if word not in self._spelling.directions and not (len(word) < 3 and word.isdigit()):
                break
            position += 1
        return False
