"""What belongs to one page each. The scripts in the top-level `pages/` folder call these."""
