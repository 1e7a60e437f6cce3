"""The Siamese matcher in Keras, and its export."""

from pathlib import Path

from pydantic import Field, PositiveInt

from geocordon.classifier.matcher.siamese import SYMBOLS
from geocordon.classifier.training.backend import keras
from geocordon.classifier.training.export import Graph, save_keras
from geocordon.classifier.training.recipe import Settings
from geocordon.classifier.training.sites import EXPORTERS

_SHARPNESS = 16  # turns cosines into log odds


class MatcherSettings(Settings):
    sites: int = Field(default=60_000, ge=100)  # each gives a triplet of names and a triplet of addresses
    countries: str = EXPORTERS
    units: PositiveInt = 32
    embedding_size: PositiveInt = 24
    vector_size: PositiveInt = 64


def build_encoder(settings: MatcherSettings) -> keras.Model:
    layers = keras.layers
    symbols = keras.Input((None,), dtype="int32", name="symbols")
    steps = layers.Embedding(SYMBOLS, settings.embedding_size, mask_zero=True, name="characters")(symbols)
    steps = layers.Bidirectional(layers.GRU(settings.units, return_sequences=True), name="reader")(steps)
    # The reader gives zeros for padding but does not hand on its mask, so a pooling layer would count them.
    lengths = keras.ops.sum(keras.ops.cast(symbols > 0, "float32"), axis=1, keepdims=True)
    vector = layers.Dense(settings.vector_size, name="vector")(keras.ops.sum(steps, axis=1) / lengths)
    return keras.Model(symbols, layers.UnitNormalization()(vector))


def build_siamese(encoder: keras.Model, batch_size: int) -> keras.Model:
    """Given texts, other writings of them and near misses, pick each text's other writing from the batch."""
    triplets = keras.Input((3, None), batch_size, "int32")
    texts, *choices = keras.ops.split(encoder(keras.ops.concatenate(keras.ops.unstack(triplets, axis=1))), 3)
    cosines = keras.ops.matmul(texts, keras.ops.transpose(keras.ops.concatenate(choices)))
    return keras.Model(triplets, keras.ops.softmax(_SHARPNESS * cosines))


def save_encoder(encoder: keras.Model, folder: Path) -> None:
    save_keras(encoder, folder)
    graph, layer = Graph(), encoder.get_layer
    steps = graph.embedding(layer("characters"), graph.input("symbols", ["steps", "texts"], integer=True))
    lengths = graph.input("lengths", ["texts"], integer=True)
    steps = graph.recurrent(layer("reader"), steps, lengths)
    summed = graph.op("ReduceSum", steps, graph.integers(0), keepdims=0)
    counts = graph.op("Unsqueeze", graph.op("CastLike", lengths, summed), graph.integers(1))
    vector = graph.dense(layer("vector"), graph.op("Div", summed, counts))
    graph.save(folder / "encoder.onnx", graph.op("LpNormalization", vector), ["texts", layer("vector").units])
