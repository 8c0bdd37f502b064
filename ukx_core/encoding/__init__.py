"""Everything that runs a transformer. It is private, and no other package imports torch."""
