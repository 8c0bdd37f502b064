"""Arriving by a link, over a line that may lose a message."""

import pytest
from playwright.sync_api import expect

from helpers import phrases

STORM = "A winter storm closed the harbour. The storm surge flooded the fish market."
TIDES = "Spring tides cover the salt marsh."
BAD_LINK = "?ranker=tfidf&top=0"
LOSE_MESSAGES = """
const send = WebSocket.prototype.send;
window.lost = 0;
WebSocket.prototype.send = function (message) {
  if (window.isLosing && new TextDecoder().decode(message).includes("winter storm")) lost++;
  else send.call(this, message);
};
"""


def test_a_paste_that_the_line_loses_is_sent_again_and_can_be_undone(visit):
    app = visit("?ranker=tfidf")
    app.paste(TIDES)
    app.page.add_init_script(LOSE_MESSAGES)
    app.page.goto(app.page.url.partition("?")[0] + BAD_LINK)
    app.settle()
    app.page.evaluate("window.isLosing = true")
    app.box.fill(STORM)
    app.page.wait_for_function("lost > 0")
    app.page.evaluate("window.isLosing = false")
    expect(app.ranking).to_have_text(phrases(STORM, ranker="tfidf"))
    assert "text" in app.query
    expect(app.page.get_by_text("Part of the link was not used")).to_have_count(0)
    app.press("Undo")
    expect(app.box).to_have_value(TIDES)


@pytest.mark.parametrize(
    "move_on",
    [
        lambda app: app.paste(STORM),
        lambda app: app.choose("Ranker", "firstphrases"),
        lambda app: app.go("Batch"),
    ],
    ids=["text", "setting", "page"],
)
def test_a_links_problem_shows_until_the_visitor_moves_on(visit, move_on):
    app = visit(BAD_LINK)
    problem = app.page.get_by_text("Part of the link was not used")
    app.press("Redo")
    app.press("Redo")
    expect(problem).to_be_visible()
    move_on(app)
    expect(problem).to_have_count(0)
