"""Lays users' files over a country's pack.

The database keeps each imported layer. A country is always its pack with those layers applied afresh,
so an import outlives a changed pack and can be taken back.
"""
