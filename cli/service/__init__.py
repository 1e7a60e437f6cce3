"""The HTTP service. It has no rules of its own: each answer is one call of gis."""

from geocordon.cli.service.server import run_service

__all__ = ["run_service"]
