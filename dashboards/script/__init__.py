"""Streamlit runs a file, main.py. It has a folder of its own, since Streamlit puts that folder on
sys.path and takes any `pages` in it for the app's pages."""

from collections.abc import Callable

draw: Callable[[], None]  # set before the server starts
