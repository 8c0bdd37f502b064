"""Rankers that only count."""
