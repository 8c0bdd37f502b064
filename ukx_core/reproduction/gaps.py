"""Why our figures differ from the published ones."""

from ukx_core.reproduction.papers import Entry

WORTH_A_CAUSE = 1.0
"""A smaller gap in F1@10 is within the scores' own intervals."""

_FULL_PAPERS = ("semeval2010", "nguyen2007")
_TAGGER = "We tag with spaCy and the paper with CoreNLP, so the candidates differ."
_NOT_ISOLATED = "This effect has not been isolated."
_OTHER_TEXTS = (
    "The texts differ: the published figure is close to ours on the abridged papers, and these "
    "are the full ones."
)
_FRONT_MATTER = "It favours early phrases, and these texts open with authors and addresses."
_BY_RANKER = {
    "joint": f"{_TAGGER} We also keep hyphenated modifiers. {_NOT_ISOLATED}",
    "agrank": f"{_TAGGER} The step that makes the gap has not been found.",
    "tfidf": "The published system probably ranks single words, and ours ranks phrases.",
    "embedrank": f"Ours uses MiniLM, where the paper's uses doc2vec or sent2vec. {_NOT_ISOLATED}",
    "textrank": f"Ours adds up the scores of a phrase's words. {_NOT_ISOLATED}",
}
_LOWER_ON = {
    ("agrank", "semeval2010"): "The texts open with authors and addresses, in the very sentences "
    "that k boosts. We also take phrase vectors in context, and our copy lacks one paper.",
    ("positionrank", "nguyen2007"): "It favours long runs of words, which its paper cuts at three.",
    ("topicrank", "nguyen2007"): _FRONT_MATTER,
    ("multipartiterank", "nguyen2007"): _FRONT_MATTER,
    **{
        (ranker, "semeval2010"): _OTHER_TEXTS
        for ranker in (
            "textrank", "singlerank", "topicrank", "positionrank", "multipartiterank", "keygames",
        )
    },
}  # fmt: skip
_LOWER_ON_FULL_PAPERS = {
    "yake": "Single letters from formulas reach the top, which the YAKE package would drop.",
    "sifrank": "It has no term for position or frequency, so long runs of words win.",
    "mderank": "In part, it reads only the opening, and ranks the authors and subject codes there.",
    "joint": "It reads only the first window, and these are the full papers with their front "
    "matter. Liang et al. use abridged ones.",
}
_BY_CHANGE = {
    "use_global": "The released code, which we follow, measures relevance against [CLS]. That "
    "hardly changes the order, so leaving it out costs nothing here.",
    "use_local": "Only the distance to [CLS] is left, which ranks poorly. Against the maximum of "
    "all words, as the printed equations have it, it ranks far better.",
    "relevance": "Both distances to [CLS] hardly change the order here. Why the paper loses so "
    "much with the other measures is unknown.",
}
_COLLECTED = (
    "Unknown. The paper does not say with which candidates and which scorer this figure was made."
)


def cause_of_gap(entry: Entry, data: str, gap: float) -> str:
    """`gap` is our figure minus the published one."""
    causes = [_BY_CHANGE.get(name) for name, value in entry.change.items() if value != "manhattan"]
    if gap < 0:
        causes.append(_LOWER_ON.get((entry.ranker, data)))
        causes.append(_LOWER_ON_FULL_PAPERS.get(entry.ranker) if data in _FULL_PAPERS else None)
    return next(filter(None, causes), _BY_RANKER.get(entry.ranker, _COLLECTED))
