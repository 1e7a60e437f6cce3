"""Whether two records, each a name and an address, are of one firm at one site."""
