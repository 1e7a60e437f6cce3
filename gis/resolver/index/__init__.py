"""A country's gazetteer in the form that the resolver reads."""
