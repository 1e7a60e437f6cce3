"""Whether two records are of one firm at one site."""

from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from geocordon.classifier.matcher.features import METHODS
from geocordon.classifier.matcher.inference import THRESHOLD, compare
from geocordon.classifier.matcher.names import may_agree
from geocordon.classifier.matcher.records import Record
from geocordon.classifier.matcher.retyping import retype_name
from geocordon.classifier.matcher.siamese import Encoder, encode
from geocordon.classifier.weights import SHIPPED, read_card

HAIYUN = "Qingdao Haiyun Foods Co., Ltd."
NUMBER_12 = "No. 12 Songling Road, Laoshan District, Qingdao, Shandong"


def likeness(first, second, country="CN", method="combined"):
    return next(compare([(Record(*first, country), Record(*second, country))], method))


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("QINGDAO HAIYUN FOOD LIMITED", "12 SONGLING RD LAOSHAN QINGDAO"),
        ("Haiyun Foods (Qingdao) Inc", "Laoshan, Qingdao, No.12 Song Ling Road"),
        ("Qingdao Haiuyn Foods", "No. 12 Songlnig Road, Qingdao"),
        ("Qingdao Hai Yun Foods Co", NUMBER_12),
        ("Qi ng d ao H ai y u n Fo o d s c o lt d", NUMBER_12),
        (HAIYUN, "Songling Road, Qingdao"),
        (HAIYUN, "Building 3, No. 12 Songling Road, Laoshan, 266100"),
    ],
)
def test_a_retyped_firm_is_the_same_firm(name, address):
    assert likeness((HAIYUN, NUMBER_12), (name, address)).score >= THRESHOLD
    assert may_agree(Record(HAIYUN, NUMBER_12), Record(name, address))


@pytest.mark.parametrize(
    ("country", "address", "next_door"),
    [
        ("CN", NUMBER_12, NUMBER_12.replace("12", "14")),
        ("JP", "3-9-6 Tatsumi, Iwaki-shi, Fukushima", "3-9-3 Tatsumi, Iwaki-shi, Fukushima"),
        ("KR", "12, Sandan-ro 35beon-gil, Ansan-si", "14, Sandan-ro 35beon-gil, Ansan-si"),
        ("US", "1200 Cannery Row, Monterey, CA 93940", "1204 Cannery Row, Monterey, CA 93940"),
        ("AU", "12A Wharf Road, Eden NSW 2551", "12B Wharf Road, Eden NSW 2551"),
        ("DE", "Hafenstrasse 12, 27472 Cuxhaven", "Hafenstrasse 14, 27472 Cuxhaven"),
        ("IN", "Plot 12, Sector 5, IMT Manesar, Haryana", "Plot 14, Sector 5, IMT Manesar, Haryana"),
    ],
)
def test_next_door_is_another_site_even_under_the_same_name(country, address, next_door):
    found = likeness((HAIYUN, address), (HAIYUN, next_door), country)
    assert found.score < THRESHOLD
    assert found.premises < THRESHOLD


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (HAIYUN, "Qingdao Boxing Foods Co., Ltd."),
        (HAIYUN, "Qingdao Haifeng Foods Co., Ltd."),
        (HAIYUN, "Qingdao Haiyun Trading Co., Ltd."),
        ("Haiyun Foods Plant A", "Haiyun Foods Plant B"),
        ("Haiyun Foods Plant 1", "Haiyun Foods Plant II"),
    ],
)
def test_another_name_at_the_address_is_another_firm_on_the_same_premises(first, second):
    found = likeness((first, NUMBER_12), (second, "12 Songling Rd., Laoshan, Qingdao"))
    assert found.score < THRESHOLD <= found.premises


def test_sharing_a_street_or_a_town_is_not_sharing_premises():
    for address in ("Songling Road, Laoshan District, Qingdao", "Laoshan District, Qingdao"):
        assert likeness(("One", address), ("Another", address)).premises == 0


def test_firms_without_names_are_not_the_same_for_that():
    assert likeness(("", NUMBER_12), ("", NUMBER_12)).score == 0


@pytest.mark.parametrize("method", METHODS)
def test_each_method_tells_a_retyping_from_a_stranger(method):
    same = likeness(
        (HAIYUN, NUMBER_12), ("Qingdao Haiyun Food", "12 Songling Rd, Laoshan, Qingdao"), method=method
    )
    other = likeness(
        (HAIYUN, NUMBER_12), ("Tarim Dates", "88 Tuanjie Avenue, Korla, Xinjiang"), method=method
    )
    assert other.score < THRESHOLD < same.score


@given(st.lists(st.text(max_size=40), min_size=4, max_size=4))
def test_any_texts_get_a_chance_that_does_not_depend_on_their_order(texts):
    forth, back = likeness(texts[:2], texts[2:]), likeness(texts[2:], texts[:2])
    assert 0 <= forth.score <= 1
    assert forth.score == pytest.approx(back.score, abs=0.01)


def test_retyping_changes_names_but_keeps_them_recognisable():
    rng = Random(1)
    names = [retype_name(HAIYUN, "Weifang Lotus", rng) for _ in range(100)]
    assert len(set(names)) > 60
    assert sum(may_agree(Record(HAIYUN, ""), Record(name, "")) for name in names) > 85


def test_the_shipped_encoder_agrees_with_keras():
    from geocordon.classifier.matcher.model import MatcherSettings, build_encoder
    from geocordon.classifier.training.export import load_keras

    folder = SHIPPED / "matcher"
    encoder = build_encoder(MatcherSettings(**read_card(folder)["settings"]))
    load_keras(encoder, folder)
    texts = ["!haiyun food", "@12songlingroad" * 9, "!", "@青岛市"]
    np.testing.assert_allclose(
        Encoder(folder).vectors(texts), encoder.predict_on_batch(encode(texts)), atol=1e-4
    )
