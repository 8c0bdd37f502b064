"""Turn raw text into tagged words and candidate phrases. Start at `tagger.tag`."""
