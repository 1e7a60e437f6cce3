"""The two validity models in Keras, and their exports. Each gives the log odds that an address is valid."""

from pathlib import Path

from pydantic import PositiveInt

from geocordon.classifier.training.backend import keras
from geocordon.classifier.training.export import Graph, save_keras
from geocordon.classifier.validity.examples import ExampleSettings
from geocordon.classifier.validity.features import FEATURES, STRIDE, SYMBOLS


class ValiditySettings(ExampleSettings):
    units: PositiveInt = 32
    embedding_size: PositiveInt = 12
    hidden: PositiveInt = 64  # units of the classifier on parsed features


def build_models(settings: ValiditySettings) -> tuple[keras.Model, keras.Model]:
    """Return the classifier on parsed features, and the character RNN."""
    layers = keras.layers
    features = keras.Input((FEATURES,), name="features")
    hidden = layers.Dense(settings.hidden, "relu", name="hidden")(features)

    symbols = keras.Input((None, STRIDE), dtype="int32", name="symbols")
    letters = layers.Embedding(SYMBOLS, settings.embedding_size, name="letters")(symbols)
    steps = layers.Reshape((-1, STRIDE * settings.embedding_size))(letters)
    steps = layers.GRU(settings.units, return_sequences=True, name="reader")(steps)
    real = keras.ops.cast(symbols[:, :, :1] > 0, "float32")
    strongest = keras.ops.max(keras.ops.relu(steps) * real, axis=1)
    summary = layers.Dense(settings.units, "relu", name="summary")(strongest)
    return _with_output(features, hidden), _with_output(symbols, summary)


def both(parsed: keras.Model, characters: keras.Model) -> keras.Model:
    """Return the two as one model, to be saved and loaded together."""
    inputs = [keras.Input((FEATURES,)), keras.Input((None, STRIDE), dtype="int32")]
    return keras.Model(inputs, [parsed(inputs[0]), characters(inputs[1])])


def save_models(parsed: keras.Model, characters: keras.Model, folder: Path) -> None:
    save_keras(both(parsed, characters), folder)
    graph, layer = Graph(), parsed.get_layer
    hidden = graph.dense(layer("hidden"), graph.input("features", ["addresses", FEATURES]))
    graph.save(folder / "parsed.onnx", graph.dense(layer("odds"), hidden), ["addresses", 1])

    graph, layer = Graph(), characters.get_layer
    symbols = graph.input("symbols", ["steps", "addresses", STRIDE], integer=True)
    steps = graph.op("Reshape", graph.embedding(layer("letters"), symbols), graph.integers(0, 0, -1))
    steps = graph.recurrent(layer("reader"), steps, graph.input("lengths", ["addresses"], integer=True))
    strongest = graph.op("Relu", graph.op("ReduceMax", steps, axes=[0], keepdims=0))
    odds = graph.dense(layer("odds"), graph.dense(layer("summary"), strongest))
    graph.save(folder / "characters.onnx", odds, ["addresses", 1])


def _with_output(inputs: keras.KerasTensor, last: keras.KerasTensor) -> keras.Model:
    return keras.Model(inputs, keras.activations.sigmoid(keras.layers.Dense(1, name="odds")(last)))
