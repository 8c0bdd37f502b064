"""Datasets, scoring, runs and studies. Private."""
