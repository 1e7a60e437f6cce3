"""What happens to a firm's name and address when someone else types them."""

import re
from random import Random

from geocordon.classifier.generator.typos import mistype
from geocordon.data.vocabulary import read_vocabulary

_LEGAL_FORM = re.compile(
    r"(?:[ ,.]+(?:co|company|ltd|limited|inc|incorporated|corp|corporation|llc|pvt|gmbh|s\.?a|k\.?k))*\.?$",
    re.IGNORECASE,
)
_WORD = re.compile(r"[A-Za-z]+")
_SHORT = {word: forms.split() for word, forms in read_vocabulary("firms")["forms"].items()}
_ADDED = read_vocabulary("firms")["common"].split()


def retype_name(name: str, other: str, rng: Random) -> str:
    """Change the legal form, and perhaps shorten, drop, add, move or mistype words. `other` lends words."""
    words = _LEGAL_FORM.sub("", name).split() or [name]
    way = rng.random()
    if way < 0.22 and len(words) > 1:
        del words[rng.choice((0, -1, -1)) if len(words) > 2 else -1]
    elif way > 0.8:
        words += [
            rng.choice([*other.split()[:2], *rng.sample(_ADDED, 4)]).title() for _ in range(rng.randint(1, 2))
        ]
    if rng.random() < 0.06:
        words.append(words.pop(0))
    text = _WORD.sub(lambda word: _shortened(word[0], rng), " ".join(words))
    for _ in range(rng.choices((0, 1, 2), (60, 34, 6))[0]):
        text = mistype(text, rng)
    if rng.random() < 0.08:
        at = rng.randrange(len(text))
        text = rng.choice((text.replace(" ", "", 1), f"{text[:at]} {text[at:]}"))
    legal_form = rng.choice(["", *read_vocabulary("words")["legal_form"].split()])
    return f"{text} {legal_form.replace('_', ' ')}".strip()


def _shortened(word: str, rng: Random) -> str:
    forms = _SHORT.get(word.lower().removesuffix("s"))
    return rng.choice(forms).title() if forms and rng.random() < 0.4 else word
