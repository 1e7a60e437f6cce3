"""The tagger: a bidirectional LSTM that labels every word of an address."""
