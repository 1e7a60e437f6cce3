"""From clues to ranked chains, and to a decision."""
