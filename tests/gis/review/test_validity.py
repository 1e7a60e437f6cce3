"""Sites' validity scores, and refitting the model on reviewers' decisions."""

import sys

import pytest
from firms import IWAKI, firm

from geocordon.classifier.validity.inference import choice_file
from geocordon.classifier.weights import own_weights
from geocordon.gis.registers import reverify, search_sites
from geocordon.gis.review import decide


@pytest.fixture(autouse=True)
def own_home(database, tmp_path, monkeypatch):
    monkeypatch.setattr("geocordon.classifier.weights.home", lambda: tmp_path)


def test_addresses_are_scored_only_when_asked_and_keep_their_scores(firms, cli):
    firms.load(firm("A", IWAKI), firm("B", "Fukushima Fukushima 3 3"))
    assert firms.site("A").validity is None
    assert "scored 2 sites" in cli("review", "validity", "default").stdout
    reverify(firms.database, ["JP"])
    assert firms.site("B").validity < 0.9 < firms.site("A").validity


def test_a_refit_is_kept_only_when_it_is_better(firms, cli):
    assert "too few decisions" in cli("train", "--decisions").stderr
    offices = [
        firm(f"O{n}", f"Room {n}01, Sakura Building, 3-{n} Tatsumi, Iwaki-shi, Fukushima")
        for n in range(1, 36)
    ]
    firms.load(*offices, *(firm(f"P{n}", f"3-{n} Tatsumi, Iwaki-shi, Fukushima") for n in range(1, 36)))
    for site in search_sites(firms.database, limit=100):
        place = {"region": "JP-01"} if site.id.startswith("O") else {"candidate": 1}
        decide(firms.database, site.key, evidence="Visited", **place)

    assert "The new model is better" in cli("train", "validity", "--decisions").stdout
    assert firms.site("O17").validity < 0.5 < firms.site("P17").validity
    card = (own_weights() / "validity" / "card.json").read_bytes()
    assert "The old model is kept" in cli("train", "--decisions").stdout
    assert (own_weights() / "validity" / "card.json").read_bytes() == card


def test_roberta_cannot_be_chosen_untrained_or_without_its_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "train roberta" in cli("review", "validity", "roberta").stderr
    assert "geocordon[roberta]" in cli("train", "roberta").stderr
    choice_file().parent.mkdir(parents=True)
    assert "geocordon[roberta]" in cli("review", "validity", "roberta").stderr
    assert not choice_file().exists()
    assert "default model is in use" in cli("review", "validity", "default").stdout
