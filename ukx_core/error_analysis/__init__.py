"""Where systems go wrong, and where two of them differ: totals, slices and examples."""
