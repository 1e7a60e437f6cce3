"""The level classifier: a character LSTM that says which level a component names."""
