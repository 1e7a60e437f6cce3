"""The Keras models: their training data, training, evaluation and inference."""
