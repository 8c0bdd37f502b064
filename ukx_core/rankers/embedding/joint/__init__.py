"""Joint local and global context (Liang, Wu, Li and Li, 2021)."""
