"""Load a spaCy pipeline with no more parts than tagging needs."""

from functools import cache, reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ukx_core.errors import ModelError, first_line
from ukx_core.text import spacy_model
from ukx_core.text.languages import universal

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline

_ENDLESS = 300
_FEATURES = ("NORM", "LOWER", "PREFIX", "SUFFIX", "SHAPE", "IS_SPACE", "IS_PUNCT")
# These languages' tokenizers need packages of their own.
_SEGMENTED = ("ja", "ko", "th", "vi")


@cache
def load(code: str, folder: Path | None, is_universal: bool) -> "Pipeline":
    """Load the pipeline in `folder`. Without one, it only splits words and sentences."""
    import spacy

    if folder is None:
        nlp = spacy.blank(code if universal.is_known(code) and code not in _SEGMENTED else "xx")
    else:
        nlp = _trained(folder, is_universal)
    if "senter" in nlp.disabled:
        nlp.enable_pipe("senter")
    elif "senter" not in nlp.pipe_names:
        nlp.add_pipe("sentencizer", name="sentences")
    if isinstance(nlp.tokenizer, spacy.tokenizer.Tokenizer):
        _keep_hyphenated_words(nlp.tokenizer, nlp.Defaults.infixes or ())
    return nlp


def _trained(folder: Path, is_universal: bool) -> "Pipeline":
    import spacy
    from thinc.api import NumpyOps

    unused = ["parser", "ner", "lemmatizer"]
    if not is_universal:
        unused.append("attribute_ruler")
    elif "morphologizer" in spacy_model.meta(folder).get("components", ()):
        unused += ["tagger", "attribute_ruler"]
    try:
        nlp = spacy.load(folder, exclude=unused)
    except Exception as error:
        raise ModelError(f"The tagger in {folder} cannot be loaded: {first_line(error)}") from error
    if not {"tagger", "morphologizer"} & set(nlp.pipe_names):
        raise ModelError(f"The pipeline in {folder} does not tag parts of speech.")

    class Ops(NumpyOps):  # type: ignore[misc]
        def maxout(self, pieces: Any) -> tuple[Any, None]:
            """Leave out which piece was the largest, which only training needs."""
            return reduce(np.maximum, np.moveaxis(pieces, -1, 0)), None

    # NumPy's matrix product is about three times as fast as the one that spaCy brings.
    for _, component in nlp.components:
        for node in component.model.walk() if hasattr(component, "model") else ():
            node.ops = Ops(use_blis=False)
    if "tok2vec" in nlp.pipe_names and (model := nlp.get_pipe("tok2vec").model).has_ref("embed"):
        model.replace_node(model.get_ref("embed"), _once_for_each_word(model.get_ref("embed")))
    if not is_universal:  # Each new word would be tested for being a URL, a bracket and so on.
        getters = nlp.vocab.lex_attr_getters
        nlp.vocab.lex_attr_getters = {at: getters[at] for at in map(spacy.attrs.IDS.get, _FEATURES)}
    return nlp


def _once_for_each_word(embed: Any) -> Any:
    """Wrap the layer that embeds words without their context. Most words in a batch are repeats."""
    from spacy.tokens import Doc
    from thinc.api import Model

    def forward(model: Any, docs: list[Any], is_train: bool) -> tuple[list[Any], None]:
        words, has_space = np.concatenate([doc.to_array(["ORTH", "SPACY"]) for doc in docs]).T
        _, firsts, rows = np.unique(words ^ has_space, return_index=True, return_inverse=True)
        distinct = Doc(
            docs[0].vocab, words[firsts].tolist(), has_space[firsts].astype(bool).tolist()
        )
        vectors = embed.predict([distinct])[0][rows]
        return np.split(vectors, np.cumsum([len(doc) for doc in docs[:-1]], dtype=int)), None

    return Model("once_for_each_word", forward, dims={"nO": embed.get_dim("nO")})


def _keep_hyphenated_words(tokenizer: Any, own_infixes: Any) -> None:
    from spacy import util

    # spaCy's own infixes, less the one that splits hyphenated words and the one for "CoV-2".
    infixes = [each for each in own_infixes if "-|–|—" not in each and r"[+\-\*^]" not in each]
    infixes += [r"--+|—", r"[\[\](){}<>\";]", r"(?<=[a-z]{2})[!?](?=\w)"]
    rules, tokenizer.rules = tokenizer.rules, {}  # Each change would load them all again.
    tokenizer.infix_finditer = util.compile_infix_regex(infixes).finditer
    tokenizer.token_match = _is_whole_token
    tokenizer.rules = rules


def _is_whole_token(characters: str) -> bool:
    """An endless run of characters stays whole, because splitting it takes quadratic time.

    The tokenizer asks this at every step. As a Python function, it lets other threads run there.
    """
    return len(characters) >= _ENDLESS
