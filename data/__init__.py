"""Gazetteer packs, their builders, name folding, vocabularies and trained weights."""
