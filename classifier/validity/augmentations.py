"""Five ways to spoil an address, which label training examples without anyone's help."""

import re
from collections.abc import Callable
from random import Random

Words = list[str]

_WORD = re.compile(r"\S+")
_SHARE_SPOILT = (0.2, 0.5)  # of an address's words
_SYNONYMS = [
    "street road avenue lane boulevard drive highway way",
    "st rd ave ln blvd dr hwy",
    "rue avenue boulevard chemin route allée impasse place quai",
    "province city district county town village commune state prefecture",
    "building tower block floor room suite unit lot plot no",
    "zone park area estate",
    "north south east west",
    "ken shi ku gun cho machi",
    "do si gu dong eup myeon ro gil",
]
_SYNONYMS_OF = {word: words.split() for words in _SYNONYMS for word in words.split()}
_HAS_SYNONYM = re.compile(rf"\b(?:{'|'.join(_SYNONYMS_OF)})\b", re.IGNORECASE)


def _insertion(words: Words, other: Words, count: int, rng: Random) -> Words:
    words = list(words)
    if rng.random() < 0.5:
        at, start = rng.randint(0, len(words)), rng.randrange(len(other))
        return [*words[:at], *other[start : start + count + 1], *words[at:]]
    for word in rng.choices(other, k=count):
        words.insert(rng.randint(0, len(words)), word)
    return words


def _swapping(words: Words, other: Words, count: int, rng: Random) -> Words:
    words, way = list(words), rng.choice(("words", "letters", "addresses"))
    for at in rng.sample(range(len(words)), count):
        if way == "words":
            to = rng.randrange(len(words))
            words[at], words[to] = words[to], words[at]
        elif way == "letters":
            words[at] = "".join(rng.sample(words[at], len(words[at])))
        else:
            words[at] = rng.choice(other)
    return words


def _deletion(words: Words, _other: Words, count: int, rng: Random) -> Words:
    way = rng.choice(("start", "start", "end", "words", "letters"))
    if way == "letters":
        return ["".join(letter for letter in word if rng.random() > 0.3) for word in words]
    if way == "words":
        return [words[at] for at in sorted(rng.sample(range(len(words)), len(words) - count))]
    kept = max(1, round(len(words) * rng.uniform(0.15, 0.55)))
    return words[-kept:] if way == "start" else words[:kept]


def _duplicates(words: Words, _other: Words, count: int, rng: Random) -> Words:
    words = list(words)
    for word in rng.sample(words, count):
        words.insert(words.index(word) if rng.random() < 0.7 else rng.randint(0, len(words)), word)
    return words


def _synonyms(words: Words, _other: Words, _count: int, rng: Random) -> Words:
    def replace(found: re.Match[str]) -> str:
        word = found[0].lower()
        synonym = rng.choice([each for each in _SYNONYMS_OF.get(word, [""]) if each != word])
        return synonym.upper() if found[0].isupper() else synonym.title() if found[0].istitle() else synonym

    return [_HAS_SYNONYM.sub(replace, word) for word in words]


AUGMENTATIONS: dict[str, Callable[[Words, Words, int, Random], Words]] = {
    "insertion": _insertion,
    "swapping": _swapping,
    "deletion": _deletion,
    "duplicates": _duplicates,
    "synonyms": _synonyms,
}


def spoil(address: str, other: str, rng: Random) -> tuple[str, str]:
    """Return an augmentation's name and its result, which differs from the address. Neither is blank.

    `other` is another address of the country, which lends words.
    """
    words, lent = _WORD.findall(address), _WORD.findall(other)
    while True:
        name = rng.choice(list(AUGMENTATIONS))
        count = max(1, round(len(words) * rng.uniform(*_SHARE_SPOILT)))
        spoilt = list(filter(None, AUGMENTATIONS[name](words, lent, count, rng)))
        if spoilt and spoilt != words:
            # The spaces stay as they were typed, or tidy spacing would give the spoilt addresses away.
            spaces = _WORD.split(address)[1:-1] + [" "] * len(spoilt)
            return name, "".join(word + space for word, space in zip(spoilt, spaces, strict=False)).rstrip()
