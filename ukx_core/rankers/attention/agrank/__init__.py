"""AGRank: PageRank on an attention graph with context nodes (Ding and Luo, 2022)."""
