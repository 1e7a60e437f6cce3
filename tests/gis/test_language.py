import re
from concurrent.futures import ThreadPoolExecutor

import messages
import pytest

from geocordon.gis.errors import GeocordonError
from geocordon.gis.gazetteer.local_names import local_chain, local_name
from geocordon.gis.language import ENGLISH, _, current_language, languages, speaking

OUTSIDE = "Every place where the site may be is clear of the zone."


def values(text):
    return set(re.findall(r"\{\w+|%\d\$s", text))


@pytest.mark.parametrize("language", sorted(set(languages()) - {ENGLISH}))
def test_every_message_is_translated_with_its_values(language):
    catalogue, faults = messages.read(language), []
    for message in filter(lambda message: message.id, messages.extracted()):
        found = catalogue.get(message.id)
        english = message.id[-1] if message.pluralizable else message.id
        texts = [""] if not found or found.fuzzy else found.string if found.pluralizable else [found.string]
        faults += [english for text in texts if not text or values(text) != values(english)]
    assert not faults, "run python tests/messages.py, and translate these"


def test_a_language_holds_only_where_it_was_chosen():
    with speaking("ko-KR"), ThreadPoolExecutor() as others:
        assert _(OUTSIDE).startswith("사업장")
        assert others.submit(_, OUTSIDE).result() == OUTSIDE
    assert _(OUTSIDE) == OUTSIDE


def test_the_environment_gives_the_language(monkeypatch):
    monkeypatch.setenv("GEOCORDON_LANGUAGE", "ko_KR.UTF-8")
    assert current_language() == "ko"
    monkeypatch.setenv("GEOCORDON_LANGUAGE", "Korean")
    with pytest.raises(GeocordonError, match="choose from en, ko"):
        current_language()


def test_regions_are_named_in_korean_as_far_as_they_are_known():
    with speaking("ko"):
        assert local_chain("Iwaki, Fukushima, Japan") == "일본 후쿠시마현 이와키시"
        assert local_chain("Millbrook, Fukushima, Japan") == "일본 후쿠시마현 Millbrook"
        assert local_chain("12") == "12"
        assert local_name("KR", "KR-26", "Busan") == "부산광역시"
    assert local_name("JP", "JP-07", "Fukushima") == "Fukushima"
