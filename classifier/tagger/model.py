"""The tagger in Keras, and its export."""

from pathlib import Path
from typing import Literal

from pydantic import Field, PositiveInt

from geocordon.classifier.labels import LABELS
from geocordon.classifier.tagger.features import GAP_BITS, PIECE_BUCKETS, PIECES
from geocordon.classifier.training.backend import keras
from geocordon.classifier.training.export import Graph, save_keras
from geocordon.classifier.training.recipe import Settings


class TaggerSettings(Settings):
    addresses: int = Field(default=700_000, ge=100)
    cell: Literal["lstm", "gru"] = "lstm"
    units: PositiveInt = 64
    word_size: PositiveInt = 48
    embedding_size: PositiveInt = 24
    vocabulary: PositiveInt = 16_000
    word_swapping: float = Field(default=0.015, ge=0, lt=1)  # how often a word is replaced by any other
    word_dropout: float = Field(default=0.06, ge=0, lt=1)  # how often a known word is shown as an unknown one


def build_tagger(settings: TaggerSettings, countries: int) -> keras.Model:
    layers, size = keras.layers, settings.word_size
    entry = keras.Input((None,), dtype="int32", name="entry")
    pieces = keras.Input((None, PIECES), dtype="int32", name="pieces")
    gaps = keras.Input((None, 2 * GAP_BITS), name="gaps")
    country = keras.Input((1,), dtype="int32", name="country")
    real = keras.Input((None,), dtype="bool", name="real")

    known = layers.Embedding(settings.vocabulary + 1, settings.embedding_size, name="entries")(entry)
    spelt = layers.Embedding(PIECE_BUCKETS, settings.embedding_size, name="spellings")(pieces)
    word = keras.ops.concatenate([known, keras.ops.sum(spelt, axis=2) * PIECES**-0.5], axis=-1)
    word = layers.Dense(size, name="word")(layers.Dense(2 * size, "relu", name="word_hidden")(word))

    # A country that training never shows keeps a vector of zeros.
    setting = layers.Embedding(countries + 1, size, "zeros", name="countries")(country)
    step = word + layers.Dense(size, name="gap")(gaps) + setting
    cell = {"lstm": layers.LSTM, "gru": layers.GRU}[settings.cell]
    context = layers.Bidirectional(cell(settings.units, return_sequences=True), name="reader")(
        step, mask=real
    )
    hidden = layers.Dense(settings.units, "relu", name="hidden")(keras.ops.concatenate([context, step], -1))
    labels = layers.Dense(len(LABELS), "softmax", name="labels")(hidden)
    inputs = {"entry": entry, "pieces": pieces, "gaps": gaps, "country": country, "real": real}
    return keras.Model(inputs, labels)


def save_tagger(model: keras.Model, folder: Path) -> None:
    """Export words and addresses apart, so that inference can encode each distinct word once."""
    save_keras(model, folder)
    _export_word(model, folder / "word.onnx")
    _export_address(model, folder / "address.onnx")


def _export_word(model: keras.Model, path: Path) -> None:
    graph, layer = Graph(), model.get_layer
    known = graph.embedding(layer("entries"), graph.input("entry", ["words"], integer=True))
    spelt = graph.embedding(layer("spellings"), graph.input("pieces", ["words", PIECES], integer=True))
    spelt = graph.op("ReduceSum", spelt, graph.integers(1), keepdims=0)
    spelt = graph.op("Mul", spelt, graph.op("Constant", value_float=PIECES**-0.5))
    hidden = graph.dense(layer("word_hidden"), graph.op("Concat", known, spelt, axis=-1))
    graph.save(path, graph.dense(layer("word"), hidden), ["words", layer("word").units])


def _export_address(model: keras.Model, path: Path) -> None:
    graph, layer = Graph(), model.get_layer
    words = graph.input("words", ["steps", "addresses", layer("word").units])
    gaps = graph.dense(layer("gap"), graph.input("gaps", ["steps", "addresses", 2 * GAP_BITS]))
    country = graph.embedding(layer("countries"), graph.input("country", ["addresses"], integer=True))
    step = graph.op("Add", graph.op("Add", words, gaps), country)
    context = graph.recurrent(layer("reader"), step, graph.input("lengths", ["addresses"], integer=True))
    hidden = graph.dense(layer("hidden"), graph.op("Concat", context, step, axis=-1))
    graph.save(path, graph.dense(layer("labels"), hidden), ["steps", "addresses", len(LABELS)])
