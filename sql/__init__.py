"""Schema migrations, views, functions and example queries."""
