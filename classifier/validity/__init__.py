"""Validity: the chance that an address would lead an inspector to a site."""
