"""What lies around the views must follow a slider too."""

import re

from playwright.sync_api import expect

from helpers import EMBEDDED, SAMPLE, phrases, rank

LONG = "\n".join(record.text for record in EMBEDDED.documents)
LINE_IN_VIEW = """text => {
  const { left, top } = text.getBoundingClientRect();
  const at = document.caretPositionFromPoint(left + 20, top + 100, {
    shadowRoots: [text.getRootNode()],
  });
  const block = at.offsetNode.parentElement.closest(".block");
  return [block.textContent.slice(0, 30), Math.round(block.getBoundingClientRect().top - top)];
}"""


def test_the_address_the_reset_button_and_the_remarks_follow_a_slider(visit):
    app = visit("?ranker=agrank")
    app.slide("Document weight", "End")
    expect(app.page).to_have_url(re.compile("alpha_d=500"))
    app.slide("Phrases shown", "ArrowRight")
    expect(app.ranking).to_have_text(phrases(SAMPLE, ranker="agrank", alpha_d=500, top=11))
    app.press("Reset sliders")
    expect(app.ranking).to_have_text(phrases(SAMPLE, ranker="agrank", top=11))

    app.click("Steer and filter")
    app.slide("Fewest words", "End")
    expect(app.page.get_by_test_id("stAlert")).to_have_count(1)
    expect(app.ranking).to_have_count(0)
    app.slide("Fewest words", "Home")
    expect(app.ranking).to_have_count(11)
    expect(app.page.get_by_test_id("stAlert")).to_have_count(0)


def test_a_long_heatmap_keeps_its_place_when_it_is_redrawn(visit):
    app = visit("?ranker=firstphrases")
    app.paste(LONG)
    text = app.page.locator(".text")
    expect(text.locator(".block").nth(4)).to_be_attached()
    for _ in range(5):
        text.evaluate("text => text.scrollBy(0, 500)")
        app.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    before = text.evaluate(LINE_IN_VIEW)
    assert not LONG.startswith(before[0])
    app.slide("Phrases shown", "ArrowRight")
    expect(app.page.locator('.phrase[data-rank="11"]').first).to_be_attached()
    assert text.evaluate(LINE_IN_VIEW) == before


def test_specificity_moves_the_other_sliders_and_a_row_shows_its_other_forms(visit):
    text = SAMPLE + " A marine protected area (MPA) helps, and each MPA needs a patrol."
    app = visit()
    app.paste(text)
    expect(app.page.locator("table.ranking .variants")).to_have_text(["also MPA"])
    app.slide("Specificity", "Home")
    expect(app.ranking).to_have_text(phrases(text, specificity=0))
    weight = rank(text, "fusion", specificity=0).values["similarity"]
    expect(app.slider("Similarity")).to_have_value(f"{weight:g}")
