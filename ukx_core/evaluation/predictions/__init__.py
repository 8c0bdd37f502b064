"""Read another tool's predictions: their rows, the phrases in a cell, and whose they are."""
