"""The machine around ukx: its folders, the cache, downloads and progress."""
