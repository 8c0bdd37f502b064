"""The default ranker and its signals."""
