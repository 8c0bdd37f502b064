"""Lists of phrases as people type them."""

import re


def split_phrases(listed: str) -> list[str]:
    """Phrases from one string. Commas separate only where nothing stronger does."""
    separator = r"[;|\r\n]" if re.search(r"[;|\r\n]", listed.strip()) else ","
    return [" ".join(part.split()) for part in re.split(separator, listed) if part.strip()]
