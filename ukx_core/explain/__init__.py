"""Why a phrase ranks where it does, or does not rank at all. Private."""
