"""The arithmetic that stands in for work on strings."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from geocordon.gis.resolver.index.hashing import Hashes, hashes
from geocordon.gis.resolver.index.sketches import alike, near_names

NAMES = st.lists(st.text("abn市", min_size=1, max_size=9), min_size=1, max_size=6)


@given(NAMES)
def test_words_joined_by_arithmetic_have_the_hash_of_the_joined_text(words):
    hashed = Hashes(words)
    assert hashed.between(hashed.starts[-2:][:1], hashed.ends[-1:]) == hashes(["".join(words[-2:])])


@given(NAMES, NAMES)
def test_every_name_within_one_typo_is_found(forms, typed):
    near = near_names(forms, np.arange(len(forms)), np.zeros(len(forms), bool))
    found = set(zip(*alike(near, typed), strict=True))
    for one, text in enumerate(typed):
        for other, form in enumerate(forms):
            assert (one, other) in found or OSA.distance(text, form) > 1
