"""Rebuild the tables and figures of the two papers, with ours beside the published ones."""
