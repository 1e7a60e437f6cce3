"""The optional RoBERTa extra, on a tiny model of the same build that needs no download."""

import string

import pytest

from geocordon.classifier.validity.inference import choice_file, model_in_use, validity_scores
from geocordon.gis.errors import GeocordonError
from geocordon.gis.training import Trainer

transformers = pytest.importorskip("transformers", reason="the roberta extra is not installed")


def test_a_tuned_model_scores_addresses_once_it_is_chosen(tmp_path, monkeypatch):
    monkeypatch.setenv("GEOCORDON_HOME", str(tmp_path))
    symbols = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", "Ġ", *string.ascii_letters, *string.digits]
    transformers.RobertaTokenizer({symbol: at for at, symbol in enumerate(symbols)}, []).save_pretrained(
        tmp_path
    )
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    transformers.RobertaModel(transformers.RobertaConfig(vocab_size=len(symbols), **sizes)).save_pretrained(
        tmp_path
    )
    addresses = ["12 Street 271, Phnom Penh", ""], ["KH", "KH"]
    by_default = validity_scores(*addresses)

    trainer = Trainer(
        "roberta", {"pretrained": str(tmp_path), "sites": 60, "countries": "KH", "frozen_layers": 1}
    )
    assert trainer.tune(trials=2).best.keys() == {
        "learning_rate",
        "batch_size",
        "epochs",
        "weight_decay",
        "warmup",
    }
    trainer.train()
    assert model_in_use() == "validity"
    choice_file().touch()
    scores = validity_scores(*addresses)
    assert 0 < scores[0] != by_default[0]
    assert scores[1] == 0


def test_a_model_that_cannot_be_loaded_is_named(tmp_path):
    with pytest.raises(GeocordonError, match="cannot load the model"):
        Trainer("roberta", {"pretrained": str(tmp_path), "sites": 60, "countries": "KH"}).train(tmp_path)
