"""Keras, on JAX. Only training imports this: it takes seconds."""

import os
import warnings

os.environ["KERAS_BACKEND"] = "jax"
os.environ.setdefault("JAX_PLATFORMS", "cpu")

import keras

# A recurrent layer obeys its mask and warns that it does not hand it on. Padding has no weight in our losses.
warnings.filterwarnings("ignore", "Layer .* was passed an input with a mask attached")

__all__ = ["keras"]
