"""The geocordon command."""
