"""Everything that runs a transformer. Private, and the only package that imports torch."""
