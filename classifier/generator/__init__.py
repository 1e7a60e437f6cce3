"""Made-up sites in real units, and their addresses as people would type them."""

from geocordon.classifier.generator.areas import Area
from geocordon.classifier.generator.sites import Generator, Site
from geocordon.classifier.generator.writing import Piece, Writing

__all__ = ["Area", "Generator", "Piece", "Site", "Writing"]
