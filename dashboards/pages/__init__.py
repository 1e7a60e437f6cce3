"""The five pages. Each has a function `show(desk)`."""
