"""The level classifier in Keras, and its export."""

from pathlib import Path

from pydantic import Field, PositiveInt

from geocordon.classifier.levels.features import LEVELS, SYMBOLS
from geocordon.classifier.training.backend import keras
from geocordon.classifier.training.export import Graph, save_keras
from geocordon.classifier.training.recipe import Settings


class LevelSettings(Settings):
    examples: int = Field(default=300_000, ge=100)
    withhold_names: bool = (
        False  # test on names that training never sees, in place of the paper's split by row
    )
    units: PositiveInt = 128
    embedding_size: PositiveInt = 32


def build_classifier(settings: LevelSettings) -> keras.Model:
    layers = keras.layers
    symbols = keras.Input((None,), dtype="int32", name="symbols")
    # From Keras's small initial vectors, names that differ by a letter take many epochs to tell apart.
    wide = keras.initializers.RandomNormal(stddev=1.0)
    steps = layers.Embedding(SYMBOLS, settings.embedding_size, wide, name="characters")(symbols)
    real = keras.ops.not_equal(symbols, 0)  # given to both layers, since the first does not hand it on
    steps = layers.LSTM(settings.units, return_sequences=True, name="first")(steps, mask=real)
    summary = layers.LSTM(settings.units, name="second")(steps, mask=real)
    return keras.Model(symbols, layers.Dense(len(LEVELS), "softmax", name="levels")(summary))


def save_classifier(model: keras.Model, folder: Path) -> None:
    save_keras(model, folder)
    graph, layer = Graph(), model.get_layer
    steps = graph.embedding(layer("characters"), graph.input("symbols", ["steps", "texts"], integer=True))
    lengths = graph.input("lengths", ["texts"], integer=True)
    summary = graph.recurrent(layer("second"), graph.recurrent(layer("first"), steps, lengths), lengths)
    graph.save(folder / "levels.onnx", graph.dense(layer("levels"), summary), ["texts", len(LEVELS)])
