import math

from hypothesis import given
from hypothesis import strategies as st

import ukx_core
from helpers import EMBEDDED, SAMPLE, visible_text
from ukx_core.explain import grid
from ukx_core.rankers.registry import BUILT_IN


@given(st.sampled_from(list(BUILT_IN.values())), st.integers(0, 3000))
def test_a_grid_holds_both_ends_of_each_slider_and_keeps_to_its_size(ranker, combinations):
    axes = grid.axes(list(ranker.main_sliders), combinations)
    assert math.prod(len(axis.values) for axis in axes) <= max(combinations, 3 ** len(axes))
    for axis in axes:
        assert (axis.values[1], axis.values[-1]) == (axis.slider.low, axis.slider.high)
        assert len(set(axis.values)) == len(axis.values)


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
    assert "is left out: one phrase has no neighbours" in ranking.explorer()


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
