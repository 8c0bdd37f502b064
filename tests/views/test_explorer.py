import math

from hypothesis import given
from hypothesis import strategies as st

import ukx_core
from helpers import EMBEDDED, SAMPLE, packed_in, rank, visible_text
from ukx_core.explain.grid import Grid


@given(st.sampled_from(["joint", "agrank", "fusion"]), st.integers(0, 3000))
def test_a_grid_holds_both_ends_of_each_slider_and_keeps_to_its_size(sample, ranker, size):
    result = rank(sample, ranker)
    grid = Grid(sample, result, result.main_sliders)
    smallest = len(grid.points())
    grid.grow(size)
    assert len(grid.points()) == math.prod(map(len, grid.values.values())) <= max(size, smallest)
    for slider, values in grid.values.items():
        stops = [result.values[slider.name], *values[1:]]
        assert {slider.low, slider.high} <= set(stops) and len(set(stops)) == len(stops)


def test_an_article_s_explorer_is_under_two_megabytes_and_displays_in_a_notebook():
    text = "\n\n".join(record.text for record in EMBEDDED.documents[:6])
    page = ukx_core.analyze(text).rank().explorer()
    assert len(page.encode()) < 2_000_000
    assert visible_text(page) == text
    assert page._repr_html_().startswith('<iframe sandbox="allow-scripts')


def test_an_explorer_says_why_it_has_no_slider_or_no_phrase():
    assert "no slider to move" in ukx_core.analyze(SAMPLE).rank("firstphrases").explorer()
    assert "no noun phrase" in ukx_core.analyze("It is so.").rank().explorer()
    ranking = ukx_core.analyze("Solar panels").rank("joint")
    assert packed_in(ranking.explorer())["idle"][""]["beta"] == "one phrase has no neighbours"


def test_the_command_writes_one_document_s_explorer_and_refuses_several(ukx, tmp_path):
    for name in ("a<b>.txt", "c.txt"):
        (tmp_path / name).write_text(SAMPLE)
    flags, page = ("--format", "html", "--ranker", "tfidf"), tmp_path / "page.html"
    refused = ukx("extract", tmp_path, *flags)
    assert (refused.status, refused.out) == (2, "")
    assert "holds one document, and these are 2" in refused.err
    assert ukx("extract", tmp_path / "a<b>.txt", *flags, "--output", page).status == 0
    assert "<h1>a&lt;b&gt;.txt" in page.read_text()
    assert visible_text(page.read_text()) == SAMPLE
