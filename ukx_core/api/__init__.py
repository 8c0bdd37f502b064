"""What stands behind the public names. The engine is imported on first use."""
