"""Many documents at once, here or on a cluster."""
