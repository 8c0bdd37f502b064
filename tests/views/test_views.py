import io
import json
from dataclasses import replace

import networkx as nx
import pytest
from bs4 import BeautifulSoup

import ukx_core
from helpers import EMBEDDED, SAMPLE, collection_of, features, rank, visible_text
from ukx_core.engine.settings import Settings
from ukx_core.views import mechanism_figures, style
from ukx_core.views.graph import graphml, strongest_part
from ukx_core.views.heatmap import Shading, heatmap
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
    whole, part = nx.read_graphml(io.BytesIO(graphml(result))), strongest_part(result, 5, 1)
    assert {kind for _, kind in whole.nodes(data="kind")} == {"candidate", "sentence", "document"}
    assert len(whole.edges) == len(result.scores.graph().weights)
    assert (
        f"{len(part)} of {len(whole)} nodes and {len(part.edges)} of {len(whole.edges)}"
        in part.graph["hidden"]
    )
    assert strongest_part(result, 999, 999).graph["hidden"] == "Nothing is hidden."


def test_the_histogram_of_beta_counts_every_pair_once(sample):
    result = rank(sample, "joint")
    count = len(result.scores.occurrences[0])
    plot = mechanism_figures.mechanism_plot(result.scores.plots["beta"]())
    assert sum(plot.data[0].y) == count * (count - 1) / 2
    assert plot.layout.shapes[0].x0 == result.scores.intermediate.threshold


def test_plot_labels_are_literal():
    assert style.literal("<b>$5</b>") == "&lt;b&gt;&#36;5&lt;/b&gt;"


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
