import pytest
from playwright.sync_api import expect

from helpers import EMBEDDED

CONTRAST = """element => {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  const luminance = (colour) => {
    context.fillStyle = colour;
    context.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...context.getImageData(0, 0, 1, 1).data].map((v) => (v / 255) ** 2.2);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const style = getComputedStyle(element);
  return luminance(style.color) / luminance(style.backgroundColor);
}"""


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("", ".phrase"),
        ("How_it_works", "figure"),
        ("Graph", "iframe"),
        ("Compare", "figure"),
        ("Case_studies", ".phrase"),
        ("Batch", "text=Protocol"),
        ("Collection", "text=No labels are needed"),
    ],
)
def test_every_page_opens_directly_and_fits_a_phone(visit, path, content):
    app = visit(path, width=400, scheme="dark")
    expect(app.page.locator(content).first).to_be_visible()
    assert app.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 400


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_is_readable_on_every_shade(visit, scheme):
    phrases = visit(scheme=scheme).page.locator(".phrase")
    expect(phrases.first).to_be_visible()
    ratios = phrases.evaluate_all(f"all => all.map({CONTRAST})")
    assert min(ratios if scheme == "dark" else [1 / ratio for ratio in ratios]) >= 4.5


def test_compare_with_a_pinned_setting_and_typed_gold(visit):
    app = visit("Compare?ranker=agrank")
    app.sees("Pinned: joint")
    app.click("Pin the present setting")
    expect(app.page.get_by_text("Nothing.")).to_have_count(2)
    app.slide("Document weight", "End")
    app.sees("Present: agrank alpha_d=500")
    expect(app.page.get_by_text("Nothing.")).to_have_count(0)
    app.type("Gold phrases", "coral reef; volcano")
    expect(app.page.locator(".st-key-scores tbody tr").first).to_contain_text(
        "1 of 2 gold10.0050.0016.67"
    )


def test_case_studies_fall_back_to_embedded_texts(visit):
    app = visit("Case_studies")
    app.sees("UKX_DATA_DIR")
    app.sees("Top 15")
    tops = app.page.locator(".st-key-tops tbody")
    before = tops.text_content()
    app.slide("Inner phrases", "Home")
    expect(tops).not_to_have_text(before)
    app.click("AGRank Figs. 1–3")
    expect(app.page.locator("figure")).to_have_count(2)
    assert app.graph
    for figure in ("AGRank Fig. 5", "AGRank Fig. 6"):
        app.click(figure)
        expect(app.page.locator(".text")).to_have_count(2)
    expect(app.page.locator(".text").first).to_contain_text(EMBEDDED.documents[0].text[:20])
    expect(app.page.locator(".text .gold").first).to_have_css("text-decoration-line", "underline")
