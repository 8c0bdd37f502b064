"""Rankers that read a model's attention."""
