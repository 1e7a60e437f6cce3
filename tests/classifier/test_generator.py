from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from geocordon.classifier.generator import Generator, Piece, Writing
from geocordon.classifier.generator.grammar import Grammar
from geocordon.classifier.generator.typos import mistype
from geocordon.classifier.labels import LABELS
from geocordon.classifier.training.recipe import TrainingError
from geocordon.data.folding import fold
from geocordon.data.pack import read_pack
from geocordon.data.templates import template_for

# One country for each template file, and one with none of its own.
COUNTRIES = "CN JP KR KH TW VN TH US CA GB AU FR DE ES BR IT PL TR AE IN ID SG KE".split()  # noqa: SIM905


@cache
def generator(country):
    pack = read_pack(country)
    return Generator(pack._replace(places=pack.places[:3000], postcodes=pack.postcodes[:3000]))


def words(writing, label):
    tokens, labels = writing.labelled()
    return " ".join(word for word, own in zip(tokens.words, labels, strict=True) if own == label)


@pytest.mark.parametrize("country", COUNTRIES)
def test_every_template_gives_known_labels_and_leaves_no_markup(country):
    rng, maker = Random(1), generator(country)
    for number in range(400):
        site = maker.site(rng, native=number % 10 == 0 and template_for(country)["native"] > 0)
        writing = maker.write(site, rng)
        assert set(writing.labelled()[1]) <= set(LABELS)
        assert not set(writing.text) & set("{}<>|"), writing.text


def test_a_clean_writing_names_every_unit_under_its_level():
    rng, maker = Random(2), generator("CN")
    for _ in range(50):
        site = maker.site(rng)
        writing = maker.write(site, rng, noise=0)
        assert all(fold(unit.name) in fold(words(writing, f"level{unit.level}")) for unit in site.units)
        assert words(writing, "postcode") == site.postcode


def test_a_site_can_be_asked_for_within_a_unit():
    rng = Random(3)
    chains = [generator("CN").site(rng, "370200").units for _ in range(20)]
    assert {(chain[0].code, chain[1].code) for chain in chains} == {("CN-SD", "370200")}
    with pytest.raises(TrainingError, match="no unit 999"):
        generator("CN").site(rng, "999")


def test_one_seed_gives_one_text_and_one_site_has_many():
    def texts(rng):
        site = generator("KR").site(rng)
        return [generator("KR").write(site, rng).text for _ in range(20)]

    assert texts(Random(4)) == texts(Random(4))
    assert len(set(texts(Random(4)))) > 15


@pytest.mark.parametrize("country", ["CN", "JP", "US"])
def test_a_neighbour_has_the_same_street_and_another_number(country):
    rng, maker = Random(5), generator(country)
    for _ in range(50):
        site = maker.site(rng)
        own, other = (maker.write(one, rng, noise=0) for one in (site, maker.neighbour(site, rng)))
        assert words(own, "street_name") == words(other, "street_name")
        assert own.text != other.text


def test_untidy_writings_show_each_habit_of_exporters():
    rng, maker = Random(6), generator("CN")
    sites = [maker.site(rng) for _ in range(1500)]
    pairs = [(site, maker.write(site, rng)) for site in sites]
    provinces = {unit.name for unit in maker.areas.units.values() if unit.level == 1}
    habits = {
        "no commas": lambda site, writing: "," not in writing.text and len(writing.pieces) > 8,
        "upper case": lambda site, writing: writing.text.isupper(),
        "large to small": lambda site, writing: (
            writing.pieces[0].label == "level1" and words(writing, "street_name")
        ),
        "province left out": lambda site, writing: not words(writing, "level1"),
        "province repeated": lambda site, writing: words(writing, "level1").count(site.units[0].name) > 1,
        "split name": lambda site, writing: (
            fold(words(writing, "level1")) == fold(site.units[0].name) and " " in words(writing, "level1")
        ),
        "road named after a province": lambda site, writing: words(writing, "street_name") in provinces,
    }
    assert [name for name, shows in habits.items() if sum(bool(shows(*pair)) for pair in pairs) < 10] == []


def test_words_run_together_count_as_an_area_if_either_is_one():
    writing = Writing([Piece("Lide ", "street_name"), Piece("Road", "street_type"), Piece("Wuxi", "level2")])
    assert writing.labelled()[1] == ["street_name", "level2"]


def test_a_grammar_without_variety_takes_first_alternatives_and_keeps_every_slot():
    grammar = Grammar({"top": ["{part?1} [x|y] {fact}", "99*other"], "part": "a_b c"})
    assert grammar.expand("top", Random(1), {"fact": lambda: "z"}, variety=0) == "a b x z"


@given(st.text("abcXYZ 12-", max_size=12), st.integers(0, 99))
def test_a_typo_is_one_edit_and_spares_the_digits(text, seed):
    typed = mistype(text, Random(seed))
    assert OSA.distance(text, typed) <= 1
    assert [*filter(str.isdigit, typed)] == [*filter(str.isdigit, text)]
