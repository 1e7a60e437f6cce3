"""Builders that turn public data sets into gazetteer packs: `python -m geocordon.data.builders`."""
