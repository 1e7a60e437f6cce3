"""The five pages. Each has a function `show(context)`."""
