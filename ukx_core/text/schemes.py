"""The named sets of candidate rules."""

from ukx_core.text.candidates import noun_phrases

SCHEMES = {"papers": noun_phrases}
