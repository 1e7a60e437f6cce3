"""From a decision to what users see."""
