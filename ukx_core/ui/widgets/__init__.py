"""The controls and views that several pages share."""
