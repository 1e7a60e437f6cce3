"""Turning labelled words into fields, as typed and in standard form."""
