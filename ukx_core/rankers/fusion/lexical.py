"""Likeness by shared words, for texts that the sentence encoder cannot read."""

from collections.abc import Sequence

import numpy as np

from ukx_core.rankers import maths
from ukx_core.rankers.maths import Array
from ukx_core.text.candidates import Candidate
from ukx_core.text.tagged_document import TaggedDocument


def vectors(document: TaggedDocument, candidates: Sequence[Candidate]) -> tuple[Array, Array]:
    """Return vectors of the phrases and of the text, with an axis for each word, by its rarity."""
    places = [at for at, is_content in enumerate(document.is_content) if is_content]
    wording = {document.keys[at]: document.lower[at] for at in places}
    terms = list(dict.fromkeys(term for candidate in candidates for term in candidate.terms))
    rarity = np.array([document.language.rarity(wording.get(term, term)) for term in terms])
    holds = maths.term_matrix([candidate.terms for candidate in candidates]).toarray()
    text = np.log1p([document.content_counts[term] for term in terms]) * rarity
    return maths.unit(holds * rarity), maths.unit(text)
