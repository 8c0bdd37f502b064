"""A file that is saved from a page shows what the page showed."""

from types import SimpleNamespace

from playwright.sync_api import expect

from browser.test_error_analysis import saved


def test_the_explorer_selects_the_right_row_after_a_crossed_one(visit, tmp_path):
    app = visit("?ranker=textrank")
    first, _, third = app.ranking.all_text_contents()[:3]
    app.mark("Reject", first)
    app.tab("Export")
    (tmp_path / "explorer.html").write_bytes(app.download("Explorer"))
    file = visit("explorer.html", SimpleNamespace(url=tmp_path.as_uri()))
    expect(file.ranking.nth(1)).to_have_text(third)
    file.ranking.nth(1).click()
    expect(file.page.locator("tr.selected .name")).to_have_text(third)
    expect(file.page.locator("tr.selected td").first).to_have_text("3")
    expect(file.page.locator(".why")).to_contain_text(f"{third} ranks 3")
    assert set(file.page.locator("td.move").all_text_contents()) <= {"–", ""}


def test_the_graphs_file_has_the_phrases_that_were_drawn(visit):
    app = visit("Graph?ranker=joint")
    app.slide("Phrases drawn", "Home")
    app.go("Explore")
    app.tab("Export")
    assert b"The 5 heaviest" in app.download("Graph")


def test_a_saved_slice_has_no_band_and_its_bar_lists_what_it_counts(visit):
    app = visit("Batch", token=None, height=2000)
    app.set_rankers("tfidf", "yake")
    app.press("Run")
    app.wait_for_the_run()
    app.tab("Slices")
    app.choose("Slice by", "words")
    count = app.view("slices").get_by_text("1 (").text_content().strip("1 ")[1:-1]
    app.sees(f"1 of {count}")
    expect(app.view("slices").locator(".followed > .halo").first).to_have_css("opacity", "1")
    assert b"halo" not in saved(app, "slices", "SVG")
