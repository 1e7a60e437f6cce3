"""The Python API: database, gazetteer, resolver, registers, review, zones, incidents and exports."""
