"""PageRank on words or topics that occur near each other."""
