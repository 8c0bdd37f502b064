"""From raw text to tagged words and candidate phrases. Private."""
