import io
import json
from dataclasses import replace

import networkx as nx
import pytest
from bs4 import BeautifulSoup

import ukx_core
from helpers import EMBEDDED, SAMPLE, collection_of, features, rank, small, visible_text
from ukx_core.engine.settings import Settings
from ukx_core.explain.what_if import across_range
from ukx_core.views.graph import GraphView, graphml
from ukx_core.views.heatmap import Shading, heatmap, shadeable_blocks
from ukx_core.views.rank_figures import embedding_map, rank_curves
from ukx_core.views.ranking_table import ranked_table
from ukx_core.views.snippet import COLLECTION_FILE, snippet


def test_the_heatmap_shades_by_normalised_score_and_marks_gold(sample):
    result = rank(sample, "agrank")
    html = heatmap(result, shading=Shading(result.document.locate("healthy coral")))
    page = BeautifulSoup(html, "html.parser")
    best = page.select_one('[data-rank="1"]')
    assert (best["style"], best["data-pick"]) == ("--heat:1.00", result.top(1)[0].text)
    assert [mark.text for mark in page.select(".text .gold")] == ["Healthy coral"]
    assert visible_text(html) == SAMPLE
    assert visible_text(heatmap(result, shading=Shading(excerpt=(26, 55)))) == SAMPLE[26:55]


def test_the_heatmap_reflows_hard_wrapped_lines_but_not_headings_or_paragraphs():
    text = "Roofs\nSolar panels need\nclean glass.\n\nand care"
    html = heatmap(rank(features(text), "firstphrases"))
    wraps = BeautifulSoup(html, "html.parser").select(".wrap")
    assert [wrap.next_sibling.text for wrap in wraps] == ["clean glass"]
    assert visible_text(html) == text


def test_the_table_shows_movement(sample):
    result = rank(sample, "agrank")
    first, second, third = result.order[:3]
    html = ranked_table(result, 4, earlier=replace(result, order=[second, first, third]))
    assert [cell.text for cell in BeautifulSoup(html, "html.parser").select("td.move")] == [
        "▲ 1",
        "▼ 1",
        "–",
        "new",
    ]


def test_the_drawn_part_says_how_much_it_hides_and_graphml_holds_all(sample):
    result = rank(sample, "agrank")
    whole, view = nx.read_graphml(io.BytesIO(graphml(result))), GraphView(result, 5, 1)
    assert {kind for _, kind in whole.nodes(data="kind")} == {"candidate", "sentence", "document"}
    assert len(whole.edges) == len(result.scores.graph().weights)
    drawn = view.links(result)
    assert len(drawn["links"]) == len(whole.subgraph(map(str, view.nodes)).edges)
    assert f"{len(drawn['links'])} of the graph's {len(whole.edges)} links" in drawn["caption"]


def test_raising_p_s_takes_drawn_links_away_and_k_widens_them(sample):
    def drawn(**values):
        result = rank(sample, "agrank", **values)
        return GraphView(result).links(result)["links"]

    assert len(drawn(p_s=60)) > len(drawn(p_s=70)) + 15 > len(drawn(p_s=80)) + 30
    view = GraphView(rank(sample, "agrank"))
    low, high = (view.links(rank(sample, "agrank", k=k))["links"] for k in (0, 30))
    assert sum(link[2] for link in high) > 2 * sum(link[2] for link in low)


def test_tied_phrases_have_one_rank_in_every_view(sample):
    result = rank(sample, "joint", beta=0.96)
    tied = [index for index in result.order[:7] if result.total[index] == 0]
    shared = result.order.index(tied[0]) + 1
    assert len(tied) > 2
    table = BeautifulSoup(ranked_table(result, 7), "html.parser").select("tbody td:first-child")
    assert [cell.text for cell in table[shared - 1 :]] == [f"={shared}"] * len(tied)
    beta = result.parameters["beta"]
    curves = rank_curves(result, beta, across_range(sample, result, beta), tied)
    assert {ranks[curves.marks["now: 0.96"]] for ranks in curves.series.values()} == {shared}
    assert set(embedding_map(result).notes[shared:]) == {f"={shared}"}
    graph = nx.read_graphml(io.BytesIO(graphml(result)))
    assert {graph.nodes[str(index)]["rank"] for index in tied} == {shared}


@pytest.mark.parametrize(("ranker", "values"), [("joint", {"reach": "first"}), ("mderank", {})])
def test_only_the_part_that_was_read_is_shaded(ranker, values):
    text = "Reefs are ill. " + "It is so very, very bad. " * 100 + "Reefs are dead."
    result = rank(small(text), ranker, **values)
    assert len(result.top(1)[0].spans) == 2
    assert len(BeautifulSoup(heatmap(result), "html.parser").select(".phrase")) == 1
    assert sum(len(block["occurrences"]) for block in shadeable_blocks(result, Shading())) == 1


@pytest.mark.parametrize(
    "settings",
    [
        Settings.parse("joint", "duc2001", {"lambda": 0.3, "blocklist": "it's; reef"}),
        Settings.parse("agrank", None, {"df_theta": 2}),
    ],
)
def test_the_snippet_gives_the_same_result(sample, settings, tmp_path, monkeypatch):
    texts = [record.text for record in EMBEDDED.documents]
    (tmp_path / COLLECTION_FILE).write_text(json.dumps(texts))
    monkeypatch.chdir(tmp_path)
    result, names = sample.rank(settings, collection_of(texts, "agrank")), {}
    exec(snippet(result, 30), names)
    assert names["keyphrases"] == result.top(30)


def test_a_notebook_gets_each_view_in_a_frame():
    ranking = ukx_core.analyze(SAMPLE).rank("agrank")
    for view in (ranking.heatmap(), ranking.graph()):
        assert BeautifulSoup(view._repr_html_(), "html.parser").iframe["srcdoc"] == view
    with pytest.raises(ukx_core.UkxError, match="no graph"):
        ukx_core.analyze(SAMPLE).rank("tfidf").graph()
