"""Run what is written against the public `Ranker`."""
