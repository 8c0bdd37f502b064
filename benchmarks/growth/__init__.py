"""Inputs that are made to be slow, for `growth_table.py` to time at two sizes."""
