"""Rankers that compare vectors."""
