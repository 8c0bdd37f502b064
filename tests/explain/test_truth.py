"""What the views say of a ranking agrees with the ranking."""

import json

import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

import ukx_core
from helpers import EMBEDDED, FIXTURES, rank
from ukx_core.corpus.local import Corpus
from ukx_core.encoding.models import Models
from ukx_core.engine.ranked_text import ALL_TIED
from ukx_core.engine.settings import Settings
from ukx_core.explain import what_if
from ukx_core.explain.causes import Cause
from ukx_core.explain.fate import fate
from ukx_core.explain.gold import match_gold
from ukx_core.text.phrase_lists import split_entries
from ukx_core.views.graph import GraphView
from ukx_core.views.why import score_parts

TEXTS = [
    json.loads(line)["text"]
    for name in ("top_ten", "awkward_texts")
    for line in (FIXTURES / f"{name}.jsonl").read_bytes().splitlines()
]


@pytest.mark.parametrize("scheme", ["papers", "extended"])
@given(
    st.lists(st.sampled_from(TEXTS), min_size=1, max_size=3).map("\n\n".join),
    st.sampled_from(["{}", "“{}”", '"{}"', " {}."]),
)
def test_every_ranked_phrase_typed_back_is_found_at_its_rank_and_ticked(scheme, text, around):
    result = rank(text, "firstphrases", candidates=scheme)
    for index, keyphrase in zip(result.order, result.top(None), strict=True):
        spelled = {text[start:end] for start, end in keyphrase.spans}
        for typed in {keyphrase.text, around.format(keyphrase.text), *spelled}:
            found = fate(result, typed)
            assert (found.cause, found.candidate) == (Cause.RANKED, index), typed
            assert match_gold(result, ((typed,),)).correct == {index}


@pytest.mark.parametrize(
    ("typed", "entries"),
    [
        ("SVM=support vector machine", [["SVM", "support vector machine"]]),
        ("reef, storm,\nlarvae, heat.", [["reef"], ["storm"], ["larvae"], ["heat"]]),
        ('reef\n"Washington, D.C."\nstorm', [["reef"], ["Washington, D.C."], ["storm"]]),
        ("- “reef”\n2. 1,000 islands", [["reef"], ["1,000 islands"]]),
        ("salt, fat; acid", [["salt"], ["fat"], ["acid"]]),
    ],
)
def test_typed_gold_is_understood(typed, entries):
    assert list(map(list, split_entries(typed))) == entries


def test_ties_have_no_heat_are_named_and_are_never_suggested(sample):
    flat = rank(sample, "joint", beta=1)
    assert set(flat.normalized.values()) == {0} and ALL_TIED in map(str, flat.notices)
    assert f"in a tie for ranks 1 to {len(flat.order)}" in fate(flat, "coral reef").message
    result = rank(sample, "joint")
    suggested = [
        (i, s) for i in result.order[10:] for s in what_if.suggestions(sample, result, i, 10)
    ]
    assert suggested
    for index, found in suggested:
        moved = what_if.moved(sample, result, found.parameter.name, found.value)
        assert (moved.total[moved.order] == moved.total[index]).sum() == 1


def test_the_why_panel_explains_what_diversity_did(sample):
    plain, diverse = rank(sample, "fusion"), rank(sample, "fusion", diversity=0.7)
    assert diverse.order != plain.order
    for index in diverse.order[:15]:
        said = BeautifulSoup(score_parts(diverse, index), "html.parser").select_one(".diversity")
        before, now = plain.rank_of[index], diverse.rank_of[index]
        way = "down" if now > before else "up"
        expected = f"By score alone it ranks {before}. Diversity moved it {way}"
        assert said is None if before == now else said.text.startswith(expected)


def test_the_graph_keeps_the_heaviest_links_between_the_nodes_that_it_draws(sample):
    result = rank(sample, "agrank")
    graph, view = result.scores.graph(), GraphView(result)
    bold = [
        (source, target) for source, target, _, is_bold in view.links(result)["links"] if is_bold
    ]
    links = [(graph.sources[i], graph.targets[i]) for i in np.argsort(-graph.weights)]
    among = [link for link in links if all(node in view.nodes for node in link)]
    assert bold[:25] == among[:25]


def test_a_gold_phrase_whose_plural_has_other_stems_is_not_called_absent():
    text = "Electric buses are quiet. The city will buy electric buses."
    document = ukx_core.Document("bus", text, keyphrases=["electric bus"])
    errors = ukx_core.evaluate([document], "tfidf").errors()
    (missed,) = [row for row in errors if row["phrase"] == "electric bus"]
    assert missed["cause"] == "reworded" and "lectric buses" in missed["detail"]


def test_an_adjective_that_says_too_little_is_not_called_no_adjective():
    found = fate(rank("The bank raised its fees last year.", "fusion"), "fees last year")
    assert "says too little" in found.message and "no noun or adjective" not in found.message


def test_own_candidates_get_their_document_frequency():
    settings = Settings.parse("tfidf", None, {"candidate_list": "go unheard"})
    collection = Corpus(EMBEDDED.documents, Models.choose()).collection_for(settings)
    assert list(collection["en"].frequency.values()) == [1]
