"""Rankers that ask a language model."""
