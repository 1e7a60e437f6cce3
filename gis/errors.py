"""The error that users are meant to see."""


class GeocordonError(Exception):
    """A refusal whose message, one line, names the cause and where possible the fix."""
